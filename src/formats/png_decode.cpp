#include <string.h>

#include "formats/image_data.h"
#include "formats/png.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MAX_DIMENSIONS rondo::max_image_side
#include <stb/stb_image.h>

namespace rondo {

bool decode_png(const char* name, Bytes file, Arena& arena, Picture& picture, Error& error) {
    int width = 0;
    int height = 0;
    const int file_size = static_cast<int>(min(file.size, size_t{INT32_MAX}));
    stbi_uc* pixels = stbi_load_from_memory(file.data, file_size, &width, &height, nullptr, sizeof(Color));
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        return fail(error, "%s: not a readable PNG file (%s); save it again", name, reason ? reason : "damaged");
    }
    const size_t size = sizeof(Color) * width * height;
    picture = {width, height, static_cast<Color*>(memcpy(push_uninitialized(arena, size, 4), pixels, size))};
    stbi_image_free(pixels);
    return true;
}

}  // namespace rondo

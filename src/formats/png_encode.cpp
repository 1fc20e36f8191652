#include "formats/png.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace rondo {

Bytes encode_png(const Picture& picture, Arena& arena) {
    ByteWriter writer = {arena};
    const auto append = [](void* to, void* bytes, int size) {
        write_bytes(*static_cast<ByteWriter*>(to), bytes, static_cast<size_t>(size));
    };
    if (!stbi_write_png_to_func(append, &writer, picture.width, picture.height, sizeof(Color), picture.pixels, 0)) {
        panic("the system has no memory to encode a picture of %d x %d pixels", picture.width, picture.height);
    }
    return written_bytes(writer);
}

}  // namespace rondo

#include "cook/importers/image.h"

#include <stb/stb_image.h>

#include <memory>

#include "base/hash.h"
#include "formats/pack.h"

namespace rondo {

static void check_size(int64_t width, int64_t height) {
    if (width <= max_image_side && height <= max_image_side) return;
    refuse("it is %lld by %lld pixels, and the limit is %d a side; scale it down", static_cast<long long>(width),
           static_cast<long long>(height), max_image_side);
}

static bool is_png(Bytes source) {
    return std::string_view(reinterpret_cast<const char*>(source.data), source.size).starts_with("\x89PNG");
}

// stb_image cannot say how large a PNG is when it is very large, so the header is read here.
static void check_header(Bytes source) {
    if (is_png(source)) {
        ByteReader reader = {source};
        read_bytes(reader, 16);
        const uint32_t width = __builtin_bswap32(read_number<uint32_t>(reader));
        return check_size(width, __builtin_bswap32(read_number<uint32_t>(reader)));
    }
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(source.data, static_cast<int>(source.size), &width, &height, nullptr)) {
        refuse("it is not a picture that Rondo reads; save it as PNG");
    }
    check_size(width, height);
}

static Buffer cook_picture(Bytes source, TextureDesc desc) {
    check_header(source);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc[], void (*)(void*)> pixels(
        stbi_load_from_memory(source.data, static_cast<int>(source.size), &width, &height, nullptr, 4),
        stbi_image_free);
    if (!pixels || width < 1 || height < 1) refuse("the picture is damaged or cut short; save it again");
    check_size(width, height);

    const size_t size = static_cast<size_t>(width) * static_cast<size_t>(height) * 4;
    for (size_t alpha = 3; desc.opaque && alpha < size; alpha += 4) pixels[alpha] = 255;
    WorkArena arena;
    return copy_of(write_image_file(arena, prepare_image(arena, pixels.get(), width, height, desc.filter)));
}

static ImageFilter chosen_filter(const Import& import, ImageFilter otherwise) {
    if (import.settings.filter == FilterChoice::Auto) return otherwise;
    return import.settings.filter == FilterChoice::Nearest ? ImageFilter::Nearest : ImageFilter::Linear;
}

bool is_image(Bytes source) { return is_png(source); }

Buffer cook_image(Import& import, Bytes source) {
    return cook_picture(source, {.filter = chosen_filter(import, ImageFilter::Linear)});
}

Image cook_texture(Import& import, Bytes source, TextureDesc desc) {
    desc.filter = chosen_filter(import, desc.filter);
    const uint64_t hash = hash_bytes(source.data, source.size, static_cast<uint64_t>(desc.filter) << 1 | desc.opaque);
    const std::string name = reserved_name_prefix + ("texture/" + std::to_string(hash));
    if (!import.extras.contains(name)) import.extras[name] = cook_picture(source, desc);
    return {detail::hash_name(name.c_str())};
}

}  // namespace rondo

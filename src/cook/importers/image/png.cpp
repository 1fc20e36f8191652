// PNG, by libpng, which unlike stb_image checks the checksums.
#include <png.h>
#include <rondo/defer.h>

#include <algorithm>
#include <csetjmp>

#include "cook/importers/image/decoders.h"

namespace rondo {
namespace {

constexpr uint64_t best_deflate_ratio = 1032;

struct PngReader {
    ByteReader bytes;
    png_struct* png = nullptr;
    png_info* info = nullptr;
    Error error = {};
};

void on_error(png_struct* png, const char* message) {
    fail(static_cast<PngReader*>(png_get_error_ptr(png))->error, "%s", message);
    png_longjmp(png, 1);
}

void on_warning(png_struct*, const char*) {}

void on_read(png_struct* png, uint8_t* destination, size_t size) {
    ByteReader& reader = static_cast<PngReader*>(png_get_io_ptr(png))->bytes;
    const Bytes bytes = read_bytes(reader, size);
    if (reader.failed) png_error(png, "it ends too soon");
    std::copy_n(bytes.data, size, destination);
}

void read_header(PngReader& reader) {
    png_set_read_fn(reader.png, &reader, on_read);
    png_set_user_limits(reader.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Profiles, text and the like are skipped unread, so neither their size nor their mistakes matter.
    png_set_keep_unknown_chunks(reader.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_chunk_malloc_max(reader.png, 0);
    png_read_info(reader.png, reader.info);
}

/// libpng leaves by a jump, so nothing here may need destroying.
bool read_png(PngReader& reader, Bitmap& bitmap) {
    png_struct* png = reader.png;
    if (setjmp(png_jmpbuf(png))) return false;
    read_header(reader);
    const uint32_t width = png_get_image_width(png, reader.info);
    const uint32_t height = png_get_image_height(png, reader.info);
    check_picture_size(width, height);
    if (png_get_rowbytes(png, reader.info) * height > bytes_left(reader.bytes) * best_deflate_ratio) {
        png_error(png, "it ends too soon");
    }
    bitmap = blank_bitmap(width, height);

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader.info);
    RONDO_ASSERT(png_get_rowbytes(png, reader.info) == sizeof(Color) * width);
    for (int pass = 0; pass < passes; ++pass) {
        for (uint32_t y = 0; y < height; ++y) png_read_row(png, &bitmap.pixels[y * width].r, nullptr);
    }
    png_read_end(png, nullptr);
    return true;
}

}  // namespace

bool is_png(Bytes source) { return text_of(source).starts_with("\x89PNG"); }

Bitmap decode_png_picture(Bytes source) {
    PngReader reader = {{source}};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    RONDO_DEFER(png_destroy_read_struct(&reader.png, &reader.info, nullptr));
    if (!reader.info) throw std::bad_alloc();
    Bitmap bitmap;
    if (!read_png(reader, bitmap)) refuse_damaged_picture(reader.error.message);
    return bitmap;
}

}  // namespace rondo

#include "cook/importers/image/decoders.h"

#include <algorithm>

namespace rondo {

void check_picture_size(int64_t width, int64_t height) {
    const long long sides[] = {width, height};
    if (std::min(width, height) < 1) refuse("it is %lld by %lld pixels, so it is empty", sides[0], sides[1]);
    if (std::max(width, height) > max_image_side) {
        refuse("it is %lld by %lld pixels, and the limit is %d a side; scale it down", sides[0], sides[1],
               max_image_side);
    }
}

Bitmap blank_bitmap(int64_t width, int64_t height) {
    check_picture_size(width, height);
    return {static_cast<int>(width), static_cast<int>(height), std::vector<Color>(width * height, rgba(0))};
}

void refuse_damaged_picture(const char* cause) {
    refuse("the picture is damaged or cut short (%s); save it again", cause);
}

void ignore_unused_alpha(Bitmap& bitmap) {
    if (std::ranges::any_of(bitmap.pixels, &Color::a)) return;
    for (Color& pixel : bitmap.pixels) pixel.a = 255;
}

void turn_upright(Bitmap& bitmap, Orientation orientation) {
    const int width = bitmap.width;
    const int height = bitmap.height;
    const auto row = [&](int y) { return bitmap.pixels.data() + y * width; };
    for (int y = 0; orientation.flip_x && y < height; ++y) std::reverse(row(y), row(y + 1));
    for (int y = 0; orientation.flip_y && y < height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    if (!orientation.transpose) return;

    Bitmap transposed = blank_bitmap(height, width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) transposed.pixels[x * height + y] = row(y)[x];
    }
    bitmap = std::move(transposed);
}

Bitmap decode_picture(Bytes source) {
    if (is_png(source)) return decode_png_picture(source);
    if (is_jpeg(source)) return decode_jpeg_picture(source);
    if (is_bmp(source)) return decode_bmp_picture(source);
    if (may_be_tga(source)) return decode_tga_picture(source);
    refuse("it is not a picture that Rondo reads, or is cut short; save it as PNG, JPEG, TGA or BMP");
}

}  // namespace rondo

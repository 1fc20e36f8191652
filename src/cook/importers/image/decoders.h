// The types of picture file. Each decoder takes only what its recogniser has accepted.
#pragma once

#include "cook/importers/image.h"

namespace rondo {

bool is_png(Bytes source);
Bitmap decode_png_picture(Bytes source);

bool is_jpeg(Bytes source);
Bitmap decode_jpeg_picture(Bytes source);

bool is_bmp(Bytes source);
Bitmap decode_bmp_picture(Bytes source);

/// TGA has no signature. This is sure enough to overrule a file's name.
bool is_tga(Bytes source);
/// This is enough for a file that is known to be a picture.
bool may_be_tga(Bytes source);
Bitmap decode_tga_picture(Bytes source);

/// Refuses what `blank_bitmap` would.
void check_picture_size(int64_t width, int64_t height);

[[noreturn]] void refuse_damaged_picture(const char* cause);

/// Stretches a value from 0 to `most` over a channel.
constexpr uint8_t widen_channel(uint64_t value, uint64_t most) {
    return static_cast<uint8_t>((value * 255 + most / 2) / most);
}

/// Many programs fill a channel that they do not use with zeros, which would hide the whole picture.
void ignore_unused_alpha(Bitmap& bitmap);

/// How to turn stored pixels upright. The flips come first.
struct Orientation {
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;
};

void turn_upright(Bitmap& bitmap, Orientation orientation);

}  // namespace rondo

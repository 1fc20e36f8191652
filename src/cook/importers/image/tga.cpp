// TGA. stb_image pads a file that is cut short, and ignores rows that run from the right.
#include <algorithm>

#include "cook/importers/image/decoders.h"

namespace rondo {
namespace {

enum class TgaType { Empty, Mapped, TrueColor, Grey };

struct TgaHeader {
    int id_size = 0;
    int has_palette = 0;
    TgaType type = TgaType::Empty;
    bool has_runs = false;
    int first_index = 0;
    int palette_count = 0;
    int palette_bits = 0;
    int width = 0;
    int height = 0;
    int bits = 0;
    int alpha_bits = 0;
    Orientation orientation = {};
    bool interleaved = false;
};

/// What the extension area says that the fourth channel holds.
enum class TgaAlpha { Unsaid, Meaningless, Straight, Premultiplied };

constexpr int longest_packet = 128;

constexpr size_t bytes_for(int bits) { return (bits + 7) / 8; }

TgaHeader read_header(ByteReader& reader) {
    TgaHeader header;
    header.id_size = read_number<uint8_t>(reader);
    header.has_palette = read_number<uint8_t>(reader);
    const int type = read_number<uint8_t>(reader);
    header.type = static_cast<TgaType>(type & ~8);
    header.has_runs = type & 8;
    header.first_index = read_number<uint16_t>(reader);
    header.palette_count = read_number<uint16_t>(reader);
    header.palette_bits = read_number<uint8_t>(reader);
    read_bytes(reader, 4);  // Its place on a screen.
    header.width = read_number<uint16_t>(reader);
    header.height = read_number<uint16_t>(reader);
    header.bits = read_number<uint8_t>(reader);
    const int descriptor = read_number<uint8_t>(reader);
    header.alpha_bits = descriptor & 15;
    header.orientation = {.flip_x = (descriptor & 16) != 0, .flip_y = (descriptor & 32) == 0};
    header.interleaved = descriptor >= 64;
    return header;
}

bool is_possible(const TgaHeader& header) {
    const auto is_color = [](int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
    if (header.has_palette > 1 || (header.has_palette && !is_color(header.palette_bits))) return false;
    if (header.width == 0 || header.height == 0 || header.alpha_bits > 8 || header.interleaved) return false;
    if (header.type == TgaType::TrueColor) return is_color(header.bits);
    const bool is_mapped = header.type == TgaType::Mapped && header.has_palette;
    return (is_mapped || header.type == TgaType::Grey) && (header.bits == 8 || header.bits == 16);
}

/// The least that can follow the header.
size_t smallest_body(const TgaHeader& header) {
    const size_t count = static_cast<size_t>(header.width) * header.height;
    const size_t pixels =
        header.has_runs ? count / longest_packet * (1 + bytes_for(header.bits)) : count * bytes_for(header.bits);
    return header.id_size + header.has_palette * header.palette_count * bytes_for(header.palette_bits) + pixels;
}

Color read_color(ByteReader& reader, int bits) {
    if (bits <= 16) {
        const int packed = read_number<uint16_t>(reader);
        return {widen_channel(packed >> 10 & 31, 31), widen_channel(packed >> 5 & 31, 31),
                widen_channel(packed & 31, 31), widen_channel(packed >> 15, 1)};
    }
    Color color;
    color.b = read_number<uint8_t>(reader);
    color.g = read_number<uint8_t>(reader);
    color.r = read_number<uint8_t>(reader);
    if (bits == 32) color.a = read_number<uint8_t>(reader);
    return color;
}

Color read_pixel(ByteReader& reader, const TgaHeader& header, const std::vector<Color>& palette) {
    if (header.type == TgaType::TrueColor) return read_color(reader, header.bits);
    const uint8_t low = read_number<uint8_t>(reader);
    const bool has_high = header.bits == 16;
    const uint8_t high = has_high ? read_number<uint8_t>(reader) : 0;
    if (header.type == TgaType::Grey) return {low, low, low, has_high ? high : uint8_t{255}};
    const size_t index = (high << 8 | low) - header.first_index;
    if (index < palette.size()) return palette[index];
    refuse_damaged_picture(reader.failed ? "it ends too soon" : "a pixel is not in its palette");
}

// Version 1 lets a packet run on into the next row, so the picture is read as one long row.
void read_all_pixels(ByteReader& reader, const TgaHeader& header, const std::vector<Color>& palette, Bitmap& bitmap) {
    for (auto pixel = bitmap.pixels.begin(); pixel != bitmap.pixels.end() && !reader.failed;) {
        const int packet = header.has_runs ? read_number<uint8_t>(reader) : 0;
        const auto end = pixel + std::min<ptrdiff_t>(packet % longest_packet + 1, bitmap.pixels.end() - pixel);
        if (packet >= longest_packet) {
            std::fill(pixel, end, read_pixel(reader, header, palette));
        } else {
            std::generate(pixel, end, [&] { return read_pixel(reader, header, palette); });
        }
        pixel = end;
    }
    if (reader.failed) refuse_damaged_picture("it ends too soon");
}

TgaAlpha declared_alpha(Bytes source) {
    constexpr std::string_view signature = {"TRUEVISION-XFILE.\0", 18};
    constexpr size_t footer_size = 8 + signature.size();
    constexpr size_t field_offset = 494;
    if (source.size < footer_size || !text_of(source).ends_with(signature)) return TgaAlpha::Unsaid;
    ByteReader footer = {source, source.size - footer_size};
    const size_t extension = read_number<uint32_t>(footer);
    if (extension == 0 || extension + field_offset >= source.size) return TgaAlpha::Unsaid;
    // Programs leave it at 0, "no alpha", over alpha that they mean.
    constexpr TgaAlpha meanings[] = {TgaAlpha::Unsaid, TgaAlpha::Meaningless, TgaAlpha::Meaningless, TgaAlpha::Straight,
                                     TgaAlpha::Premultiplied};
    const uint8_t field = source.data[extension + field_offset];
    return field < std::size(meanings) ? meanings[field] : TgaAlpha::Unsaid;
}

void settle_alpha(Bitmap& bitmap, const TgaHeader& header, TgaAlpha declared) {
    const int color_bits = header.type == TgaType::Mapped ? header.palette_bits : header.bits;
    const bool has_spare_bit =
        header.type != TgaType::Grey && (color_bits == 15 || (color_bits == 16 && header.alpha_bits == 0));
    if (has_spare_bit || declared == TgaAlpha::Meaningless) {
        for (Color& pixel : bitmap.pixels) pixel.a = 255;
    } else if (declared == TgaAlpha::Premultiplied) {
        for (Color& pixel : bitmap.pixels) {
            const auto straighten = [&](uint8_t channel) { return widen_channel(std::min(channel, pixel.a), pixel.a); };
            if (pixel.a != 0) pixel = {straighten(pixel.r), straighten(pixel.g), straighten(pixel.b), pixel.a};
        }
    } else if (declared == TgaAlpha::Unsaid && header.alpha_bits < 8) {
        ignore_unused_alpha(bitmap);
    }
}

}  // namespace

bool may_be_tga(Bytes source) {
    ByteReader reader = {source};
    return is_possible(read_header(reader)) && !reader.failed;
}

bool is_tga(Bytes source) {
    ByteReader reader = {source};
    const TgaHeader header = read_header(reader);
    const bool is_tidy = header.has_palette || (header.first_index == 0 && header.palette_count == 0);
    return may_be_tga(source) && is_tidy && smallest_body(header) <= bytes_left(reader);
}

Bitmap decode_tga_picture(Bytes source) {
    ByteReader reader = {source};
    const TgaHeader header = read_header(reader);
    check_picture_size(header.width, header.height);
    if (smallest_body(header) > bytes_left(reader)) refuse_damaged_picture("it ends too soon");
    read_bytes(reader, header.id_size);
    std::vector<Color> palette(header.has_palette ? header.palette_count : 0);
    for (Color& color : palette) color = read_color(reader, header.palette_bits);

    Bitmap bitmap = blank_bitmap(header.width, header.height);
    read_all_pixels(reader, header, palette, bitmap);
    settle_alpha(bitmap, header, declared_alpha(source));
    turn_upright(bitmap, header.orientation);
    return bitmap;
}

}  // namespace rondo

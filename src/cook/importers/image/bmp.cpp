// BMP, with the headers of every Windows and OS/2. stb_image refuses run lengths and misreads some headers.
#include <algorithm>
#include <array>
#include <bit>

#include "cook/importers/image/decoders.h"

namespace rondo {
namespace {

enum class BmpCoding : uint32_t { Plain, Runs8, Runs4, Masks, Jpeg, Png, AlphaMasks };

constexpr size_t file_header_size = 14;
constexpr uint32_t core_header_size = 12;
constexpr uint32_t info_header_size = 40;
constexpr uint32_t largest_header_size = 124;

struct BmpHeader {
    uint32_t file_size = 0;
    uint32_t pixels_offset = 0;
    uint32_t size = 0;
    int64_t width = 0;
    int64_t height = 0;  ///< Negative if rows go from the top.
    int bits = 0;
    BmpCoding coding = BmpCoding::Plain;
    uint32_t palette_count = 0;
    size_t palette_offset = 0;
    std::array<uint32_t, 4> masks = {};  ///< Red, green, blue and alpha.
};

/// An index past the end of the file's own gives black, as it does in Windows.
using Palette = std::array<Color, 256>;

// OS/2 may end its header after any field, and gives the codings from 3 on other meanings.
bool is_os2_header(uint32_t size) { return size < info_header_size || size == 64; }

void read_masks(Bytes source, BmpHeader& header) {
    if (header.coding == BmpCoding::Plain) {
        header.masks = {0xff0000, 0xff00, 0xff, header.bits == 32 ? 0xff000000 : 0};
        if (header.bits == 16) header.masks = {0x7c00, 0x3e0, 0x1f};
        return;
    }
    // They lie at the same place whether they are part of the header or follow it.
    ByteReader reader = {source};
    read_bytes(reader, file_header_size + info_header_size);
    const int count = header.coding == BmpCoding::AlphaMasks || header.size >= 56 ? 4 : 3;
    for (int i = 0; i < count; ++i) header.masks[i] = read_number<uint32_t>(reader);
    header.palette_offset = std::max(header.palette_offset, reader.offset);
}

BmpHeader read_header(Bytes source) {
    BmpHeader header;
    ByteReader reader = {source, 2};
    header.file_size = read_number<uint32_t>(reader);
    read_bytes(reader, 4);
    header.pixels_offset = read_number<uint32_t>(reader);
    header.size = read_number<uint32_t>(reader);
    // A field that a short header lacks reads as zero.
    ByteReader fields = {read_bytes(reader, header.size - 4)};
    if (reader.failed) refuse_damaged_picture("it ends too soon");
    header.palette_offset = reader.offset;

    const bool is_core = header.size == core_header_size;
    header.width = is_core ? read_number<uint16_t>(fields) : read_number<int32_t>(fields);
    header.height = is_core ? read_number<uint16_t>(fields) : read_number<int32_t>(fields);
    read_bytes(fields, 2);  // Planes.
    header.bits = read_number<uint16_t>(fields);
    header.coding = static_cast<BmpCoding>(read_number<uint32_t>(fields));
    read_bytes(fields, 12);  // The pixels' size, and the resolution.
    header.palette_count = read_number<uint32_t>(fields);
    return header;
}

bool is_supported(const BmpHeader& header) {
    const int bits = header.bits;
    switch (header.coding) {
        case BmpCoding::Plain: return bits == 24 || (bits <= 32 && std::has_single_bit(static_cast<unsigned>(bits)));
        case BmpCoding::Runs8: return bits == 8;
        case BmpCoding::Runs4: return bits == 4;
        case BmpCoding::Masks:
        case BmpCoding::AlphaMasks: return !is_os2_header(header.size) && (bits == 16 || bits == 24 || bits == 32);
        case BmpCoding::Jpeg:
        case BmpCoding::Png: return !is_os2_header(header.size);
    }
    return false;
}

Palette read_palette(Bytes source, const BmpHeader& header) {
    Palette palette;
    palette.fill(rgb(0));
    if (header.bits > 8) return palette;
    const size_t entry_size = header.size == core_header_size ? 3 : 4;
    const size_t room = (header.pixels_offset - header.palette_offset) / entry_size;
    const size_t count = std::min({room, palette.size(), header.palette_count ? header.palette_count : room});
    if (count == 0) refuse_damaged_picture("it has no palette");
    const uint8_t* entry = source.data + header.palette_offset;
    for (size_t i = 0; i < count; ++i, entry += entry_size) palette[i] = {entry[2], entry[1], entry[0]};
    return palette;
}

/// Indices of fewer than 8 bits fill each byte from its high end.
int index_at(const uint8_t* row, int x, int bits) {
    return row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

Color color_at(const uint8_t* row, int x, const BmpHeader& header) {
    uint32_t packed = 0;
    for (int i = 0; i < header.bits / 8; ++i) packed |= uint32_t{row[x * header.bits / 8 + i]} << 8 * i;
    const auto channel = [&](uint32_t mask, uint8_t otherwise) {
        if (mask == 0) return otherwise;
        const int shift = std::countr_zero(mask);
        const uint32_t value = (packed & mask) >> shift;
        return mask >> shift == 255 ? static_cast<uint8_t>(value) : widen_channel(value, mask >> shift);
    };
    const auto [red, green, blue, alpha] = header.masks;
    return {channel(red, 0), channel(green, 0), channel(blue, 0), channel(alpha, 255)};
}

Bitmap read_rows(Bytes rows, const BmpHeader& header, const Palette& palette, bool is_whole) {
    const size_t used = (header.width * header.bits + 7) / 8;
    const size_t stride = align_up(used, 4);
    const int64_t height = std::abs(header.height);
    // Some programs do not pad the last row.
    if (rows.size < stride * (height - 1) + (is_whole ? used : stride)) refuse_damaged_picture("it ends too soon");
    Bitmap bitmap = blank_bitmap(header.width, height);
    Color* pixel = bitmap.pixels.data();
    for (int y = 0; y < bitmap.height; ++y) {
        const uint8_t* row = rows.data + y * stride;
        for (int x = 0; x < bitmap.width; ++x) {
            *pixel++ = header.bits <= 8 ? palette[index_at(row, x, header.bits)] : color_at(row, x, header);
        }
    }
    if (header.coding == BmpCoding::Plain) ignore_unused_alpha(bitmap);
    return bitmap;
}

/// Calls `put(x, y, index)` for each pixel that the runs give. Some programs leave out the mark at their end.
void walk_runs(Bytes runs, const BmpHeader& header, bool is_whole, auto put) {
    enum Escape { EndOfRow, EndOfPicture, Skip };
    const int64_t height = std::abs(header.height);
    ByteReader reader = {runs};
    int64_t x = 0;
    int64_t y = 0;
    const auto put_next = [&](int index) {
        // Runs may cover the padding at the end of a row.
        if (x < header.width && y < height) put(x, y, index);
        ++x;
    };
    while (!(is_whole && bytes_left(reader) == 0 && (y >= height || (y == height - 1 && x >= header.width)))) {
        const int count = read_number<uint8_t>(reader);
        const uint8_t value = read_number<uint8_t>(reader);
        if (reader.failed) refuse_damaged_picture("it ends too soon");
        if (count > 0) {
            for (int i = 0; i < count; ++i) put_next(index_at(&value, i % (8 / header.bits), header.bits));
        } else if (value == EndOfPicture) {
            return;
        } else if (value == EndOfRow) {
            x = 0;
            ++y;
        } else if (value == Skip) {
            x += read_number<uint8_t>(reader);
            y += read_number<uint8_t>(reader);
        } else {
            const Bytes indices = read_bytes(reader, align_up((value * header.bits + 7) / 8, 2));
            for (int i = 0; i < value && !reader.failed; ++i) put_next(index_at(indices.data, i, header.bits));
        }
    }
}

// The first walk refuses a file that is cut short before memory is taken for it.
Bitmap read_runs(Bytes runs, const BmpHeader& header, const Palette& palette, bool is_whole) {
    walk_runs(runs, header, is_whole, [](int64_t, int64_t, int) {});
    Bitmap bitmap = blank_bitmap(header.width, std::abs(header.height));
    std::ranges::fill(bitmap.pixels, palette[0]);
    walk_runs(runs, header, is_whole,
              [&](int64_t x, int64_t y, int index) { bitmap.pixels[y * header.width + x] = palette[index]; });
    return bitmap;
}

}  // namespace

bool is_bmp(Bytes source) {
    ByteReader reader = {source};
    read_bytes(reader, file_header_size);
    const uint32_t size = read_number<uint32_t>(reader);
    return text_of(source).starts_with("BM") && size >= core_header_size && size <= largest_header_size;
}

Bitmap decode_bmp_picture(Bytes source) {
    BmpHeader header = read_header(source);
    check_picture_size(header.width, std::abs(header.height));
    if (!is_supported(header)) {
        refuse("it is a BMP of %d bits with compression %u, which Rondo does not read; save it as PNG", header.bits,
               static_cast<unsigned>(header.coding));
    }
    const bool is_wrapper = header.coding == BmpCoding::Jpeg || header.coding == BmpCoding::Png;
    const bool has_runs = header.coding == BmpCoding::Runs8 || header.coding == BmpCoding::Runs4;
    if (!is_wrapper && !has_runs) read_masks(source, header);
    if (header.pixels_offset > source.size) refuse_damaged_picture("it ends too soon");
    if (header.pixels_offset < header.palette_offset) refuse_damaged_picture("its pixels start inside its header");

    const Bytes body = {source.data + header.pixels_offset, source.size - header.pixels_offset};
    if (is_wrapper) return header.coding == BmpCoding::Png ? decode_png_picture(body) : decode_jpeg_picture(body);
    const Palette palette = read_palette(source, header);
    const bool is_whole = header.file_size == source.size;
    Bitmap bitmap = has_runs ? read_runs(body, header, palette, is_whole) : read_rows(body, header, palette, is_whole);
    turn_upright(bitmap, {.flip_y = header.height > 0});
    return bitmap;
}

}  // namespace rondo

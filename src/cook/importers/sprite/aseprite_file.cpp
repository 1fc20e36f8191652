// A file is a header and then frames, each a list of chunks. The format is described in
// docs/ase-file-specs.md of Aseprite's repository.
#include "cook/importers/sprite/aseprite_file.h"

#include <zlib.h>

namespace rondo::aseprite {
namespace {

constexpr size_t header_size = 128;
constexpr uint16_t frame_signature = 0xf1fa;
constexpr size_t deepest_group = 64;
constexpr uint64_t best_zlib_ratio = 1032;
constexpr uint64_t max_unpacked_size = 2048 * megabyte;

enum FileFlag { HasLayerOpacity = 1, BlendsGroups = 2 };
enum LayerFlag { Visible = 1, Background = 8, Reference = 64 };
enum LayerType { ImageLayer, GroupLayer, TilemapLayer };
enum CelType { RawCel, LinkedCel, CompressedCel, TilemapCel };
enum SliceFlag { HasCenter = 1, HasPivot = 2 };
enum TilesetFlag { IsExternal = 1, HasPixels = 2 };
enum ChunkType {
    OldPaletteChunk = 0x0004,
    SixBitPaletteChunk = 0x0011,
    LayerChunk = 0x2004,
    CelChunk = 0x2005,
    TagsChunk = 0x2018,
    PaletteChunk = 0x2019,
    UserDataChunk = 0x2020,
    SliceChunk = 0x2022,
    TilesetChunk = 0x2023,
};

struct Reading {
    Sheet& sheet;
    File& file;
    uint32_t flags = 0;
    bool has_new_palette = false;
    uint64_t unpacked_size = 0;
    std::vector<int> open_groups = {};
    /// A chunk of user data belongs to what came before it. After a list of tags comes one for each.
    std::deque<SpriteUserData*> awaiting_data = {&file.user_data};
};

int read_byte(ByteReader& reader) { return read_number<uint8_t>(reader); }
int read_word(ByteReader& reader) { return read_number<uint16_t>(reader); }
uint32_t read_long(ByteReader& reader) { return read_number<uint32_t>(reader); }
void skip(ByteReader& reader, size_t size) { read_bytes(reader, size); }

[[noreturn]] void refuse_newer(const char* what) {
    refuse("it has %s that Rondo does not know; export it as a sprite sheet with JSON data", what);
}

Buffer unpack(Reading& reading, Bytes packed, uint64_t size) {
    if (size > packed.size * best_zlib_ratio) refuse_damaged("pixels are missing");
    reading.unpacked_size += size;
    if (reading.unpacked_size > max_unpacked_size) refuse("its layers take over 2 GB; merge some, or split it");
    Buffer bytes(size);
    uLongf unpacked = size;
    if (size > 0 && (uncompress(bytes.data(), &unpacked, packed.data, packed.size) != Z_OK || unpacked != size)) {
        refuse_damaged("its pixels cannot be unpacked");
    }
    return bytes;
}

void read_old_palette(Palette& palette, ByteReader& chunk, bool has_six_bits) {
    size_t index = 0;
    const auto read_channel = [&] {
        const int value = read_byte(chunk);
        return static_cast<uint8_t>(has_six_bits ? value << 2 | value >> 4 : value);
    };
    for (int runs = read_word(chunk); runs > 0 && !chunk.failed; --runs) {
        index += read_byte(chunk);
        const int count = read_byte(chunk);
        for (const size_t end = index + (count ? count : 256); index < end; ++index) {
            const Color color = {read_channel(), read_channel(), read_channel(), 255};
            if (index < palette.size()) palette[index] = color;
        }
    }
}

void read_palette(Palette& palette, ByteReader& chunk) {
    skip(chunk, 4);
    uint64_t index = read_long(chunk);
    const uint64_t last = read_long(chunk);
    for (skip(chunk, 8); index <= last && !chunk.failed; ++index) {
        const bool has_name = read_word(chunk) & 1;
        const Color color = read_number<Color>(chunk);
        if (has_name) read_string(chunk);
        if (index < palette.size()) palette[index] = color;
    }
}

void read_layer(Reading& reading, ByteReader& chunk) {
    std::deque<Layer>& layers = reading.file.layers;
    const int flags = read_word(chunk);
    const int type = read_word(chunk);
    const size_t depth = read_word(chunk);
    skip(chunk, 4);
    const auto blend = static_cast<LayerBlend>(read_word(chunk));
    const int opacity = read_byte(chunk);
    skip(chunk, 3);
    if (type > TilemapLayer) refuse_newer("a type of layer");
    if (blend > LayerBlend::Divide) refuse_newer("a blend mode");
    if (depth > reading.open_groups.size()) refuse_damaged("a layer is in a group that is not there");
    if (depth > deepest_group) refuse("its groups are over %zu deep; flatten some", deepest_group);

    reading.open_groups.resize(depth);
    Layer layer = {.name = keep_text(reading.sheet, read_string(chunk)),
                   .parent = depth > 0 ? reading.open_groups.back() : no_parent,
                   .is_group = type == GroupLayer,
                   .is_background = (flags & Background) != 0};
    layer.is_shown = flags & Visible && !(flags & Reference) && (depth == 0 || layers[layer.parent].is_shown);
    if (!layer.is_background) {
        layer.blend = blend;
        layer.opacity = reading.flags & HasLayerOpacity ? opacity : 255;
    }
    if (type == TilemapLayer) layer.tileset = read_long(chunk);
    if (layer.is_group) reading.open_groups.push_back(static_cast<int>(layers.size()));
    reading.awaiting_data = {&layers.emplace_back(layer).user_data};
}

Grid read_grid(Reading& reading, ByteReader& chunk, int type) {
    Grid grid = {read_word(chunk), read_word(chunk), reading.file.pixel_size};
    if (type == TilemapCel) {
        const int bits = read_word(chunk);
        if (bits != 8 && bits != 16 && bits != 32) refuse_newer("a size of tile number");
        grid.cell_size = bits / 8;
        grid.masks = {read_long(chunk), read_long(chunk), read_long(chunk), read_long(chunk)};
        skip(chunk, 10);
    }
    const uint64_t size = uint64_t{1} * grid.width * grid.height * grid.cell_size;
    grid.cells =
        type == RawCel ? copy_of(read_bytes(chunk, size)) : unpack(reading, read_bytes(chunk, bytes_left(chunk)), size);
    return grid;
}

void read_cel(Reading& reading, ByteReader& chunk) {
    File& file = reading.file;
    const int layer = read_word(chunk);
    Cel cel = {read_number<int16_t>(chunk), read_number<int16_t>(chunk), read_byte(chunk)};
    const int type = read_word(chunk);
    cel.z_index = read_number<int16_t>(chunk);
    skip(chunk, 5);
    if (type > TilemapCel) refuse_newer("a type of cel");
    if (layer >= std::ssize(file.layers) || file.layers[layer].is_group) refuse_damaged("a cel has no layer");

    if (type == LinkedCel) {
        const int frame = read_word(chunk);
        if (frame >= std::ssize(file.frames) || !file.frames[frame].cels.contains(layer)) {
            refuse_damaged("a cel is linked to one that is not there");
        }
        cel.grid = file.frames[frame].cels[layer].grid;
        cel.user_data = file.frames[frame].cels[layer].user_data;
    } else {
        if ((type == TilemapCel) != file.layers[layer].tileset.has_value())
            refuse_damaged("a cel does not suit its layer");
        cel.grid = std::make_shared<Grid>(read_grid(reading, chunk, type));
    }
    reading.awaiting_data = {&(file.frames.back().cels[layer] = cel).user_data};
}

void read_tags(Reading& reading, ByteReader& chunk) {
    int count = read_word(chunk);
    skip(chunk, 8);
    for (reading.awaiting_data.clear(); count > 0 && !chunk.failed; --count) {
        Tag& tag = reading.file.tags.emplace_back(Tag{.first = read_word(chunk), .last = read_word(chunk)});
        tag.clip.direction = static_cast<ClipDirection>(read_byte(chunk));
        if (tag.clip.direction > ClipDirection::PingPongReverse) refuse_newer("a direction for a tag");
        tag.clip.repeat = read_word(chunk);
        skip(chunk, 6);
        tag.clip.user_data.color = read_number<Color>(chunk);
        tag.clip.user_data.color.a = 255;
        tag.clip.name = keep_text(reading.sheet, read_string(chunk));
        reading.awaiting_data.push_back(&tag.clip.user_data);
    }
}

void read_slice(Reading& reading, ByteReader& chunk) {
    const auto read_place = [&](int least = -max_sprite_coordinate) {
        return clamp(read_number<int32_t>(chunk), least, max_sprite_coordinate);
    };
    const auto read_region = [&] { return ImageRegion{read_place(), read_place(), read_place(0), read_place(0)}; };
    uint32_t count = read_long(chunk);
    const uint32_t flags = read_long(chunk);
    skip(chunk, 4);
    Slice& slice = reading.file.slices.emplace_back(Slice{{keep_text(reading.sheet, read_string(chunk))}});
    for (; count > 0 && !chunk.failed; --count) {
        SliceKey& key = slice.keys.emplace_back(SliceKey{read_number<int32_t>(chunk), read_region()});
        if (flags & HasCenter) key.center = read_region();
        key.has_pivot = flags & HasPivot;
        if (key.has_pivot) key.pivot = {static_cast<float>(read_place()), static_cast<float>(read_place())};
    }
    reading.awaiting_data = {&slice.slice.user_data};
}

void read_tileset(Reading& reading, ByteReader& chunk) {
    reading.awaiting_data.clear();
    const uint32_t id = read_long(chunk);
    const uint32_t flags = read_long(chunk);
    const uint32_t count = read_long(chunk);
    Tileset tileset = {read_word(chunk), read_word(chunk), count};
    skip(chunk, 16);
    read_string(chunk);
    if (flags & IsExternal) skip(chunk, 8);
    if (!(flags & HasPixels)) return;

    const uint64_t tile_size = uint64_t{1} * tileset.tile_width * tileset.tile_height * reading.file.pixel_size;
    if (tile_size == 0 || count > max_unpacked_size / tile_size) refuse_damaged("a tileset's size is impossible");
    tileset.pixels = unpack(reading, read_bytes(chunk, read_long(chunk)), tile_size * count);
    reading.file.tilesets[id] = std::move(tileset);
}

void attach_user_data(Reading& reading, ByteReader& chunk) {
    if (reading.awaiting_data.empty()) return;
    SpriteUserData& target = *reading.awaiting_data.front();
    reading.awaiting_data.pop_front();
    target = read_user_data(reading.sheet, chunk);
}

void read_chunk(Reading& reading, ByteReader chunk) {
    Palette& palette = reading.file.frames.back().palette;
    switch (const int type = read_word(chunk)) {
        case OldPaletteChunk:
        case SixBitPaletteChunk:
            if (!reading.has_new_palette) read_old_palette(palette, chunk, type == SixBitPaletteChunk);
            break;
        case PaletteChunk:
            read_palette(palette, chunk);
            reading.has_new_palette = true;
            break;
        case LayerChunk: read_layer(reading, chunk); break;
        case CelChunk: read_cel(reading, chunk); break;
        case TagsChunk: read_tags(reading, chunk); break;
        case SliceChunk: read_slice(reading, chunk); break;
        case TilesetChunk: read_tileset(reading, chunk); break;
        case UserDataChunk: attach_user_data(reading, chunk); break;
        default: break;  // The rest, such as a colour profile, do not change the pixels.
    }
    if (chunk.failed) refuse_damaged("a chunk is shorter than what it holds");
}

/// A frame or a chunk, which starts with a size that counts itself.
ByteReader read_part(ByteReader& whole) {
    const uint32_t size = read_long(whole);
    const Bytes part = read_bytes(whole, std::max(size, 4u) - 4);
    if (whole.failed || size < 4) refuse("it is cut short or damaged; save it again");
    return {part};
}

void read_frame(Reading& reading, ByteReader frame, int usual_milliseconds) {
    if (read_word(frame) != frame_signature) refuse_damaged("a frame is not where it should be");
    const uint32_t short_count = read_word(frame);
    const int milliseconds = read_word(frame);
    skip(frame, 2);
    const uint32_t long_count = read_long(frame);

    std::deque<Frame>& frames = reading.file.frames;
    frames.push_back({std::max(milliseconds ? milliseconds : usual_milliseconds, 1)});
    if (frames.size() > 1) {
        frames.back().palette = frames[frames.size() - 2].palette;
    } else {
        frames.back().palette.fill({0, 0, 0, 0});
    }
    for (uint32_t left = long_count ? long_count : short_count; left > 0; --left) read_chunk(reading, read_part(frame));
}

}  // namespace

File read_file(Sheet& sheet, Bytes source) {
    ByteReader reader = {source};
    ByteReader header = {read_bytes(reader, header_size)};
    if (reader.failed) refuse("it is cut short; save it again");
    skip(header, 6);
    const int frame_count = read_word(header);
    File file = {read_word(header), read_word(header)};
    const int bits = read_word(header);
    Reading reading = {sheet, file, read_long(header)};
    const int usual_milliseconds = read_word(header);
    skip(header, 8);
    file.transparent_index = read_number<uint8_t>(header);
    skip(header, 5);
    const int pixel_width = read_byte(header);
    const int pixel_height = read_byte(header);
    file.pixel_size = bits / 8;
    file.blends_groups = reading.flags & BlendsGroups;

    if (bits != 8 && bits != 16 && bits != 32) refuse_newer("a colour mode");
    if (std::min(file.width, file.height) < 1 || std::max(file.width, file.height) > max_image_side) {
        refuse("it is %d x %d pixels; make each side 1 to %d", file.width, file.height, max_image_side);
    }
    check_frame_totals(frame_count, int64_t{file.width} * file.height * frame_count);
    if (pixel_width > 0 && pixel_height > 0 && pixel_width != pixel_height) {
        warn(sheet.import, "its pixels are %d:%d; draw it stretched to match", pixel_width, pixel_height);
    }
    for (int frame = 0; frame < frame_count; ++frame) read_frame(reading, read_part(reader), usual_milliseconds);
    for (const Layer& layer : file.layers) {
        if (layer.is_shown && layer.tileset && !file.tilesets.contains(*layer.tileset)) {
            refuse("the tileset of its layer \"%s\" is not in the file; embed it, or convert the layer", layer.name);
        }
    }
    return file;
}

}  // namespace rondo::aseprite

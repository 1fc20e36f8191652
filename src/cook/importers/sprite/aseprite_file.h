// What an Aseprite file holds. Every index in it has been checked.
#pragma once

#include <array>
#include <deque>
#include <memory>

#include "cook/importers/sprite/blend.h"
#include "cook/importers/sprite/sheet.h"

namespace rondo::aseprite {

inline constexpr int no_parent = -1;

using Palette = std::array<Color, 256>;

struct Layer {
    const char* name = "";
    int parent = no_parent;
    bool is_group = false;
    bool is_shown = true;  ///< It and the groups around it are visible, and it is not just for reference.
    bool is_background = false;
    LayerBlend blend = LayerBlend::Normal;
    int opacity = 255;
    std::optional<uint32_t> tileset = {};
    SpriteUserData user_data = {};
};

struct Tileset {
    int tile_width = 0;
    int tile_height = 0;
    uint32_t count = 0;
    Buffer pixels = {};  ///< One tile below another.
};

/// Which bits of a tile's number mean what.
struct TileMasks {
    uint32_t index = 0;
    uint32_t flip_x = 0;
    uint32_t flip_y = 0;
    uint32_t transpose = 0;
};

/// In pixels, or in tiles for a layer with a tileset.
struct Grid {
    int width = 0;
    int height = 0;
    int cell_size = 0;  ///< In bytes.
    Buffer cells = {};
    TileMasks masks = {};
};

/// What one layer shows in one frame.
struct Cel {
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z_index = 0;                        ///< How many layers later than its own it is drawn.
    std::shared_ptr<const Grid> grid = {};  ///< Linked cels share it.
    SpriteUserData user_data = {};
};

struct Frame {
    int milliseconds = 0;
    Palette palette = {};
    std::map<int, Cel> cels = {};  ///< By layer.
};

struct Tag {
    SpriteClip clip = {};
    int first = 0;
    int last = 0;
};

struct Slice {
    SpriteSlice slice = {};
    std::vector<SliceKey> keys = {};
};

/// The lists are deques, so that reading can point at the user data of an item while it adds more.
struct File {
    int width = 0;
    int height = 0;
    int pixel_size = 0;  ///< 4 for RGBA, 2 for grey and alpha, 1 for an index into the palette.
    uint8_t transparent_index = 0;
    bool blends_groups = false;     ///< A group is drawn apart, and then blended like a layer.
    std::deque<Layer> layers = {};  ///< From the bottom, each group before what it holds.
    std::deque<Frame> frames = {};
    std::deque<Tag> tags = {};
    std::deque<Slice> slices = {};
    std::map<uint32_t, Tileset> tilesets = {};
    SpriteUserData user_data = {};
};

/// Names and user data are kept in `sheet`.
File read_file(Sheet& sheet, Bytes source);

SpriteUserData read_user_data(Sheet& sheet, ByteReader& chunk);

/// The frames as Aseprite exports them.
std::vector<Bitmap> draw_frames(const File& file);

inline std::string_view read_string(ByteReader& reader) {
    return text_of(read_bytes(reader, read_number<uint16_t>(reader)));
}

[[noreturn]] inline void refuse_damaged(const char* cause) { refuse("it is damaged: %s; save it again", cause); }

}  // namespace rondo::aseprite

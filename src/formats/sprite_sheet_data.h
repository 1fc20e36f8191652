// A cooked sprite sheet. docs/assets/sprites.md has the layout. Places are in pixels from a top left corner.
#pragma once

#include <rondo/assets.h>
#include <rondo/color.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

/// No number in a rectangle or a pivot is further from zero, so that adding a few cannot overflow.
inline constexpr int max_sprite_coordinate = 1 << 24;

/// A value that the artist named. One inside another has both names, as in "damage.fire" or "steps.0".
struct SpriteProperty {
    const char* name = "";
    const char* text = "";
    double number = 0;  ///< True is 1 and false is 0.
};

/// What the artist attached to a part of the sprite.
struct SpriteUserData {
    const char* text = "";
    Color color = {0, 0, 0, 0};
    Span<const SpriteProperty> properties = {};
};

/// A frame is whole and upright, so `image` and `region` go straight into a `SpriteDesc`.
struct SpriteFrame {
    const char* name = "";  ///< Only sheet JSON names its frames.
    Image image = {};
    ImageRegion region = {};
    int milliseconds = 100;     ///< At least 1.
    Vec2 pivot = {0.5f, 0.5f};  ///< As a fraction of the frame's size.
};

/// Files hold these values, so they never change.
enum class ClipDirection : uint8_t { Forward, Reverse, PingPong, PingPongReverse };

struct ClipEvent {
    const char* name = "";
    int place = 0;  ///< Among its clip's frames.
};

inline constexpr float lowest_frame_rate = 0.001f;
inline constexpr float highest_frame_rate = 1000;

/// An animation: a tag, in Aseprite's words.
struct SpriteClip {
    const char* name = "";
    Span<const int> frames = {};  ///< At least one, in forward order.
    ClipDirection direction = ClipDirection::Forward;
    int repeat = 0;  ///< How many passes to play, there and back being two; 0 is for ever.
    SpriteUserData user_data = {};
    float frames_per_second = 0;  ///< Above 0, it overrules the frames' own times.
    Span<const ClipEvent> events = {};
};

/// Holds from its frame until the next key's.
struct SliceKey {
    int frame = 0;
    ImageRegion bounds = {};  ///< In the frame, beyond which it may reach. Empty while the slice is hidden.
    ImageRegion center = {};  ///< The middle of a nine-patch, from the corner of `bounds`; empty if there is none.
    bool has_pivot = false;
    Vec2 pivot = {};  ///< From the corner of `bounds`.
};

/// A named rectangle, such as a hit box or a panel.
struct SpriteSlice {
    const char* name = "";
    Span<const SliceKey> keys = {};  ///< By rising frame.
    SpriteUserData user_data = {};
};

/// Null if the slice is hidden in that frame.
const SliceKey* key_in(const SpriteSlice& slice, int frame);

/// From the frame's corner: the key's own, or else its middle.
Vec2 pivot_of(const SliceKey& key);

/// The user data of a layer, or of its cel in one frame, which is where artists mark events.
struct SpriteNote {
    const char* layer = "";
    int frame = -1;  ///< -1 is the layer itself.
    SpriteUserData user_data = {};
};

struct SpriteSheetData {
    Span<const SpriteFrame> frames = {};  ///< At least one.
    Span<const SpriteClip> clips = {};
    Span<const SpriteSlice> slices = {};
    Span<const SpriteNote> notes = {};
    SpriteUserData user_data = {};
};

Bytes write_sprite_sheet_file(Arena& arena, const SpriteSheetData& sheet);

/// Everything is kept in `arena`. An error gives the cause alone.
bool read_sprite_sheet_file(Bytes file, Arena& arena, SpriteSheetData& sheet, Error& error);

}  // namespace rondo

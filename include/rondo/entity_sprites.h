// Sprites as entities. They take their place, turn, scale and visibility from the entity, and are drawn between ticks.
#pragma once

#include <rondo/canvas.h>
#include <rondo/components.h>
#include <rondo/sprite_clips.h>

namespace rondo {

/// As a pivot: that of the sheet's frame, or the middle of an image.
inline constexpr Vec2 pivot_from_sheet = {-1000, -1000};

/// It is added, read and changed like a game's own component.
struct EntitySprite {
    Image image = {};  ///< Shows if there is no sheet. With neither, it is plain colour.
    SpriteSheet sheet = {};
    String<63> clip = {};  ///< Giving it another name starts that clip, as `play_clip` does.
    Vec2 size = {};        ///< A side that is 0 keeps the picture's shape. If both are, `pixels_per_unit` decides.
    Vec2 pivot = pivot_from_sheet;  ///< The point that is at the entity, as a fraction of the size from the top left.
    Color color = {};               ///< Multiplies the picture.
    int layer = 0;
    ImageRegion region = {};  ///< Of `image`.
    bool flip_x = false;      ///< About the pivot.
    bool flip_y = false;
    BlendMode blend = BlendMode::Normal;
    int frame = 0;  ///< Shows while no clip plays.
    PlayMode mode = PlayMode::FromSheet;
    float speed = 1;
    bool ignores_pause = false;
    /// On a layer that is sorted by Y, it counts as at its parent's Y, like a hat that goes with its wearer.
    bool sorts_with_parent = false;
    float sort_offset = 0;  ///< Added to the Y that it is sorted by.
};

RONDO_ENGINE_COMPONENT(EntitySprite);

// Each does what its namesake in sprite_clips.h does. An entity with no `EntitySprite` has no clips.

RONDO_API bool play_clip(World& world, Entity entity, const char* name, const PlayDesc& desc = {});
RONDO_API void stop_clip(World& world, Entity entity);
RONDO_API bool is_playing_clip(const World& world, Entity entity, const char* name);
RONDO_API bool has_clip_finished(const World& world, Entity entity);
RONDO_API float clip_time(const World& world, Entity entity);
RONDO_API void set_clip_time(World& world, Entity entity, float seconds);
RONDO_API void set_clip_speed(World& world, Entity entity, float speed);
RONDO_API int current_frame(const World& world, Entity entity);

RONDO_API Span<SpriteEvent> passed_events(Scratch& scratch, const World& world, Entity entity);
RONDO_API int passed_event(const World& world, Entity entity, const char* name);
RONDO_API int passed_frame(const World& world, Entity entity, const char* clip, int frame_in_clip);

RONDO_API SliceBox slice_box(const World& world, Entity entity, const char* name);

/// The whole of the frame that shows, with the entity's position as `pivot`.
RONDO_API SliceBox sprite_box(const World& world, Entity entity);

}  // namespace rondo

// What a frame has collected. The drawing calls fill it, and the renderer reads it.
#pragma once

#include <rondo/draw_2d.h>
#include <rondo/draw_3d.h>
#include <rondo/effects.h>

#include "render/frame.h"
#include "render/glyph_atlas.h"
#include "render/image_atlas.h"
#include "render/storage.h"

namespace rondo {

using detail::Quad;
using detail::QuadLane;

/// What `push_clip` and `set_blend_mode` have chosen. It never changes once it is in use.
struct Brush {
    PixelBox clip = {0, 0, INT32_MAX, INT32_MAX};
    BlendMode blend = BlendMode::Normal;
    const Brush* outer = nullptr;  ///< Has the clip to go back to. Null if there is no clip.
};

inline constexpr Brush plain_brush = {};

struct LayerPass;

/// Something that draws itself from buffers of its own, at a place among the quads.
struct LayerDraw {
    void (*draw)(const LayerPass& pass, const void* data) = nullptr;
    const void* data = nullptr;
};

/// As a run's `sort_y`, lets each quad go by its own centre.
inline constexpr float own_sort_y = __builtin_nanf("");

/// Quads of one layer and one texture that lie side by side in memory. Runs are sorted; quads only by Y.
struct QuadRun {
    const Quad* quads = nullptr;
    int count = 0;
    int layer = 0;
    TextureId texture = 0;
    uint32_t needs = 0;
    Image image = {};  ///< Whose texture it is, unless that is a page.
    const Brush* brush = &plain_brush;
    float sort_y = own_sort_y;
    const LayerDraw* other = nullptr;  ///< In place of quads.
    QuadRun* next = nullptr;
};

struct SortedLayer {
    int layer = 0;
    const SortedLayer* older = nullptr;
};

struct ModelDraw {
    ModelDesc desc;
    ModelDraw* next = nullptr;
};

struct LightDraw {
    PointLightDesc desc;
    LightDraw* next = nullptr;
};

struct LineEnd {
    Vec3 position;
    Color color;
};

struct LineDraw {
    LineEnd ends[2];
    LineDraw* next = nullptr;
};

inline constexpr int max_targets = 64;

/// A render target that the game has drawn. The renderer keeps its picture under the same index.
struct TargetSlot {
    TargetDesc desc;
    uint64_t last_frame = 0;
};

/// One `begin_target`.
struct TargetDraw {
    TargetDesc desc;
    int slot = 0;
    TargetDraw* next = nullptr;
};

struct View {
    Mat4 to_clip = {};
    Mat4 from_eye_to_clip = {};  ///< For offsets from the eye, which keep their precision far from the origin.
    Vec3 eye = {};
    Vec3 right = {};
    Vec3 up = {};
    Vec3 backward = {};
    bool is_3d = false;  ///< It is through a `Camera3D`, which may be orthographic.
    bool has_perspective = false;
    bool is_upright = false;  ///< Its axes are those of the pixels.
    /// Every view has Y up. One with Y down mirrors the positions that it is given, and nothing else, so
    /// that what is drawn there stays upright.
    float y_sign = 1;
    float height = 0;           ///< In its own units; with perspective, at the camera's target.
    float pixels_per_unit = 0;  ///< With perspective, at a distance of 1.
    Vec2 half_size = {};        ///< Of the field of view, at a distance of 1. An orthographic view's sky has it too.
    float near_plane = 0;
    float far_plane = 0;
    Vec2 pixels = {};              ///< The size of what it is drawn in.
    bool has_hard_pixels = false;  ///< That is pixel art, so sprites land on whole pixels and nothing is filtered.
    Vec2 scroll = {};  ///< Pixels, right and down, by which its picture would move had its camera not been snapped.
    const Brush* brush = &plain_brush;
    const Brush* entity_brush = &plain_brush;  ///< What `brush` was when the entities were drawn.
    const SortedLayer* sorted_layers = nullptr;
    const TargetDraw* target = nullptr;       ///< Null on the screen.
    const PostProcessDesc* effect = nullptr;  ///< Changes the picture before the view is drawn.
    LightingDesc lighting = {};
    SkyDesc sky = {};
    bool has_sky = false;
    bool shows_entities = false;
    int entity_sprites = 0;   ///< How many it shows.
    bool is_overlay = false;  ///< It is the engine's own.
    Chain<QuadRun> runs = {};
    Chain<ModelDraw> models = {};
    Chain<LightDraw> lights = {};
    Chain<LineDraw> lines[2] = {};  ///< By whether they are on top.
    View* next = nullptr;
};

/// The engine's own part of a lane.
struct LaneState {
    QuadRun* run = nullptr;  ///< Null while the lane is closed.
    int block_size = 0;
};

struct Canvas {
    detail::QuadLanes front;  ///< It must come first: see `lanes_of`.
    LaneState lane_states[1 << detail::lane_bits];

    Arena own_memory;
    Arena frame_memory;
    FrameDesc frame;         ///< With the size of what is being drawn in: the game's picture, a target or the overlay.
    FrameDesc window_frame;  ///< As `begin_frame` was given it.
    bool is_in_overlay;
    float sort_y;  ///< For new runs.
    Color background;
    Chain<View> views;
    View* view;                ///< The current one.
    const World* drawn_world;  ///< Whose entities some view shows, if any does yet.
    bool has_warned_of_lens;

    uint64_t frame_number;
    TargetSlot targets[max_targets];
    Chain<TargetDraw> target_draws;
    /// While a target is open, `frame` has its size, and these are what to go back to.
    View* screen_view;
    FrameDesc screen_frame;

    ImageAtlas images;
    GlyphAtlas glyphs;
};

inline View& current_view(Canvas& canvas) { return *canvas.view; }

/// The view must hold nothing yet. It takes the lighting of the one before.
void begin_view(Canvas& canvas, View view);

/// Makes a view current again, whose calls have ended. It has no clip and blends normally.
void resume_view(Canvas& canvas, View& view);

/// Goes back to the size of the game's picture, if an overlay has been begun.
void end_overlay(Canvas& canvas);

/// From the top left of what the view is drawn in. `point` is as the game gives it.
Vec2 to_pixels(const View& view, Vec2 point);

/// The first pixel whose centre is not before `edge`. The margin settles ties, which are common, the same way
/// whatever rounding led to them. shaders/quad.glsl has the same rule.
inline float pixel_edge(float edge) { return round_up(edge - (0.5f + 1.0f / 512)); }

inline bool sorts_by_y(const View& view, int layer) {
    const SortedLayer* sorted = view.sorted_layers;
    while (sorted && sorted->layer != layer) sorted = sorted->older;
    return sorted != nullptr;
}

/// Null unless the image is a render target that has been drawn.
const TargetSlot* find_target(const Canvas& canvas, Image image);

/// Where any image lies, from the table that `draw_sprite` reads.
const detail::ImagePlace& cached_place(Canvas& canvas, Image image);

/// `place_image` for a render target.
detail::ImagePlace place_target(const Canvas& canvas, Image image);

/// The time that the game's shaders see.
float shader_seconds(const Canvas& canvas);

constexpr Vec3 with_y_up(const View& view, Vec3 point) { return {point.x, point.y * view.y_sign, point.z}; }

// `draw_model` and `draw_point_light`, for any view of the frame.
void add_model(Canvas& canvas, View& view, const ModelDesc& desc);
void add_point_light(Canvas& canvas, View& view, const PointLightDesc& desc);

ModelDesc describe_blob(const BlobShadow3DDesc& desc);

/// Shows the frame's world in its first view, unless the game has drawn the entities on the screen itself.
void draw_entities_by_default(Canvas& canvas);

/// Empties every lane, whatever state it is in.
void reset_lanes(Canvas& canvas);

/// Finishes the runs that are still growing. Later quads start new ones.
void close_lanes(Canvas& canvas);

/// Starts a run in the layer's lane, with room for at least one quad.
void open_lane(Canvas& canvas, int layer, TextureId texture, Image image);

/// The layer's lane, with room for at least one quad of `texture`.
inline QuadLane& lane_for(Canvas& canvas, int layer, TextureId texture, Image image = {}) {
    QuadLane& lane = canvas.front.lanes[detail::lane_index(layer)];
    if (lane.layer != layer || lane.texture != texture || lane.cursor == lane.end) {
        open_lane(canvas, layer, texture, image);
    }
    return lane;
}

/// `lane_for` plain colour. That can stay in a run of any page, so shapes between sprites do not cut it.
inline QuadLane& plain_lane(Canvas& canvas, int layer) {
    const QuadLane& lane = canvas.front.lanes[detail::lane_index(layer)];
    return lane_for(canvas, layer, lane.layer == layer && is_page(lane.texture) ? lane.texture : blank_page.first);
}

/// While it lives, what is drawn on the layer is one thing to `sort_layer_by_y`, and stands at `y`, which is in the
/// view's units. The outermost group counts. On a layer that is not sorted it costs next to nothing.
struct SortGroup {
    SortGroup(Canvas& canvas, int layer, float y);
    ~SortGroup();
    SortGroup(const SortGroup&) = delete;

    Canvas* grouping = nullptr;  ///< Null if it has no effect.
    int grouped_layer = 0;
};

/// Has the renderer call `draw` after what is on the layer so far, under the current clip. Its data must last for the
/// frame, as `frame_memory` does. On a sorted layer, put it in a `SortGroup`, or it goes behind everything.
void add_layer_draw(Canvas& canvas, int layer, const LayerDraw& draw);

}  // namespace rondo

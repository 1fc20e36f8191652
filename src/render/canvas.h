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

/// Quads of one layer and one texture that lie side by side in memory. Runs are sorted; quads never are.
struct QuadRun {
    const Quad* quads = nullptr;
    int count = 0;
    int layer = 0;
    TextureId texture = 0;
    uint32_t needs = 0;
    Image image = {};  ///< Whose texture it is, unless that is a page.
    QuadRun* next = nullptr;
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
    const TargetDraw* target = nullptr;       ///< Null on the screen.
    const PostProcessDesc* effect = nullptr;  ///< Changes the picture before the view is drawn.
    LightingDesc lighting = {};
    SkyDesc sky = {};
    bool has_sky = false;
    bool shows_entities = false;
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
    FrameDesc frame;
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

/// Null unless the image is a render target that has been drawn.
const TargetSlot* find_target(const Canvas& canvas, Image image);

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

}  // namespace rondo

// The half of drawing that turns a collected frame into pixels.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "formats/picture.h"

namespace rondo {

struct Renderer;

struct RendererDesc {
    void* (*find_gl_function)(const char* name) = nullptr;  ///< Of a context that is current, and stays so.
    int samples = 4;  ///< For each pixel of a frame that has models. 1 turns multisampling off.
};

Renderer* create_renderer(const RendererDesc& desc, Error& error);
void destroy_renderer(Renderer* renderer);

/// Changes `RendererDesc::samples`.
void set_renderer_samples(Renderer& renderer, int samples);

/// Draws what `canvas` has collected since `begin_frame` into the back buffer. It may be drawn again.
void render_frame(Renderer& renderer, Canvas& canvas);

/// The last rendered frame, opaque. Call it before presenting, which leaves the back buffer undefined.
Picture read_frame(Renderer& renderer, Arena& arena);

struct FrameStatistics {
    int draw_calls = 0;
    int quads = 0;   ///< Sprites, shapes and glyphs.
    int meshes = 0;  ///< Those that were in view.
    size_t upload_bytes = 0;
    size_t instance_bytes = 0;  ///< The part of that for instances of models, and for the lists of those in view.
    size_t map_bytes = 0;       ///< What the GPU holds of the chunks of maps, in view or not.
};

/// Of the last rendered frame, without its overlay.
FrameStatistics frame_statistics(const Renderer& renderer);

/// How many entities showed in the screen's views of `canvas`, which must be as it was last rendered.
int count_drawn_entities(Renderer& renderer, const Canvas& canvas);

}  // namespace rondo

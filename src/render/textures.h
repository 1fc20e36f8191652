// The GPU's copies of atlas pages and of whole images.
#pragma once

#include "gpu/gpu.h"
#include "render/canvas.h"

namespace rondo {

struct ImageTexture {
    gpu::Texture texture = {};
    Vec2 size = {};  ///< In the texels that quads count. A small GPU may hold fewer.
    bool nearest = false;
    bool has_holes = false;  ///< Some pixel is less than half opaque.
};

struct TargetTexture {
    Image image = {};
    ImageTexture whole = {};
};

struct Textures {
    ImageTexture pages[page_count];
    TargetTexture targets[max_targets];  ///< By the canvas's slots.

    /// What the pages hold: everything of these editions, up to and with these entries.
    uint64_t image_edition = 0;
    uint64_t glyph_edition = 0;
    const PlacedImage* newest_image = nullptr;
    const PlacedGlyph* newest_glyph = nullptr;
    int cooked_page_count = 0;

    Arena whole_memory;
    IdTable<ImageTexture> whole_images;
};

void start_textures(Textures& textures, gpu::Device& device);

/// Uploads what the canvas has placed since the last call.
void update_pages(Textures& textures, gpu::Device& device, const Canvas& canvas, Arena& work);

/// A texture for this image alone. A null image is white, and so is a render target that has not been drawn.
const ImageTexture& whole_texture(Textures& textures, gpu::Device& device, Image image);

void forget_whole_textures(Textures& textures, gpu::Device& device);

}  // namespace rondo

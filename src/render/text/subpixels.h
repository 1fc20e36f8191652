// The colours of glyphs that are made for an LCD.
#pragma once

#include "render/textures.h"

namespace rondo {

/// The pages hold the colours of this edition's glyphs, up to and with this one.
struct SubpixelUploads {
    uint64_t edition = 0;
    const PlacedGlyph* newest = nullptr;
};

/// Call it after `update_pages`, which makes the pages and clears each glyph's border, but writes only greys.
void upload_subpixels(SubpixelUploads& uploads, gpu::Device& device, const Textures& textures, const GlyphAtlas& atlas,
                      Arena& work);

}  // namespace rondo

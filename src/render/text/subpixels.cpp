#include "render/text/subpixels.h"

namespace rondo {

void upload_subpixels(SubpixelUploads& uploads, gpu::Device& device, const Textures& textures, const GlyphAtlas& atlas,
                      Arena& work) {
    const PlacedGlyph* const known = uploads.edition == atlas.edition ? uploads.newest : nullptr;
    for (const PlacedGlyph* placed = atlas.newest; placed != known; placed = placed->older) {
        const GlyphBitmap& bitmap = placed->bitmap;
        if (bitmap.channels == 1 || !bitmap.coverage) continue;
        const size_t mark = work.used;
        const int count = bitmap.width * bitmap.height;
        Color* pixels = push_room<Color>(work, count);
        for (int i = 0; i < count; ++i) {
            const uint8_t* from = bitmap.coverage + 3 * i;
            pixels[i] = {from[0], from[1], from[2], max(max(from[0], from[1]), from[2])};
        }
        gpu::write_texture(device, textures.pages[placed->spot.page].texture,
                           {0, placed->spot.x + glyph_border, placed->spot.y + glyph_border, bitmap.width,
                            bitmap.height, bytes_in(pixels, count)});
        resize_arena(work, mark);
    }
    uploads = {atlas.edition, atlas.newest};
}

}  // namespace rondo

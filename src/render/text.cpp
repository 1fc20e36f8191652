// Text, as a quad for each glyph. Everything here has Y up.
#include <float.h>
#include <rondo/text.h>

#include "render/canvas.h"

namespace rondo {
namespace {

constexpr float default_lines_in_view = 30;

// Sizes in pixels. Between the first two, upright text is rasterised for its very size and place.
constexpr float smallest_exact_size = 4;
constexpr float largest_exact_size = 128;
constexpr float largest_shifted_size = 40;
constexpr float largest_raster_size = 512;

struct TextStyle {
    Typeface& typeface;
    float size = 0;  ///< In the view's units.
    int raster_size = 0;
    int shifts = 0;  ///< The places in a pixel at which a glyph can start; 0 if the text is stretched to its size.
    Vec2 view_min = {-FLT_MAX, -FLT_MAX};  ///< Pens beyond these draw nothing that shows.
    Vec2 view_max = {FLT_MAX, FLT_MAX};
    Vec2 pixel_corner = {};
};

/// Few sizes, each a little above the last, so that text which moves in depth keeps its glyphs.
float stretched_raster_size(float pixels) {
    float size = 8;
    while (size < pixels && size < largest_raster_size) size = round_up(size * 1.2f);
    return min(size, largest_raster_size);
}

TextStyle choose_style(const View& view, const FrameDesc& frame, Typeface& typeface, float size, Vec2 position) {
    TextStyle style = {.typeface = typeface, .size = size};
    const float depth = (view.to_clip * Vec4{position.x, position.y, 0, 1}).w;
    const float pixels = size * view.pixels_per_unit / absolute(depth);
    if (view.is_upright) {
        const Vec2 center = {view.eye.x, view.eye.y};
        const Vec2 half = Vec2{frame.width / 2.0f, frame.height / 2.0f} / view.pixels_per_unit;
        // An em more than the font says, which allows for hinting and for a careless font.
        const Vec2 margin = Vec2{size, size} * (typeface_metrics(typeface).reach + 1);
        style.view_min = center - half - margin;
        style.view_max = center + half + margin;
        style.pixel_corner = center + Vec2{-half.x, half.y};
    }
    if (view.is_upright && pixels >= smallest_exact_size && pixels <= largest_exact_size) {
        style.shifts = pixels <= largest_shifted_size ? glyph_steps : 1;
        style.raster_size = static_cast<int>(round_nearest(pixels * style.shifts)) * (glyph_steps / style.shifts);
    } else {
        style.raster_size = static_cast<int>(stretched_raster_size(pixels)) * glyph_steps;
    }
    return style;
}

/// To the nearest whole number of pixels, if the text is to be exact.
Vec2 snap(const TextStyle& style, const View& view, Vec2 offset) {
    if (style.shifts == 0) return offset;
    const Vec2 pixels = offset * view.pixels_per_unit;
    return Vec2{round_down(pixels.x + 0.5f), round_down(pixels.y + 0.5f)} / view.pixels_per_unit;
}

/// `texel` is the size of one of the glyph's, in the view's units.
void append_glyph(Canvas& canvas, const TextDesc& desc, const PlacedGlyph& glyph, Vec2 pen, float texel) {
    const GlyphBitmap& bitmap = glyph.bitmap;
    if (!bitmap.coverage) return;
    const int left = glyph.spot.x + glyph_border - 1;
    const int top = glyph.spot.y + glyph_border - 1;
    const int width = bitmap.width + 2;
    const int height = bitmap.height + 2;
    const Vec2 center = pen + Vec2{bitmap.left + bitmap.width / 2.0f, bitmap.top - bitmap.height / 2.0f} * texel;
    *lane_for(canvas, desc.layer, glyph.spot.page).cursor++ = {
        {center.x, center.y * current_view(canvas).y_sign},
        {width * texel, height * texel},
        0,
        desc.color,
        {detail::pack_texel(left, top), detail::pack_texel(left + width, top + height)}};
}

/// Draws up to the end of the line, or to where it leaves the view, and leaves `text` there.
void draw_line_of_text(Canvas& canvas, const TextDesc& desc, const TextStyle& style, const char*& text, Vec2 start) {
    const float pixels_per_unit = current_view(canvas).pixels_per_unit;
    const float pixel = 1 / pixels_per_unit;
    for (float ems = 0; !is_line_end(*text);) {
        float along = ems * style.size;
        if (!(start.x + along <= style.view_max.x)) return;
        const Glyph glyph = next_glyph(style.typeface, text);
        ems += glyph.advance;
        if (glyph.is_blank || start.x + along < style.view_min.x) continue;

        GlyphKey key = {glyph.index, style.raster_size, 0};
        if (style.shifts > 0) {
            // The quad lands on whole pixels. What is left of the advance goes into the bitmap, which
            // keeps the spacing even.
            const auto steps = static_cast<uint64_t>(round_down(along * pixels_per_unit * style.shifts + 0.5f));
            key.shift = style.shifts > 1 ? static_cast<int>(steps % glyph_steps) : 0;
            along = static_cast<float>(style.shifts > 1 ? steps / glyph_steps : steps) * pixel;
        }
        const PlacedGlyph& placed = place_glyph(canvas.glyphs, style.typeface, key);
        const bool is_exact = style.shifts > 0 && placed.size == key.size;
        append_glyph(canvas, desc, placed, {start.x + along, start.y},
                     is_exact ? pixel : style.size * glyph_steps / placed.size);
    }
}

}  // namespace

void draw_text(Canvas& canvas, const TextDesc& desc) {
    const View& view = current_view(canvas);
    const float size = desc.size == 0 ? view.height / default_lines_in_view : desc.size;
    if (!desc.text || !(size > 0 && size <= FLT_MAX)) return;
    const Vec2 position = {desc.position.x, desc.position.y * view.y_sign};
    Typeface& typeface = find_typeface(desc.font);
    const TextStyle style = choose_style(view, canvas.frame, typeface, size, position);

    // Snapped apart from the lines' own offsets, so that they all move together.
    const Vec2 origin = style.pixel_corner + snap(style, view, position - style.pixel_corner);

    const TypefaceMetrics metrics = typeface_metrics(typeface);
    const int column = static_cast<int>(desc.anchor) % 3;
    const int row = static_cast<int>(desc.anchor) / 3;
    const float first_baseline = metrics.line_height * count_lines(desc.text) * row / 2 - metrics.ascent;
    const char* text = desc.text;
    for (int line = 0;; ++line, ++text) {
        const float rise = (first_baseline - metrics.line_height * line) * size;
        if (origin.y + rise >= style.view_min.y && origin.y + rise <= style.view_max.y) {
            const char* measured = text;
            const float indent = column == 0 ? 0 : measure_line(typeface, measured) * size * column / 2;
            draw_line_of_text(canvas, desc, style, text, origin + snap(style, view, {-indent, rise}));
        }
        while (!is_line_end(*text)) ++text;
        if (*text == '\0') return;
    }
}

void set_subpixel_text(Canvas&, SubpixelOrder) {}

}  // namespace rondo

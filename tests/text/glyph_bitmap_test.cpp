#include "text/glyph_bitmap.h"

#include <gtest/gtest.h>

#include <numeric>

#include "support/files.h"
#include "text/layout.h"

namespace rondo::test {
namespace {

GlyphBitmap bitmap_of(const char* letter, GlyphDesc desc, Arena& arena) {
    desc.index = lay_out_text({.text = letter}, 1).glyphs[0].index;
    return rasterize_glyph(find_typeface({}), desc, arena);
}

double ink_of(const GlyphBitmap& bitmap) {
    return std::accumulate(bitmap.coverage, bitmap.coverage + byte_size(bitmap), 0.0) / 255 / bitmap.channels;
}

double middle_of(const GlyphBitmap& bitmap, int channel = 0) {
    double moment = 0;
    double ink = 0;
    for (int i = 0; i < bitmap.width * bitmap.height; ++i) {
        ink += bitmap.coverage[i * bitmap.channels + channel];
        moment += bitmap.coverage[i * bitmap.channels + channel] * (i % bitmap.width);
    }
    return bitmap.left + moment / ink;
}

TEST(GlyphBitmap, EveryPrintableAsciiCharacterAndTheMarkHaveInk) {
    TemporaryArena arena;
    for (char text[2] = "!"; text[0] <= '~'; ++text[0]) EXPECT_GT(ink_of(bitmap_of(text, {.size = 9}, arena)), 0.3);
    for (const char* unknown : {"\xff", "\xe2\x82", "漢"})
        EXPECT_GT(ink_of(bitmap_of(unknown, {.size = 20}, arena)), 5);
}

// Inter's capitals are 2048 of its 2816 units high.
TEST(GlyphBitmap, CapitalStandsOnTheBaselineAtItsDesignedHeight) {
    TemporaryArena arena;
    const GlyphBitmap bitmap = bitmap_of("H", {.size = 220}, arena);
    EXPECT_NEAR(bitmap.top, 160, 1);
    EXPECT_EQ(bitmap.height, bitmap.top);
}

TEST(GlyphBitmap, ShiftMovesInkByAFractionOfAPixel) {
    TemporaryArena arena;
    const double shifted = middle_of(bitmap_of("o", {.size = 12, .shift = 0.5f}, arena));
    EXPECT_NEAR(shifted - middle_of(bitmap_of("o", {.size = 12}, arena)), 0.5, 0.05);
}

TEST(GlyphBitmap, SubpixelsLieAThirdOfAPixelApart) {
    TemporaryArena arena;
    const GlyphBitmap rgb = bitmap_of("o", {.size = 12, .order = SubpixelOrder::Rgb}, arena);
    const GlyphBitmap bgr = bitmap_of("o", {.size = 12, .order = SubpixelOrder::Bgr}, arena);
    EXPECT_NEAR(middle_of(rgb, 0) - middle_of(rgb, 2), 2.0 / 3, 0.1);
    EXPECT_NEAR(middle_of(bgr, 0) - middle_of(bgr, 2), -2.0 / 3, 0.1);
    EXPECT_NEAR(ink_of(rgb), ink_of(bitmap_of("o", {.size = 12}, arena)), 0.5);
}

// Steiner's formula: a convex shape that grows by r gains its perimeter times r, and a disc.
TEST(GlyphBitmap, OutlineGrowsABarByADisc) {
    TemporaryArena arena;
    const GlyphBitmap bar = bitmap_of("I", {.size = 110}, arena);
    const double height = 80;
    const double width = ink_of(bar) / height;
    for (const float radius : {0.5f, 1.0f, 2.25f, 12.0f}) {
        const double gain = 2 * (width + height) * radius + pi * radius * radius;
        const GlyphBitmap grown = bitmap_of("I", {.size = 110, .outline = radius}, arena);
        EXPECT_NEAR(ink_of(grown) - ink_of(bar), gain, gain * 0.03) << radius;
        EXPECT_NEAR(middle_of(grown), middle_of(bar), 0.1);
    }
}

}  // namespace
}  // namespace rondo::test

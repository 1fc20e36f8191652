#include "text/font.h"

#include <gtest/gtest.h>

#include <numeric>

#include "support/files.h"

namespace rondo::test {
namespace {

Typeface& built_in() { return find_typeface({}); }
Glyph glyph_of(const char* text) { return next_glyph(built_in(), text); }
float width_of(const char* text, Font font = {}) { return measure_line(find_typeface(font), text); }

double ink_of(const GlyphBitmap& bitmap) {
    return std::accumulate(bitmap.coverage, bitmap.coverage + bitmap.width * bitmap.height, 0.0) / 255;
}

TEST(Font, HasEveryPrintableAsciiCharacter) {
    TemporaryArena arena;
    for (char text[2] = "!"; text[0] <= '~'; ++text[0]) {
        const Glyph glyph = glyph_of(text);
        EXPECT_NE(glyph.index, 0u) << text;
        EXPECT_GT(glyph.advance, 0) << text;
        EXPECT_GT(ink_of(rasterize_glyph(built_in(), glyph.index, 9, 0, arena)), 0.3) << text;
    }
}

TEST(Font, ReadsUtf8AndMarksWhatItCannot) {
    const char* text = "é!";
    EXPECT_EQ(next_glyph(built_in(), text).advance, glyph_of("e").advance);
    EXPECT_STREQ(text, "!");
    TemporaryArena arena;
    for (const char* unknown : {"\xff", "\xe2\x82", "漢"}) {
        EXPECT_GT(ink_of(rasterize_glyph(built_in(), glyph_of(unknown).index, 20, 0, arena)), 5);
    }
}

TEST(Font, TabIsFourSpacesAndOtherControlsTakeNoRoom) {
    EXPECT_EQ(width_of("\t"), width_of("    "));
    EXPECT_EQ(width_of("a\r\x1b\x7f\nmore"), width_of("a"));
    EXPECT_EQ(count_lines("a\n\nb"), 3);
}

// Inter's capitals are 2048 of its 2816 units high.
TEST(Font, CapitalStandsOnTheBaselineAtItsDesignedHeight) {
    TemporaryArena arena;
    const GlyphBitmap bitmap = rasterize_glyph(built_in(), glyph_of("H").index, 220, 0, arena);
    EXPECT_NEAR(bitmap.top, 160, 1);
    EXPECT_EQ(bitmap.height, bitmap.top);
}

TEST(Font, ShiftMovesInkByAFractionOfAPixel) {
    TemporaryArena arena;
    const auto center_at = [&](float shift) {
        const GlyphBitmap bitmap = rasterize_glyph(built_in(), glyph_of("o").index, 12, shift, arena);
        double moment = 0;
        for (int i = 0; i < bitmap.width * bitmap.height; ++i) moment += bitmap.coverage[i] * (i % bitmap.width);
        return bitmap.left + moment / 255 / ink_of(bitmap);
    };
    EXPECT_NEAR(center_at(0.5f) - center_at(0), 0.5, 0.05);
}

}  // namespace
}  // namespace rondo::test

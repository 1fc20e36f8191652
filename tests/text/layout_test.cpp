#include "text/layout.h"

#include <gmock/gmock.h>

#include <random>

#include "base/hash.h"
#include "text/boundaries.h"
#include "text/box_font.h"
#include "text/test_fonts.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;

float width_of(const char* text, Font font = {}) { return measure_text({.text = text, .size = 1, .font = font}).x; }

std::vector<std::string> lines_of(const TextDesc& desc) {
    std::vector<std::string> lines;
    for (const TextLine& line : lay_out_text(desc, 1).lines)
        lines.emplace_back(desc.text + line.start, desc.text + line.end);
    return lines;
}

std::vector<int> fonts_of(const TextDesc& desc) {
    std::vector<int> fonts;
    for (const LaidGlyph& glyph : lay_out_text(desc, 1).glyphs) fonts.push_back(glyph.font);
    return fonts;
}

/// The A of the first font is half an em wide.
struct BoxFonts {
    TemporaryFolder folder;
    TestFonts fonts{{write(), dejavu_path}};

    std::string write() const {
        write_all(folder.path / "box.ttf", box_font(400));
        return folder.path / "box.ttf";
    }
};

TEST(Layout, TabIsFourSpacesAndOtherControlsTakeNoRoom) {
    EXPECT_EQ(width_of("\t"), width_of("    "));
    EXPECT_EQ(width_of("a\r\x1b\x7f\u200b\ufeff\nl"), width_of("a"));
    EXPECT_THAT(lines_of({.text = "a\r\n\nb\u2029c\n"}), ElementsAre("a", "", "b", "c", ""));
}

TEST(Layout, TextIsNeverAFormat) {
    const char* const text = "%s%n%999999d{0}\\n";
    EXPECT_EQ(lay_out_text({.text = text}, 1).glyphs.count, static_cast<int>(strlen(text)));
}

TEST(Layout, InvalidBytesAreOneMarkEachAndSpareTheirNeighbours) {
    for (const char* text : {"a\xffz", "a\xe2\x82z", "a\xed\xa0\x80z", "a\xf4\x90\x80\x80z", "a\x80z"}) {
        const TextLayout layout = lay_out_text({.text = text}, 1);
        ASSERT_EQ(layout.glyphs.count, 3);
        EXPECT_EQ(width_of(text), width_of("a\ufffdz"));
    }
}

TEST(Layout, MetricsAndSpacingGiveTheHeight) {
    const BoxFonts box;
    const FontMetrics metrics = font_metrics(box.fonts[0], 20);
    EXPECT_FLOAT_EQ(metrics.ascent, 18);
    EXPECT_FLOAT_EQ(metrics.descent, 5);
    EXPECT_FLOAT_EQ(metrics.line_gap, 1);
    const Vec2 size = measure_text({.text = "AA\nA\nA", .size = 20, .font = box.fonts[0], .line_spacing = 1.5f});
    EXPECT_FLOAT_EQ(size.x, 20);
    EXPECT_FLOAT_EQ(size.y, 24 + 2 * 36);
}

TEST(Fallback, TakesTheFirstFontWithTheWholeGrapheme) {
    const BoxFonts box;
    EXPECT_THAT(fonts_of({.text = "AbA", .font = box.fonts[0]}), ElementsAre(0, 1, 0));
    EXPECT_THAT(fonts_of({.text = "Abא", .font = box.fonts[0], .fallbacks = {box.fonts[1]}}), ElementsAre(0, 1, 1));
    EXPECT_THAT(fonts_of({.text = "AA\u0301", .font = box.fonts[0]}), ElementsAre(0, 1));
    EXPECT_THAT(fonts_of({.text = "A\ufe0fA", .font = box.fonts[0]}), ElementsAre(0, 0));
    EXPECT_THAT(fonts_of({.text = "bא", .fallbacks = {load_font("gone.ttf"), {}, box.fonts[1]}}), ElementsAre(0, 1));
}

TEST(Fallback, EndsInTheBuiltInFontsMark) {
    const BoxFonts box;
    const TextLayout layout = lay_out_text({.text = "漢", .font = box.fonts[0], .fallbacks = {box.fonts[1]}}, 1);
    EXPECT_EQ(layout.fonts.typefaces[layout.glyphs[0].font], &find_typeface({}));
    EXPECT_EQ(layout.glyphs[0].index, 0);
}

TEST(Wrapping, BreaksWhereUnicodeAllowsAndWithinAWordIfItMust) {
    const float limit = width_of("mmmm") + 0.1f;
    EXPECT_THAT(lines_of({.text = "mm  mmm mm-mm", .wrap_width = limit}), ElementsAre("mm  ", "mmm ", "mm-", "mm"));
    EXPECT_THAT(lines_of({.text = "m mm\u00a0m", .wrap_width = limit}), ElementsAre("m ", "mm\u00a0m"));
    EXPECT_THAT(lines_of({.text = "mmmmmmmmm", .wrap_width = limit}), ElementsAre("mmmm", "mmmm", "m"));
    EXPECT_THAT(lines_of({.text = "e\u0301e e", .wrap_width = 0.01f}), ElementsAre("e\u0301", "e ", "e"));
}

TEST(Wrapping, BreaksCjkBetweenCharactersButNotAtItsPunctuation) {
    const TestFonts fonts({cjk_path});
    EXPECT_THAT(lines_of({.text = "一二三四。五「六七」", .font = fonts[0], .wrap_width = 4}),
                ElementsAre("一二三", "四。五", "「六七」"));
}

TEST(Wrapping, ShowsASoftHyphenOnlyAtTheEndOfALine) {
    EXPECT_EQ(width_of("mm\u00adm"), width_of("mmm"));
    EXPECT_EQ(measure_text({.text = "mmm\u00admmm", .size = 1, .wrap_width = 4}).x, width_of("mmm-"));
    EXPECT_THAT(lines_of({.text = "m\u00admm\u00adm", .wrap_width = width_of("mmm") + 0.05f}),
                ElementsAre("m\u00ad", "mm\u00adm"));
}

TEST(Wrapping, TextFitsItsOwnMeasuredWidth) {
    for (float size = 7; size < 60; size *= 1.07f) {
        TextDesc desc = {.text = "Try a Wavy office, Tom", .size = size};
        const Vec2 box = measure_text(desc);
        desc.wrap_width = box.x;
        EXPECT_EQ(measure_text(desc), box);
    }
}

TEST(Alignment, PutsLinesInTheWrapWidth) {
    const BoxFonts box;
    const auto left_of = [&](TextAlign align, TextDirection direction = {}) {
        return text_caret({.text = "AA",
                           .size = 2,
                           .font = box.fonts[0],
                           .wrap_width = 10,
                           .align = align,
                           .direction = direction},
                          0)
            .x;
    };
    EXPECT_EQ(left_of(TextAlign::Left), 0);
    EXPECT_EQ(left_of(TextAlign::Center), 4);
    EXPECT_EQ(left_of(TextAlign::Right), 8);
    EXPECT_EQ(left_of(TextAlign::Start), 0);
    EXPECT_EQ(left_of(TextAlign::End), 8);
    EXPECT_EQ(left_of(TextAlign::Start, TextDirection::RightToLeft), 8);
    EXPECT_EQ(left_of(TextAlign::End, TextDirection::RightToLeft), 0);
}

TEST(Alignment, JustifiesAllButTheLastLine) {
    const TextLayout layout =
        lay_out_text({.text = "a b c d e f g h i j k", .wrap_width = 3.3f, .align = TextAlign::Justify}, 1);
    ASSERT_GT(layout.lines.count, 2);
    for (const TextLine& line : layout.lines) EXPECT_EQ(absolute(line.width - 3.3f) < 1e-4f, line.is_wrapped);
}

TEST(Editing, CaretsAndSelectionsFollowMixedDirections) {
    const BoxFonts box;
    const TextDesc desc = {.text = "AAאבAA", .size = 2, .font = box.fonts[0], .fallbacks = {box.fonts[1]}};
    const float alef = 2 * width_of("א", box.fonts[1]);
    const float bet = 2 * width_of("ב", box.fonts[1]);
    EXPECT_FLOAT_EQ(text_caret(desc, 1).x, 1);
    EXPECT_FLOAT_EQ(text_caret(desc, 2).x, 2 + bet + alef);
    EXPECT_FLOAT_EQ(text_caret(desc, 4).x, 2 + bet);
    EXPECT_EQ(text_caret(desc, 5), text_caret(desc, 4));
    EXPECT_EQ(text_caret(desc, -3), Vec2{});
    EXPECT_FLOAT_EQ(text_caret(desc, 99).x, 4 + bet + alef);

    Scratch scratch;
    const Span<SelectionBox> split = text_selection(scratch, desc, 4, 1);
    ASSERT_EQ(split.count, 2);
    EXPECT_EQ(split[0].top_left, (Vec2{1, 0}));
    EXPECT_FLOAT_EQ(split[0].size.x, 1);
    EXPECT_FLOAT_EQ(split[1].top_left.x, 2 + bet);
    EXPECT_FLOAT_EQ(split[1].size.x, alef);
    const Span<SelectionBox> whole = text_selection(scratch, desc, 0, 8);
    ASSERT_EQ(whole.count, 1);
    EXPECT_EQ(whole[0].size, measure_text(desc));
    EXPECT_EQ(text_selection(scratch, desc, 2, 2).count, 0);
    EXPECT_EQ(text_selection(scratch, {.text = "a\n\nb", .size = 1}, 0, 4).count, 3);
}

TEST(Editing, CaretStandsInsideALigature) {
    const TestFonts fonts({dejavu_path});
    const TextDesc desc = {.text = "fi", .size = 1, .font = fonts[0]};
    EXPECT_EQ(lay_out_text(desc, 1).glyphs.count, 1);
    EXPECT_FLOAT_EQ(text_caret(desc, 1).x, measure_text(desc).x / 2);
}

TEST(Editing, PointsBeyondTheTextFindItsEnds) {
    const TextDesc desc = {.text = "one two\nthree", .size = 1, .wrap_width = 2.8f};
    EXPECT_EQ(text_offset_at(desc, {-1e9f, -1e9f}), 0);
    EXPECT_EQ(text_offset_at(desc, {1e9f, 0}), 3);
    EXPECT_EQ(text_offset_at(desc, {1e9f, 1.8f}), 7);
    EXPECT_EQ(text_offset_at(desc, {1e9f, 1e9f}), 13);
}

TEST(Boundaries, StepOverWholeGraphemesAndWords) {
    const std::string graphemes[] = {"e\u0301", "\r\n", "👩\u200d👩\u200d👧", "🇫🇷", "🇩🇪", "\xe2\x82", "कि", "각",
                                     "\n",      "z"};
    std::string text;
    for (const std::string& grapheme : graphemes) text += grapheme;
    int offset = 0;
    for (const std::string& grapheme : graphemes) {
        const int end = offset + static_cast<int>(grapheme.size());
        EXPECT_EQ(next_grapheme(text.c_str(), offset), end);
        EXPECT_EQ(previous_grapheme(text.c_str(), end), offset);
        offset = end;
    }
    EXPECT_EQ(next_grapheme("ab", 7), 2);
    EXPECT_EQ(previous_grapheme("ab", -1), 0);

    const char* const words = "don't,  3.14\n\ngo!";
    EXPECT_THAT((std::vector{next_word(words, 0), next_word(words, 5), next_word(words, 12), next_word(words, 16)}),
                ElementsAre(5, 12, 16, 17));
    EXPECT_THAT((std::vector{previous_word(words, 17), previous_word(words, 14), previous_word(words, 8)}),
                ElementsAre(14, 8, 0));
}

TEST(Layout, OfAnyBytesFitsItsWidthAndLeadsBackToItsCarets) {
    const TestFonts fonts({dejavu_path, devanagari_path});
    const char* const pieces[] = {"a",      "W",      "fi",     "1",      " ",      " ",    "-",
                                  "(",      ")",      "\t",     "\n",     "\r",     "\xff", "\xe2\x82",
                                  "\u0301", "\u00ad", "\u200d", "\u202e", "\u2067", "א",    "ل",
                                  "ا",      "\u0650", "क",      "\u094d", "\u093f", "漢",   "🇫"};
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed)
    for (int i = 0; i < 1500; ++i) {
        std::string text;
        for (size_t count = random() % 20; count > 0; --count) text += pieces[random() % std::size(pieces)];
        const TextDesc desc = {.text = text.c_str(),
                               .size = 1,
                               .fallbacks = {fonts[0], fonts[1]},
                               .wrap_width = static_cast<float>(random() % 6),
                               .align = static_cast<TextAlign>(random() % 7),
                               .direction = static_cast<TextDirection>(random() % 3)};
        const TextLayout layout = lay_out_text(desc, 1);
        int end = 0;
        for (const TextLine& line : layout.lines) {
            ASSERT_GE(line.start, end) << text;
            end = line.end;
            const auto takes_room = [](const TextCell& cell) { return cell.before != cell.after; };
            const Span<const TextCell> cells = cells_of(layout, line);
            if (desc.wrap_width > 0 && std::count_if(cells.begin(), cells.end(), takes_room) > 1) {
                ASSERT_LE(line.width, desc.wrap_width + 0.001f) << text;
            }
        }
        ASSERT_EQ(end, std::ssize(text));
        for (int offset = 0; offset < end; offset = next_grapheme(desc.text, offset)) {
            const Vec2 caret = text_caret(desc, offset);
            const int found = text_offset_at(desc, caret + Vec2{0, 0.5f});
            ASSERT_LT(distance(text_caret(desc, found), caret), 1e-3) << offset << " in " << text;
        }
    }
}

uint64_t hash_of_layout(const TextDesc& desc) {
    const TextLayout layout = lay_out_text(desc, 1);
    return hash_bytes(layout.glyphs.items, sizeof(LaidGlyph) * layout.glyphs.count,
                      hash_bytes(&layout.box, sizeof(Vec2)));
}

TEST(Layout, HasTheSameBitsOnEveryCompiler) {
    const BoxFonts box;
    const Vec2 size =
        measure_text({.text = "AAA AAAAAAA\nA", .size = 13.7f, .font = box.fonts[0], .line_spacing = 1.1f});
    // Each step is one rounding of IEEE 754, in this order. Inter's space is 792 of its 2816 units wide.
    const float space = 792.0f / 2816;
    const float line = 0.9f + 0.25f + 0.05f;
    EXPECT_EQ(size, (Vec2{(1.5f + space + 3.5f) * 13.7f, (line + line * 1.1f) * 13.7f}));
}

TEST(Cache, KeepsWhatIsUsedAndForgetsWithoutChangingAnything) {
    const TextDesc kept = {.text = "kept all along", .wrap_width = 4};
    const TextDesc forgotten = {.text = "asked for once", .wrap_width = 4};
    const uint64_t hashes[] = {hash_of_layout(kept), hash_of_layout(forgotten)};
    for (int i = 0; i < 3600; ++i) {
        const std::string filler = std::string(100, 'x') + std::to_string(i);
        ASSERT_EQ(lay_out_text({.text = filler.c_str()}, 1).glyphs.count, std::ssize(filler));
        ASSERT_EQ(hash_of_layout(kept), hashes[0]);
    }
    EXPECT_EQ(hash_of_layout(forgotten), hashes[1]);
}

}  // namespace
}  // namespace rondo::test

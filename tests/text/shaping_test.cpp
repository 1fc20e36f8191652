// Shaping beside hb-shape, and ordering beside FriBidi.
#include <fribidi.h>

#include <numeric>
#include <random>
#include <sstream>

#include "text/layout.h"
#include "text/plain_shaping.h"
#include "text/test_fonts.h"

namespace rondo::test {
namespace {

using Lines = std::vector<std::string>;

/// As `hb-shape --ned --no-glyph-names` prints them: each glyph, and its pen in the font's units.
Lines print_glyphs(const TextDesc& desc) {
    const TextLayout layout = lay_out_text(desc, 1);
    Lines printed;
    for (const LaidGlyph& glyph : layout.glyphs) {
        const Vec2 pen = glyph.pen * layout.fonts.typefaces[glyph.font]->units_per_em;
        printed.push_back(std::to_string(glyph.index));
        if (pen != Vec2{})
            printed.back() += "@" + std::to_string(lroundf(pen.x)) + "," + std::to_string(lroundf(-pen.y));
    }
    return printed;
}

/// Reads "[A|B]" from a line, and leaves out the glyph `space`, as a layout does.
Lines read_glyphs(std::istream& shaped, const std::string& space) {
    std::string line;
    std::getline(shaped, line);
    std::istringstream list(line.substr(1, line.size() - 2));
    Lines glyphs;
    for (std::string glyph; std::getline(list, glyph, '|');) {
        if (glyph.substr(0, glyph.find('@')) != space) glyphs.push_back(glyph);
    }
    return glyphs;
}

void expect_as_hb_shape(const char* path, const Lines& lines, const char* language = nullptr) {
    const TestFonts fonts({path});
    const fs::path input = fonts.folder.path / "in";
    const fs::path output = fonts.folder.path / "out";
    std::string text = " \n";
    for (const std::string& line : lines) text += line + "\n";
    write_all(input, text);
    std::ostringstream command;
    command << "LC_ALL=C.UTF-8 hb-shape --ned --no-glyph-names --remove-default-ignorables --language="
            << (language ? language : "und") << " --text-file=" << input << " '" << path << "' >" << output;
    ASSERT_EQ(std::system(command.str().c_str()), 0) << command.str();  // NOLINT(bugprone-command-processor)

    std::istringstream shaped(read_all(output));
    const std::string space = read_glyphs(shaped, "").at(0);
    for (const std::string& line : lines) {
        const Lines expected = read_glyphs(shaped, space);
        ASSERT_EQ(print_glyphs({.text = line.c_str(), .font = fonts[0], .language = language}), expected) << line;
    }
}

/// Mostly what fonts have rules for: capitals, digits, arrows, brackets and the letters of ligatures.
Lines random_labels(int count) {
    static const std::string likely = "AVTWYLPfilxoa.,:;-+=<>/()[]*01234789 ";
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed)
    Lines lines(count);
    for (std::string& line : lines) {
        for (size_t length = 1 + random() % 12; length > 0; --length) {
            line += random() % 4 > 0 ? likely[random() % likely.size()] : static_cast<char>(' ' + random() % 95);
        }
    }
    return lines;
}

TEST(Shaping, OfLatinGreekAndCyrillicIsThatOfHbShape) {
    const Lines lines = {
        "AVATAR To Wally",        "office waffle fjord", "déjà vu, Größe", "e\u0301 a\u0323\u0308 q\u0307",
        "a -> b <=> 3x4 (12:30)", "1\u20442 co\u00adop", "Ωμέγα",          "Привет, Угол"};
    for (const char* path : {RONDO_FONT, dejavu_path}) expect_as_hb_shape(path, lines);
}

TEST(Shaping, OfRandomLabelsIsThatOfHbShape) {
    for (const char* path : {RONDO_FONT, dejavu_path}) expect_as_hb_shape(path, random_labels(4000));
}

TEST(Shaping, OfArabicHebrewDevanagariAndCjkIsThatOfHbShape) {
    expect_as_hb_shape(dejavu_path, {"السلام عليكم", "لا إله", "بِسْمِ اللَّهِ", "می\u200cخواهم", "(مرحبا)", "שָׁלוֹם עוֹלָם"});
    expect_as_hb_shape(devanagari_path, {"नमस्ते दुनिया", "किताब", "क्षत्रिय श्री", "र्कि द्वार", "क्\u200dष"});
    expect_as_hb_shape(cjk_path, {"你好，世界。", "日本語"});
}

TEST(Shaping, FollowsTheLanguage) {
    expect_as_hb_shape(dejavu_path, {"бгдпт"}, "sr");
    const TestFonts fonts({dejavu_path});
    EXPECT_NE(print_glyphs({.text = "б", .font = fonts[0], .language = "sr"}),
              print_glyphs({.text = "б", .font = fonts[0], .language = "ru"}));
}

TEST(Shaping, CanDoWithoutLigatures) {
    const TestFonts fonts({dejavu_path});
    for (const bool ligatures : {true, false}) {
        EXPECT_EQ(print_glyphs({.text = "->", .ligatures = ligatures}).size(), ligatures ? 1u : 2u);
        EXPECT_EQ(print_glyphs({.text = "fi", .font = fonts[0], .ligatures = ligatures}).size(), ligatures ? 1u : 2u);
        EXPECT_EQ(print_glyphs({.text = "لا", .font = fonts[0], .ligatures = ligatures}).size(), 1u);
    }
}

TEST(Shaping, OfCountersTakesTheShortCut) {
    const std::u32string label = U"Troll 12: 3456 (+7%)";
    const std::vector<uint32_t> codes(label.begin(), label.end());
    const uint32_t latin = 'L' << 24 | 'a' << 16 | 't' << 8 | 'n';
    PlainRun run;
    EXPECT_TRUE(shape_plainly(find_typeface({}), latin, {codes.data(), static_cast<int>(codes.size())}, run));
}

TEST(Shaping, SurvivesDamagedLayoutTables) {
    const std::string intact = read_all(dejavu_path);
    const TemporaryFolder folder;
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed)
    std::vector<std::string> paths;
    for (int i = 0; i < 12; ++i) {
        std::string font = intact;
        const auto number_at = [&](size_t at) {
            return std::accumulate(&font[at], &font[at + 4], size_t{0}, [](size_t n, uint8_t b) { return n << 8 | b; });
        };
        const size_t record = font.find(i % 2 ? "GSUB" : "GPOS");
        for (int flip = 0; flip < 4 << i / 2; ++flip) {
            font[number_at(record + 8) + random() % number_at(record + 12)] = static_cast<char>(random());
        }
        write_all(paths.emplace_back(folder.path / (std::to_string(i) + ".ttf")), font);
    }
    const TestFonts fonts(paths);
    for (const Font font : fonts.fonts) {
        for (const std::string& label : random_labels(100)) {
            EXPECT_EQ(lay_out_text({.text = label.c_str(), .font = font}, 1).cells.count, std::ssize(label));
        }
    }
}

std::string to_utf8(const std::vector<FriBidiChar>& codes) {
    std::string text(4 * codes.size() + 1, '\0');
    const auto count = static_cast<FriBidiStrIndex>(codes.size());
    text.resize(fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, codes.data(), count, text.data()));
    return text;
}

/// Checks that each line shows its characters from left to right as FriBidi orders them. Each must be a grapheme.
void expect_as_fribidi(const std::vector<FriBidiChar>& codes, TextDesc desc) {
    const int count = static_cast<int>(codes.size());
    std::vector<FriBidiCharType> types(count);
    std::vector<FriBidiBracketType> brackets(count);
    std::vector<FriBidiLevel> levels(count);
    std::vector<FriBidiStrIndex> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    FriBidiParType base = desc.direction == TextDirection::Automatic     ? FRIBIDI_PAR_ON
                          : desc.direction == TextDirection::LeftToRight ? FRIBIDI_PAR_LTR
                                                                         : FRIBIDI_PAR_RTL;
    fribidi_get_bidi_types(codes.data(), count, types.data());
    fribidi_get_bracket_types(codes.data(), count, types.data(), brackets.data());
    ASSERT_TRUE(fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &base, levels.data()));

    const std::string text = to_utf8(codes);
    desc.text = text.c_str();
    const TextLayout layout = lay_out_text(desc, 1);
    ASSERT_EQ(layout.cells.count, count) << text;
    for (const TextLine& line : layout.lines) {
        ASSERT_EQ(line.is_right_to_left, base == FRIBIDI_PAR_RTL) << text;
        ASSERT_TRUE(fribidi_reorder_line(0, types.data(), line.cell_count, line.first_cell, base, levels.data(),
                                         nullptr, expected.data()));
        float edge = 0;
        for (const int index : Span(&expected[line.first_cell], line.cell_count)) {
            const TextCell& cell = layout.cells[index];
            if (cell.before == cell.after) continue;
            ASSERT_NEAR(min(cell.before, cell.after), edge, 1e-4) << "character " << index << " of " << text;
            ASSERT_EQ(cell.before > cell.after, levels[index] % 2 == 1) << "character " << index << " of " << text;
            edge = max(cell.before, cell.after);
        }
        ASSERT_NEAR(edge, line.width, 1e-4) << text;
    }
}

TEST(Ordering, IsThatOfFribidi) {
    const TestFonts fonts({dejavu_path});
    // FriBidi 1.0.8 lets one isolate affect the next, and forgets them at the end of a line. So a text has at most
    // one, and then does not wrap.
    // SheenBidi 3.0 misplaces a space between a tab and an embedding, so no text has both of those.
    const std::u32string letters = U"abcאבגبتم12٣٤    .,-+%!\u200e\u200f";
    const std::u32string alphabets[] = {letters + U"()[]\t", letters + U"\u202a\u202b\u202c\u202d\u202e", letters};
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed)
    for (int i = 0; i < 3000 && !HasFatalFailure(); ++i) {
        const std::u32string& alphabet = alphabets[random() % 3];
        std::vector<FriBidiChar> codes(1 + random() % 24);
        for (FriBidiChar& code : codes) code = alphabet[random() % alphabet.size()];
        if (alphabet == letters) {
            const size_t start = random() % codes.size();
            codes.insert(codes.begin() + static_cast<int>(start + random() % (codes.size() - start)), 0x2069);
            codes.insert(codes.begin() + static_cast<int>(start), 0x2066 + random() % 3);
        }
        expect_as_fribidi(codes, {.fallbacks = {fonts[0]},
                                  .wrap_width = i % 2 && alphabet != letters ? 4.0f : 0.0f,
                                  .direction = static_cast<TextDirection>(i % 3)});
    }
}

TEST(Ordering, MirrorsBrackets) {
    const TestFonts fonts({dejavu_path});
    const auto leftmost = [&](const char* text) {
        return lay_out_text({.text = text, .font = fonts[0]}, 1).glyphs[0].index;
    };
    EXPECT_EQ(leftmost("(א)"), leftmost("("));
}

}  // namespace
}  // namespace rondo::test

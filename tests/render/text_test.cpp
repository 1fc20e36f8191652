#include "assets/assets.h"
#include "render/canvas.h"
#include "render/screen.h"
#include "text/box_font.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Texts);

struct Box {
    Vec2 low = {Screen::width, Screen::height};
    Vec2 high = {};
};

Box inked_box(const Screen& screen) {
    Box box;
    for (int y = 0; y < Screen::height; ++y) {
        for (int x = 0; x < Screen::width; ++x) {
            if (screen.at(x, y).r < 64) continue;
            const Vec2 corner = {x * 1.0f, y * 1.0f};
            box = {min(box.low, corner), max(box.high, corner + Vec2{1, 1})};
        }
    }
    return box;
}

TEST_P(Texts, LookLikeTheirPicture) {
    // The font is the distribution's, and Inter's releases differ in their widths.
    const float sample_width = measure_text({.text = "Rondo, quick fox 0189", .size = 1000}).x;
    if (absolute(sample_width - 10518.5f) > 1)
        GTEST_SKIP() << "the picture is of another release of Inter: " << sample_width;
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    set_background(canvas, rgb(0x1d2433));
    begin_2d(canvas, {.rotation = -0.25f});
    draw_text(canvas, {"Turned", {1.5f, -4.2f}, 1.2f, rgb(0x60c0ff), 0, Anchor::Left});
    begin_3d(canvas, {.position = {-5, 0, 7}});
    draw_text(canvas, {"in 3D", {0.4f, 4.6f}, 1.3f, rgb(0xc792ea)});
    begin_screen(canvas);
    draw_text(canvas, {"Rondo", {8, 0}, 44, rgb(0xff8800)});
    draw_text(canvas, {"right\naligned", {312, 8}, 16, white, 0, Anchor::TopRight});
    float y = 56;
    for (const float size : {9.0f, 11.0f, 13.0f}) {
        draw_text(canvas, {"src/game.cpp:41: illegal jump; quick fox {0189}", {8, y}, size});
        y += size * 1.4f;
    }
    draw_text(canvas, {"‘Größe’ déjà Ωμέγα Привет \xff\tend", {8, y + 2}, 16, rgb(0xa3e0b8)});
    const TextDesc label = {"two centred\nlines", {80, 162}, 18, black, 1, Anchor::Center};
    draw_text(canvas, label);
    draw_rect(canvas, {.center = label.position, .size = measure_text(label) + Vec2{16, 8}, .corner_radius = 8});
    screen.show();
    screen.expect_picture("text");
}

TEST(Text, FillsItsMeasuredBoxAtEveryAnchor) {
    Screen screen;
    for (int anchor = 0; anchor < 9; ++anchor) {
        const TextDesc desc = {"HHHH\nHH\r\nHg", Screen::middle, 24, white, 0, static_cast<Anchor>(anchor)};
        begin_screen(screen.canvas);
        draw_text(screen.canvas, desc);
        screen.show();
        const Vec2 size = measure_text(desc);
        const int row = anchor / 3;
        const Vec2 corner = Screen::middle - size * Vec2{anchor % 3 / 2.0f, row / 2.0f};
        const Box box = inked_box(screen);
        // An H stands a twelfth of an em in from its sides, and a quarter below the top of its line.
        EXPECT_NEAR(box.low.x, corner.x + 2, 1.5);
        EXPECT_NEAR(box.high.x, corner.x + size.x - 2, 1.5);
        EXPECT_NEAR(box.low.y, corner.y + 6, 1.5);
        EXPECT_NEAR(box.high.y, corner.y + size.y, 2);
    }
}

TEST(Text, MeasureScalesWithSizeAndCountsLines) {
    const Vec2 one = measure_text({.text = "Score", .size = 1});
    EXPECT_EQ(measure_text({.text = "Score", .size = 8}), one * 8);
    EXPECT_EQ(measure_text({.text = "S\nScore\n", .size = 1}), (Vec2{one.x, 3 * one.y}));
    EXPECT_EQ(measure_text({.text = "", .size = 1}), (Vec2{0, one.y}));
    EXPECT_EQ(measure_text({.text = nullptr, .size = 1}), Vec2{});
}

TEST(Text, LandsOnWholePixelsWhereverItIsPut) {
    Screen screen;
    begin_screen(screen.canvas);
    draw_text(screen.canvas, {"Hamburgefonts", {160, 100}, 10});
    const Picture whole = screen.show();
    EXPECT_GT(screen.ink(), 100);
    begin_screen(screen.canvas);
    draw_text(screen.canvas, {"Hamburgefonts", {160.3f, 99.6f}, 10});
    EXPECT_LE(difference(screen.show(), whole), 1);
    begin_2d(screen.canvas, {.center = {3.01f, -7}});
    draw_text(screen.canvas, {"Hamburgefonts", {3, -7}, 0.5f});
    EXPECT_LE(difference(screen.show(), whole), 1);
}

TEST(Text, DefaultSizeIsAThirtiethOfTheView) {
    Screen screen;
    draw_text(screen.canvas, {.text = "Score"});
    const Picture by_default = screen.show();
    EXPECT_GT(screen.ink(), 10);
    draw_text(screen.canvas, {.text = "Score", .size = 10.0f / 30});
    EXPECT_EQ(difference(screen.show(), by_default), 0);
}

TEST(Text, InkGrowsWithTheSquareOfTheSize) {
    Screen screen;
    const auto ink_at = [&](float size) {
        begin_screen(screen.canvas);
        draw_text(screen.canvas, {"x", {Screen::middle.x, 190 + size / 4}, size, white, 0, Anchor::Bottom});
        screen.show();
        return screen.ink() / (size * size);
    };
    const double expected = ink_at(100);
    for (float size = 6; size < 320; size *= 1.15f) EXPECT_NEAR(ink_at(size), expected, expected * 0.3) << size;
}

TEST(Text, HugeGlyphStillCoversTheScreen) {
    Screen screen;
    draw_text(screen.canvas, {.text = "I", .size = 1e5f, .anchor = Anchor::Center});
    screen.show();
    EXPECT_EQ(screen.ink(), Screen::width * Screen::height);
}

TEST(Text, AnimatedSizeKeepsFewPagesAndLaterTextIsUnharmed) {
    Screen screen;
    draw_text(screen.canvas, {.text = "Steady", .size = 1});
    const Picture before = screen.show();
    const uint64_t edition = screen.canvas.glyphs.edition;
    for (int frame = 0; frame < 1000; ++frame) {
        draw_text(screen.canvas, {.text = "GAME OVER", .size = 0.3f + frame * 0.02f, .anchor = Anchor::Center});
        ASSERT_LE(screen.canvas.glyphs.shelves.pages_used, 6);
        if (frame % 100 == 0) screen.show();
        begin_frame(screen.canvas, {.width = Screen::width, .height = Screen::height});
    }
    EXPECT_NE(screen.canvas.glyphs.edition, edition);
    screen.show();
    draw_text(screen.canvas, {.text = "Steady", .size = 1});
    EXPECT_EQ(difference(screen.show(), before), 0);
}

TEST(Text, FrameThatOverfillsTheAtlasLosesNoGlyph) {
    Screen screen;
    int count = 0;
    for (float size = 5; size < 30; size *= 1.1f) {
        for (char letter[2] = "!"; letter[0] <= '~'; ++letter[0], ++count) {
            draw_text(screen.canvas, {.text = letter, .position = {9, 0}, .size = size});
        }
    }
    EXPECT_GT(screen.canvas.glyphs.shelves.pages_used, 12);
    screen.show();
    EXPECT_EQ(screen.statistics().quads, count);
}

/// Mounts a pack that holds just this font, always under the same name.
Font mount_font(TestPack& pack, const std::string& file, int face = 0) {
    pack.items = {{"box.ttf", write_font_file(pack.arena, {bytes_of(file), face, 1000, 800, 200, 100})}};
    pack.mount();
    return load_font("box.ttf");
}

TEST(Text, IsDrawnAndMeasuredInItsFontAndFollowsAReload) {
    TestPack pack;
    Screen screen;
    for (const auto& [face, width] : {std::pair(0, 40.0f), {1, 90.0f}}) {
        const TextDesc desc = {.text = "AA",
                               .position = {10, 10},
                               .size = 100,
                               .font = mount_font(pack, box_font_collection(400, 900), face)};
        EXPECT_NEAR(measure_text(desc).x, 2 * (width + 10), 1e-3);
        EXPECT_NEAR(measure_text(desc).y, 110, 1e-3);
        screen.show();
        begin_screen(screen.canvas);
        draw_text(screen.canvas, {.text = "A", .size = 100, .color = black});
        draw_text(screen.canvas, desc);
        screen.show();
        EXPECT_NEAR(screen.ink(), 2 * width * 50, 1);
        EXPECT_EQ(inked_box(screen).low, (Vec2{10, 40}));
    }
}

TEST(Text, MissingOrUnreadableFontIsTheBuiltInOne) {
    TestPack pack;
    const Vec2 built_in = measure_text({.text = "Score", .size = 1});
    EXPECT_EQ(measure_text({.text = "Score", .size = 1, .font = mount_font(pack, "no font")}), built_in);
    EXPECT_EQ(measure_text({.text = "Score", .size = 1, .font = load_font("gone.ttf")}), built_in);
}

TEST(Text, GlyphWiderThanAPageAndFarFromItsPenIsDrawn) {
    TestPack pack;
    const Font font = mount_font(pack, box_font(12'000));
    Screen screen;
    begin_screen(screen.canvas);
    draw_text(screen.canvas, {.text = "A", .position = {-1100, 0}, .size = 100, .font = font});
    screen.show();
    EXPECT_NEAR(screen.ink(), 100 * 50, 150);
}

TEST(Text, StillTextUploadsItsGlyphsOnce) {
    Screen screen;
    for (int frame = 0; frame < 3; ++frame) {
        draw_text(screen.canvas, {.text = "Score", .size = 2});
        screen.show();
    }
    EXPECT_LT(screen.statistics().upload_bytes, 512u);
}

}  // namespace
}  // namespace rondo::test

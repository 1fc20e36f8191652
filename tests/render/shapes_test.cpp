#include "render/screen.h"

namespace rondo::test {
namespace {

RONDO_ON_EACH_API(Shapes);

TEST_P(Shapes, LookLikeTheirPicture) {
    Screen screen(GetParam());
    Canvas& canvas = screen.canvas;
    set_background(canvas, rgb(0x1d2433));
    const Color orange = rgb(0xff8800);
    const Color sky = rgb(0x60c0ff);
    draw_rect(canvas, {.center = {-6, 3}, .size = {2, 2}, .color = orange});
    draw_rect(canvas, {.center = {-3, 3}, .size = {2, 1.5f}, .rotation = 0.3f, .color = orange});
    draw_rect(canvas, {.center = {0, 3}, .size = {2, 2}, .color = orange, .corner_radius = 0.5f});
    draw_rect(canvas, {.center = {3, 3}, .size = {2, 2}, .color = orange, .outline = 0.2f});
    draw_rect(canvas, {{6, 3}, {2.4f, 1.4f}, -0.3f, orange, 0, 0.1f, 0.4f});
    draw_circle(canvas, {.center = {-6, 0}, .radius = 1, .color = sky});
    draw_circle(canvas, {.center = {-3, 0}, .radius = 1, .color = sky, .outline = 0.25f});
    draw_circle(canvas, {.center = {0, 0}, .radius = 1, .color = sky, .outline = 0.03f});
    draw_circle(canvas, {.center = {2.6f, 0}, .radius = 0.9f, .color = sky});
    draw_circle(canvas, {.center = {3.4f, 0}, .radius = 0.9f, .color = fade(orange, 0.6f)});
    for (int i = 0; i < 5; ++i) draw_circle(canvas, {.center = {5.2f + i * 0.5f, 0}, .radius = 0.2f / (1 << i)});
    for (int i = 0; i <= 12; ++i) draw_line(canvas, {{-5, -4.2f}, Vec2{-5, -4.2f} + from_angle(i * pi / 12) * 2.4f});
    for (int i = 0; i < 6; ++i) {
        draw_line(canvas, {{i * 1.4f - 1.5f, -4.2f}, {i * 1.4f - 0.3f, -2}, 0.05f + i * 0.1f, hsv(i / 6.0f, 0.6f, 1)});
    }
    screen.show();
    screen.expect_picture("shapes");
}

TEST(Shape, CoversTheAreaOfItsFormula) {
    Screen screen;
    const auto expect_area = [&](double area, auto draw) {
        begin_screen(screen.canvas);
        draw(screen.canvas);
        screen.show();
        EXPECT_NEAR(screen.ink(), area, 0.01 * area + 1);
    };
    const Vec2 center = {150.3f, 90.8f};
    expect_area(pi * 40 * 40, [&](Canvas& canvas) { draw_circle(canvas, {center, 40}); });
    expect_area(pi * (40 * 40 - 35 * 35), [&](Canvas& canvas) { draw_circle(canvas, {center, 40, {}, 0, 5}); });
    expect_area(pi * 10 * 10, [&](Canvas& canvas) { draw_circle(canvas, {center, 10, {}, 0, 10}); });
    expect_area(100 * 30, [&](Canvas& canvas) { draw_rect(canvas, {center, {100, -30}, 1}); });
    expect_area(100 * 30 - 96 * 26, [&](Canvas& canvas) { draw_rect(canvas, {center, {100, 30}, 0, {}, 0, 2}); });
    expect_area(100 * 30 - (4 - pi) * 10 * 10, [&](Canvas& canvas) {
        draw_rect(canvas, {center, {100, 30}, 0, {}, 0, 0, 10});
    });
    expect_area(100 * 8 + pi * 4 * 4, [&](Canvas& canvas) { draw_line(canvas, {center, center + Vec2{80, 60}, 8}); });
    expect_area(pi * 4 * 4, [&](Canvas& canvas) { draw_line(canvas, {center, center, 8}); });
    for (const Vec2 along : {Vec2{100, 0}, {0, 100}, {60, -80}}) {
        expect_area(100 + pi / 4, [&](Canvas& canvas) { draw_line(canvas, {center, center + along}); });
    }
}

TEST(Shape, LineJoinsItsEndsOnScreen) {
    Screen screen;
    begin_screen(screen.canvas);
    draw_line(screen.canvas, {.from = {20, 30}, .to = {200, 120}, .width = 4});
    screen.show();
    EXPECT_EQ(screen.at(20, 30), white);
    EXPECT_EQ(screen.at(200, 120), white);
    EXPECT_EQ(screen.at(20, 120), black);
}

TEST(Shape, HairlineStaysAPixelWideIntoTheDistance) {
    Screen screen;
    begin_3d(screen.canvas, {.position = {0, 0, 1}, .target = {0, 5, 0}, .up = {0, 0, 1}});
    draw_line(screen.canvas, {.from = {0, -50}, .to = {0, 50}});
    screen.show();
    for (const int y : {75, 100, 150, 199}) {
        int sum = 0;
        for (int x = 0; x < Screen::width; ++x) sum += screen.at(x, y).r;
        EXPECT_NEAR(sum, 255, 10) << y;
    }
}

TEST(Shape, PlainRectanglesMeetWithoutASeamAtAnyOffset) {
    Screen screen;
    for (int step = 0; step < 10; ++step) {
        begin_2d(screen.canvas, {.center = {step * 0.007f, step * 0.011f}, .height = 9.3f});
        for (int y = -6; y <= 6; ++y) {
            for (int x = -9; x <= 9; ++x)
                draw_rect(screen.canvas, {.center = {x * 1.0f, y * 1.0f}, .color = rgba(0xffffff33)});
        }
        screen.show();
        ASSERT_DOUBLE_EQ(screen.ink(), Screen::width * Screen::height * 0.2);
    }
}

}  // namespace
}  // namespace rondo::test

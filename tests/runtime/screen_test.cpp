#include "runtime/screen.h"

#include <gtest/gtest.h>

#include "base/os.h"

namespace rondo {
namespace {

TEST(Screen, FramesAreLimitedByTheCapAndByVsync) {
    Screen screen;
    Error error;
    ASSERT_TRUE(open_screen(screen, {.mode = ScreenMode::OffScreen, .size = {200, 100}}, {}, error)) << error.message;
    EXPECT_EQ(screen_canvas_size(screen), (Vec2{1440, 720}));
    screen.granted = {.vsync = false};
    EXPECT_EQ(shortest_frame_ns(screen), 0);
    screen.granted = {.vsync = true};
    EXPECT_EQ(shortest_frame_ns(screen), 15 * ns_per_ms);
    screen.granted = {.vsync = true, .frame_cap = 25};
    EXPECT_EQ(shortest_frame_ns(screen), 40 * ns_per_ms);
    close_screen(screen);
}

TEST(Screen, PointsLandOnTheSamePixelOfThePictureInAnyWindow) {
    const Scaling scaling = {ScalingMode::PixelPerfect};
    const struct {
        PixelSize window;
        Vec2 corner;
        float factor;
    } cases[] = {{{320, 180}, {}, 1}, {{1000, 700}, {20, 80}, 3}, {{3440, 1441}, {440, 0}, 8}};
    for (const auto& [window, corner, factor] : cases) {
        Screen screen;
        screen.first_size = window;
        screen.scaling = scaling;
        const float units = 720.0f / static_cast<float>(window.height);
        for (const Vec2 pixel : {Vec2{0, 0}, Vec2{101, 57}, Vec2{319, 179}, Vec2{-1, 180}}) {
            for (const float within : {0.0f, factor - 1}) {
                const Vec2 point = (corner + pixel * factor + Vec2{within, within}) * units;
                EXPECT_EQ(to_picture(screen, point), (pixel * 4 + Vec2{2, 2}));
            }
        }
    }
}

TEST(Screen, PointIsInABoxJustWhenItsPixelIsAtFractionalScales) {
    for (const int height : {720, 900, 1080, 1260}) {
        Screen screen;
        screen.first_size = {1000, height};
        for (int pixel = 0; pixel < height; ++pixel) {
            const float y = to_picture(screen, {0, pixel * (720.0f / height)}).y;
            // The whole unit that holds the pixel's centre.
            ASSERT_EQ(static_cast<int>(y), (2 * pixel + 1) * 720 / (2 * height)) << height << " " << pixel;
        }
    }
}

}  // namespace
}  // namespace rondo

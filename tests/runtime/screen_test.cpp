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

}  // namespace
}  // namespace rondo

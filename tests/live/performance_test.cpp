#include <cstring>

#include "playing.h"
#include "support/desktop.h"

namespace rondo::test {
namespace {

TEST(PerformanceHud, TheKeyShowsTheGamesOwnFiguresWithoutTheHuds) {
    const Desktop desktop;
    setenv("DISPLAY", desktop.environment[0].substr(std::strlen("DISPLAY=")).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    const GameFolder folder(R"(
        struct Game { bool has_seen_key; };
        static void start(World& world, Game&) {
            for (const float x : (const float[]){-1, 0, 1, 500, 600})
                add_component(world, spawn(world, {.position = {x, 0, 0}}), EntityModel{.model = cube_model});
            spawn(world);
        }
        static void tick(World&, Game& game, const Input& input) { game.has_seen_key |= key_down(input, Key::F3); }
        static void draw(Canvas& canvas, const World&, const Game&) {
            for (int i = 0; i < 10; ++i) draw_rect(canvas, {});
            watch("answer", 42);
        })");
    Playing playing(folder, {.size = PixelSize{320, 180}});
    Session& session = playing.session;
    const Performance& performance = session.performance;
    const Readings& readings = performance.readings;
    desktop.focus("game");
    desktop.xdotool({"key", "F3"});
    // The first frames of the HUD also send its glyphs.
    EXPECT_TRUE(eventually([&] {
        const int64_t last_reading = performance.read_at_ns;
        step_session(session);
        return last_reading > 0 && performance.read_at_ns > last_reading && readings.frame.upload_bytes <= 10 * 32;
    }));

    EXPECT_EQ(readings.drawn_entities, 3);
    EXPECT_EQ(readings.entities, 6);
    EXPECT_EQ(readings.frame.quads, 10);
    EXPECT_EQ(readings.frame.draw_calls, 2);
    EXPECT_EQ(readings.frame.upload_bytes, 10 * 32);
    EXPECT_EQ(playing.state()["has_seen_key"], "false");
    EXPECT_GT(desktop.count_pixels(0x7d6bb8), 0) << "the colour of Present";

    const auto slow = std::make_unique<Performance>();
    for (const int64_t ms : {900, 500, 100, 200, 200}) {
        slow->current.parts_ns[static_cast<int>(FramePart::Draw)] = ms * ns_per_ms / 10;
        finish_frame_time(*slow, ms * ns_per_ms);
    }
    take_readings(*slow, session.screen, playing.game.simulation, {});
    EXPECT_EQ(slow->readings.mean.total_ns, 250 * ns_per_ms) << "the first frame is more than a second ago";
    EXPECT_EQ(slow->readings.mean.parts_ns[static_cast<int>(FramePart::Draw)], 25 * ns_per_ms);
    EXPECT_EQ(slow->readings.worst_ns, 500 * ns_per_ms);
}

}  // namespace
}  // namespace rondo::test

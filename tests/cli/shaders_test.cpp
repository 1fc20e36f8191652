#include <gmock/gmock.h>

#include "support/desktop.h"
#include "support/game.h"

namespace rondo::test {
namespace {

TEST(LiveShaders, RunningGameKeepsTheLastGoodOneUntilItIsMended) {
    const Desktop desktop;
    const GameFolder game(R"(struct Game {};
void draw(Canvas& canvas, const World&, const Game&) {
    draw_model(canvas, {.model = cube_model, .material = {.unlit = true, .shader = load_shader("paint.glsl")}});
    post_process(canvas, {.shader = load_shader("lens.glsl")});
})");
    game.write("assets/paint.glsl",
               "void change_surface(inout Surface surface) {\n    surface.color = vec3(1, 0, 0);\n}");
    game.write("assets/lens.glsl", "vec4 post_process(vec2 uv) { return picture(uv); }");
    RunningGame running(game, {"--size", "320x180"}, desktop.environment);
    running.expect("started");
    const auto shows = [&](uint32_t color) {
        return eventually([&] { return desktop.count_pixels(color) == 18 * 18; });
    };
    ASSERT_TRUE(shows(0xff0000));

    game.edit("1, 0, 0", "1, 1, 0", "assets/paint.glsl");
    ASSERT_TRUE(shows(0xffff00));

    game.edit("1, 1, 0", "1, half_lit, 0", "assets/paint.glsl");
    running.expect_log("error: assets/paint.glsl:2: 'half_lit' : undeclared identifier");
    // Once this edit shows, so does whatever the broken one has done.
    game.edit("picture(uv)", "picture(uv).brga", "assets/lens.glsl");
    ASSERT_TRUE(shows(0x00ffff));

    game.edit("half_lit", "0", "assets/paint.glsl");
    EXPECT_TRUE(shows(0x00ff00));
    running.stop();
}

}  // namespace
}  // namespace rondo::test

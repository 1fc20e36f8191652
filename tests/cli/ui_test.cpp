#include <gmock/gmock.h>

#include "support/desktop.h"
#include "support/game.h"

namespace rondo::test {
namespace {

constexpr const char* form = R"(struct Game { String<32> first = "copied", second; };
void tick(World& world, Game& game, const Input& input) {
    UiScope panel = ui_panel(world, "Form");
    ui_text_field(world, "First", game.first);
    if (ui_text_field(world, "Second", game.second)) log_info("second is %s.", game.second.text);
    if (key_pressed(input, Key::B)) log_info("the place of B");
    if (tick_count(world) == 5) log_info("ready");
})";

TEST(UiWindow, PastedTextIsRecordedAndAnEditOutlastsAReload) {
    const Desktop desktop;
    const GameFolder game(form);
    RunningGame running(game, {"--size", "640x360", "--record", "form.rec"}, desktop.environment);
    running.expect("started");
    desktop.focus("game");
    running.expect_log("ready");
    desktop.xdotool({"key", "ctrl+c", "Tab", "x"});
    running.expect_log("second is x.");
    desktop.xdotool({"key", "ctrl+v", "Left"});
    running.expect_log("second is xcopied.");

    game.edit("ready", "steady");
    running.expect("reloaded");
    desktop.xdotool({"key", "y"});
    running.expect_log("second is xcopieyd.");
    running.stop();

    const Outcome replay = game.rondo("replay", {"form.rec", "--headless", "--json"});
    EXPECT_EQ(last_event(replay)["second"], "xcopieyd") << replay.errors;
}

TEST(UiWindow, ShortcutsFollowTheLayoutInAMenuThatIsPausedInSlowMotion) {
    const Desktop desktop;
    // The server takes on the layout of whichever keyboard was used last, so xdotool's is used first.
    desktop.xdotool({"key", "shift"});
    ASSERT_EQ(run_program({"setxkbmap", "dvorak"}, desktop.environment).status, 0);
    const GameFolder game(form);
    // Were the pause to keep this scale, "ready" would be a minute away.
    game.edit("== 5)", "== 60)");
    game.edit("UiScope panel", "set_paused(world, true), set_time_scale(world, 1 / 64.0f); UiScope panel");
    RunningGame running(game, {"--size", "640x360"}, desktop.environment);
    running.expect("started");
    desktop.focus("game");
    running.expect_log("ready");
    desktop.xdotool({"key", "ctrl+x", "Tab", "ctrl+v", "ctrl+v"});
    running.expect_log("the place of B");
    running.expect_log("second is copiedcopied.");
}

}  // namespace
}  // namespace rondo::test

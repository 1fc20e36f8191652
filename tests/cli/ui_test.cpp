#include <gmock/gmock.h>

#include "support/desktop.h"
#include "support/game.h"

namespace rondo::test {
namespace {

constexpr const char* form = R"(struct Game { String<32> first = "copied", second; };
void tick(World& world, Game& game, const Input&) {
    UiScope panel = ui_panel(world, "Form");
    ui_text_field(world, "First", game.first);
    if (ui_text_field(world, "Second", game.second)) log_info("second is %s.", game.second.text);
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

}  // namespace
}  // namespace rondo::test

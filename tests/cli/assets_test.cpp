#include <gmock/gmock.h>

#include "formats/png.h"
#include "support/desktop.h"
#include "support/game.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string png_file(int width, int height = 1, uint32_t color = 0xffffff) {
    TemporaryArena arena;
    std::vector<Color> pixels(static_cast<size_t>(width) * height, rgb(color));
    return string_of(encode_png({width, height, pixels.data()}, arena));
}

size_t count_of(const std::string& text, const std::string& part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST(AssetCommands, CookNamesEachBadFileAndCooksTheRest) {
    const GameFolder game("struct Game {};");
    game.write("assets/good.png", png_file(3));
    game.write("assets/cut.png", png_file(3).substr(0, 40));
    game.write("assets/LICENSE.txt", "Do as you like.");
    const Outcome broken = game.rondo("cook");
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.errors, AllOf(HasSubstr("assets/cut.png: "), HasSubstr("1 cooked, 0 unchanged, 1 failed")));

    game.write("assets/cut.png", png_file(3));
    const Outcome mended = run_program({rondo_path, "cook", game.path}, {}, "/");
    EXPECT_EQ(mended.status, 0);
    EXPECT_THAT(mended.errors, HasSubstr("1 cooked, 1 unchanged, 0 failed"));
}

TEST(AssetCommands, InspectTellsTheFactsWithTheProjectsRules) {
    const GameFolder game("struct Game {};");
    game.write("rondo.toml", "[[import]]\nmatch = \"ui/\"\ncompression = \"bc1\"\n");
    game.write("assets/ui/é \".png", png_file(12, 8));
    const Outcome json = run_program({rondo_path, "inspect", "ui/é \".png", "--json"}, {}, game.path / "assets");
    EXPECT_EQ(json.status, 0);
    EXPECT_THAT(json.output,
                AllOf(HasSubstr(R"({"kind": "image", )"), HasSubstr(R"("width": 12, "height": 8)"), HasSubstr("bc1")));

    write_all(game.parent.path / "loose.png", png_file(12, 8));
    EXPECT_THAT(run_program({rondo_path, "inspect", game.parent.path / "loose.png"}).output,
                AllOf(testing::ContainsRegex("width +12\n"), Not(HasSubstr("bc1"))));
    for (const char* name : {"rondo.toml", "assets", "nothing.png"}) {
        const Outcome refused = run_program({rondo_path, "inspect", name}, {}, game.path);
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.errors, HasSubstr(name + std::string(": ")));
    }
    EXPECT_EQ(run_program({rondo_path, "inspect"}).status, 2);
}

TEST(AssetCommands, CookThatIsKilledAtAnyPointEndsInTheSamePack) {
    const GameFolder game("struct Game {};");
    for (int i = 1; i <= 150; ++i) game.write("assets/" + std::to_string(i) + ".png", png_file(i, 64));
    ASSERT_EQ(game.rondo("cook").status, 0);
    const std::string whole = read_all(game.path / ".rondo/assets.pack");
    const auto files_written = [&] {
        std::error_code ignored;
        return std::distance(fs::directory_iterator(game.path / ".rondo/cooked", ignored), {});
    };
    for (const int files : {1, 40, 149, 151}) {
        fs::remove_all(game.path / ".rondo");
        for (const Program cook({rondo_path, "cook", game.path}); files_written() < files;) {}
        EXPECT_EQ(game.rondo("cook").status, 0);
        EXPECT_TRUE(read_all(game.path / ".rondo/assets.pack") == whole) << files;
    }
}

TEST(LiveAssets, RunningGameFollowsEveryKindOfChange) {
    const GameFolder game(R"(struct Game { float width; };
void tick(World&, Game& game, const Input&) {
    const float width = image_size(load_image("hero.png")).x;
    if (width != game.width) log_info("width %g.", width);
    game.width = width;
})");
    const fs::path assets = game.path / "assets";
    game.write("assets/Hero.png", png_file(1));
    RunningGame running(game);
    running.expect_log("width 64.");
    running.expect_log(R"(src/game.cpp:3: image "hero.png" not found; did you mean "Hero.png"?)");

    fs::rename(assets / "Hero.png", assets / "hero.png");
    running.expect_log("width 1.");
    game.write("assets/hero.png", png_file(2));
    running.expect_log("width 2.");
    write_all(game.parent.path / "new.png", png_file(3));
    fs::rename(game.parent.path / "new.png", assets / "hero.png");
    running.expect_log("width 3.");

    fs::rename(assets / "hero.png", assets / "hero.png~");
    game.write("assets/hero.png", png_file(4).substr(0, 40));
    running.expect_log("error: assets/hero.png: ");
    game.write("assets/hero.png", png_file(4));
    running.expect_log("width 4.");
    EXPECT_EQ(count_of(running.program.errors(), "width 64."), 1u) << "a half-written file showed the placeholder";
    EXPECT_EQ(count_of(running.program.errors(), "not found"), 1u);

    fs::remove_all(assets);
    EXPECT_TRUE(eventually([&] { return count_of(running.program.errors(), "width 64.") == 2; }));
    game.write("assets/hero.png", png_file(5));
    running.expect_log("width 5.");
    running.stop();
}

TEST(LiveAssets, FileThatAnAssetRefersToIsFollowedOutsideTheAssetsFolder) {
    const GameFolder game(R"(struct Game { float width; };
void tick(World&, Game& game, const Input&) {
    const float width = image_size(sheet_frame(load_sprite_sheet("walk.json"), 0).image).x;
    if (width != game.width) log_info("page %g.", width);
    game.width = width;
})");
    game.write("assets/walk.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 300, "h": 1}}],
                                       "meta": {"image": "..\\art\\walk.png"}})");
    RunningGame running(game);
    running.expect_log("page 64.");
    EXPECT_EQ(count_of(running.program.errors(), "walk.json"), 1u) << running.program.errors();
    game.write("art/walk.png", png_file(300));
    EXPECT_TRUE(eventually([&] { return count_of(running.program.errors(), "page ") == 2; }));
    game.write("art/walk.png", png_file(300, 1, 0xff0000));
    EXPECT_TRUE(eventually([&] { return count_of(running.program.errors(), "Assets reloaded") == 2; }));
    running.stop();
}

constexpr const char* loading_screen = R"(struct Game { int ticks_waited; float sum; bool is_ready; };
void start(World&, Game&) {
    Scratch scratch;
    for (int i = 0; i < 24; ++i) load_image(format_text(scratch, "%d.png", i));
}
void tick(World&, Game& game, const Input& input) {
    if (game.is_ready) return;
    game.is_ready = loading_progress(input) == 1;
    game.ticks_waited += !game.is_ready;
    game.sum += loading_progress(input);
}
void draw(Canvas& canvas, const World&, const Game& game) {
    if (game.is_ready) draw_sprite(canvas, {.image = load_image("23.png")});
})";

TEST(LiveAssets, LoadingScreenEndsAndItsRecordingReplaysExactly) {
    const Desktop desktop;
    const GameFolder game(loading_screen);
    const std::string big = png_file(1024, 1024, 0x00ccff);
    for (int i = 0; i < 24; ++i) game.write("assets/" + std::to_string(i) + ".png", big);
    RunningGame running(game, {"--size", "640x360", "--record", game.path / "run.rec"}, desktop.environment);
    running.expect("started");
    EXPECT_TRUE(eventually([&] { return desktop.count_pixels(0x00ccff) == 36 * 36; }));
    const Event played = running.stop();

    const Event replayed = last_event(game.rondo("replay", {"run.rec", "--headless", "--json"}));
    EXPECT_EQ(replayed["state"], played["state"]);
    EXPECT_EQ(replayed["hash"], played["hash"]);

    EXPECT_EQ(last_event(game.play(5))["ticks_waited"], "0") << "a headless run repeats";
    game.write("slow.txt", "0 loading 0.25\n3 loading 1\n");
    EXPECT_EQ(last_event(game.play(5, {"--input", "slow.txt"}))["state"],
              R"({"ticks_waited":3,"sum":1.75,"is_ready":true})");
}

}  // namespace
}  // namespace rondo::test

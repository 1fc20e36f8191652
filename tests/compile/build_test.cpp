#include "compile/build.h"

#include <gmock/gmock.h>

#include "compile/dependencies.h"
#include "compile/embedded_layout.h"
#include "formats/layout_file.h"
#include "support/game.h"

namespace rondo::test {
namespace {

TEST(Dependencies, EscapedPathsAreReadWhole) {
    EXPECT_THAT(parse_dependency_file("/a\\ b/c:d/x.o: src/x.cpp \\\n /e\\ f/$$g\\#.h\n"),
                testing::ElementsAre("src/x.cpp", "/e f/$g#.h"));
}

TEST(Build, RefusesTextAsAFormatString) {
    const GameFolder game(R"(struct Game {};
        void tick(World&, Game&, const Input& input) { log_info(typed_text(input)); })");
    Toolchain toolchain;
    const BuildResult result = build_game({.project_folder = game.path, .build_folder = game.path / "out"}, toolchain);
    EXPECT_NE(result.status, BuildStatus::Built);
    EXPECT_THAT(result.output, testing::HasSubstr("format-security"));
}

TEST(Build, CompilesOnlyWhatAChangeReachesAndEmbedsTheLayout) {
    const GameFolder game("struct Game { int score; };");
    game.write("src/shared.h", "constexpr int n = 1;");
    game.write("src/a.cpp", "#include \"shared.h\"\nint a() { return n; }");
    game.write("src/deep/a.cpp", "#include \"shared.h\"\nint b() { return n; }");
    const BuildDesc desc = {.project_folder = game.path, .build_folder = game.path / "out"};
    Toolchain toolchain;
    const BuildResult first = build_game(desc, toolchain);
    ASSERT_EQ(first.status, BuildStatus::Built) << first.output;
    EXPECT_EQ(first.compiled, 3);
    EXPECT_THAT(build_game(desc, toolchain).commands, testing::IsEmpty());

    game.write("src/shared.h", "constexpr int n = 2;");
    const BuildResult second = build_game(desc, toolchain);
    EXPECT_EQ(second.compiled, 2);
    EXPECT_NE(second.code_hash, first.code_hash);
    fs::resize_file(second.objects[0], 10);
    EXPECT_EQ(build_game(desc, toolchain).compiled, 1);

    TemporaryArena arena;
    Layout layout;
    Error error;
    ASSERT_TRUE(read_layout_file(find_embedded_layout(bytes_of(second.library)), "game", arena, layout, error))
        << error.message;
    EXPECT_STREQ(find_type_named(layout, "Game")->fields[0].name, "score");

    const char* check =
        "import json, subprocess\n"
        "for step in json.load(open('compile_commands.json')): subprocess.check_call(step['arguments'], "
        "cwd=step['directory'])";
    EXPECT_EQ(run_program({"python3", "-c", check}, {}, game.path).status, 0);
}

}  // namespace
}  // namespace rondo::test

#include <clocale>
#include <thread>

#include "cook/import.h"
#include "project.h"
#include "support/program.h"

namespace rondo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Cook : CookedProject {
    /// What a cook did, in words.
    std::string cook() {
        const CookResult result = cook_project(desc);
        EXPECT_EQ(result.errors.size(), static_cast<size_t>(result.failed));
        return std::to_string(result.cooked) + " cooked, " + std::to_string(result.unchanged) + " unchanged" +
               (result.failed ? ", some failed" : "") + (result.pack_changed ? ", new pack" : "");
    }

    int red_of(const char* name) { return top_level(image(name)).at(0); }

    std::vector<fs::path> cache_files() const { return {fs::directory_iterator(desc.cache_folder), {}}; }
};

TEST_F(Cook, ProjectWithNoAssetsFolderGivesAnEmptyPack) {
    EXPECT_EQ(cook(), "0 cooked, 0 unchanged, new pack");
    EXPECT_EQ(pack().entries.count, 0);
    EXPECT_EQ(cook(), "0 cooked, 0 unchanged");
}

TEST_F(Cook, CooksOnlyWhatChangedInContent) {
    save("a.png", png_of_red(1));
    save("dossier é/B b.PNG", png_of_red(2));
    EXPECT_EQ(cook(), "2 cooked, 0 unchanged, new pack");
    EXPECT_EQ(red_of("dossier é/B b.PNG"), 2);
    save("a.png", png_of_red(1));
    EXPECT_EQ(cook(), "0 cooked, 2 unchanged");
    fs::rename(desc.assets_folder / "a.png", desc.assets_folder / "c.png");
    EXPECT_EQ(cook(), "1 cooked, 1 unchanged, new pack");
    fs::remove(desc.assets_folder / "c.png");
    EXPECT_EQ(cook(), "0 cooked, 1 unchanged, new pack");
    EXPECT_EQ(pack().entries.count, 1);
}

TEST_F(Cook, SeesEverySaveOfABurstAndLeavesNothingBehind) {
    for (uint8_t red = 0; red < 50; ++red) {
        save("a.png", png_of_red(red));
        cook();
        ASSERT_EQ(red_of("a.png"), red);
    }
    EXPECT_EQ(cache_files().size(), 3u) << "the lock, the ledger and one bundle";
}

TEST_F(Cook, PassesOverOtherHiddenAndTemporaryFiles) {
    for (const char* name :
         {"notes.txt", "a.png~", ".a.png", "._a.png", "~a.png", "#a.png#", "a.png.tmp", ".git/a.png", "png"}) {
        save(name, "junk");
    }
    EXPECT_EQ(cook(), "0 cooked, 0 unchanged, new pack");
}

TEST_F(Cook, ContentDecidesTheTypeWhateverTheName) {
    const char* const names[] = {"a.jpg", "b.WAV", "c.dat", "d", "e.json", "f.gif"};
    for (const char* name : names) save(name, png_of_red(5));
    save("a.png.bak", png_of_red(5));
    save("buffer.bin", "\xff\xfb\x90 and so on");
    save("scores.json", R"({"best": 3})");
    EXPECT_EQ(cook(), "6 cooked, 0 unchanged, new pack");
    for (const char* name : names) EXPECT_EQ(red_of(name), 5) << name;
    EXPECT_EQ(cook(), "0 cooked, 6 unchanged");

    save("c.dat", "no longer a picture");
    save("buffer.bin", png_of_red(6));
    EXPECT_EQ(cook(), "1 cooked, 5 unchanged, new pack");
    EXPECT_EQ(find_entry(pack(), detail::hash_name("c.dat")), nullptr);
    EXPECT_EQ(red_of("buffer.bin"), 6);
}

TEST_F(Cook, UnderAnyNameALongFileCooksAndADamagedOneFails) {
    const std::string tga_header("\0\0\2\0\0\0\0\0\0\0\0\0\0\1\0\1\x18\0", 18);
    save("long.dat", tga_header + std::string(size_t{256} * 256 * 3, '\7'));
    save("cut.dat", png_of_red(5).substr(0, 40));
    EXPECT_THAT(cook_project(desc).errors, ElementsAre(StartsWith("assets/cut.dat: ")));
    EXPECT_EQ(red_of("long.dat"), 7);
    desc.keep_last_good = true;
    save("long.dat", tga_header);
    EXPECT_EQ(cook_project(desc).failed, 2);
    EXPECT_EQ(red_of("long.dat"), 7);
}

std::string map_of(const std::string& picture) {
    return R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><imagelayer><image source=")" +
           picture + R"("/></imagelayer></map>)";
}

TEST_F(Cook, HalfWrittenPartOfAnAssetDoesNotDisturbARunningGame) {
    save("a.tmx", map_of("../sky.png"));
    save("../sky.png", png_of_red(1));
    cook();
    const std::string whole = read_all(desc.pack_path);
    save("../sky.png", png_of_red(2).substr(0, 40));
    desc.keep_last_good = true;
    for (int run = 0; run < 2; ++run) {
        EXPECT_THAT(cook_project(desc).warnings, ElementsAre(HasSubstr("sky.png cannot be used")));
        EXPECT_EQ(read_all(desc.pack_path), whole);
    }
    desc.keep_last_good = false;
    cook();
    EXPECT_EQ(pack().entries.count, 1) << "a cook with no game running shows things as they are";
}

TEST_F(Cook, ReferredFileIsSuggestedInAnotherCaseAndFoundBesideFromAnAbsolutePath) {
    save("Art/sky.png", png_of_red(1));
    save("a.tmx", map_of("art/SKY.png"));
    save("b.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "art/sky.png"}})");
    save("Art/c.tmx", map_of("C:\\Users\\artist\\sky.png"));
    const CookResult result = cook_project(desc);
    const auto suggests = HasSubstr(R"(did you mean "Art/sky.png"?)");
    EXPECT_THAT(result.warnings, ElementsAre(AllOf(StartsWith("assets/a.tmx: "), suggests)));
    EXPECT_THAT(result.errors, ElementsAre(AllOf(StartsWith("assets/b.json: "), suggests)));
}

TEST_F(Cook, MapBringsItsOwnCopyOfAPictureThatIsIgnored) {
    save("art/sky.png", png_of_red(1));
    save("a.tmx", map_of("art/sky.png"));
    cook();
    const ImportRule rules[] = {{"art/", {.ignore = true}, {.ignore = true}}, {"sprits/"}};
    desc.imports = rules;
    EXPECT_THAT(cook_project(desc).warnings, ElementsAre(R"(rondo.toml: match = "sprits/" fits no file in assets/)"));
    std::vector<std::string> names;
    for (const PackEntry& entry : pack().entries) names.emplace_back(entry.name);
    EXPECT_THAT(names, testing::UnorderedElementsAre("a.tmx", StartsWith("rondo:texture/")));
}

TEST_F(Cook, DecimalCommaLocaleChangesNothing) {
    desc.assets_folder = source_dir / "tests/fuzz/seeds";
    cook_project(desc);
    const std::string usual = read_all(desc.pack_path);
    fs::remove_all(desc.cache_folder);

    ASSERT_EQ(run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder.path / "comma"}).status, 0);
    setenv("LOCPATH", folder.path.c_str(), true);
    ASSERT_TRUE(setlocale(LC_NUMERIC, "comma"));
    EXPECT_EQ(std::to_string(0.5), "0,500000");
    EXPECT_GT(cook_project(desc).cooked, 15);
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    EXPECT_TRUE(read_all(desc.pack_path) == usual);
}

TEST_F(Cook, LongImportStopsPartWayWhenCancelled) {
    save("a.png", png_of_red(1));
    Import import = {desc.assets_folder, "a.png", {.compression = CompressionChoice::Bc}};
    const std::atomic<bool> cancel = true;
    follow_cancel_flag(&cancel);
    EXPECT_THROW(run_import(import), ImportCancelled);
    follow_cancel_flag(nullptr);
}

TEST_F(Cook, UnsupportedFormatsSayWhatToUseUnlessTheyAreIgnored) {
    save("old/a.png", "GIF89a and so on");
    save("old/b.fbx", "; FBX 7.4.0 project file");
    save("old/c.json", R"({"half)");
    EXPECT_THAT(cook_project(desc).errors,
                ElementsAre(StartsWith("assets/old/a.png: it is GIF, which Rondo does not read; convert it to PNG"),
                            AllOf(StartsWith("assets/old/b.fbx: it is FBX"), HasSubstr("glTF")),
                            AllOf(StartsWith("assets/old/c.json: "), HasSubstr("JSON"))));
    const ImportRule rules[] = {{"old/", {.ignore = true}, {.ignore = true}}};
    desc.imports = rules;
    EXPECT_EQ(cook(), "0 cooked, 0 unchanged, new pack");
}

TEST_F(Cook, ProgressCountsTheFilesThatNeedImporting) {
    save("a.png", png_of_red(1));
    cook();
    for (const char* name : {"b.png", "c.png", "d.png"}) save(name, png_of_red(2));
    std::string told;
    desc.on_progress = [&](CookProgress now) {
        told += std::to_string(now.done) + "/" + std::to_string(now.total) + " ";
    };
    cook();
    EXPECT_EQ(told, "1/3 2/3 3/3 ");
}

TEST_F(Cook, FollowsLinksButNotInCircles) {
    write_all(folder.path / "elsewhere/a.png", png_of_red(9));
    fs::create_directories(desc.assets_folder);
    fs::create_directory_symlink("../elsewhere", desc.assets_folder / "linked");
    fs::create_directory_symlink("../assets", folder.path / "elsewhere/back");
    EXPECT_EQ(cook(), "1 cooked, 0 unchanged, new pack");
    EXPECT_EQ(red_of("linked/a.png"), 9);
}

TEST_F(Cook, ImportRulesChooseTheFilterAndTheLastWins) {
    const std::string two_pixels = png({.width = 2, .rows = {0, 1, 2, 3, 255, 4, 5, 6, 255}});
    for (const char* name : {"pixel/a.png", "pixel/sky.png", "b.png"}) save(name, two_pixels);
    cook();
    const ImportRule rules[] = {{"pixel/*", {.filter = FilterChoice::Nearest}, {.filter = true}},
                                {"sky.png", {.filter = FilterChoice::Linear}, {.filter = true}},
                                {"*"}};
    desc.imports = rules;
    EXPECT_EQ(cook(), "2 cooked, 1 unchanged, new pack");
    EXPECT_EQ(image("pixel/a.png").filter, ImageFilter::Nearest);
    EXPECT_EQ(image("pixel/a.png").level_count, 1);
    EXPECT_EQ(top_level(image("pixel/a.png")), (Pixels{1, 2, 3, 255, 4, 5, 6, 255}));
    EXPECT_EQ(image("pixel/sky.png").level_count, 2);
    EXPECT_EQ(image("b.png").filter, ImageFilter::Linear);
}

TEST(ImportPattern, MatchesLikeGitignore) {
    for (const char* pattern : {"*", "*.PNG", "h?ro.png", "art", "ui", "art/", "art/*", "art/**", "**/ui/*.png",
                                "art/**/ui/héro.png", "art\\ui\\*", "./art/ui", "assets/art/**.png"}) {
        EXPECT_TRUE(matches_pattern(pattern, "art/ui/héro.png")) << pattern;
    }
    for (const char* pattern : {"*.glb", "art/*.png", "ar", "ui/*", "ro.png", "art?ui"}) {
        EXPECT_FALSE(matches_pattern(pattern, "art/ui/héro.png")) << pattern;
    }
}

TEST_F(Cook, EveryPngColourTypeBecomesPremultipliedRgba) {
    const std::pair<PngDesc, Pixels> cases[] = {
        {{.depth = 1, .color_type = 0, .rows = {0, 0x80}}, {255, 255, 255, 255}},
        {{.depth = 4, .color_type = 0, .rows = {0, 0x50}}, {85, 85, 85, 255}},
        {{.depth = 16, .color_type = 0, .rows = {0, 0x40, 0x40}}, {64, 64, 64, 255}},
        {{.color_type = 2, .rows = {0, 1, 2, 3}}, {1, 2, 3, 255}},
        {{.color_type = 2, .rows = {0, 1, 2, 3}, .transparency = {0, 1, 0, 2, 0, 3}}, {0, 0, 0, 0}},
        {{.depth = 2, .color_type = 3, .rows = {0, 0x40}, .palette = {0, 0, 0, 250, 100, 0}, .transparency = {255, 51}},
         {50, 20, 0, 51}},
        {{.color_type = 4, .rows = {0, 200, 51}}, {40, 40, 40, 51}},
        {{.depth = 16, .rows = {0, 255, 255, 0, 0, 100, 100, 51, 51}}, {51, 0, 20, 51}},
    };
    for (const auto& [source, expected] : cases) {
        save("a.png", png(source));
        cook();
        EXPECT_EQ(top_level(image("a.png")), expected) << "colour type " << source.color_type;
    }
}

TEST_F(Cook, BadFilesAreNamedEachTimeWhileTheOthersCook) {
    save("cut.png", png({}).substr(0, 45));
    save("empty.png", "");
    save("good.png", png_of_red(7));
    save("huge.png", png({.width = 2'000'000'000}));
    save("lfs.glb", "version https://git-lfs.github.com/spec/v1\n");
    save("text.png", "hello");
    for (int run = 0; run < 2; ++run) {
        EXPECT_THAT(cook_project(desc).errors,
                    ElementsAre(StartsWith("assets/cut.png: the picture is damaged or cut short"),
                                StartsWith("assets/empty.png: the file is empty"),
                                StartsWith("assets/huge.png: it is 2000000000 by 1 pixels, and the limit is 16384"),
                                StartsWith("assets/lfs.glb: it is a Git LFS pointer"),
                                StartsWith("assets/text.png: it is not a picture")));
    }
    EXPECT_EQ(red_of("good.png"), 7);
    EXPECT_EQ(find_entry(pack(), detail::hash_name("cut.png"))->header.kind, CookedKind::Failure);
}

TEST_F(Cook, HalfWrittenFileKeepsItsLastGoodVersionOnlyForARunningGame) {
    desc.keep_last_good = true;
    save("a.png", png_of_red(1));
    cook();
    save("a.png", png_of_red(2).substr(0, 40));
    EXPECT_EQ(cook(), "0 cooked, 0 unchanged, some failed");
    save("b.png", png({}));
    EXPECT_EQ(cook(), "1 cooked, 0 unchanged, some failed, new pack");
    EXPECT_EQ(red_of("a.png"), 1);
    desc.keep_last_good = false;
    EXPECT_EQ(cook(), "0 cooked, 1 unchanged, some failed, new pack");
    EXPECT_EQ(find_entry(pack(), detail::hash_name("a.png"))->header.kind, CookedKind::Failure);
    save("a.png", png_of_red(2));
    EXPECT_EQ(cook(), "1 cooked, 1 unchanged, new pack");
    EXPECT_EQ(red_of("a.png"), 2);
}

TEST_F(Cook, PackIsTheSameWhereverAndHoweverItWasCooked) {
    for (uint8_t i = 0; i < 20; ++i) {
        save(std::to_string(i) + ".png", png_of_red(i));
        cook();
    }
    const CookDesc other = {folder.path / "copy", folder.path / "cache", folder.path / "other.pack"};
    fs::copy(desc.assets_folder, other.assets_folder);
    EXPECT_EQ(cook_project(other).cooked, 20);
    EXPECT_EQ(read_all(other.pack_path), read_all(desc.pack_path));
}

TEST_F(Cook, RecoversFromDamageToAnythingThatItWrote) {
    save("a.png", png_of_red(1));
    cook();
    const std::string intact = read_all(desc.pack_path);
    for (const fs::path& file : cache_files()) {
        write_all(file, "damaged");
        write_all(desc.pack_path, "damaged");
        write_all(desc.pack_path.string() + ".123.part", "left by a killed cook");
        EXPECT_THAT(cook(), HasSubstr("new pack"));
        EXPECT_EQ(read_all(desc.pack_path), intact);
        EXPECT_FALSE(fs::exists(desc.pack_path.string() + ".123.part"));
    }
}

TEST_F(Cook, CancellingLeavesThePackAndForgetsNoChange) {
    save("a.png", png_of_red(1));
    cook();
    save("a.png", png_of_red(2));
    std::atomic<bool> cancel = true;
    desc.cancel = &cancel;
    EXPECT_TRUE(cook_project(desc).cancelled);
    EXPECT_EQ(red_of("a.png"), 1);
    cancel = false;
    EXPECT_EQ(cook(), "1 cooked, 0 unchanged, new pack");
}

TEST_F(Cook, TwoAtOnceTakeTurns) {
    for (uint8_t i = 0; i < 50; ++i) save(std::to_string(i) + ".png", png_of_red(i));
    CookResult first;
    std::thread other([&] { first = cook_project(desc); });
    const CookResult second = cook_project(desc);
    other.join();
    EXPECT_THAT(first.errors, IsEmpty());
    EXPECT_THAT(second.errors, IsEmpty());
    EXPECT_EQ(first.cooked + second.cooked, 50);
    EXPECT_EQ(pack().entries.count, 50);
}

TEST_F(Cook, OutputThatCannotBeWrittenIsAnError) {
    write_all(folder.path / "file", "");
    desc.pack_path = folder.path / "file/game.pack";
    EXPECT_THAT(cook_project(desc).errors, ElementsAre(AllOf(HasSubstr("game.pack"), HasSubstr("cannot write"))));
    desc.cache_folder = folder.path / "file/cache";
    EXPECT_THAT(cook_project(desc).errors, ElementsAre(HasSubstr("file/cache: cannot write")));
}

}  // namespace
}  // namespace rondo::test

#include <gmock/gmock.h>

#include "platform/files.h"
#include "platform/watcher.h"
#include "support/program.h"

namespace rondo::test {
namespace {

TEST(Files, AWriteReplacesTheFileAndLeavesAMappingAlone) {
    const TemporaryFolder folder;
    const fs::path path = folder.path / "file";
    const std::string large(1'000'000, 'a');
    Error error;
    Bytes mapped;
    ASSERT_TRUE(write_file(path.c_str(), bytes_of("old"), error) && map_file(path.c_str(), mapped, error));
    const uint64_t stamp = file_stamp(path.c_str());
    ASSERT_TRUE(write_file(path.c_str(), bytes_of(large), error));
    EXPECT_EQ(string_of(mapped), "old");
    EXPECT_NE(file_stamp(path.c_str()), stamp);
    unmap_file(mapped);

    TemporaryArena arena;
    Bytes read;
    ASSERT_TRUE(read_file(path.c_str(), arena, read, error));
    EXPECT_EQ(reinterpret_cast<const char*>(read.data), large);
    EXPECT_FALSE(read_file(folder.path.c_str(), arena, read, error));
    EXPECT_THAT(error.message, testing::StartsWith(folder.path));
    EXPECT_FALSE(write_file("/dev/full", bytes_of("x"), error));
    EXPECT_THAT(error.message, testing::HasSubstr("No space left"));
}

TEST(Process, GetsItsEnvironmentAndGivesItsStatus) {
    const Outcome outcome = run_program({"sh", "-c", "echo $NEW-$HOME; pwd >&2; exit 3"}, {"NEW=a b", "HOME"}, "/usr");
    EXPECT_EQ(outcome.output, "a b-\n");
    EXPECT_EQ(outcome.errors, "/usr\n");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_TRUE(can_run("sh") && !can_run("no-such-program"));
}

TEST(Watcher, WakesForASaveAndThenIsQuiet) {
    const TemporaryFolder folder;
    Watcher watcher;
    open_watcher(watcher);
    watch_folder(watcher, folder.path.c_str());
    EXPECT_FALSE(wait_for_change(watcher, 0));
    write_all(folder.path / "file", "text");
    EXPECT_TRUE(wait_for_change(watcher, 0));
    EXPECT_FALSE(wait_for_change(watcher, 0));
    close_watcher(watcher);
}

}  // namespace
}  // namespace rondo::test

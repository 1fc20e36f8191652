#include <gmock/gmock.h>
#include <rondo/defer.h>

#include <thread>

#include "base/list.h"
#include "base/sanitizer.h"
#include "base/scratch.h"
#include "support/files.h"

namespace rondo::test {
namespace {

TEST(Arena, PushesAreAlignedZeroedAndNeverMove) {
    TemporaryArena arena;
    char* first = static_cast<char*>(push_bytes(arena, 3, 1));
    first[2] = 'x';
    for (const size_t alignment : {2, 16, 64, 4096}) {
        EXPECT_EQ(reinterpret_cast<uintptr_t>(push_bytes(arena, 1, alignment)) % alignment, 0);
    }
    push_bytes(arena, 100 * megabyte, 1);
    EXPECT_EQ(first[2], 'x');
    resize_arena(arena, 0);
    EXPECT_EQ(push_bytes(arena, 3, 1), first);
    EXPECT_EQ(first[2], 0);
}

TEST(Arena, CommitsOnlyWhatIsUsed) {
    TemporaryArena arena;
    push_bytes(arena, 10 * megabyte, 1);
    EXPECT_EQ(arena.committed, 10 * megabyte);
    resize_arena(arena, 0);
    trim_arena(arena);
    EXPECT_EQ(arena.committed, 0);
}

TEST(Arena, AFullOneNamesItsSetting) {
    TemporaryArena whole(4 * megabyte);
    Arena rest = whole;
    Arena level = split_arena(rest, megabyte, "level", "memory.level_mb");
    EXPECT_EQ(level.base, whole.base + 3 * megabyte);
    EXPECT_TRUE(has_room(level, megabyte));
    EXPECT_DEATH(push_bytes(level, megabyte + 1, 1), "level memory is full.*raise memory.level_mb");
    EXPECT_DEATH(push_bytes(level, SIZE_MAX, 8), "level memory is full");
}

TEST(Arena, FreedMemoryIsPoisoned) {
    if (!has_address_sanitizer) GTEST_SKIP() << "only AddressSanitizer can tell";
    TemporaryArena arena;
    volatile int* number = &push<int>(arena);
    resize_arena(arena, 0);
    EXPECT_DEATH(*number = 1, "use-after-poison");
}

TEST(Scratch, AScopeFreesWhatItPushed) {
    void* first = nullptr;
    {
        Scratch scratch;
        first = push_bytes(scratch, 100, 8);
    }
    Scratch scratch;
    EXPECT_EQ(push_bytes(scratch, 100, 8), first);
}

TEST(Scratch, APushOnAnOuterScopeOutlivesTheInnerOne) {
    Scratch outer;
    const char* kept = nullptr;
    {
        Scratch inner;
        push_array<int>(inner, 10);
        kept = format_text(outer, "%s %d", "kept", 42);
    }
    push_array<int>(outer, 100);
    EXPECT_STREQ(kept, "kept 42");
}

TEST(Scratch, EachThreadHasItsOwn) {
    Scratch scratch;
    int depth_elsewhere = -1;
    std::thread([&] { depth_elsewhere = scratch_depth(); }).join();
    EXPECT_EQ(depth_elsewhere, 0);
    EXPECT_EQ(scratch_depth(), 1);
}

TEST(Defer, RunsLatestFirst) {
    std::string order;
    {
        RONDO_DEFER(order += "a");
        RONDO_DEFER(order += "b");
        order += "c";
    }
    EXPECT_EQ(order, "cba");
}

TEST(List, InsertsRemovesAndSearches) {
    List<int> list;
    for (const int number : {10, 20, 40, 50, 60}) add(list, number);
    insert_at(list, partition_point(list, [](int number) { return number < 30; }), 30);
    remove_at(list, 4, 2);
    remove_at(list, 0);
    EXPECT_THAT(std::vector(list.begin(), list.end()), testing::ElementsAre(20, 30, 40));
}

}  // namespace
}  // namespace rondo::test

#include <gmock/gmock.h>
#include <rondo/array.h>
#include <rondo/fixed_string.h>
#include <rondo/pool.h>
#include <rondo/text.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/random.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;

std::vector<int> items_of(const auto& container) {
    std::vector<int> items;
    for (const int item : container) items.push_back(item);  // NOLINT(performance-inefficient-vector-operation)
    return items;
}

TEST(Array, KeepsOrderExceptWhereAskedNotTo) {
    Array<int, 8> array = {{1, 2, 3}};
    add(array, 4);
    insert_at(array, 0, array[3]);
    insert_at(array, array.count, 5);
    EXPECT_THAT(items_of(array), ElementsAre(4, 1, 2, 3, 4, 5));
    remove_at(array, 1);
    remove_unordered(array, 0);
    EXPECT_THAT(items_of(array), ElementsAre(5, 2, 3, 4));
    remove_where(array, [](int item) { return item % 2 == 0; });
    EXPECT_THAT(items_of(array), ElementsAre(5, 3));
    clear(array);
    EXPECT_EQ(array.count, 0);
}

TEST(Array, TakesItsElementsInOnePairOfBraces) {
    const Array<int, 3> full = {1, 2, 3};
    const Array<int, 3> one = {7};
    const Array<String<4>, 2> names = {"a", "bc"};
    static_assert(std::is_trivially_copyable_v<Array<int, 3>>);
    EXPECT_THAT(items_of(full), ElementsAre(1, 2, 3));
    EXPECT_THAT(items_of(one), ElementsAre(7));
    EXPECT_STREQ(names[1].text, "bc");
}

TEST(Array, AddsDefaultElements) {
    struct Shot {
        int damage = 3;
    };
    Array<Shot, 1> shots;
    EXPECT_EQ(add(shots).damage, 3);
    EXPECT_TRUE(is_full(shots));
}

TEST(Array, StopsTheGameWhenMisused) {
    Array<int, 1> array;
    EXPECT_DEATH(array[0], "index 0 is out of range");
    add(array);
    EXPECT_DEATH(add(array), "Array of 1 elements is full");
}

TEST(Pool, AgreesWithAMapThroughRandomUse) {
    Pool<int, 16> pool;
    std::vector<Handle<int>> handles;
    std::map<size_t, int> living;
    Random random = seeded_random(1);
    for (int step = 0; step < 1000; ++step) {
        if (!is_full(pool) && (handles.empty() || next_below(random, 3) == 0)) {
            living[handles.size()] = step;
            handles.push_back(add(pool, step));
        } else {
            const size_t chosen = handles.size() - 1 - next_below(random, std::min<size_t>(handles.size(), 24));
            ASSERT_EQ(destroy(pool, handles[chosen]), living.erase(chosen) == 1);
        }
        ASSERT_EQ(items_of(pool).size(), living.size());
        ASSERT_EQ(pool.count, static_cast<int>(living.size()));
        for (size_t i = 0; i < handles.size(); ++i) {
            const int* found = get(pool, handles[i]);
            ASSERT_EQ(found ? *found : -1, living.contains(i) ? living[i] : -1);
        }
    }
}

TEST(Pool, LetsALoopDestroyItsElements) {
    Pool<int, 8> pool;
    for (int i = 0; i < 6; ++i) add(pool, i);
    for (const int& item : pool) {
        if (item % 2 == 1) destroy(pool, handle_of(pool, item));
    }
    EXPECT_THAT(items_of(pool), ElementsAre(0, 2, 4));
}

TEST(Pool, WorksWithStandardAlgorithms) {
    static_assert(std::ranges::forward_range<const Pool<int, 8>>);
    Pool<int, 8> pool;
    EXPECT_TRUE(pool.begin() == pool.end());
    for (const int number : {5, 9, 7, 1}) add(pool, number);
    destroy(pool, handle_of(pool, *std::ranges::max_element(pool)));
    destroy(pool, handle_of(pool, *std::find(pool.begin(), pool.end(), 1)));
    EXPECT_EQ(std::accumulate(pool.begin(), pool.end(), 0), 12);
    EXPECT_THAT(std::vector<int>(pool.begin(), pool.end()), ElementsAre(5, 7));
    EXPECT_TRUE(std::ranges::find(pool, 9) == pool.end());
}

TEST(Pool, EndsALoopThatAddsOrClears) {
    Pool<int, 8> pool;
    for (const int number : {1, 2}) add(pool, number);
    for (const int number : pool) add(pool, number * 10);
    EXPECT_THAT(items_of(pool), ElementsAre(1, 2, 10, 20));
    int sum = 0;
    for (const int number : pool) sum += number, clear(pool);
    EXPECT_EQ(sum, 1);
}

TEST(Pool, NeverRevivesAHandle) {
    Pool<int, 1> pool;
    const Handle<int> old = add(pool, 1);
    clear(pool);
    add(pool, 2);
    EXPECT_FALSE(is_alive(pool, old));
    EXPECT_DEATH(pool[old], "stale handle");
    EXPECT_DEATH(pool[Handle<int>()], "null handle");
    EXPECT_DEATH(add(pool), "Pool of 1 elements is full");
    EXPECT_DEATH(handle_of(pool, 2), "is it a copy");
}

TEST(String, NeverSplitsACharacter) {
    String<4> string = "ab";
    EXPECT_FALSE(append(string, "c\xc3\xa9"));
    EXPECT_STREQ(string.text, "abc");
    remove_last(string);
    EXPECT_TRUE(append(string, "\xc3\xa9"));
    EXPECT_EQ(string.length, 4);
    remove_last(string);
    EXPECT_TRUE(string == String<9>("ab"));
    clear(string);
    remove_last(string);
    EXPECT_TRUE(string == "");
}

TEST(String, GoesWhereTextDoesAndComparesByContent) {
    const String<8> name = "Ada";
    String<3> small = name;
    EXPECT_STREQ(TextDesc{.text = small}.text, "Ada");
    EXPECT_TRUE(small == name && "Ada" == name && name < "Bob" && !(small < name) && !(name < small));
    EXPECT_DEATH(small = String<8>("Grace"), "does not fit a String of 3 bytes");
}

TEST(String, StopsTheGameWhenALiteralDoesNotFit) { EXPECT_DEATH(String<2>("abc"), "does not fit a String of 2 bytes"); }

}  // namespace
}  // namespace rondo::test

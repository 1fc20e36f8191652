// An example of each rule in docs/state.md.
#include "layout/migration.h"

#include <bitset>
#include <limits>
#include <optional>
#include <variant>

#include "base/random.h"
#include "layout/own_layout.h"

// These are outside any namespace, to keep their names short in messages.
enum class Three { A, B, C };
enum class Shuffled : uint8_t { New, C, A, B };
enum class Renamed { A, Bee, C };
enum class Fewer { A, C };
enum class Four { A, B, C, D };
enum class FourBack { D, C, B, A };
enum Flags { Calm = 0, Fire = 1, Ice = 2, Wind = 4 };
enum class MovedFlags { Calm = 0, Ice = 1, Fire = 16 };

struct OldFoe {
    int health = 1;
    int age = 2;
};

struct NewFoe {
    float speed = 4;
    int health = 100;
};

struct OldHorde {
    OldFoe boss = {10};
    OldFoe guards[1] = {{11}};
    rondo::Array<OldFoe, 2> list = {{{12}}};
    rondo::Pool<OldFoe, 2> pool;
    rondo::Handle<OldFoe> target = add(pool, {13});
};

struct NewHorde {
    NewFoe boss = {.speed = 5};
    NewFoe guards[2] = {{.speed = 6}, {.speed = 7}};
    rondo::Array<NewFoe, 3> list = {{{.speed = 8}, {.speed = 9}}};
    rondo::Pool<NewFoe, 3> pool;
    rondo::Handle<NewFoe> target;
};

template <class T>
struct Box {
    T value;
};

template <class T>
union Either {
    int number = 0;
    T value;
};

template <class T, int Width>
struct Bits {
    T before : 5 = 1;
    T value : Width = 0;
    T after : 2 = 1;
};

namespace rondo::test {
namespace {

using testing::HasSubstr;

/// The new value as JSON, or the refusal.
std::string migrate(const Type& from, const void* source, const Type& to, void* destination) {
    TemporaryArena arena;
    Migration& migration = plan_migration(arena, from, own_layout(), to, detail::type_records);
    make_default(to, detail::type_records, destination);
    Error error;
    return migrate_value(migration, from, source, to, destination, 1, error) ? json_of(to, destination) : error.message;
}

template <class To, class From>
std::string migrate(const From& from, To& to) {
    return migrate(layout_of<From>(), &from, layout_of<To>(), &to);
}

template <class To, class From>
std::string as(const From& from) {
    To to = {};
    return migrate(from, to);
}

TEST(Migration, TakesDefaultsFromTheEnclosingStructOrElseFromTheElement) {
    EXPECT_EQ(
        as<NewHorde>(OldHorde()),
        R"({"boss":{"speed":5,"health":10},"guards":[{"speed":6,"health":11},{"speed":7,"health":100}],)"
        R"("list":[{"speed":4,"health":12}],"pool":[{"speed":4,"health":13}],"target":{"index":0,"generation":1}})");
}

TEST(Migration, FollowsFieldsBetweenBaseAndDerived) {
    struct Derived : NewFoe {
        int age = 0;
    };
    EXPECT_EQ(as<Derived>(OldFoe{7, 8}), R"({"speed":4,"health":7,"age":8})");
    EXPECT_EQ(as<OldFoe>(Derived{{1, 2}, 3}), R"({"health":2,"age":3})");
    EXPECT_EQ(as<Vec3>(Vec2{1, 2}), R"({"x":1,"y":2,"z":0})");
}

TEST(Migration, ConvertsNumbers) {
    EXPECT_EQ(as<float>(-3), "-3");
    EXPECT_EQ(as<int>(-2.9f), "-2");
    EXPECT_EQ(as<unsigned>(-0.5), "0");
    EXPECT_EQ(as<int8_t>(int64_t{-128}), "-128");
    EXPECT_EQ(as<int64_t>(uint64_t{INT64_MAX}), "9223372036854775807");
    EXPECT_EQ(as<double>(UINT64_MAX), "18446744073709551616");
    EXPECT_EQ(as<float>(std::numeric_limits<double>::infinity()), "null");
    EXPECT_EQ(as<long double>(0.5f), "0.5");
    EXPECT_EQ(as<bool>(256), "true");
    EXPECT_EQ(as<bool>(0.25f), "true");
    EXPECT_EQ(as<float>(true), "1");
    EXPECT_EQ(as<int>(Three::C), "2");
    EXPECT_EQ(as<Three>(1), R"("B")");
}

TEST(Migration, RefusesANumberThatDoesNotFit) {
    EXPECT_EQ(as<Box<int8_t>>(Box<int>{128}), "Box<signed char>.value holds 128, which does not fit signed char");
    EXPECT_THAT(as<uint64_t>(-1), HasSubstr("holds -1, which does not fit"));
    EXPECT_THAT(as<int64_t>(UINT64_MAX), HasSubstr("holds 18446744073709551615"));
    EXPECT_THAT(as<int>(3e9f), HasSubstr("holds 3e+09"));
    EXPECT_THAT(as<int>(std::numeric_limits<float>::quiet_NaN()), HasSubstr("holds nan"));
    EXPECT_THAT(as<float>(1e300), HasSubstr("holds 1e+300"));
}

TEST(Migration, ConvertsBitFields) {
    EXPECT_EQ((as<Bits<int64_t, 40>>(Bits<int8_t, 4>{.value = -8})), R"({"before":1,"value":-8,"after":1})");
    EXPECT_EQ(as<Box<float>>(Bits<unsigned, 9>{.value = 511}), R"({"value":511})");
    EXPECT_THAT((as<Bits<int, 4>>(Box<int>{8})), HasSubstr(".value holds 8, which does not fit 4 bits of int"));
}

TEST(Migration, FollowsEnumeratorsByName) {
    EXPECT_EQ(as<Shuffled>(Three::C), R"("C")");
    EXPECT_EQ(as<Renamed>(Three::B), R"("Bee")");
    EXPECT_EQ(as<Fewer>(Three::C), R"("C")");
    EXPECT_EQ(as<Box<Fewer>>(Box<Three>{Three::B}), "Box<Fewer>.value holds Three::B, which is gone");
    EXPECT_EQ(as<Shuffled>(static_cast<Three>(100)), "100");
    EXPECT_THAT(as<Three>(Four::D), HasSubstr("Four::D, which is gone"));
    EXPECT_EQ(as<FourBack>(Four::D), R"("D")");
}

TEST(Migration, FollowsFlagsBitByBit) {
    EXPECT_EQ(as<MovedFlags>(static_cast<Flags>(Fire | Ice)), "17");
    EXPECT_EQ(as<MovedFlags>(Flags{}), R"("Calm")");
    EXPECT_THAT(as<MovedFlags>(static_cast<Flags>(Fire | Wind)), HasSubstr("Flags::Wind, which is gone"));
}

TEST(Migration, ResizesListsUnlessLivingElementsWouldBeLost) {
    const int plain[3] = {1, 2, 3};
    const Array<int, 8> list = {{1, 2, 3}};
    EXPECT_EQ(as<float[2]>(plain), "[1,2]");
    EXPECT_EQ(as<int[4]>(list), "[1,2,3,0]");
    EXPECT_EQ((as<Array<int, 4>>(plain)), "[1,2,3]");
    EXPECT_EQ((as<Array<double, 3>>(list)), "[1,2,3]");
    EXPECT_THAT((as<Array<int, 2>>(list)), HasSubstr("holds 3 elements, which do not fit Array<int, 2>"));
    EXPECT_THAT((as<Array<int, 2>>(plain)), HasSubstr("holds 3 elements"));
    EXPECT_THAT(as<int[2]>(list), HasSubstr("holds 3 elements"));
}

TEST(Migration, ResizesText) {
    EXPECT_EQ(as<String<3>>("abc"), R"("abc")");
    EXPECT_EQ(as<char[4]>(String<9>("abc")), R"("abc")");
    EXPECT_EQ(as<char[3]>("a\xc3\xa9z"), R"("a")");
    EXPECT_THAT(as<char[3]>(String<9>("abc")), HasSubstr("holds 3 bytes of text, which do not fit char[3]"));
    EXPECT_THAT(as<String<2>>(String<9>("abc")), HasSubstr("which do not fit String<2>"));
    String<5> grown;
    migrate(String<3>("abc"), grown);
    EXPECT_EQ(grown.length, 3);
}

TEST(Migration, ResizesACharArrayOfNumbersLikeAnyOther) {
    const char numbers[8] = {1, 2, 3, 4, 5};
    EXPECT_EQ(as<char[4]>(numbers), "[1,2,3,4]");
    EXPECT_THAT(as<String<8>>(numbers), HasSubstr("cannot change from char[8] to String<8>"));
}

TEST(Migration, KeepsThePoolsHandlesAndFreeOrderWhenItShrinks) {
    Pool<int, 6> pool;
    Handle<int> handles[6];
    for (int i = 0; i < 6; ++i) handles[i] = add(pool, i);
    for (const int i : {0, 5, 2}) destroy(pool, handles[i]);
    Pool<int, 4> small;
    EXPECT_THAT(migrate(pool, small), HasSubstr("has a living element in slot 4, which Pool<int, 4> lacks"));

    destroy(pool, handles[4]);
    EXPECT_EQ(migrate(pool, small), "[1,3]");
    EXPECT_EQ(small[handles[3]], 3);
    EXPECT_EQ(add(small, 0).index, 2);
    EXPECT_EQ(add(small, 0).index, 0);
    EXPECT_TRUE(is_full(small));
    EXPECT_FALSE(is_alive(small, handles[0]));
}

TEST(Migration, ResetsAHandleThatNowNamesAnotherPool) {
    EXPECT_EQ(as<Handle<NewFoe>>(Handle<OldFoe>{1, 2}), R"({"index":0,"generation":0})");
}

TEST(Migration, KeepsAUnionUnlessAMemberWouldChangeItsBytes) {
    struct Tagged {
        union {
            int whole = 0;
            float real;
        };
    };
    struct Moved {
        int first = 5;
        union {
            int whole = 0;
            float real;
        };
    };
    struct Grown {
        union {
            int pair[2];
            int whole = 0;
        };
    };
    struct Widened {
        union {
            int whole = 0;
            double real;
        };
    };
    EXPECT_EQ(as<Moved>(Tagged{{.real = 2}}), R"({"first":5,"whole":1073741824,"real":2})");
    EXPECT_THAT(as<Widened>(Tagged{{.real = 2}}), HasSubstr("Widened.real has changed inside a union"));
    EXPECT_EQ(as<Grown>(Tagged{{.whole = 7}}), R"({"pair":[7,0],"whole":7})");

    EXPECT_EQ(as<Either<Four>>(Either<Three>{.value = Three::C}), R"({"number":2,"value":"C"})");
    EXPECT_EQ(as<Either<Fewer>>(Either<Three>{.value = Three::A}), R"({"number":0,"value":"A"})");
    EXPECT_THAT(as<Either<Fewer>>(Either<Three>{.value = Three::C}), HasSubstr(".value has changed inside a union"));
    EXPECT_THAT(as<Either<Vec3>>(Either<Vec2>{}), HasSubstr(".value has changed inside a union"));
}

TEST(Migration, FollowsWhatAnOptionalHolds) {
    struct Guarded {
        std::optional<NewFoe> value = NewFoe{.speed = 6};
    };
    using Old = Box<std::optional<OldFoe>>;
    EXPECT_EQ(as<std::optional<NewFoe>>(std::optional(OldFoe{7})), R"({"speed":4,"health":7})");
    EXPECT_EQ(as<Guarded>(Old{OldFoe{7}}), R"({"value":{"speed":6,"health":7}})");
    EXPECT_EQ(as<Guarded>(Old()), R"({"value":null})");
    EXPECT_THAT(as<Box<std::optional<Box<int8_t>>>>(Box<std::optional<Box<int>>>{Box<int>{300}}),
                HasSubstr(">.value.value holds 300"));
}

TEST(Migration, FollowsAVariantsAlternativeByName) {
    using Old = std::variant<int, OldFoe, Vec2>;
    EXPECT_EQ((as<std::variant<Vec2, bool, int>>(Old(Vec2{1, 2}))), R"({"Vec2":{"x":1,"y":2}})");
    EXPECT_EQ((as<std::variant<int, NewFoe>>(Old(OldFoe{7}))), R"({"NewFoe":{"speed":4,"health":7}})");
    EXPECT_THAT((as<std::variant<int, Vec2>>(Old(OldFoe()))),
                HasSubstr("holds OldFoe, which std::variant<int, Vec2> lacks"));
}

TEST(Migration, ResizesABitset) {
    std::bitset<100> grown;
    std::bitset<2> shrunk;
    migrate(std::bitset<9>(0x105), grown);
    migrate(grown, shrunk);
    EXPECT_EQ(grown.to_ulong(), 0x105);
    EXPECT_EQ(shrunk.to_ulong(), 1);
}

TEST(Migration, RefusesUnrelatedKindsAndNamesTheElement) {
    const Box<Array<Box<Vec2>, 2>> boxes = {{{Box<Vec2>()}}};
    EXPECT_THAT((as<Box<Array<Box<int>, 2>>>(boxes)), HasSubstr(".value[0].value cannot change from Vec2 to int"));
    EXPECT_THAT(as<Vec2>(1.0f), HasSubstr("cannot change from float to Vec2"));
    EXPECT_THAT(as<String<4>>(static_cast<const char*>("a")), HasSubstr("cannot change from const char* to String<4>"));
    EXPECT_THAT(as<ArenaBlock<int>>(Handle<int>()), HasSubstr("cannot change"));
}

TEST(Migration, StaysInsideScribbledValuesAndLeavesThemAsTheyWere) {
    using Before = Array<Pool<Array<String<3>, 2>, 4>, 2>;
    using After = Array<Pool<Array<String<4>, 3>, 2>, 3>;
    Random random = seeded_random(3);
    int accepted = 0;
    for (int round = 0; round < 500; ++round) {
        std::vector<int> source(sizeof(Before) / sizeof(int));
        for (int& word : source) word = next_below(random, 2) ? 0 : static_cast<int>(next_below(random, 8)) - 1;
        const std::vector<int> copy = source;
        std::vector<int> destination(sizeof(After) / sizeof(int));
        accepted +=
            migrate(layout_of<Before>(), source.data(), layout_of<After>(), destination.data()).starts_with("[[");
        ASSERT_EQ(source, copy);
    }
    EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace rondo::test

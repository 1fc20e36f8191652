// Hashing, printing and visiting values.
#include <array>
#include <bitset>
#include <limits>
#include <optional>
#include <variant>

#include "base/random.h"
#include "layout/hash_value.h"
#include "layout/own_layout.h"
#include "layout/union_bytes.h"
#include "layout/visit.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

enum class Mood : int8_t { Angry = -1, Calm };

struct Body {
    Vec2 position = {1, 2.5f};
    int health = 3;
};

struct Enemy : Body {
    Mood mood = Mood::Angry;
    double speed = 0.1;
    int health = 9;
    int turn : 3 = -2;
    bool is_boss : 1 = true;
    union {
        int coins = 7;
        unsigned gems;
    };
};

struct Padded {
    char tag = 'a';
    double number = 1;
};

struct Nest {
    Array<Pool<String<5>, 3>, 2> pools;
    Pool<Array<const char*, 2>, 2> lists;
    Array<String<5000>, 3> pages;
};

template <class T>
uint64_t hash_of(const T& value, Span<const Bytes> readable = {}) {
    Hasher hasher;
    hash_value(hasher, layout_of<T>(), &value, 1, readable);
    return finish_hash(hasher);
}

template <class T>
std::vector<std::pair<size_t, size_t>> used_ranges(const T& value) {
    std::vector<std::pair<size_t, size_t>> ranges;
    visit_used_ranges(layout_of<T>(), &value, 1,
                      [&](const ByteRange& range) { ranges.emplace_back(range.offset, range.size); });
    return ranges;
}

TEST(Defaults, AreZeroWhereNoInitialiserSaysOtherwise) {
    struct Partly {
        int plain;
        int given = 4;
    } values[2] = {{1, 1}, {2, 2}};
    make_default(layout_of<Partly>(), detail::type_records, values, 2);
    EXPECT_EQ(json(values), R"([{"plain":0,"given":4},{"plain":0,"given":4}])");
}

TEST(Json, PrintsFieldsByNameWithInheritedOnesAtTheSameLevel) {
    EXPECT_THAT(json(Enemy()), testing::MatchesRegex(R"(\{"position":\{"x":1,"y":2.5\},"[a-z:]*Body::health":3,)"
                                                     R"("mood":"Angry","speed":0.1,"health":9,"turn":-2,)"
                                                     R"("is_boss":true,"coins":7,"gems":7\})"));
}

TEST(Json, PrintsNumbersExactly) {
    EXPECT_EQ(json(std::array{0.1f, 1e20f, -0.0f, not_a_number, 1 / 3.0f}), "[0.1,1e+20,-0,null,0.33333334]");
    EXPECT_EQ(json(std::array{INT64_MIN, INT64_MAX}), "[-9223372036854775808,9223372036854775807]");
    EXPECT_EQ(json(UINT64_MAX), "18446744073709551615");
    EXPECT_EQ(json(1.5L), "1.5");
    EXPECT_EQ(json(static_cast<Mood>(-7)), "-7");
}

TEST(Json, MakesAnyTextAValidString) {
    EXPECT_EQ(json(String<20>("a\"\\\n\t\xc3\xa9\xff")), R"("a\"\\\n\u0009é\ufffd")");
    EXPECT_EQ(json(std::array{'a', 'b'}), R"("ab")");
}

TEST(Json, HidesNoByteOfACharArray) {
    EXPECT_EQ(json(std::array<char, 3>{0, 0, 1}), "[0,0,1]");
    EXPECT_EQ(json(std::array<char, 2>{'a', -1}), "[97,-1]");
    EXPECT_EQ(json(std::array<char, 5>{'X', 0, 'O'}), R"("X\u0000O")");
}

TEST(Json, PrintsStandardTypesAsWhatTheyHold) {
    using Choice = std::variant<std::monostate, Vec2, int, int>;
    EXPECT_EQ(json(std::array<std::optional<Vec2>, 2>{Vec2{1, 2}}), R"([{"x":1,"y":2},null])");
    EXPECT_EQ(json(std::optional<std::optional<int>>(std::in_place, 3)), "3");
    EXPECT_EQ(json(std::array{Choice(), Choice(Vec2{1, 2}), Choice(std::in_place_index<3>, 4)}),
              R"([{"monostate":{}},{"Vec2":{"x":1,"y":2}},{"int_2":4}])");
    EXPECT_EQ(json(std::bitset<3>(0b110)), "[false,true,true]");
}

TEST(Json, ReadsTextOnlyWhereItIsAllowedTo) {
    const char image[] = {'h', 'i', 0, 'n', 'o'};
    const Bytes readable[] = {bytes_of({image, sizeof image})};
    EXPECT_EQ(json(std::array<const char*, 4>{image, image + 3, "elsewhere", nullptr}, readable),
              R"json(["hi","(pointer)","(pointer)",null])json");
}

TEST(Json, ListsOnlyLivingElements) {
    Pool<int, 4> pool;
    add(pool, 1);
    const Handle<int> second = add(pool, 2);
    add(pool, 3);
    destroy(pool, second);
    EXPECT_EQ(json(pool), "[1,3]");
    EXPECT_EQ(json(Array<int, 4>{{5, 6}}), "[5,6]");
}

TEST(ValueHash, MixesInTheBytesThatRecordingsRelyOn) {
    struct Sample {
        char tag = 1;
        Array<int16_t, 3> list = {{2}};
        int bits : 4 = -1;
        wchar_t widened = 3;
        String<4> name = "a";
        const int* pointer = nullptr;
    };
    const uint8_t expected[] = {1, 1, 0, 0, 0, 2, 0, 255, 255, 255, 255, 255, 255, 255, 255,
                                3, 0, 0, 0, 0, 0, 0, 0,   1,   0,   0,   0,   'a', 0,   0};
    EXPECT_EQ(hash_of(Sample()), hash_bytes(expected, sizeof expected));
}

TEST(ValueHash, IgnoresPaddingCapacityAndDeadElements) {
    Array<Padded, 2> clean = {{Padded()}};
    Array<Padded, 9> dirty;
    memset(static_cast<void*>(&dirty), 0x5a, sizeof dirty);
    dirty.count = 1;
    dirty[0].tag = 'a';
    dirty[0].number = 1;
    EXPECT_EQ(hash_of(dirty), hash_of(clean));
    dirty[0].number = 2;
    EXPECT_NE(hash_of(dirty), hash_of(clean));
}

TEST(ValueHash, TreatsEveryNanAlikeOnTheFastPathToo) {
    static Body bodies[1000];
    static double numbers[1000];
    const uint64_t before = hash_of(bodies);
    bodies[777].position.y = not_a_number;
    numbers[999] = not_a_number;
    const std::pair positive = {hash_of(bodies), hash_of(numbers)};
    bodies[777].position.y = -not_a_number;
    numbers[999] = -not_a_number;
    EXPECT_EQ(std::pair(hash_of(bodies), hash_of(numbers)), positive);
    EXPECT_NE(positive.first, before);
}

TEST(ValueHash, TellsPoolsApartByTheHandlesThatTheyWillGiveOut) {
    Pool<int, 4> a;
    const Handle<int> first = add(a, 1);
    const Handle<int> second = add(a, 2);
    Pool<int, 4> b = a;
    b[first] = 8;
    destroy(a, first), destroy(a, second);
    Pool<int, 4> c = b;
    destroy(b, first), destroy(b, second);
    destroy(c, second), destroy(c, first);
    EXPECT_EQ(hash_of(a), hash_of(b));
    EXPECT_NE(hash_of(a), hash_of(c));
}

TEST(ValueHash, CountsTextByContentAndNotByAddress) {
    const char image[] = "ab\0ab\0ac";
    const Bytes readable[] = {bytes_of({image, sizeof image})};
    EXPECT_EQ(hash_of(&image[0], readable), hash_of(&image[3], readable));
    EXPECT_NE(hash_of(&image[0], readable), hash_of(&image[6], readable));
    EXPECT_EQ(hash_of(&image[0]), hash_of(&image[6]));
}

TEST(ValueHash, CoversTheBytesThatAllMembersOfAUnionShare) {
    union Either {
        int64_t pair[2];
        struct {
            char tag;
            double number;
        } padded;
    } either = {{1, 2}};
    const uint64_t before = hash_of(either);
    either.pair[0] += 0x100;
    EXPECT_EQ(hash_of(either), before);
    either.pair[1] += 0x100;
    EXPECT_NE(hash_of(either), before);

    union Alike {
        float real;
        uint8_t bytes[4];
    };
    EXPECT_FALSE(shares_every_byte(layout_of<Either>()));
    EXPECT_TRUE(shares_every_byte(layout_of<Alike>()));
}

TEST(ValueHash, CoversWhatAStandardTypeHoldsAndNotWhatItHeld) {
    std::optional<Padded> maybe = Padded();
    const uint64_t engaged = hash_of(maybe);
    reinterpret_cast<char*>(&maybe)[1] ^= 1;
    EXPECT_EQ(hash_of(maybe), engaged);
    maybe = Padded{.number = 2};
    EXPECT_NE(hash_of(maybe), engaged);
    maybe.reset();
    EXPECT_EQ(hash_of(maybe), hash_of(std::optional<Padded>()));

    using Choice = std::variant<char, int8_t, int64_t>;
    Choice choice = int64_t{-1};
    EXPECT_NE(hash_of(choice), hash_of(Choice(int64_t{INT64_MAX})));
    choice = 'a';
    EXPECT_EQ(hash_of(choice), hash_of(Choice('a')));
    EXPECT_NE(hash_of(choice), hash_of(Choice(int8_t{'a'})));
    EXPECT_NE(hash_of(std::bitset<70>().set(69)), hash_of(std::bitset<70>()));
}

TEST(Pointers, LivingOnesAreVisitedAndCanBeRewritten) {
    struct Wired {
        Array<const char*, 4> names = {{"a", nullptr, "c", "gone"}};
        void (*callback)() = [] {};
        const Wired* self = this;
    } wired;
    --wired.names.count;
    std::vector<std::pair<std::string, TypeKind>> seen;
    visit_pointers(layout_of<Wired>(), &wired, 1, [&](const PointerSlot& slot) {
        seen.emplace_back(spell_path(slot.path).text, slot.kind);
        if (slot.kind == TypeKind::Text) set_pointer(slot, "new");
    });
    EXPECT_THAT(seen,
                ElementsAre(Pair("Wired.names[0]", TypeKind::Text), Pair("Wired.names[2]", TypeKind::Text),
                            Pair("Wired.callback", TypeKind::FunctionPointer), Pair("Wired.self", TypeKind::Pointer)));
    EXPECT_STREQ(wired.names[2], "new");
}

TEST(UsedRanges, LeaveOutLargeUnusedCapacityOnly) {
    static struct Roomy {
        Array<int, 10> small;
        Array<int, 10000> large;
        Pool<int, 10000> pool;
        int last = 0;
    } roomy;
    roomy.large.count = 2;
    if (roomy.pool.count == 0) add(roomy.pool, 1);
    EXPECT_THAT(used_ranges(roomy),
                ElementsAre(Pair(0, 44 + 4 + 8), Pair(40048, 16 + 8), Pair(120064, 4), Pair(160064, 4)));
    EXPECT_THAT(used_ranges(roomy.small), ElementsAre(Pair(0, 44)));
}

TEST(UsedRanges, RestoreTheValue) {
    using Chunks = Pool<Array<int, 2000>, 8>;
    static Chunks chunks;
    static Chunks restored;
    Random random = seeded_random(1);
    for (int round = 0; round < 100; ++round) {
        if (!is_full(chunks)) add(chunks);
        for (auto& chunk : chunks) {
            chunk.count = static_cast<int>(next_below(random, 2001));
            for (int& number : chunk) number = round;
            if (next_below(random, 6) == 0) destroy(chunks, handle_of(chunks, chunk));
        }
        memset(static_cast<void*>(&restored), 0x7b, sizeof restored);
        for (const auto& [offset, size] : used_ranges(chunks)) {
            memcpy(reinterpret_cast<char*>(&restored) + offset, reinterpret_cast<char*>(&chunks) + offset, size);
        }
        ASSERT_EQ(hash_of(restored), hash_of(chunks));
    }
}

TEST(ScribbledState, KeepsEveryWalkInsideTheValue) {
    Random random = seeded_random(2);
    for (int round = 0; round < 200; ++round) {
        std::vector<int> words(sizeof(Nest) / sizeof(int));
        for (int& word : words) word = static_cast<int>(round % 2 ? next_bits(random) : next_below(random, 7) - 1);
        Nest& nest = *reinterpret_cast<Nest*>(words.data());
        EXPECT_EQ(hash_of(nest), hash_of(nest));
        EXPECT_THAT(json(nest), testing::EndsWith("]}"));
        for (const auto& [offset, size] : used_ranges(nest)) EXPECT_LE(offset + size, sizeof nest);
        visit_pointers(layout_of<Nest>(), &nest, 1,
                       [&](const PointerSlot& slot) { EXPECT_LT(slot.address, &nest + 1); });
    }
}

}  // namespace
}  // namespace rondo::test

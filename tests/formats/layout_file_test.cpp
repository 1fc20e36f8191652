#include "formats/layout_file.h"

#include <gmock/gmock.h>
#include <rondo/arena_block.h>
#include <rondo/array.h>
#include <rondo/fixed_string.h>
#include <rondo/pool.h>

#include "base/hash.h"
#include "layout/hash_value.h"
#include "layout/print_json.h"
#include "support/files.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

// The sample was read from a 64-bit build of these types.
enum class Side : int8_t { Left = -1, Right };

struct Game {
    Side side = Side::Left;
    unsigned lives : 3 = 5;
    bool is_over = true;
    double time = 1.5;
    Array<String<3>, 2> names = {{"ab"}};
    Pool<short, 2> scores;
    ArenaBlock<Game> saved = {1, 2};
    const char* title = nullptr;
    union {
        int whole = 0;
        float real;
    };
};

struct LayoutFile : testing::Test {
    const std::string sample = read_all(source_dir / "tests/formats/samples/layout_1.layout");
    TemporaryArena arena;
    Layout layout;
    Error error;

    bool read(const std::string& bytes) { return read_layout_file(bytes_of(bytes), "game.so", arena, layout, error); }
};

TEST_F(LayoutFile, OpensTheSampleOfVersion1) {
    ASSERT_TRUE(read(sample)) << error.message;
    const Type* type = find_type_named(layout, "Game");
    ASSERT_TRUE(type);
    EXPECT_EQ(find_type(layout, type->key), type);
    EXPECT_EQ(find_type_named(layout, "rondo::ArenaBlock<Game>")->target, type);

    Game game;
    add(game.scores, -7);
    ByteWriter writer = {arena};
    print_json(writer, *type, &game);
    EXPECT_EQ(string_of(written_bytes(writer)),
              R"({"side":"Left","lives":5,"is_over":true,"time":1.5,"names":["ab"],"scores":[-7],)"
              R"("saved":{"index":1,"generation":2},"title":null,"whole":0,"real":0})");
}

TEST_F(LayoutFile, WritesWhatItRead) {
    ASSERT_TRUE(read(sample));
    ByteWriter writer = {arena};
    write_layout_file(writer, layout);
    EXPECT_EQ(string_of(written_bytes(writer)), sample);
}

TEST_F(LayoutFile, SaysWhatIsWrong) {
    EXPECT_FALSE(read("something else altogether"));
    EXPECT_THAT(error.message, HasSubstr("game.so: is not a Rondo layout table"));
    EXPECT_FALSE(read(replaced(sample, "RLAY\1", "RLAY\2")));
    EXPECT_THAT(error.message, HasSubstr("has version 2"));
    EXPECT_FALSE(read(replaced(sample, "lives", "hives")));
    EXPECT_THAT(error.message, HasSubstr("is damaged"));
    for (size_t size = 0; size < sample.size(); ++size) EXPECT_FALSE(read(sample.substr(0, size)));
}

// The sanitizers are what would catch a walk that leaves its value.
TEST_F(LayoutFile, AcceptsOnlyTablesThatAreSafeToWalk) {
    int refused = 0;
    for (size_t place = 8; place + 8 < sample.size(); ++place) {
        for (const char byte : {'\0', '\1', '\x09', '\x7f'}) {
            std::string bytes = sample;
            bytes[place] = byte;
            const uint64_t checksum = hash_bytes(bytes.data(), bytes.size() - 8);
            memcpy(&bytes[bytes.size() - 8], &checksum, 8);
            if (!read(bytes)) {
                ++refused;
                continue;
            }
            for (const Type* type : layout.types) {
                const std::vector<uint8_t> value(type->size, 0x11);
                Hasher hasher;
                hash_value(hasher, *type, value.data());
            }
        }
    }
    EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace rondo::test

#include "sim/entities/describe.h"

#include "entity_world.h"
#include "layout/hash_value.h"
#include "sim/levels/fields.h"
#include "support/files.h"

namespace rondo {

enum class Mood : int8_t { Sour = -1, Sweet = 7 };
struct Verse {
    int16_t repeats = 3;
    bool is_loud = false;
};
struct Singer {
    Mood mood = Mood::Sweet;
    Sound song;
    Entity listener;
    String<15> title;
    Array<Verse, 4> verses;
};
RONDO_ENGINE_COMPONENT(Singer);

RONDO_DESCRIBE_ENUM(Mood, Sour, Sweet)
RONDO_DESCRIBE_STRUCT(Verse, repeats, is_loud)
RONDO_DESCRIBE_COMPONENT(Singer, mood, song, listener, title, verses)

namespace test {
namespace {

using Description = EntityWorld;

TEST_F(Description, IsEnoughToReadWriteAndHashEachKindOfField) {
    const Entity fan = spawn(world(), {.name = "fan"});
    const std::string text = R"(rondo level 1
add "a"
    Singer.mood = Sour
    Singer.song = 12
    Singer.listener = "fan"
    Singer.title = "Rondo"
    Singer.verses[0].is_loud = true
)";
    TemporaryArena arena;
    LevelFile file;
    Error error;
    ASSERT_TRUE(parse_level_file(bytes_of(text), "a", arena, file, error));
    const Type& type = component_layout<Singer>();
    Singer singer;
    const auto hash = [&] {
        Hasher hasher;
        hash_value(hasher, type, &singer, 1);
        return finish_hash(hasher);
    };
    for (const LevelField& field : file.entities[0].fields) {
        const uint64_t before = hash();
        ASSERT_EQ(read_field({"a", field, error, world()}, strchr(field.path, '.'), type, &singer), FieldOutcome::Set);
        EXPECT_NE(hash(), before) << field.path;
    }
    EXPECT_EQ(singer.mood, Mood::Sour);
    EXPECT_EQ(singer.listener, fan);

    List<LevelField> fields;
    const char* const identities[] = {"fan"};
    write_fields({arena, fields, world(), identities}, type.name, type, &singer);
    std::string written;
    for (const LevelField& field : fields) written += std::string(field.path) + "=" + field.words[0].text + " ";
    EXPECT_EQ(written,
              "Singer.mood=Sour Singer.song=12 Singer.listener=fan Singer.title=Rondo Singer.verses.count=1 "
              "Singer.verses[0].repeats=3 Singer.verses[0].is_loud=true ");
}

}  // namespace
}  // namespace test
}  // namespace rondo

// Random pairs of layouts, compiled for real and checked against the model. For other pairs, pass
// --gtest_random_seed=N.
#include <gmock/gmock.h>

#include "compile/game_library.h"
#include "compile/layout_model.h"
#include "layout/hash_value.h"
#include "layout/migration.h"

namespace rondo::test {
namespace {

constexpr int pair_count = 60;

constexpr const char* preamble = R"(
template <class T, int N> using Plain = T[N];
void refill(auto& pool, int count) { for (clear(pool); count > 0; --count) add(pool); }
void destroy_at(auto& pool, int index) { destroy(pool, handle_of(pool, pool.items[index])); }
STATE(int)
)";

struct Example {
    model::Type before;
    model::Type after;
    model::Value value;
    std::string source;
};

Example make_example(model::Generator& generator, int index) {
    Example example;
    example.before = model::random_struct(generator, 2);
    example.value = model::random_value(generator, example.before);
    example.after = model::edited(generator, example.before);

    std::string& source = example.source;
    source += "namespace before {\n";
    const std::string before = model::declare(example.before, source);
    source += "EXPORT uint64_t before_" + std::to_string(index) + "() { return detail::describe<" + before + ">(); }\n";
    source += "EXPORT void fill_" + std::to_string(index) + "(" + before + "& value) {\n";
    source += model::assignments("value", example.before, example.value) + "}\n}\nnamespace after {\n";
    const std::string after = model::declare(example.after, source);
    source +=
        "EXPORT uint64_t after_" + std::to_string(index) + "() { return detail::describe<" + after + ">(); }\n}\n";
    return example;
}

const Type& exported_type(const GameLibrary& library, const char* prefix, int index) {
    return *find_type(library.layout, library.find_function<uint64_t()>(prefix + std::to_string(index))());
}

/// The model's text ends at its zero, and knows nothing of what `strcpy` leaves behind that.
std::string json_of(GameLibrary& build, const Type& type, const void* value) {
    std::string json = build.json(type, value);
    for (size_t at = 0; (at = json.find("\\u0000", at)) != std::string::npos;) json.erase(at, json.find('"', at) - at);
    return json;
}

/// Returns the hash of the migrated value, or nothing if it was rightly refused.
std::optional<uint64_t> check(const Example& example, int index, GameLibrary& old_build, GameLibrary& new_build) {
    const Type& from = exported_type(old_build, "before_", index);
    const Type& to = exported_type(new_build, "after_", index);
    void* source = old_build.push_default(from);
    old_build.find_function<void(void*)>("fill_" + std::to_string(index))(source);
    void* destination = new_build.push_default(to);

    Error error;
    Migration& migration = plan_migration(old_build.arena, from, new_build.layout, to, new_build.records());
    const bool is_migrated = migrate_value(migration, from, source, to, destination, 1, error);
    EXPECT_EQ(json_of(old_build, from, source), model::json(example.before, example.value));
    try {
        model::Value expected = model::default_value(example.after);
        model::migrate(example.before, example.value, example.after, expected, to.name);
        EXPECT_EQ(is_migrated ? json_of(new_build, to, destination) : error.message,
                  model::json(example.after, expected));
    } catch (const model::Refusal& refusal) {
        EXPECT_FALSE(is_migrated);
        EXPECT_THAT(error.message, testing::StartsWith(refusal.path + " "));
        return {};
    }
    Hasher hasher;
    hash_value(hasher, to, destination);
    return finish_hash(hasher);
}

TEST(MigrationProperty, AgreesWithTheModelAcrossCompilers) {
    model::Generator generator = {seeded_random(GTEST_FLAG_GET(random_seed))};
    std::vector<Example> examples;
    std::string source = preamble;
    for (int i = 0; i < pair_count; ++i) source += examples.emplace_back(make_example(generator, i)).source;
    GameLibrary gcc({{"game.cpp", source}}, {"g++"});
    GameLibrary clang({{"game.cpp", source}}, {"clang++"});

    int refused = 0;
    for (int i = 0; i < pair_count; ++i) {
        SCOPED_TRACE(examples[i].source);
        const std::optional<uint64_t> hash = check(examples[i], i, gcc, clang);
        EXPECT_EQ(check(examples[i], i, clang, gcc), hash);
        ASSERT_FALSE(HasFailure());
        refused += !hash;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, pair_count * 2 / 3);
}

}  // namespace
}  // namespace rondo::test

#include "cook/importers/level.h"

#include "formats/level_file.h"

namespace rondo {

Buffer cook_level(Import& import, Bytes source) {
    WorkArena arena;
    LevelFile file;
    if (Error error; !parse_level_file(source, nullptr, arena, file, error)) refuse("%s", error.message);
    std::vector<std::string> names[3];
    int64_t fields = 0;
    for (const LevelEntity& entity : file.entities) {
        names[static_cast<int>(entity.action)].emplace_back(entity.name);
        fields += entity.fields.count;
    }
    std::vector<std::string> prefabs;
    for (const LevelEntity& prefab : file.prefabs) prefabs.emplace_back(prefab.name);
    import.facts.push_back({"adds", names[0]});
    import.facts.push_back({"changes", names[1]});
    import.facts.push_back({"removes", names[2]});
    import.facts.push_back({"prefabs", prefabs});
    import.facts.push_back({"fields", fields});
    return copy_of(write_cooked_level(arena, source));
}

}  // namespace rondo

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
    import.facts.insert(import.facts.end(), {{"adds", names[0]}, {"changes", names[1]}, {"removes", names[2]}, {
                                                 "fields",
                                                 fields
                                             }});
    return copy_of(write_cooked_level(arena, source));
}

}  // namespace rondo

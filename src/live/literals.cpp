#include "live/literals.h"

namespace rondo {

LibraryMemory remember_library(const Library& library) {
    LibraryMemory memory = {library.image, {}};
    for (const Bytes part : library.constants) memory.constants.push_back({part, {part.data, part.data + part.size}});
    return memory;
}

static const char* intern(TextPool& pool, const char* text) {
    const auto found = pool.texts.find(text);
    return (found != pool.texts.end() ? found : pool.texts.insert(push_text(pool.arena, text)).first)->data();
}

static const char* lasting_text(const LibraryMemory& library, const void* text, TextPool& pool) {
    for (const LibraryMemory::Constants& constants : library.constants) {
        if (!contains(constants.place, text)) continue;
        return intern(pool, constants.copy.c_str() + (static_cast<const uint8_t*>(text) - constants.place.data));
    }
    return nullptr;
}

std::vector<std::string> rescue_pointers(Simulation& simulation, const LibraryMemory& library, TextPool& pool) {
    std::vector<std::string> lost;
    visit_game_values(simulation, [&](const GameValues& values) {
        visit_pointers(values.type, values.items, values.count, [&](const PointerSlot& slot) {
            if (!contains(library.image, slot.target)) return;
            const char* text = slot.kind == TypeKind::Text ? lasting_text(library, slot.target, pool) : nullptr;
            // Another member of a union may be the one in use, or may have its own turn.
            if (!text && slot.is_in_union) return;
            set_pointer(slot, text);
            if (!text && lost.size() < 4) lost.emplace_back(spell_path(slot.path).text);
        });
    });
    return lost;
}

}  // namespace rondo

#include "sim/levels/fields.h"

#include "layout/value.h"
#include "sim/entities/engine_types.h"
#include "sim/simulation.h"

namespace rondo {

bool is_none(const LevelField& field) {
    return field.words.count == 1 && !field.words[0].is_quoted && strcmp(field.words[0].text, none_word) == 0;
}

static bool is_named(const Type& type, const char* name) {
    return strncmp(type.name, "rondo::", 7) == 0 && strcmp(type.name + 7, name) == 0;
}

const CookedKind* find_asset_kind(const Type& type) {
    static constexpr struct {
        const char* name;
        CookedKind kind;
    } handles[] = {{"Image", CookedKind::Image},  {"Model", CookedKind::Model},
                   {"Sound", CookedKind::Sound},  {"Font", CookedKind::Font},
                   {"TileMap", CookedKind::Map},  {"SpriteSheet", CookedKind::SpriteSheet},
                   {"Shader", CookedKind::Shader}};
    for (const auto& [name, kind] : handles) {
        if (is_named(type, name)) return &kind;
    }
    return nullptr;
}

Spelling spelling_of(const Type& type) {
    if (is_whole_number(type.kind)) return Spelling::Number;
    if (type.kind == TypeKind::Float) return type.size <= sizeof(double) ? Spelling::Number : Spelling::Never;
    if (is_inline_text(type)) return Spelling::Text;
    if (is_choice(type.kind)) return Spelling::Choice;
    if (type.kind == TypeKind::PlainArray || type.kind == TypeKind::Array) {
        const Spelling element = spelling_of(*type.element);
        return element == Spelling::Never ? element : element == Spelling::Number ? Spelling::Row : Spelling::Elements;
    }
    if (type.kind != TypeKind::Struct || type.reference != Reference::None) return Spelling::Never;
    if (is_named(type, "Vec2") || is_named(type, "Vec3") || is_named(type, "Vec4") || is_named(type, "Quat"))
        return Spelling::Row;
    if (is_named(type, "Color")) return Spelling::Color;
    if (is_named(type, "Entity")) return Spelling::Entity;
    return find_asset_kind(type) ? Spelling::Asset : Spelling::Fields;
}

/// The name of an array's type has brackets, which in a path mean an index.
static char in_path(char c) { return c == '[' ? '(' : c == ']' ? ')' : c; }

bool is_spelt(const char* name, Bytes step) {
    size_t matched = 0;
    for (; *name; ++name) {
        if (*name == ' ') continue;
        if (matched == step.size || step.data[matched++] != static_cast<uint8_t>(in_path(*name))) return false;
    }
    return matched == step.size;
}

const char* push_path(Arena& arena, const char* before, const char* name) {
    char* path = static_cast<char*>(push_bytes(arena, strlen(before) + strlen(name) + 2, 1));
    char* end = path;
    for (; *before; ++before) *end++ = *before;
    if (end != path) *end++ = '.';
    for (; *name; ++name) {
        if (*name != ' ') *end++ = in_path(*name);
    }
    return path;
}

void make_default_value(const World& world, const Type& type, void* value) {
    memset(value, 0, type.size);
    for (const EngineComponent& component : engine_components()) {
        if (component.type == &type) return component.construct(value);
    }
    // An element of an `Array` in one of the engine's components may be of a type that the game never stores.
    const detail::TypeRecord* records = world.simulation->code.entry.types;
    construct_default(type, find_record(type, records) ? records : detail::type_records, value);
}

}  // namespace rondo

#include "sim/levels/entity_fields.h"

#include <rondo/transform.h>

#include <algorithm>

#include "base/scratch.h"
#include "formats/suggestion.h"
#include "sim/blocks.h"
#include "sim/entities/editing.h"

namespace rondo {
namespace {

using enum FieldOutcome;

FieldOutcome read_tags(const FieldReading& reading, World& world, Entity entity) {
    for (const LevelWord& word : reading.field.words) {
        if (*word.text && strlen(word.text) <= EntityName::capacity) continue;
        fail(reading.error, "a tag has from 1 to %d bytes", EntityName::capacity);
        return Wrong;
    }
    if (reading.is_trial) return Set;
    Scratch scratch;
    for (const EntityName& tag : tags_of(scratch, world, entity)) remove_tag(world, entity, tag);
    if (is_none(reading.field)) return Set;
    for (const LevelWord& word : reading.field.words) add_tag(world, entity, word.text);
    return Set;
}

void* push_default(Scratch& scratch, const World& world, const Type& type) {
    void* value = push_bytes(scratch, type.size, alignment_of(type));
    make_default_value(world, type, value);
    return value;
}

FieldOutcome read_component(const FieldReading& reading, const char* steps, const Type& type, World& world,
                            Entity entity) {
    if (!*steps && is_none(reading.field)) return reading.is_trial ? Set : (remove_component(world, entity, type), Set);
    Scratch scratch;
    return read_field(reading, steps, type,
                      reading.is_trial ? push_default(scratch, world, type) : edit_component(world, entity, type));
}

}  // namespace

FieldOutcome read_entity_field(const FieldReading& reading, ComponentTypes types, World& world, Entity entity,
                               OwnFields& own) {
    const char* path = reading.field.path;
    if (strcmp(path, "tags") == 0) return read_tags(reading, world, entity);
    const Bytes first = {reinterpret_cast<const uint8_t*>(path), strcspn(path, ".[")};
    for (const Field& field : own_fields()) {
        if (is_spelt(field.name, first)) return read_own_field(reading, path + first.size, field, own);
    }
    for (const Type* type : types) {
        if (is_spelt(type->name, first)) return read_component(reading, path + first.size, *type, world, entity);
    }

    char typed[64] = {};
    memcpy(typed, path, min(first.size, sizeof typed - 1));
    bool is_ambiguous = false;
    visit_component_types(world, [&](const Type& type) { is_ambiguous |= is_spelt(type.name, first); });
    if (is_ambiguous) {
        fail(reading.error, "several components are called %s, and none is the level's own; rename one", typed);
        return Wrong;
    }
    Suggestion suggestion = {typed};
    consider(suggestion, "tags");
    for (const Field& field : own_fields()) consider(suggestion, field.name);
    for (const Type* type : types) consider(suggestion, type->name);
    fail(reading.error, "the game uses no component called %s", typed);
    if (suggestion.best) fail(reading.error, "%s (did you mean %s?)", reading.error.message, suggestion.best);
    return Skipped;
}

ComponentTypes list_component_types(Arena& arena, const World& world, const char* source_file) {
    int count = 0;
    visit_component_types(world, [&](const Type&) { ++count; });
    Span<const Type*> types = push_array<const Type*>(arena, count);
    types.count = 0;
    visit_component_types(world, [&](const Type& type) {
        if (find_component_type(world, type.name, source_file) == &type) types.items[types.count++] = &type;
    });
    return types;
}

const Type* write_entity_fields(const FieldWriting& writing, ComponentTypes types, Entity entity, bool is_detached) {
    OwnFields own = own_fields_of(writing.world, entity);
    if (is_detached) {
        const Transform whole = world_transform(writing.world, entity);
        own.parent = {};
        own.position = whole.position;
        own.angles = angles_of(whole.rotation);
        own.scale = whole.scale;
    }
    write_own_fields(writing, own);
    Scratch scratch;
    const Span<EntityName> tags = tags_of(scratch, writing.world, entity);
    const Span<LevelWord> words = push_array<LevelWord>(writing.arena, max(tags.count, 1));
    words[0] = {none_word};
    for (int i = 0; i < tags.count; ++i) {
        int place = i;
        for (; place > 0 && tags[i] < words[place - 1].text; --place) words[place] = words[place - 1];
        words[place] = {push_text(writing.arena, tags[i]), true};
    }
    add(writing.fields, {"tags", words});
    const Type* left_out = nullptr;
    visit_components(writing.world, entity, [&](const ComponentValue& component) {
        if (std::find(types.begin(), types.end(), &component.type) == types.end()) {
            left_out = &component.type;
            return;
        }
        const char* path = push_path(writing.arena, "", component.type.name);
        const Spelling spelling = spelling_of(component.type);
        if (spelling == Spelling::Fields || spelling == Spelling::Elements) write_word(writing, path, {present_word});
        write_fields(writing, path, component.type, component.value);
    });
    return left_out;
}

void write_default_fields(const FieldWriting& writing, ComponentTypes types) {
    write_own_fields(writing, {});
    write_word(writing, "tags", {none_word});
    for (const Type* type : types) {
        const char* path = push_path(writing.arena, "", type->name);
        write_word(writing, path, {none_word});
        if (spelling_of(*type) != Spelling::Fields) continue;
        Scratch scratch;
        write_fields(writing, path, *type, push_default(scratch, writing.world, *type));
    }
}

}  // namespace rondo

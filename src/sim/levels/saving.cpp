#include "sim/levels/saving.h"

#include <rondo/queries.h>
#include <stdio.h>
#include <stdlib.h>

#include <algorithm>

#include "base/scratch.h"
#include "formats/name_index.h"
#include "sim/entities/editing.h"
#include "sim/levels/entity_fields.h"

namespace rondo {
namespace {

using Entry = LevelSurvey::Entry;

/// By `Entity::index`. An entity with only a name gets that, with a number if it is taken: `crate`, `crate 2`.
Span<const char*> choose_keys(Arena& arena, const World& world, Span<const Entity> entities) {
    int indices = 0;
    for (const Entity entity : entities) indices = max(indices, entity.index + 1);
    const Span<const char*> keys = {static_cast<const char**>(push_bytes(arena, sizeof(char*) * indices, 8)), indices};
    // A name's position is the last number that was given to it.
    const NameIndex taken = make_name_index(arena, entities.count);
    for (const Entity entity : entities) {
        const EntityName identity = identity_of(world, entity);
        if (identity.length > 0) add_name(taken, keys[entity.index] = push_text(arena, identity), 1);
    }
    for (const Entity entity : entities) {
        const EntityName name = name_of(world, entity);
        if (keys[entity.index] || name.length == 0) continue;
        EntityName key = name;
        String<52> stem;
        append(stem, name);
        while (find_name(taken, key) >= 0)
            snprintf(key.text, sizeof key.text, "%s %d", stem.text, ++slot_of(taken, name).position & 0xffffff);
        add_name(taken, keys[entity.index] = push_text(arena, key), 1);
    }
    return keys;
}

void take_survey(LevelSurvey& survey, Arena& arena, const World& world) {
    Scratch scratch;
    const Span<Entity> entities = find_entities<>(scratch, world);
    std::sort(entities.begin(), entities.end(), [](Entity a, Entity b) { return a.generation < b.generation; });
    const Span<const char*> keys = choose_keys(arena, world, entities);
    for (const Entity entity : entities) {
        if (!keys[entity.index]) continue;
        const int first = survey.fields.count;
        write_entity_fields({arena, survey.fields, world, keys}, entity);
        add(survey.entries, {keys[entity.index],
                             push_text(arena, name_of(world, entity)),
                             identity_of(world, entity).length > 0,
                             outlives_level(world, entity),
                             {&survey.fields[first], survey.fields.count - first}});
    }
    std::sort(survey.entries.begin(), survey.entries.end(),
              [](const Entry& a, const Entry& b) { return strcmp(a.key, b.key) < 0; });
}

const Entry* find_entry(const LevelSurvey& survey, const char* key) {
    const int place = partition_point(survey.entries, [&](const Entry& entry) { return strcmp(entry.key, key) < 0; });
    return place < survey.entries.count && strcmp(survey.entries[place].key, key) == 0 ? &survey.entries[place]
                                                                                       : nullptr;
}

struct FieldSet {
    Span<const LevelField> fields;
    NameIndex index;
};

FieldSet index_fields(Arena& arena, Span<const LevelField> fields) {
    const FieldSet set = {fields, make_name_index(arena, fields.count)};
    for (int i = 0; i < fields.count; ++i) add_name(set.index, fields[i].path, i);
    return set;
}

const LevelField* find_field(const FieldSet& set, const char* path) {
    const int position = find_name(set.index, path);
    return position < 0 ? nullptr : &set.fields[position];
}

bool have_same_words(const LevelField& a, const LevelField& b) {
    return std::equal(a.words.begin(), a.words.end(), b.words.begin(), b.words.end(),
                      [](const LevelWord& x, const LevelWord& y) {
                          return x.is_quoted == y.is_quoted && strcmp(x.text, y.text) == 0;
                      });
}

bool says_present(const LevelField& field) {
    return !field.words[0].is_quoted && strcmp(field.words[0].text, present_word) == 0;
}

/// The path's first step: a component, or one of the entity's own fields.
const char* root_of(Arena& arena, const char* path) {
    const size_t length = strcspn(path, ".[");
    return static_cast<char*>(memcpy(push_bytes(arena, length + 1, 1), path, length));
}

/// Whether a line for `old` would undo or contradict `change`.
bool is_overruled(const char* old, const LevelField& change) {
    const char* last = strrchr(change.path, '.');
    if (last && strcmp(last, ".count") == 0) {
        const size_t length = static_cast<size_t>(last - change.path);
        return strncmp(old, change.path, length) == 0 && old[length] == '[' &&
               strtol(old + length + 1, nullptr, 10) >= strtol(change.words[0].text, nullptr, 10);
    }
    if (strcmp(change.path, "rotation") == 0 && (strcmp(old, "angles") == 0 || is_inside(old, "angles"))) return true;
    return is_inside(old, change.path) && !says_present(change);
}

/// The lines that make `now` of an entity that begins as `begun`.
Span<const LevelField> find_changes(Arena& arena, const Entry& now, const FieldSet& begun, const FieldSet& defaults,
                                    const FieldSet& old) {
    static constexpr LevelWord none = {none_word};
    Span<LevelField> changes = push_array<LevelField>(arena, now.fields.count + begun.fields.count);
    changes.count = 0;
    const FieldSet present = index_fields(arena, now.fields);
    for (const LevelField& field : now.fields) {
        const char* root = root_of(arena, field.path);
        const LevelField* before = find_field(find_field(begun, root) ? begun : defaults, field.path);
        // What the file took away comes back with the values of `set_up`, which are unknown here.
        if (!find_field(begun, root) && find_field(old, root)) before = nullptr;
        const bool is_own_name = begun.fields.count == 0 && strcmp(field.path, "name") == 0;
        if (is_own_name ? strcmp(now.name, now.key) == 0 : before && have_same_words(*before, field)) continue;
        // A line for a part says that the whole is there.
        const LevelField* last = changes.count > 0 ? &changes[changes.count - 1] : nullptr;
        if (last && says_present(*last) && is_inside(field.path, last->path) && !find_field(old, last->path))
            --changes.count;
        changes.items[changes.count++] = field;
    }
    for (const LevelField& field : begun.fields) {
        if (!strpbrk(field.path, ".[") && !find_field(present, field.path))
            changes.items[changes.count++] = {field.path, {&none, 1}};
    }
    return changes;
}

/// Keeps each old line, in its place and with its comments, unless the world now says otherwise.
Span<const LevelField> merge_fields(LevelSaving& saving, const FieldSet& defaults, Span<const LevelField> old_fields,
                                    const Entry* begun_entry, const Entry& now) {
    Scratch scratch;
    Arena& arena = arena_of(scratch);
    const FieldSet old = index_fields(arena, old_fields);
    const FieldSet begun = index_fields(arena, begun_entry ? begun_entry->fields : Span<const LevelField>());
    const FieldSet present = index_fields(arena, now.fields);
    const FieldSet changes = index_fields(arena, find_changes(arena, now, begun, defaults, old));

    const int first = saving.fields.count;
    for (const LevelField& field : old.fields) {
        const auto overrules = [&](const LevelField& change) { return is_overruled(field.path, change); };
        const bool has_gone = find_field(begun, field.path) && !find_field(present, field.path);
        if (const LevelField* change = find_field(changes, field.path)) {
            add(saving.fields, {field.path, change->words, field.line}).line.text = {};
        } else if (!has_gone && std::none_of(changes.fields.begin(), changes.fields.end(), overrules)) {
            add(saving.fields, field);
        }
    }
    for (const LevelField& change : changes.fields) {
        if (!find_field(old, change.path)) add(saving.fields, change);
    }
    const int count = saving.fields.count - first;
    return {count > 0 ? &saving.fields[first] : nullptr, count};
}

/// `from_set_up` says of each old entity whether `set_up` makes it.
void merge_entities(LevelSaving& saving, Span<const LevelEntity> old_entities, Span<const bool> from_set_up) {
    const FieldSet defaults = index_fields(saving.arena, saving.defaults);
    // Those that `begin` makes, and those that share a name, would be there twice if the file added them.
    const NameIndex unsaved = make_name_index(saving.arena, saving.begun.entries.count);
    for (const Entry& entry : saving.begun.entries) {
        if (!entry.has_identity) add_name(unsaved, entry.name, 0);
    }
    const auto find_saved = [&](const LevelSurvey& survey, const char* key) {
        const Entry* entry = find_entry(survey, key);
        const bool is_saved =
            entry && (entry->has_identity || (!entry->is_persistent && find_name(unsaved, entry->name) < 0));
        return is_saved ? entry : nullptr;
    };

    const NameIndex in_file = make_name_index(saving.arena, old_entities.count);
    for (int i = 0; i < old_entities.count; ++i) {
        LevelEntity entity = old_entities[i];
        add_name(in_file, entity.name, i);
        const Entry* begun = find_saved(saving.begun, entity.name);
        const Entry* now = find_saved(saving.now, entity.name);
        if (begun && !now && !from_set_up[i]) continue;
        if (begun && !now) entity.action = LevelAction::Remove, entity.fields = {};
        if (now && !begun) entity.action = from_set_up[i] ? LevelAction::Change : LevelAction::Add;
        if (now)
            entity.fields =
                merge_fields(saving, begun ? defaults : index_fields(saving.arena, {}), entity.fields, begun, *now);
        if (entity.action != old_entities[i].action) entity.line.text = {};
        add(saving.entities, entity);
    }
    for (const Entry& now : saving.now.entries) {
        if (find_name(in_file, now.key) >= 0 || !find_saved(saving.now, now.key)) continue;
        const Entry* begun = find_saved(saving.begun, now.key);
        const Span<const LevelField> fields = merge_fields(saving, defaults, {}, begun, now);
        if (!begun || fields.count > 0)
            add(saving.entities, {begun ? LevelAction::Change : LevelAction::Add, now.key, fields});
    }
    for (const Entry& begun : saving.begun.entries) {
        if (begun.has_identity && find_name(in_file, begun.key) < 0 && !find_saved(saving.now, begun.key))
            add(saving.entities, {LevelAction::Remove, begun.key});
    }
}

}  // namespace

bool make_level_text(LevelSaving& saving, Simulation& simulation, Bytes old, Bytes& text, Error& error) {
    World& world = *simulation.world;
    const String<127> path = level_file_path(world.levels.current.file);
    LevelFile file;
    if (old.size > 0 && !parse_level_file(old, path, saving.arena, file, error)) return false;
    if (!check_level_file(world, file, path, error)) return false;
    take_survey(saving.now, saving.arena, world);
    write_default_fields({saving.arena, saving.defaults, world, {}});

    world.random = world.levels.random;
    set_up_level(simulation, world.levels.current);
    const Span<bool> from_set_up = push_array<bool>(saving.arena, file.entities.count);
    for (int i = 0; i < from_set_up.count; ++i)
        from_set_up[i] = static_cast<bool>(find_by_identity(world, file.entities[i].name));
    apply_level_file(world, file, path, false);
    begin_level(simulation);
    take_survey(saving.begun, saving.arena, world);

    merge_entities(saving, file.entities, from_set_up);
    file.entities = saving.entities;
    text = print_level_file(saving.arena, file);
    if (parse_level_file(text, path, saving.arena, file, error) && check_level_file(world, file, path, error))
        return true;
    return fail(error, "the new text would not load: %s", error.message);
}

}  // namespace rondo

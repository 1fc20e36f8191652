#include "sim/levels/saving.h"

#include <rondo/log.h>
#include <stdlib.h>

#include <algorithm>

#include "base/scratch.h"
#include "sim/levels/applying.h"

namespace rondo {
namespace {

using Entry = LevelSurvey::Entry;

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
    if (strcmp(change.path, "angles") == 0 && (strcmp(old, "rotation") == 0 || is_inside(old, "rotation"))) return true;
    return is_inside(old, change.path) && !says_present(change);
}

/// The default fields of today's code, and of the code that loaded the level.
struct Defaults {
    FieldSet now;
    FieldSet begun;
};

/// Whether the code has lost this field or component since the level was loaded. Its lines then stay.
bool has_left_code(const Defaults& defaults, const char* path) {
    return find_field(defaults.begun, path) && !find_field(defaults.now, path);
}

/// The lines that make `now` of an entity that begins as `begun`.
Span<const LevelField> find_changes(Arena& arena, const Entry& now, const FieldSet& begun, const Defaults& defaults,
                                    const FieldSet& old, SavingWarnings& warnings) {
    static constexpr LevelWord none = {none_word};
    Span<LevelField> changes = push_array<LevelField>(arena, now.fields.count + begun.fields.count);
    changes.count = 0;
    const FieldSet present = index_fields(arena, now.fields);
    for (LevelField field : now.fields) {
        const char* root = root_of(arena, field.path);
        const LevelField* before = find_field(begun, field.path);
        const bool is_new_to_code = !before && !find_field(defaults.begun, field.path);
        if (is_new_to_code || !find_field(begun, root)) before = find_field(defaults.now, field.path);
        // What the file took away comes back with the values of `set_up`, which are unknown here.
        if (!find_field(begun, root) && find_field(old, root)) before = nullptr;
        if (is_unkept_entity(field) && !(before && have_same_words(*before, field))) {
            Error loss;
            fail(loss, "is saved with %s = none, as a file cannot name that entity", field.path);
            warn_of_loss(warnings, now.key, loss);
            field.words = {&none, 1};
        }
        const bool is_own_name = begun.fields.count == 0 && strcmp(field.path, "name") == 0;
        if (is_own_name ? strcmp(now.name, now.key) == 0 : before && have_same_words(*before, field)) continue;
        // A line for a part says that the whole is there.
        const LevelField* last = changes.count > 0 ? &changes[changes.count - 1] : nullptr;
        if (last && says_present(*last) && is_inside(field.path, last->path) && !find_field(old, last->path))
            --changes.count;
        changes.items[changes.count++] = field;
    }
    for (const LevelField& field : begun.fields) {
        if (!strpbrk(field.path, ".[") && !find_field(present, field.path) && !has_left_code(defaults, field.path))
            changes.items[changes.count++] = {field.path, {&none, 1}};
    }
    return changes;
}

/// Keeps each old line, in its place and with its comments, unless the world now says otherwise.
Span<const LevelField> merge_fields(LevelSaving& saving, const Defaults& defaults, Span<const LevelField> old_fields,
                                    const Entry* begun_entry, const Entry& now) {
    Scratch scratch;
    Arena& arena = arena_of(scratch);
    const FieldSet old = index_fields(arena, old_fields);
    const FieldSet begun = index_fields(arena, begun_entry ? begun_entry->fields : Span<const LevelField>());
    const FieldSet present = index_fields(arena, now.fields);
    const FieldSet changes = index_fields(arena, find_changes(arena, now, begun, defaults, old, saving.warnings));
    const Span<bool> is_placed = push_array<bool>(arena, changes.fields.count);

    const int first = saving.fields.count;
    for (const LevelField& field : old.fields) {
        const auto overrules = [&](const LevelField& change) { return is_overruled(field.path, change); };
        const LevelField* change = find_field(changes, field.path);
        if (!change) change = std::find_if(changes.fields.begin(), changes.fields.end(), overrules);
        const int index = static_cast<int>(change - changes.fields.begin());
        if (index == changes.fields.count) {
            const bool has_gone = find_field(begun, field.path) && !find_field(present, field.path);
            if (!has_gone || has_left_code(defaults, field.path) || has_left_code(defaults, root_of(arena, field.path)))
                add(saving.fields, field);
        } else if (!is_placed[index] && (strcmp(change->path, field.path) == 0 || !find_field(old, change->path))) {
            is_placed[index] = true;
            add(saving.fields, {change->path, change->words, field.line}).line.text = {};
        }
    }
    for (int i = 0; i < changes.fields.count; ++i) {
        if (!is_placed[i]) add(saving.fields, changes.fields[i]);
    }
    const int count = saving.fields.count - first;
    return {count > 0 ? &saving.fields[first] : nullptr, count};
}

void merge_entities(LevelSaving& saving, const LevelBaseline& baseline, Span<const LevelEntity> old_entities) {
    const Defaults defaults = {index_fields(saving.arena, saving.now.defaults),
                               index_fields(saving.arena, baseline.survey.defaults)};
    const Defaults no_defaults = {index_fields(saving.arena, {}), index_fields(saving.arena, {})};
    const NameIndex in_file = make_name_index(saving.arena, old_entities.count);
    for (int i = 0; i < old_entities.count; ++i) {
        LevelEntity entity = old_entities[i];
        add_name(in_file, entity.name, i);
        const Entry* begun = find_entry(baseline.survey, entity.name);
        const Entry* now = find_entry(saving.now, entity.name);
        if (begun && !now && !baseline.from_set_up[i]) continue;
        if (begun && !now) entity.action = LevelAction::Remove, entity.fields = {};
        if (now && !begun) entity.action = baseline.from_set_up[i] ? LevelAction::Change : LevelAction::Add;
        if (entity.prefab && !begun != !now) entity.prefab = nullptr, entity.line.text = {};
        if (now) entity.fields = merge_fields(saving, begun ? defaults : no_defaults, entity.fields, begun, *now);
        if (entity.action != old_entities[i].action) entity.line.text = {};
        add(saving.entities, entity);
    }
    for (const Entry& now : saving.now.entries) {
        if (find_name(in_file, now.key) >= 0) continue;
        const Entry* begun = find_entry(baseline.survey, now.key);
        const Span<const LevelField> fields = merge_fields(saving, defaults, {}, begun, now);
        if (!begun || fields.count > 0)
            add(saving.entities, {begun ? LevelAction::Change : LevelAction::Add, now.key, fields});
    }
    for (const Entry& begun : baseline.survey.entries) {
        if (find_name(in_file, begun.key) < 0 && !find_entry(saving.now, begun.key))
            add(saving.entities, {LevelAction::Remove, begun.key});
    }
}

}  // namespace

bool make_level_text(LevelSaving& saving, const World& world, Bytes& text, Error& error) {
    const LevelBaseline* baseline = find_baseline(world);
    if (!baseline) return fail(error, "a rewind has gone back past too many loads; load the level again first");
    const char* path = saving.warnings.path = push_text(saving.arena, level_file_path(world.levels.current.file));
    LevelFile old;
    if (baseline->text.size > 0 && !parse_level_file(baseline->text, path, saving.arena, old, error)) return false;
    survey_for_saving(saving.now, saving.arena, world, *baseline, saving.warnings);
    merge_entities(saving, *baseline, old.entities);
    if (saving.warnings.left < 0) log_warning("%s: %d more such losses", path, -saving.warnings.left);

    LevelFile file = old;
    file.entities = saving.entities;
    text = print_level_file(saving.arena, file, old);
    if (parse_level_file(text, path, saving.arena, file, error) &&
        check_level_file(world, file, path, level_source_file(world), error))
        return true;
    return fail(error, "the new text would not load: %s", error.message);
}

}  // namespace rondo

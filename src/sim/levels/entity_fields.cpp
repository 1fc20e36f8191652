#include "sim/levels/entity_fields.h"

#include <rondo/log.h>
#include <rondo/transform.h>
#include <stdio.h>

#include <algorithm>

#include "base/scratch.h"
#include "formats/name_index.h"
#include "formats/suggestion.h"
#include "sim/animation/animation.h"
#include "sim/blocks.h"
#include "sim/entities/editing.h"
#include "sim/simulation.h"

namespace rondo {
namespace {

using enum FieldOutcome;

/// What an entity has that is no component, but for its tags.
struct OwnFields {
    EntityName name;
    Entity parent;
    Vec3 position;
    Quat rotation;
    Vec3 scale = {1, 1, 1};
    bool visible = true;
    VisibilitySets visibility_sets = 0;
    uint32_t flags = 0;
    Vec3 angles;  ///< Another way to give the rotation, for people. It is never written.
};

constexpr Type bool_type = {.name = "bool", .kind = TypeKind::Bool, .size = 1};
constexpr Type char_type = {.name = "char", .kind = TypeKind::Char, .size = 1};
constexpr Type float_type = {.name = "float", .kind = TypeKind::Float, .size = 4};
constexpr Type flags_type = {.name = "32 bits", .kind = TypeKind::Integer, .size = 4};
constexpr Type sets_type = {.name = "64 bits", .kind = TypeKind::Integer, .size = 8};
constexpr Field axes[] = {{"x", &float_type, 0}, {"y", &float_type, 4}, {"z", &float_type, 8}, {"w", &float_type, 12}};
constexpr Type vec3_type = {.name = "rondo::Vec3", .kind = TypeKind::Struct, .size = 12, .fields = {axes, 3}};
constexpr Type quat_type = {.name = "rondo::Quat", .kind = TypeKind::Struct, .size = 16, .fields = axes};
constexpr Type entity_type = {.name = "rondo::Entity", .kind = TypeKind::Struct, .size = sizeof(Entity)};
constexpr Type name_type = {.kind = TypeKind::String,
                            .size = sizeof(EntityName),
                            .element = &char_type,
                            .capacity = EntityName::capacity,
                            .items_offset = offsetof(EntityName, text)};

constexpr Field own_fields[] = {{"name", &name_type, offsetof(OwnFields, name)},
                                {"parent", &entity_type, offsetof(OwnFields, parent)},
                                {"position", &vec3_type, offsetof(OwnFields, position)},
                                {"rotation", &quat_type, offsetof(OwnFields, rotation)},
                                {"scale", &vec3_type, offsetof(OwnFields, scale)},
                                {"visible", &bool_type, offsetof(OwnFields, visible)},
                                {"visibility_sets", &sets_type, offsetof(OwnFields, visibility_sets)},
                                {"flags", &flags_type, offsetof(OwnFields, flags)},
                                {"angles", &vec3_type, offsetof(OwnFields, angles)}};

OwnFields own_fields_of(const World& world, Entity entity) {
    const Transform transform = transform_of(world, entity);
    return {name_of(world, entity),
            parent_of(world, entity),
            transform.position,
            transform.rotation,
            own_scale_of(world, entity),
            is_visible(world, entity),
            visibility_sets_of(world, entity),
            flags_of(world, entity),
            {}};
}

/// One that was saved must come back bit for bit, and one that was typed may be of any length.
Quat to_unit(Quat q) {
    if (absolute(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4f) return q;
    // Its square may be too large for a float, or too small.
    const float most = max(max(absolute(q.x), absolute(q.y)), max(absolute(q.z), absolute(q.w)));
    return most > 0 ? normalize(Quat{q.x / most, q.y / most, q.z / most, q.w / most}) : Quat{};
}

void set_own_fields(World& world, Entity entity, const OwnFields& own) {
    if (own.name != name_of(world, entity)) set_name(world, entity, own.name);
    set_transform(world, entity, {own.position, own.scale, to_unit(own.rotation)});
    teleport(world, entity, own.position);
    set_visible(world, entity, own.visible);
    set_visibility_sets(world, entity, own.visibility_sets);
    set_flags(world, entity, own.flags);
}

bool is_finite(Vec3 v) { return __builtin_isfinite(v.x) && __builtin_isfinite(v.y) && __builtin_isfinite(v.z); }

FieldOutcome read_own_field(const FieldReading& reading, const char* steps, const Field& field, OwnFields& own) {
    const FieldOutcome outcome =
        read_field(reading, steps, *field.type, reinterpret_cast<uint8_t*>(&own) + field.offset);
    if (field.offset == offsetof(OwnFields, angles))
        own.rotation =
            rotation_from_angles(to_radians(own.angles.x), to_radians(own.angles.y), to_radians(own.angles.z));
    const Quat q = own.rotation;
    if (!reading.is_trial) return outcome;
    if (outcome == Set && strcmp(reading.field.path, "rotation") == 0 && q == Quat{0, 0, 0, 0}) {
        fail(reading.error, "rotation cannot be all zeros; for no turn, write 0 0 0 1");
        return Wrong;
    }
    if (is_finite(own.position) && is_finite(own.scale) && is_finite({q.x, q.y, q.z}) && __builtin_isfinite(q.w))
        return outcome;
    fail(reading.error, "%s takes finite numbers", reading.field.path);
    return Wrong;
}

bool is_none(const LevelField& field) {
    return field.words.count == 1 && !field.words[0].is_quoted && strcmp(field.words[0].text, none_word) == 0;
}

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

/// A trial has no entity, and leaves the world alone.
FieldOutcome read_entity_field(const FieldReading& reading, ComponentTypes types, World& world, Entity entity,
                               OwnFields& own) {
    const char* path = reading.field.path;
    if (strcmp(path, "tags") == 0) return read_tags(reading, world, entity);
    const Bytes first = {reinterpret_cast<const uint8_t*>(path), strcspn(path, ".[")};
    for (const Field& field : own_fields) {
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
    for (const Field& field : own_fields) consider(suggestion, field.name);
    for (const Type* type : types) consider(suggestion, type->name);
    fail(reading.error, "the game uses no component called %s", typed);
    if (suggestion.best) fail(reading.error, "%s (did you mean %s?)", reading.error.message, suggestion.best);
    return Skipped;
}

struct Warnings {
    const char* path;
    int left = 10;  ///< A field that was renamed may be on a thousand lines.
};

void pass_over(Warnings& warnings, const LevelLine& line, const Error& cause) {
    if (warnings.left > 0)
        log_warning("%s:%d: %s; the line is kept, and passed over", warnings.path, line.number, cause.message);
    --warnings.left;
}

void apply_entity(World& world, Entity entity, const LevelEntity& source, ComponentTypes types, Warnings& warnings) {
    OwnFields own = own_fields_of(world, entity);
    Error cause;
    for (const LevelField& field : source.fields) {
        const Entity parent = own.parent;
        if (read_entity_field({warnings.path, field, cause, world}, types, world, entity, own) != Set) {
            pass_over(warnings, field.line, cause);
        } else if (own.parent != parent && !set_parent(world, entity, own.parent, Keep::LocalTransform)) {
            fail(cause, "this parent would make \"%s\" its own ancestor", source.name);
            pass_over(warnings, field.line, cause);
        }
    }
    set_own_fields(world, entity, own);
}

void write_own_fields(const FieldWriting& writing, const OwnFields& own) {
    for (const Field& field : own_fields) {
        if (field.offset == offsetof(OwnFields, angles)) continue;
        write_fields(writing, field.name, *field.type, reinterpret_cast<const uint8_t*>(&own) + field.offset);
    }
}

/// What `set_up` will take is unknown, so a file that passes may still not fit.
bool check_room(const World& world, const LevelFile& file, const char* path, Error& error) {
    const int most_tags = world.entities.store->most_columns;
    Scratch scratch;
    const NameIndex tags = make_name_index(arena_of(scratch), most_tags + 1);
    int tag_count = 0;
    int added = 0;
    for (const LevelEntity& entity : file.entities) {
        if (entity.action == LevelAction::Add && ++added > world.entities.capacity)
            return fail(error, "%s:%d: there is room for only %d entities; raise memory.entities in rondo.toml", path,
                        entity.line.number, world.entities.capacity);
        for (const LevelField& field : entity.fields) {
            if (strcmp(field.path, "tags") != 0 || is_none(field)) continue;
            for (const LevelWord& word : field.words) {
                if (add_name(tags, word.text, 0) >= 0 || ++tag_count <= most_tags) continue;
                return fail(error,
                            "%s:%d: there is room for only %d tags and types of component; "
                            "raise memory.component_types in rondo.toml",
                            path, field.line.number, most_tags);
            }
        }
    }
    return true;
}

}  // namespace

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

bool check_level_file(const World& world, const LevelFile& file, const char* path, const char* source_file,
                      Error& error) {
    Scratch scratch;
    const ComponentTypes types = list_component_types(arena_of(scratch), world, source_file);
    for (const LevelEntity& entity : file.entities) {
        if (strlen(entity.name) > EntityName::capacity)
            return fail(error, "%s:%d: a name has at most %d bytes", path, entity.line.number, EntityName::capacity);
        OwnFields own;
        for (const LevelField& field : entity.fields) {
            if (read_entity_field({path, field, error, world, true}, types, const_cast<World&>(world), {}, own) ==
                Wrong)
                return fail(error, "%s:%d: %s", path, field.line.number, error.message);
        }
    }
    return check_room(world, file, path, error);
}

void apply_level_file(World& world, const LevelFile& file, const char* path) {
    Scratch scratch;
    const ComponentTypes types = list_component_types(arena_of(scratch), world, level_source_file(world));
    Warnings warnings = {path};
    const auto note_place = [&](const LevelEntity& source) {
        auto& activity = world.simulation->activity;
        snprintf(activity, sizeof activity, "as %s:%d was applied", path, source.line.number);
    };
    // All are there before any is filled in, so that a field may name an entity from further down.
    for (const LevelEntity& source : file.entities) {
        if (source.action != LevelAction::Add || find_by_identity(world, source.name)) continue;
        note_place(source);
        set_identity(world, spawn(world, {.name = source.name}), source.name);
    }
    // Likewise all are free of the parents that they lose, so that a parent and its child may change places.
    for (const LevelEntity& source : file.entities) {
        const Entity entity = find_by_identity(world, source.name);
        for (const LevelField& field : source.fields) {
            if (!entity || strcmp(field.path, "parent") != 0) continue;
            Entity parent;
            if (Error cause; read_field({path, field, cause, world}, "", entity_type, &parent) == Set)
                set_parent(world, entity, {}, Keep::LocalTransform);
        }
    }
    for (const LevelEntity& source : file.entities) {
        if (const Entity entity = find_by_identity(world, source.name)) {
            note_place(source);
            if (source.action != LevelAction::Remove) apply_entity(world, entity, source, types, warnings);
            continue;
        }
        Error cause;
        fail(cause,
             find_entity(world, source.name) ? "\"%s\" is persistent, or the name of several entities"
                                             : "set_up makes no entity called \"%s\"",
             source.name);
        pass_over(warnings, source.line, cause);
    }
    for (const LevelEntity& source : file.entities) {
        if (source.action == LevelAction::Remove) despawn(world, find_by_identity(world, source.name));
    }
    if (warnings.left < 0) log_warning("%s: %d more lines are passed over", path, -warnings.left);
}

const Type* write_entity_fields(const FieldWriting& writing, ComponentTypes types, Entity entity, bool is_detached) {
    OwnFields own = own_fields_of(writing.world, entity);
    if (is_detached) {
        const Transform whole = world_transform(writing.world, entity);
        own.parent = {};
        own.position = whole.position;
        own.rotation = whole.rotation;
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

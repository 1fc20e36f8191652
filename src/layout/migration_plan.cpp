#include "layout/migration_plan.h"

#include "layout/value.h"

namespace rondo {

PathText short_name(const Type& type) {
    PathText name;
    size_t length = 0;
    for (const char* next = type.name; *next && length + 1 < sizeof name.text; ++next) {
        const bool starts_word = next == type.name || next[-1] == '<' || next[-1] == ' ';
        if (starts_word && strncmp(next, "rondo::", 7) == 0) next += 7;
        if (!*next) break;
        name.text[length++] = *next;
    }
    return name;
}

/// An anonymous union has no name to go by, so it goes by those of its members.
static bool is_counterpart(const Field& a, const Field& b) {
    if (a.name[0] || b.name[0]) return strcmp(a.name, b.name) == 0;
    for (const Field& member : a.type->fields) {
        if (find_counterpart(*b.type, member)) return true;
    }
    return false;
}

const Field* find_counterpart(const Type& type, const Field& other) {
    for (const Field& field : type.fields) {
        if (is_counterpart(field, other)) return &field;
    }
    return nullptr;
}

/// Like an enumerator, an alternative goes by its name, or else by its position if it was renamed in place.
static const Field* find_old_alternative(const Type& from, const Type& to, const Field& alternative) {
    if (to.kind == TypeKind::Optional) return &alternatives_of(from)[0];
    if (const Field* same = find_counterpart(from, alternative)) return same;
    const int position = static_cast<int>(&alternative - to.fields.items);
    const bool is_renamed = position < from.fields.count && !find_counterpart(to, from.fields[position]);
    return is_renamed ? &from.fields[position] : nullptr;
}

static void pair_fields(Migration& migration, TypePair& pair, const FieldPath& owner) {
    const bool are_choices = is_choice(pair.to->kind);
    const Span<const Field> fields = are_choices ? alternatives_of(*pair.to) : pair.to->fields;
    pair.fields = push_array<FieldPair>(*migration.arena, fields.count);
    for (int i = 0; i < fields.count; ++i) {
        const Field& to = fields[i];
        const Field* from =
            are_choices ? find_old_alternative(*pair.from, *pair.to, to) : find_counterpart(*pair.from, to);
        pair.fields[i] = {from, &to, from ? &pair_types(migration, *from->type, *to.type, {&owner, to.name}) : nullptr};
    }
}

bool needs_defaults(const TypePair& pair) {
    if (same_layout(*pair.from, *pair.to) || pair.to->reference != Reference::None) return false;
    if (pair.to->kind == TypeKind::PlainArray && pair.elements) {
        return pair.to->capacity > pair.from->capacity || needs_defaults(*pair.elements);
    }
    if (pair.to->kind != TypeKind::Struct) return false;
    for (const FieldPair& field : pair.fields) {
        if (!field.from || needs_defaults(*field.types)) return true;
    }
    return false;
}

const TypePair& pair_types(Migration& migration, const Type& from, const Type& to, const FieldPath& place) {
    TypePair** end = &migration.pairs;
    for (; *end; end = &(*end)->next) {
        if ((*end)->from == &from && (*end)->to == &to) return **end;
    }
    // It joins the list before its parts are planned, because a block's elements may lead back to it.
    TypePair& pair = push<TypePair>(*migration.arena) = {&from, &to};
    *end = &pair;
    pair.label = push_text(*migration.arena, (strstr(to.name, "(unnamed)") ? spell_path(place) : short_name(to)).text);

    if (from.element && to.element) {
        pair.elements = &pair_types(migration, *from.element, *to.element, {&place});
        pair.element_record = find_record(*to.element, migration.records);
    } else if (from.reference == Reference::Block && to.reference == Reference::Block) {
        if (from.target && to.target) pair.elements = &pair_types(migration, *from.target, *to.target, {&place});
    } else if (from.kind == to.kind) {
        pair_fields(migration, pair, is_choice(to.kind) ? place : FieldPath{.name = pair.label});
    }
    return pair;
}

Migration& plan_migration(Arena& arena, const Type& old_state, const Layout& new_layout, const Type& new_state,
                          const detail::TypeRecord* records) {
    Migration& migration = push<Migration>(arena) = {&arena, new_layout, records};
    pair_types(migration, old_state, new_state, {.name = new_state.name});
    return migration;
}

/// Two files may each have a private type of one name; the one that is more alike is the same one.
static const Type* find_namesake(const Layout& layout, const Type& old) {
    const Type* best = nullptr;
    int best_likeness = -1;
    for (const KeyedType& keyed : layout.keys) {
        if (strcmp(keyed.type->name, old.name) != 0) continue;
        int likeness = same_layout(old, *keyed.type);
        for (const Field& field : old.fields) likeness += find_counterpart(*keyed.type, field) != nullptr;
        if (likeness <= best_likeness) continue;
        best = keyed.type;
        best_likeness = likeness;
    }
    return best;
}

const Type* find_block_type(const Migration& migration, const Type& old_element, ArenaBlock<void> block) {
    for (const RetypedBlock* retyped = migration.retyped_blocks; retyped; retyped = retyped->next) {
        if (retyped->block == block) return retyped->element;
    }
    // The handle may yet be met inside another block, so go by the fields that could hold it.
    const Type* renamed = nullptr;
    for (const TypePair* pair = migration.pairs; pair; pair = pair->next) {
        if (pair->to->reference != Reference::Block || !pair->elements || pair->elements->from != &old_element)
            continue;
        if (strcmp(pair->elements->to->name, old_element.name) == 0) return pair->elements->to;
        if (!renamed) renamed = pair->elements->to;
    }
    return renamed ? renamed : find_namesake(migration.new_layout, old_element);
}

}  // namespace rondo

// The walk that carries an old value into a new one that holds its defaults.
#include <rondo/fixed_string.h>

#include "layout/migration_move.h"
#include "layout/value.h"
#include "layout/visit.h"

namespace rondo {

static bool move_value(const Move& move);

/// Puts the field's path before the reason that `error` holds.
static bool name_field(const FieldPath& path, Error& error) {
    return fail(error, "%s %s", spell_path(path).text, error.message);
}

static bool refuse_types(const Move& move) {
    return fail(move.error, "%s cannot change from %s to %s; give the field a new name to start it from its default",
                spell_path(move.path).text, short_name(*move.types.from).text, short_name(*move.types.to).text);
}

static bool refuse_overflow(const Move& move, int count, const char* unit) {
    return fail(move.error, "%s holds %d %s, which do not fit %s", spell_path(move.path).text, count, unit,
                short_name(*move.types.to).text);
}

static bool is_number(const Type& type) { return is_whole_number(type.kind) || type.kind == TypeKind::Float; }

static void copy_values(const Type& type, const uint8_t* source, uint8_t* destination, int count) {
    visit_used_ranges(type, source, count, [&](const ByteRange& range) {
        memcpy(destination + range.offset, source + range.offset, range.size);
    });
}

bool move_field(const Move& owner, const FieldPair& field) {
    const FieldPath path = {&owner.path, field.to->name};
    const bool has_bit_field = field.from->bit_count || field.to->bit_count;
    if (has_bit_field && is_number(*field.from->type) && is_number(*field.to->type)) {
        return convert_number(*field.from, owner.source, *field.to, owner.destination, owner.error) ||
               name_field(path, owner.error);
    }
    return move_value({owner.migration, *field.types, owner.source + field.from->offset,
                       owner.destination + field.to->offset, path, owner.error});
}

static bool move_fields(const Move& move) {
    for (const FieldPair& field : move.types.fields) {
        if (field.from && !move_field(move, field)) return false;
    }
    return true;
}

/// Whether some `Pool` keeps its elements while their type changes as the handle's does.
static bool pool_follows(const Migration& migration, const Type& from, const Type& to) {
    for (const TypePair* pair = migration.pairs; pair; pair = pair->next) {
        if (pair->from->kind != TypeKind::Pool || pair->to->kind != TypeKind::Pool) continue;
        if (pair->from->element == from.target && pair->to->element == to.target) return true;
    }
    return false;
}

/// A `Handle<T>` or `ArenaBlock<T>` whose `T` has changed.
static void move_reference(const Move& move) {
    Migration& migration = move.migration;
    const Type& to = *move.types.to;
    // Otherwise the handle would name a stranger in another pool.
    if (to.reference == Reference::Handle && !pool_follows(migration, *move.types.from, to)) return;
    memcpy(move.destination, move.source, to.size);

    const ArenaBlock<void> block = load<ArenaBlock<void>>(move.source);
    if (to.reference != Reference::Block || !block) return;
    migration.retyped_blocks = &(push<RetypedBlock>(*migration.arena) = {block, to.target, migration.retyped_blocks});
}

static bool move_elements(const Move& move, int count) {
    const Type& from = *move.types.from;
    const Type& to = *move.types.to;
    if (same_layout(*from.element, *to.element)) {
        copy_values(*to.element, move.source + from.items_offset, move.destination + to.items_offset, count);
        return true;
    }
    for (int i = 0; i < count; ++i) {
        if (!is_living(from, move.source, i)) continue;
        uint8_t* element = move.destination + item_offset(to, i);
        // The elements of a plain array have the defaults that the struct around it gave them.
        if (to.kind != TypeKind::PlainArray) make_default(*to.element, move.types.element_record, element);
        const FieldPath path = {&move.path, nullptr, i};
        if (!move_value(
                {move.migration, *move.types.elements, move.source + item_offset(from, i), element, path, move.error}))
            return false;
    }
    return true;
}

/// Between plain arrays and `Array`s.
static bool move_list(const Move& move) {
    const Type& from = *move.types.from;
    const Type& to = *move.types.to;
    const int count = used_count(from, move.source);
    const bool may_drop = from.kind == TypeKind::PlainArray && to.kind == TypeKind::PlainArray;
    if (count > to.capacity && !may_drop) return refuse_overflow(move, count, "elements");
    if (to.kind == TypeKind::Array) store(move.destination, count);
    return move_elements(move, min(count, to.capacity));
}

/// Chains the free slots that are left in their old order, so that `add` picks the same ones.
static void drop_free_slots(const uint8_t* old_pool, int old_used, uint8_t* pool, int used) {
    uint8_t* link = pool + offsetof(PoolHeader, first_free);
    int next = load<PoolHeader>(old_pool).first_free;
    // Counting the steps ends the walk even if the game has scribbled a loop into the chain.
    for (int steps = 0; steps < old_used && next > 0 && next <= old_used; ++steps) {
        if (next <= used) {
            store(link, next);
            link = pool + slot_offset(next - 1) + offsetof(detail::PoolSlot, next_free);
        }
        next = load<detail::PoolSlot>(old_pool + slot_offset(next - 1)).next_free;
    }
    store(link, 0);
}

static bool move_pool(const Move& move) {
    const Type& from = *move.types.from;
    const int old_used = used_count(from, move.source);
    const int used = min(old_used, move.types.to->capacity);
    for (int i = used; i < old_used; ++i) {
        if (!is_living(from, move.source, i)) continue;
        return fail(move.error, "%s has a living element in slot %d, which %s lacks", spell_path(move.path).text, i,
                    short_name(*move.types.to).text);
    }
    memcpy(move.destination, move.source, slot_offset(used));
    store(move.destination + offsetof(PoolHeader, used), used);
    if (used < old_used) drop_free_slots(move.source, old_used, move.destination, used);
    return move_elements(move, used);
}

/// To or from a `String`.
static bool move_text(const Move& move) {
    const Type& to = *move.types.to;
    if (!holds_text(*move.types.from, move.source)) return refuse_types(move);
    const Bytes text = inline_text(*move.types.from, move.source);
    const int length = static_cast<int>(text.size);
    const int room = to.capacity + (to.kind == TypeKind::String);
    if (length >= room) return refuse_overflow(move, length, "bytes of text");
    memset(move.destination + to.items_offset, 0, room);
    memcpy(move.destination + to.items_offset, text.data, text.size);
    if (to.kind == TypeKind::String) store(move.destination, length);
    return true;
}

/// A `char[N]` changes its length like any plain array, but text must keep its zero, and has no use for
/// the end of a default.
static void end_resized_text(const Move& move) {
    const Type& from = *move.types.from;
    const int capacity = move.types.to->capacity;
    const int old_length = static_cast<int>(inline_text(from, move.source).size);
    if (capacity == 0 || old_length == 0 || old_length == from.capacity || !holds_text(from, move.source)) return;
    int end = min(from.capacity, capacity);
    if (old_length >= capacity) {
        end = capacity - 1;
        while (end > 0 && detail::continues_character(static_cast<char>(move.source[end]))) --end;
    }
    memset(move.destination + end, 0, capacity - end);
}

static bool move_bits(const Move& move) {
    const int count = min(move.types.from->capacity, move.types.to->capacity);
    for (int i = 0; i < count; ++i) store_bit(move.destination, i, load_bit(move.source, i));
    return true;
}

static bool is_list(const Type& type) { return type.kind == TypeKind::PlainArray || type.kind == TypeKind::Array; }

static bool move_value(const Move& move) {
    const Type& from = *move.types.from;
    const Type& to = *move.types.to;
    const auto both_are = [&](TypeKind kind) { return from.kind == kind && to.kind == kind; };
    const bool are_texts = is_inline_text(from) && is_inline_text(to);

    if (same_layout(from, to)) {
        copy_values(to, move.source, move.destination, 1);
        return true;
    }
    if (is_number(from) && is_number(to)) {
        return convert_number(whole(from), move.source, whole(to), move.destination, move.error) ||
               name_field(move.path, move.error);
    }
    if (is_list(from) && is_list(to)) {
        if (!move_list(move)) return false;
        if (are_texts) end_resized_text(move);
        return true;
    }
    if (are_texts) return move_text(move);
    if (both_are(TypeKind::Pool)) return move_pool(move);
    if (both_are(TypeKind::Union)) return move_union(move);
    if (both_are(TypeKind::Optional) || both_are(TypeKind::Variant)) return move_choice(move);
    if (both_are(TypeKind::Bitset)) return move_bits(move);
    if (!both_are(TypeKind::Struct) || from.reference != to.reference) return refuse_types(move);
    if (to.reference == Reference::None) return move_fields(move);
    move_reference(move);
    return true;
}

bool migrate_value(Migration& migration, const Type& from, const void* source, const Type& to, void* destination,
                   int count, Error& error) {
    const uint8_t* old_values = static_cast<const uint8_t*>(source);
    uint8_t* new_values = static_cast<uint8_t*>(destination);
    if (same_layout(from, to)) {
        copy_values(to, old_values, new_values, count);
        return true;
    }
    const FieldPath root = {.name = to.name};
    const TypePair& types = pair_types(migration, from, to, root);
    for (int i = 0; i < count; ++i) {
        const FieldPath element = {&root, nullptr, i};
        if (!move_value({migration, types, old_values + i * from.size, new_values + i * to.size,
                         count == 1 ? root : element, error}))
            return false;
    }
    return true;
}

}  // namespace rondo

// Moving values whose fields share their bytes.
#include "layout/migration_move.h"
#include "layout/value.h"

namespace rondo {

static bool has_old_bytes(const Move& move, size_t kept) {
    for (size_t i = kept; i < move.types.to->size; ++i) {
        if (move.destination[i] != 0) return false;
    }
    return memcmp(move.destination, move.source, kept) == 0;
}

/// Whichever member is in use, its bytes can stay as they are if no member would change them.
bool move_union(const Move& move) {
    bool has_old_member = false;
    for (const FieldPair& member : move.types.fields) has_old_member |= member.from != nullptr;
    if (!has_old_member) return true;

    const size_t kept = min(move.types.from->size, move.types.to->size);
    memset(move.destination, 0, move.types.to->size);
    memcpy(move.destination, move.source, kept);
    for (const FieldPair& member : move.types.fields) {
        if (!member.from) continue;
        if (!needs_defaults(*member.types) && move_field(move, member) && has_old_bytes(move, kept)) continue;
        return fail(move.error,
                    "%s has changed inside a union, and Rondo cannot tell which member is in use; a std::variant can "
                    "change freely",
                    spell_path({&move.path, member.to->name}).text);
    }
    return true;
}

/// Only a type that is stored on its own has a function that makes its defaults.
static void start_alternative(const Move& move, const FieldPair& alternative) {
    const Type& type = *alternative.to->type;
    const detail::TypeRecord* record = find_record(type, move.migration.records);
    make_default(type, record, move.destination + alternative.to->offset);
    if (!record && !move.migration.lacks_defaults && needs_defaults(*alternative.types))
        move.migration.lacks_defaults = &type;
}

bool move_choice(const Move& move) {
    const Type& to = *move.types.to;
    const Span<const Field> living = living_fields(*move.types.from, move.source);
    if (living.count == 0) {
        store_choice(to, move.destination, -1);
        return true;
    }
    for (int position = 0; position < move.types.fields.count; ++position) {
        const FieldPair& alternative = move.types.fields[position];
        if (alternative.from != living.items) continue;
        // Otherwise it has the defaults that the struct around it gave it.
        if (load_choice(to, move.destination) != position) start_alternative(move, alternative);
        store_choice(to, move.destination, position);
        return move_field(move, alternative);
    }
    return fail(move.error, "%s holds %s, which %s lacks", spell_path(move.path).text, short_name(*living[0].type).text,
                short_name(to).text);
}

}  // namespace rondo

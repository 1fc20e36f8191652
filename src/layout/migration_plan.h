// The inside of a `Migration`: which old type and field each new one comes from.
#pragma once

#include "layout/field_path.h"
#include "layout/migration.h"

namespace rondo {

struct TypePair;

struct FieldPair {
    const Field* from = nullptr;  ///< Null for a field that was added.
    const Field* to = nullptr;
    const TypePair* types = nullptr;
};

struct TypePair {
    const Type* from = nullptr;
    const Type* to = nullptr;
    const char* label = "";              ///< What the summary calls it.
    Span<FieldPair> fields = {};         ///< One for each new field or alternative, if both are of one kind.
    const TypePair* elements = nullptr;  ///< If both are sequences, or both are blocks.
    const detail::TypeRecord* element_record = nullptr;
    TypePair* next = nullptr;
};

/// A block whose handle was met in a field that now has another element type.
struct RetypedBlock {
    ArenaBlock<void> block;
    const Type* element = nullptr;
    const RetypedBlock* next = nullptr;
};

struct Migration {
    Arena* arena = nullptr;
    Layout new_layout;
    const detail::TypeRecord* records = nullptr;
    TypePair* pairs = nullptr;  ///< In the order met, from the game's struct.
    const RetypedBlock* retyped_blocks = nullptr;
    const Type* lacks_defaults = nullptr;  ///< The first type whose new fields had to be left at zero.
};

/// Finds the pair, or plans it and all that it contains. `place` is the field that holds it, if any.
const TypePair& pair_types(Migration& migration, const Type& from, const Type& to, const FieldPath& place);

/// The field of `type` that is the same field as `other` in another build, or null.
const Field* find_counterpart(const Type& type, const Field& other);

/// Whether the new type has parts that get nothing from the old one, and so need a default value.
bool needs_defaults(const TypePair& pair);

/// A type's name as a game writes it, without `rondo::`.
PathText short_name(const Type& type);

/// Converts between any two of bool, char, integer, enum and float. A refusal gives the reason alone.
bool convert_number(const Field& from, const uint8_t* old_owner, const Field& to, uint8_t* new_owner, Error& error);

/// What an enumerator of `from` is called in `to`, or null if it is gone.
const Enumerator* follow_enumerator(const Type& from, const Enumerator& old, const Type& to);

}  // namespace rondo

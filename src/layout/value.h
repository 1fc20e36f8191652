// Reading the parts of a value. A game can scribble over its own counts, so each is clamped here, and
// a packed struct can misalign anything, so nothing is read in place.
#pragma once

#include <rondo/pool.h>
#include <rondo/scalar.h>
#include <string.h>

#include "base/bytes.h"
#include "layout/layout.h"

namespace rondo {

template <class T>
T load(const uint8_t* bytes) {
    T value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
void store(uint8_t* bytes, const T& value) {
    memcpy(bytes, &value, sizeof value);
}

/// Bool, char, integer or enum.
constexpr bool is_whole_number(TypeKind kind) {
    return kind == TypeKind::Bool || kind == TypeKind::Char || kind == TypeKind::Integer || kind == TypeKind::Enum;
}

constexpr bool is_pointer(TypeKind kind) {
    return kind == TypeKind::Text || kind == TypeKind::Pointer || kind == TypeKind::FunctionPointer;
}

/// The kinds that have an `element`.
constexpr bool is_sequence(TypeKind kind) {
    return kind == TypeKind::PlainArray || kind == TypeKind::Array || kind == TypeKind::Pool ||
           kind == TypeKind::String;
}

/// The kinds whose first field says which of the others is in use.
constexpr bool is_choice(TypeKind kind) { return kind == TypeKind::Optional || kind == TypeKind::Variant; }

/// `String` or `char[N]`.
inline bool is_inline_text(const Type& type) {
    return type.kind == TypeKind::String || (type.kind == TypeKind::PlainArray && type.element->kind == TypeKind::Char);
}

/// Lets a value that stands alone be treated as a field at offset 0.
inline Field whole(const Type& type) { return {.type = &type}; }

inline int width_in_bits(const Field& field) {
    return field.bit_count ? field.bit_count : static_cast<int>(field.type->size * 8);
}

/// `owner` is the struct that has the field. A signed number comes back sign-extended.
uint64_t load_whole_number(const Field& field, const uint8_t* owner);
void store_whole_number(const Field& field, uint8_t* owner, uint64_t number);

double load_float(const Type& type, const uint8_t* value);

/// Returns null if `number` has no name.
const Enumerator* find_enumerator(const Type& type, uint64_t number);

/// The fields of a `std::optional` or `std::variant` that may hold its value.
inline Span<const Field> alternatives_of(const Type& choice) {
    return {choice.fields.items + 1, choice.fields.count - 1};
}

/// The position of the alternative that is in use, or -1 if there is none.
int load_choice(const Type& choice, const uint8_t* value);
void store_choice(const Type& choice, uint8_t* value, int position);

/// All of a struct's or a union's, and of a choice's only the alternative that is in use.
Span<const Field> living_fields(const Type& type, const uint8_t* value);

inline bool load_bit(const uint8_t* bits, int index) { return bits[index / 8] >> index % 8 & 1; }

inline void store_bit(uint8_t* bits, int index, bool is_set) {
    bits[index / 8] = static_cast<uint8_t>((bits[index / 8] & ~(1u << index % 8)) | unsigned{is_set} << index % 8);
}

/// How every `Pool` starts. Its slots follow.
struct PoolHeader {
    int count;
    int used;
    int first_free;
    uint32_t last_generation;
};

constexpr size_t slot_offset(int index) { return sizeof(PoolHeader) + index * sizeof(detail::PoolSlot); }

inline size_t item_offset(const Type& sequence, int index) {
    return sequence.items_offset + index * sequence.element->size;
}

/// One past the last element that may be living.
inline int used_count(const Type& sequence, const uint8_t* value) {
    if (sequence.kind == TypeKind::PlainArray) return sequence.capacity;
    const int used = sequence.kind == TypeKind::Pool ? load<PoolHeader>(value).used : load<int>(value);
    return clamp(used, 0, sequence.capacity);
}

/// `index` must be below `used_count`.
inline bool is_living(const Type& sequence, const uint8_t* value, int index) {
    return sequence.kind != TypeKind::Pool || load<detail::PoolSlot>(value + slot_offset(index)).generation != 0;
}

/// Of a `String` or `char[N]`: up to the first zero, as the game itself sees it.
Bytes inline_text(const Type& type, const uint8_t* value);

/// Decodes the UTF-8 at `offset`, and moves that on.
uint32_t take_character(Bytes text, size_t& offset);

/// Games keep small numbers in a `char[N]` too. It counts as text if it is UTF-8 with no control
/// characters but tabs and line ends. A `String` always does.
bool holds_text(const Type& type, const uint8_t* value);

/// The text at `pointer`, with null for `data` unless all of it and its zero lie in one of the ranges.
Bytes readable_text(const uint8_t* pointer, Span<const Bytes> readable);

}  // namespace rondo

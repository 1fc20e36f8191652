// What is worked out about each type when a layout is made.
#include "base/hash.h"
#include "layout/union_bytes.h"
#include "layout/value.h"
#include "layout/visit.h"

namespace rondo {

static uint64_t find_fingerprint(const Type& type) {
    Hasher hasher;
    const uint64_t shape[] = {static_cast<uint64_t>(type.kind),
                              type.size,
                              type.is_signed,
                              type.is_widened,
                              static_cast<uint64_t>(type.capacity),
                              type.items_offset,
                              type.element ? type.element->traits.fingerprint : 0};
    mix_value(hasher, shape);
    // Renaming a struct changes nothing in its bytes, but for these the name is all the meaning there is.
    if (type.reference != Reference::None || type.kind == TypeKind::Opaque) mix_text(hasher, type.name);
    for (const Field& field : type.fields) {
        const uint64_t place[] = {field.type->traits.fingerprint, field.offset, field.first_bit, field.bit_count};
        mix_text(hasher, field.name);
        mix_value(hasher, place);
    }
    for (const Enumerator& enumerator : type.enumerators) {
        mix_text(hasher, enumerator.name);
        mix_value(hasher, enumerator.value);
    }
    return finish_hash(hasher);
}

/// The search for NaNs goes four bytes at a time, so it would miss a float that is out of step.
static bool is_dense_at(const Type& type, size_t offset) {
    return type.traits.is_dense && (!type.traits.has_floats || offset % 4 == 0);
}

static bool is_dense(const Type& type) {
    if (is_whole_number(type.kind)) return !type.is_widened;
    if (type.kind == TypeKind::Float) return type.size <= sizeof(double);
    if (type.kind == TypeKind::PlainArray) return type.size > 0 && is_dense_at(*type.element, type.element->size);
    if (type.kind != TypeKind::Struct) return type.kind == TypeKind::Opaque && type.size > 0;

    size_t end = 0;
    for (const Field& field : type.fields) {
        if (field.offset != end || field.bit_count || !is_dense_at(*field.type, end)) return false;
        end += field.type->size;
    }
    return end == type.size && end > 0;
}

static void inherit(TypeTraits& traits, const TypeTraits& inner) {
    traits.depth = max(traits.depth, inner.depth + 1);
    traits.has_floats |= inner.has_floats;
    traits.has_pointers |= inner.has_pointers;
    traits.has_blocks |= inner.has_blocks;
    traits.has_large_container |= inner.has_large_container;
}

TypeTraits find_traits(const Type& type, Arena& arena) {
    const bool is_container = is_sequence(type.kind) && type.kind != TypeKind::PlainArray;
    TypeTraits traits = {
        .fingerprint = find_fingerprint(type),
        .is_dense = is_dense(type),
        .has_floats = type.kind == TypeKind::Float,
        .has_pointers = is_pointer(type.kind),
        .has_blocks = type.reference == Reference::Block,
        .has_large_container = is_container && type.size >= smallest_gap,
    };
    if (type.element) inherit(traits, type.element->traits);
    for (const Field& field : type.fields) inherit(traits, field.type->traits);
    if (type.kind == TypeKind::Union) {
        // The count of a container in a union may be another member's bytes.
        traits.has_large_container = false;
        traits.shared = find_shared_bytes(type, arena);
    }
    return traits;
}

}  // namespace rondo

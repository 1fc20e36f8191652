// Recordings hold these hashes, so what is mixed in for each kind never changes.
#include "layout/hash_value.h"

#include "layout/value.h"

namespace rondo {
namespace {

struct Hashing {
    Hasher& hasher;
    Span<const Bytes> readable;
};

enum class PointerMark : uint8_t { Null, Text, Opaque };

}  // namespace

static void hash_run(const Hashing& hashing, const Type& type, const uint8_t* values, int count);

/// Processors disagree about the sign and payload of the NaNs that they make.
static void hash_float(Hasher& hasher, const Type& type, const uint8_t* value) {
    if (type.size == sizeof(float)) {
        const float number = load<float>(value);
        mix_value<uint32_t>(hasher, __builtin_isnan(number) ? 0x7fc00000 : load<uint32_t>(value));
    } else {
        const double number = load_float(type, value);
        mix_value<uint64_t>(hasher,
                            __builtin_isnan(number) ? 0x7ff8000000000000 : __builtin_bit_cast(uint64_t, number));
    }
}

static void hash_text(Hasher& hasher, Bytes text) {
    mix_bytes(hasher, text.data, text.size);
    mix_value<uint8_t>(hasher, 0);
}

static void hash_pointer(const Hashing& hashing, const Type& type, const uint8_t* value) {
    const uint8_t* pointer = load<const uint8_t*>(value);
    const Bytes text = type.kind == TypeKind::Text ? readable_text(pointer, hashing.readable) : Bytes{};
    mix_value(hashing.hasher, text.data ? PointerMark::Text : pointer ? PointerMark::Opaque : PointerMark::Null);
    if (text.data) hash_text(hashing.hasher, text);
}

/// The header and slots decide which handles are alive and which the pool will give out next.
static void hash_pool(const Hashing& hashing, const Type& type, const uint8_t* value) {
    const int used = used_count(type, value);
    mix_bytes(hashing.hasher, value, slot_offset(used));
    for (int index = 0; index < used; ++index) {
        const int first = index;
        while (index < used && is_living(type, value, index)) ++index;
        hash_run(hashing, *type.element, value + item_offset(type, first), index - first);
    }
}

static void hash_one(const Hashing& hashing, const Type& type, const uint8_t* value) {
    Hasher& hasher = hashing.hasher;
    switch (type.kind) {
        case TypeKind::Bool:
        case TypeKind::Char:
        case TypeKind::Integer:
        case TypeKind::Enum:
            if (type.is_widened) return mix_value(hasher, load_whole_number(whole(type), value));
            if (type.size == 1) return mix_value(hasher, *value);
            if (type.size == 4) return mix_value(hasher, load<uint32_t>(value));
            return mix_bytes(hasher, value, type.size);
        case TypeKind::Float: return hash_float(hasher, type, value);
        case TypeKind::Optional:
        case TypeKind::Variant: mix_value(hasher, load_choice(type, value)); [[fallthrough]];
        case TypeKind::Struct:
            for (const Field& field : living_fields(type, value)) {
                if (field.bit_count) {
                    mix_value(hasher, load_whole_number(field, value));
                } else {
                    hash_one(hashing, *field.type, value + field.offset);
                }
            }
            return;
        case TypeKind::Union:
            for (const ByteRange& range : type.traits.shared) mix_bytes(hasher, value + range.offset, range.size);
            return;
        case TypeKind::Array: mix_value(hasher, load<int>(value)); [[fallthrough]];
        case TypeKind::PlainArray:
            return hash_run(hashing, *type.element, value + type.items_offset, used_count(type, value));
        case TypeKind::Pool: return hash_pool(hashing, type, value);
        case TypeKind::String: mix_value(hasher, load<int>(value)); return hash_text(hasher, inline_text(type, value));
        case TypeKind::Text:
        case TypeKind::Pointer:
        case TypeKind::FunctionPointer: return hash_pointer(hashing, type, value);
        case TypeKind::Bitset: return mix_bytes(hasher, value, (type.capacity + 7u) / 8);
        case TypeKind::Opaque: return mix_bytes(hasher, value, type.size);
    }
}

/// A float's NaN has all these bits set, and so has the upper half of a double's. So have some other
/// numbers, which only costs them the fast path.
static bool may_hold_nan(const uint8_t* bytes, size_t size) {
    constexpr uint32_t exponent = 0x7f800000;
    const auto carry = [&](size_t offset) { return (load<uint32_t>(bytes + offset) & exponent) + (1u << 23); };
    uint32_t carries = 0;
    size_t offset = 0;
    // A loop of a fixed length is one that g++ vectorises at -O2.
    for (; offset + 256 <= size; offset += 256) {
        for (size_t i = 0; i < 256; i += 4) carries |= carry(offset + i);
    }
    for (; offset + 4 <= size; offset += 4) carries |= carry(offset);
    return carries >> 31;
}

static void hash_run(const Hashing& hashing, const Type& type, const uint8_t* values, int count) {
    const bool is_dense = type.traits.is_dense && (!type.traits.has_floats || type.size % 4 == 0);
    const int batch = is_dense ? static_cast<int>(max(size_t{1}, 4 * kilobyte / type.size)) : count;
    while (count > 0) {
        const int taken = min(batch, count);
        if (is_dense && !(type.traits.has_floats && may_hold_nan(values, taken * type.size))) {
            mix_bytes(hashing.hasher, values, taken * type.size);
        } else {
            for (int i = 0; i < taken; ++i) hash_one(hashing, type, values + i * type.size);
        }
        values += taken * type.size;
        count -= taken;
    }
}

void hash_value(Hasher& hasher, const Type& type, const void* values, int count, Span<const Bytes> readable) {
    hash_run({hasher, readable}, type, static_cast<const uint8_t*>(values), count);
}

}  // namespace rondo

#include "layout/union_bytes.h"

#include "layout/value.h"

namespace rondo {
namespace {

/// The bits of one byte.
struct ByteUse {
    unsigned numbers = 0;   ///< Those that are sure to belong to a number.
    unsigned possible = 0;  ///< Those that may mean something.
};

}  // namespace

static ByteUse find_use(const Type& type, size_t offset);

static ByteUse find_use(const Field& field, size_t offset) {
    if (!field.bit_count) return offset >= field.offset ? find_use(*field.type, offset - field.offset) : ByteUse();
    unsigned bits = 0;
    for (int bit = field.first_bit; bit < field.first_bit + field.bit_count; ++bit) {
        if (field.offset + bit / 8 == offset) bits |= 1u << bit % 8;
    }
    return {bits, bits};
}

static ByteUse find_use(const Type& type, size_t offset) {
    if (offset >= type.size) return {};
    if (type.traits.is_dense || is_whole_number(type.kind)) return {0xff, 0xff};
    if (type.kind == TypeKind::PlainArray) return find_use(*type.element, offset % type.element->size);
    if (type.fields.count == 0) return {0, type.kind == TypeKind::Struct || type.kind == TypeKind::Union ? 0u : 0xff};

    ByteUse in_any;
    unsigned in_all = 0xff;
    for (const Field& field : type.fields) {
        const ByteUse use = find_use(field, offset);
        in_any = {in_any.numbers | use.numbers, in_any.possible | use.possible};
        in_all &= use.numbers;
    }
    if (is_choice(type.kind)) return {find_use(type.fields[0], offset).numbers, in_any.possible};
    return {type.kind == TypeKind::Union ? in_all : in_any.numbers, in_any.possible};
}

Span<const ByteRange> find_shared_bytes(const Type& type, Arena& arena) {
    size_t smallest = type.size;
    for (const Field& field : type.fields) smallest = min(smallest, field.offset + field.type->size);

    // Nothing else is pushed meanwhile, so the ranges lie one after another.
    Span<ByteRange> ranges;
    for (size_t offset = 0; offset < smallest; ++offset) {
        const size_t start = offset;
        while (find_use(type, offset).numbers == 0xff) ++offset;
        if (offset == start) continue;
        ByteRange& range = push<ByteRange>(arena) = {start, offset - start};
        if (ranges.count++ == 0) ranges.items = &range;
    }
    return ranges;
}

bool shares_every_byte(const Type& type) {
    for (size_t offset = 0; offset < type.size; ++offset) {
        const ByteUse use = find_use(type, offset);
        if (use.possible && use.numbers != 0xff) return false;
    }
    return true;
}

}  // namespace rondo

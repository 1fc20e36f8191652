#include "layout/visit.h"

#include "layout/value.h"

namespace rondo {

namespace {

/// A pointer or an `ArenaBlock`, met in a living part of a value.
struct Part {
    const Type& type;
    uint8_t* value;
    const FieldPath& path;
    bool is_in_union;
};

/// Which trait marks what a search is for.
using Wanted = bool TypeTraits::*;

}  // namespace

static void find_parts(const Part& part, Wanted wanted, const Visitor<Part>& visit) {
    const Type& type = part.type;
    if (!(type.traits.*wanted)) return;
    if (is_pointer(type.kind) || type.reference == Reference::Block) return visit(part);
    const bool is_in_union = part.is_in_union || type.kind == TypeKind::Union;
    for (const Field& field : living_fields(type, part.value)) {
        find_parts({*field.type, part.value + field.offset, {&part.path, field.name}, is_in_union}, wanted, visit);
    }
    for (int i = 0, used = type.element ? used_count(type, part.value) : 0; i < used; ++i) {
        if (!is_living(type, part.value, i)) continue;
        find_parts({*type.element, part.value + item_offset(type, i), {&part.path, nullptr, i}, is_in_union}, wanted,
                   visit);
    }
}

static void visit_parts(const Type& type, void* values, int count, Wanted wanted, Visitor<Part> visit) {
    if (!(type.traits.*wanted)) return;
    const FieldPath root = {.name = type.name};
    for (int i = 0; i < count; ++i) {
        const FieldPath element = {&root, nullptr, i};
        find_parts({type, static_cast<uint8_t*>(values) + i * type.size, count == 1 ? root : element, false}, wanted,
                   visit);
    }
}

void visit_pointers(const Type& type, void* values, int count, Visitor<PointerSlot> visit) {
    visit_parts(type, values, count, &TypeTraits::has_pointers, [&](const Part& part) {
        if (!is_pointer(part.type.kind)) return;
        const void* target = load<const void*>(part.value);
        if (target) visit({part.type.kind, target, part.value, part.is_in_union, part.path});
    });
}

void visit_blocks(const Type& type, void* values, int count, Visitor<BlockSlot> visit) {
    visit_parts(type, values, count, &TypeTraits::has_blocks, [&](const Part& part) {
        if (const ArenaBlock<void> block = load<ArenaBlock<void>>(part.value)) visit({block, part.path});
    });
}

namespace {

/// Everything counts as used but the gaps that are found, which must be found in order.
struct GapSearch {
    const uint8_t* base;
    const Visitor<ByteRange>& visit;
    size_t range_start = 0;
};

}  // namespace

static void leave_out(GapSearch& search, size_t start, size_t end) {
    if (start < search.range_start || end < start + smallest_gap) return;
    if (start > search.range_start) search.visit({search.range_start, start - search.range_start});
    search.range_start = end;
}

static void find_gaps(GapSearch& search, const Type& type, size_t offset) {
    if (!type.traits.has_large_container) return;
    const uint8_t* value = search.base + offset;
    for (const Field& field : living_fields(type, value)) find_gaps(search, *field.type, offset + field.offset);
    if (!is_sequence(type.kind)) return;

    int used = used_count(type, value);
    if (type.kind == TypeKind::String) used = max(used, static_cast<int>(inline_text(type, value).size)) + 1;
    if (type.kind == TypeKind::Pool) leave_out(search, offset + slot_offset(used), offset + type.items_offset);
    if (type.element->size >= smallest_gap) {
        for (int i = 0; i < used; ++i) {
            const size_t item = offset + item_offset(type, i);
            if (is_living(type, value, i)) {
                find_gaps(search, *type.element, item);
            } else {
                leave_out(search, item, item + type.element->size);
            }
        }
    }
    leave_out(search, offset + item_offset(type, used), offset + type.size);
}

void visit_used_ranges(const Type& type, const void* values, int count, Visitor<ByteRange> visit) {
    GapSearch search = {static_cast<const uint8_t*>(values), visit};
    if (type.traits.has_large_container) {
        for (int i = 0; i < count; ++i) find_gaps(search, type, i * type.size);
    }
    const size_t end = count * type.size;
    if (end > search.range_start) visit({search.range_start, end - search.range_start});
}

}  // namespace rondo

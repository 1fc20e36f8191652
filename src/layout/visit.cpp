#include "layout/visit.h"

#include "layout/value.h"

namespace rondo {

static void find_pointers(const Type& type, uint8_t* value, const FieldPath& path, bool is_in_union,
                          const Visitor<PointerSlot>& visit) {
    if (!type.traits.has_pointers) return;
    if (is_pointer(type.kind)) {
        if (const void* target = load<const void*>(value)) visit({type.kind, target, value, is_in_union, path});
    } else if (is_sequence(type.kind)) {
        for (int i = 0, used = used_count(type, value); i < used; ++i) {
            if (!is_living(type, value, i)) continue;
            find_pointers(*type.element, value + item_offset(type, i), {&path, nullptr, i}, is_in_union, visit);
        }
    } else {
        is_in_union |= type.kind == TypeKind::Union;
        for (const Field& field : type.fields) {
            find_pointers(*field.type, value + field.offset, {&path, field.name}, is_in_union, visit);
        }
    }
}

void visit_pointers(const Type& type, void* values, int count, Visitor<PointerSlot> visit) {
    if (!type.traits.has_pointers) return;
    const FieldPath root = {.name = type.name};
    for (int i = 0; i < count; ++i) {
        const FieldPath element = {&root, nullptr, i};
        find_pointers(type, static_cast<uint8_t*>(values) + i * type.size, count == 1 ? root : element, false, visit);
    }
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
    for (const Field& field : type.fields) find_gaps(search, *field.type, offset + field.offset);
    if (!is_sequence(type.kind)) return;

    const uint8_t* value = search.base + offset;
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

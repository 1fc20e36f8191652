#include "layout/layout.h"

#include <string.h>

namespace rondo {

const Type* find_type(const Layout& layout, uint64_t key) {
    int low = 0;
    int high = layout.keys.count;
    while (low < high) {
        const int middle = (low + high) / 2;
        const KeyedType& found = layout.keys[middle];
        if (found.key == key) return found.type;
        if (found.key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return nullptr;
}

const Type* find_type_named(const Layout& layout, const char* name) {
    for (const Type* type : layout.types) {
        if (strcmp(type->name, name) == 0) return type;
    }
    return nullptr;
}

bool same_layouts(const Layout& a, const Layout& b) {
    if (a.keys.count != b.keys.count) return false;
    for (int i = 0; i < a.keys.count; ++i) {
        if (a.keys[i].key != b.keys[i].key || !same_layout(*a.keys[i].type, *b.keys[i].type)) return false;
    }
    return true;
}

const detail::TypeRecord* find_record(const Type& type, const detail::TypeRecord* records) {
    while (records && records->key != type.key) records = records->next;
    return records;
}

void construct_default(const Type& type, const detail::TypeRecord* records, void* zeroed, int count) {
    const detail::TypeRecord* record = find_record(type, records);
    if (!record) return;
    for (int i = 0; i < count; ++i) record->construct(static_cast<uint8_t*>(zeroed) + i * type.size);
}

void make_default(const Type& type, const detail::TypeRecord* records, void* values, int count) {
    if (count > 0) memset(values, 0, count * type.size);
    construct_default(type, records, values, count);
}

}  // namespace rondo

#include "layout/value.h"

namespace rondo {

uint64_t load_whole_number(const Field& field, const uint8_t* owner) {
    const uint8_t* bytes = owner + field.offset;
    uint64_t number = 0;
    if (field.bit_count == 0) memcpy(&number, bytes, field.type->size);
    for (int i = 0; i < field.bit_count; ++i) {
        const int bit = field.first_bit + i;
        number |= static_cast<uint64_t>(bytes[bit / 8] >> bit % 8 & 1) << i;
    }
    if (!field.type->is_signed) return number;
    const uint64_t sign = uint64_t{1} << (width_in_bits(field) - 1);
    return (number ^ sign) - sign;
}

void store_whole_number(const Field& field, uint8_t* owner, uint64_t number) {
    uint8_t* bytes = owner + field.offset;
    if (field.bit_count == 0) memcpy(bytes, &number, field.type->size);
    for (int i = 0; i < field.bit_count; ++i) {
        const int bit = field.first_bit + i;
        bytes[bit / 8] = static_cast<uint8_t>((bytes[bit / 8] & ~(1u << bit % 8)) | (number >> i & 1) << bit % 8);
    }
}

double load_float(const Type& type, const uint8_t* value) {
    if (type.size == sizeof(float)) return load<float>(value);
    if (type.size == sizeof(long double)) return static_cast<double>(load<long double>(value));
    return load<double>(value);
}

const Enumerator* find_enumerator(const Type& type, uint64_t number) {
    for (const Enumerator& enumerator : type.enumerators) {
        if (enumerator.value == number) return &enumerator;
    }
    return nullptr;
}

Bytes inline_text(const Type& type, const uint8_t* value) {
    const uint8_t* text = value + type.items_offset;
    return {text, strnlen(reinterpret_cast<const char*>(text), type.capacity)};
}

Bytes readable_text(const uint8_t* pointer, Span<const Bytes> readable) {
    for (const Bytes& range : readable) {
        const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(range.data);
        if (offset >= range.size) continue;
        const size_t length = strnlen(reinterpret_cast<const char*>(pointer), range.size - offset);
        if (length < range.size - offset) return {pointer, length};
    }
    return {};
}

}  // namespace rondo

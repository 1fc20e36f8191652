#include "layout/value.h"

#include "base/utf8.h"

namespace rondo {

uint64_t load_whole_number(const Field& field, const uint8_t* owner) {
    const uint8_t* bytes = owner + field.offset;
    uint64_t number = 0;
    if (field.bit_count == 0) memcpy(&number, bytes, field.type->size);
    for (int i = 0; i < field.bit_count; ++i) number |= uint64_t{load_bit(bytes, field.first_bit + i)} << i;
    if (!field.type->is_signed) return number;
    const uint64_t sign = uint64_t{1} << (width_in_bits(field) - 1);
    return (number ^ sign) - sign;
}

void store_whole_number(const Field& field, uint8_t* owner, uint64_t number) {
    uint8_t* bytes = owner + field.offset;
    if (field.bit_count == 0) memcpy(bytes, &number, field.type->size);
    for (int i = 0; i < field.bit_count; ++i) store_bit(bytes, field.first_bit + i, number >> i & 1);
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

int load_choice(const Type& choice, const uint8_t* value) {
    const uint64_t tag = load_whole_number(choice.fields[0], value);
    if (choice.kind == TypeKind::Optional) return tag ? 0 : -1;
    return tag < static_cast<uint64_t>(alternatives_of(choice).count) ? static_cast<int>(tag) : -1;
}

void store_choice(const Type& choice, uint8_t* value, int position) {
    store_whole_number(choice.fields[0], value, choice.kind == TypeKind::Optional ? position + 1 : position);
}

Span<const Field> living_fields(const Type& type, const uint8_t* value) {
    if (!is_choice(type.kind)) return type.fields;
    const int position = load_choice(type, value);
    return position < 0 ? Span<const Field>() : Span<const Field>(&alternatives_of(type)[position], 1);
}

uint32_t take_character(Bytes text, size_t& offset) {
    // `text` need not end with a zero, so the character is decoded from a copy that does.
    char bytes[5] = {};
    memcpy(bytes, text.data + offset, min(text.size - offset, size_t{4}));
    const char* end = bytes;
    const uint32_t character = next_character(end);
    offset += end - bytes;
    return character;
}

bool holds_text(const Type& type, const uint8_t* value) {
    if (type.kind == TypeKind::String) return true;
    for (size_t offset = 0; offset < type.size;) {
        const uint32_t character = take_character({value, type.size}, offset);
        const bool is_usual = character == 0 || character == '\t' || character == '\n' || character == '\r';
        if ((character < ' ' && !is_usual) || character == replacement_character) return false;
    }
    return true;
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

#include "layout/print_json.h"

#include <stdio.h>

#include <charconv>

#include "base/utf8.h"
#include "layout/value.h"

namespace rondo {
namespace {

struct Printing {
    ByteWriter& writer;
    Span<const Bytes> readable;
    BlockSource blocks;
    int block_depth = 0;
};

/// A long chain of blocks would overflow the stack, here or in whatever reads the JSON.
constexpr int max_block_depth = 32;

}  // namespace

static void print_field(const Printing& printing, const Field& field, const uint8_t* owner);

static void put(ByteWriter& writer, const char* text) { write_bytes(writer, text, strlen(text)); }

/// Unlike `printf`, `to_chars` ignores the locale, and gives the fewest digits that read back exactly.
template <class T>
static void print_number(ByteWriter& writer, T number) {
    char digits[32];
    write_bytes(writer, digits, std::to_chars(digits, digits + sizeof digits, number).ptr - digits);
}

void print_json_string(ByteWriter& writer, Bytes text) {
    put(writer, "\"");
    for (size_t offset = 0; offset < text.size;) {
        const size_t start = offset;
        const uint32_t character = take_character(text, offset);
        char escape[8];
        if (character == '"' || character == '\\' || character == '\n') {
            snprintf(escape, sizeof escape, "\\%c", character == '\n' ? 'n' : text.data[start]);
            put(writer, escape);
        } else if (character < ' ' || character == replacement_character) {
            snprintf(escape, sizeof escape, "\\u%04x", static_cast<uint16_t>(character));
            put(writer, escape);
        } else {
            write_bytes(writer, text.data + start, offset - start);
        }
    }
    put(writer, "\"");
}

static void print_name(ByteWriter& writer, const char* name) {
    print_json_string(writer, {reinterpret_cast<const uint8_t*>(name), strlen(name)});
}

static void print_whole_number(ByteWriter& writer, const Type& type, uint64_t number) {
    if (type.kind == TypeKind::Bool) return put(writer, number ? "true" : "false");
    if (const Enumerator* enumerator = find_enumerator(type, number)) return print_name(writer, enumerator->name);
    if (type.is_signed) return print_number(writer, static_cast<int64_t>(number));
    print_number(writer, number);
}

static void print_float(ByteWriter& writer, const Type& type, const uint8_t* value) {
    const double number = load_float(type, value);
    if (!__builtin_isfinite(number)) return put(writer, "null");
    if (type.size == sizeof(float)) return print_number(writer, load<float>(value));
    print_number(writer, number);
}

static void print_pointer(const Printing& printing, const Type& type, const uint8_t* value) {
    const uint8_t* pointer = load<const uint8_t*>(value);
    const Bytes text = type.kind == TypeKind::Text ? readable_text(pointer, printing.readable) : Bytes{};
    if (text.data) return print_json_string(printing.writer, text);
    put(printing.writer, pointer ? "\"(pointer)\"" : "null");
}

static void print_members(const Printing& printing, const Type& type, const uint8_t* value, const char*& separator) {
    for (const Field& field : living_fields(type, value)) {
        if (!field.name[0]) {
            print_members(printing, *field.type, value + field.offset, separator);
            continue;
        }
        put(printing.writer, separator);
        separator = ",";
        print_name(printing.writer, field.name);
        put(printing.writer, ":");
        print_field(printing, field, value);
    }
}

static void print_object(const Printing& printing, const Type& type, const uint8_t* value) {
    const char* separator = "";
    put(printing.writer, "{");
    print_members(printing, type, value, separator);
    put(printing.writer, "}");
}

static void print_list(const Printing& printing, const Type& type, const uint8_t* value) {
    const char* separator = "";
    put(printing.writer, "[");
    for (int i = 0, used = used_count(type, value); i < used; ++i) {
        if (!is_living(type, value, i)) continue;
        put(printing.writer, separator);
        separator = ",";
        print_field(printing, whole(*type.element), value + item_offset(type, i));
    }
    put(printing.writer, "]");
}

/// What follows the first zero of a `char[N]` may be the game's data, so it is shown too.
static void print_inline_text(ByteWriter& writer, const Type& type, const uint8_t* value) {
    if (type.kind == TypeKind::String) return print_json_string(writer, inline_text(type, value));
    size_t length = type.size;
    while (length > 0 && value[length - 1] == 0) --length;
    print_json_string(writer, {value, length});
}

static void print_bitset(ByteWriter& writer, const Type& type, const uint8_t* value) {
    put(writer, "[");
    for (int i = 0; i < type.capacity; ++i) {
        if (i > 0) put(writer, ",");
        put(writer, load_bit(value, i) ? "true" : "false");
    }
    put(writer, "]");
}

static void print_choice(const Printing& printing, const Type& type, const uint8_t* value) {
    const Span<const Field> living = living_fields(type, value);
    if (living.count == 0) return put(printing.writer, "null");
    if (type.kind == TypeKind::Optional) return print_field(printing, living[0], value);
    print_object(printing, type, value);
}

static void print_block(const Printing& printing, const Type& type, const uint8_t* value) {
    const BlockSource& blocks = printing.blocks;
    if (!blocks.take || printing.block_depth == max_block_depth) return print_object(printing, type, value);
    const BlockContent content = blocks.take(blocks.context, load<ArenaBlock<void>>(value));
    if (!content.element) return put(printing.writer, "null");
    if (content.is_repeat) return print_object(printing, type, value);
    const Type list = {.kind = TypeKind::PlainArray, .element = content.element, .capacity = content.count};
    print_list({printing.writer, printing.readable, blocks, printing.block_depth + 1}, list,
               static_cast<const uint8_t*>(content.items));
}

static void print_opaque(ByteWriter& writer, const Type& type, const uint8_t* value) {
    put(writer, "\"");
    for (size_t i = 0; i < type.size; ++i) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", value[i]);
        put(writer, digits);
    }
    put(writer, "\"");
}

static void print_field(const Printing& printing, const Field& field, const uint8_t* owner) {
    const Type& type = *field.type;
    const uint8_t* value = owner + field.offset;
    if (is_whole_number(type.kind)) return print_whole_number(printing.writer, type, load_whole_number(field, owner));
    if (type.kind == TypeKind::Float) return print_float(printing.writer, type, value);
    if (is_pointer(type.kind)) return print_pointer(printing, type, value);
    if (is_inline_text(type) && holds_text(type, value)) return print_inline_text(printing.writer, type, value);
    if (is_choice(type.kind)) return print_choice(printing, type, value);
    if (type.kind == TypeKind::Bitset) return print_bitset(printing.writer, type, value);
    if (type.reference == Reference::Block) return print_block(printing, type, value);
    if (is_sequence(type.kind)) return print_list(printing, type, value);
    if (type.kind == TypeKind::Opaque) return print_opaque(printing.writer, type, value);
    print_object(printing, type, value);
}

void print_json(ByteWriter& writer, const Type& type, const void* value, Span<const Bytes> readable,
                BlockSource blocks) {
    print_field({writer, readable, blocks}, whole(type), static_cast<const uint8_t*>(value));
}

}  // namespace rondo

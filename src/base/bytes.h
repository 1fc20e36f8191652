// Writing and reading files field by field, little-endian.
#pragma once

#include "base/arena.h"

namespace rondo {

/// Bytes that live elsewhere. Unlike a `Span`, there may be more than two gigabytes of them.
struct Bytes {
    const uint8_t* data = nullptr;
    size_t size = 0;
};

/// Appends to the top of an arena, on which nothing else may be pushed meanwhile.
struct ByteWriter {
    Arena& arena;
    size_t start = arena.used;
};

void write_bytes(ByteWriter& writer, const void* bytes, size_t size);
/// Seven bits a byte, low bits first.
void write_varint(ByteWriter& writer, uint64_t value);
/// Its length as a varint, then its bytes.
void write_text(ByteWriter& writer, const char* text);
Bytes written_bytes(const ByteWriter& writer);

/// Name the type at the call, so that a field's width cannot change by accident: `write_number<uint32_t>(...)`.
template <class T>
void write_number(ByteWriter& writer, typename detail::Exactly<T>::Type value) {
    write_bytes(writer, &value, sizeof value);
}

/// A read past the end gives zeros and sets `failed`, so a run of reads needs one check at its end.
struct ByteReader {
    Bytes bytes;
    size_t offset = 0;
    bool failed = false;
};

inline size_t bytes_left(const ByteReader& reader) { return reader.bytes.size - reader.offset; }

/// A view of the next `size` bytes, or of none.
Bytes read_bytes(ByteReader& reader, size_t size);
uint64_t read_varint(ByteReader& reader);
/// A copy in `arena`, ending with a zero.
const char* read_text(ByteReader& reader, Arena& arena);

template <class T>
T read_number(ByteReader& reader) {
    T value = {};
    if (const Bytes bytes = read_bytes(reader, sizeof value); bytes.size)
        __builtin_memcpy(&value, bytes.data, sizeof value);
    return value;
}

}  // namespace rondo

// The layouts of the types that these tests declare, read from the test program itself.
#pragma once

#include <gmock/gmock.h>
#include <rondo/arena_block.h>
#include <rondo/array.h>
#include <rondo/fixed_string.h>
#include <rondo/pool.h>
#include <rondo/vector.h>

#include "compile/debug_info/debug_info.h"
#include "layout/print_json.h"
#include "platform/process.h"
#include "support/files.h"

namespace rondo::test {

inline const Layout& own_layout() {
    static TemporaryArena arena;
    static Layout layout;
    if (Error error; !layout.types.count && !read_layout(own_executable_path(), arena, layout, error)) {
        panic("%s", error.message);
    }
    return layout;
}

template <class T>
const Type& layout_of() {
    const Type* type = find_type(own_layout(), detail::describe<T>());
    RONDO_ASSERT(type);
    return *type;
}

inline std::string json_of(const Type& type, const void* value, Span<const Bytes> readable = {}) {
    TemporaryArena arena;
    ByteWriter writer = {arena};
    print_json(writer, type, value, readable);
    return string_of(written_bytes(writer));
}

template <class T>
std::string json(const T& value, Span<const Bytes> readable = {}) {
    return json_of(layout_of<T>(), &value, readable);
}

}  // namespace rondo::test

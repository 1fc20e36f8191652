#include "compile/embedded_layout.h"

#include <rondo/defer.h>

#include <fstream>

#include "compile/debug_info/debug_info.h"
#include "formats/layout_file.h"

namespace rondo {

// The table is followed by its size.
using TableSize = uint64_t;

bool embed_layout(const std::filesystem::path& library, Error& error) {
    Arena arena = reserve_arena(1024 * megabyte, "layout");
    RONDO_DEFER(release_arena(arena));
    Layout layout;
    if (!read_layout(library.c_str(), arena, layout, error)) return false;

    ByteWriter writer = {arena};
    write_layout_file(writer, layout);
    write_number<TableSize>(writer, written_bytes(writer).size);
    const Bytes table = written_bytes(writer);
    std::ofstream file(library, std::ios::binary | std::ios::app);
    file.write(reinterpret_cast<const char*>(table.data), static_cast<std::streamsize>(table.size));
    return file.flush() || fail(error, "%s: cannot write it; is the disk full?", library.c_str());
}

Bytes find_embedded_layout(Bytes library) {
    if (library.size < sizeof(TableSize)) return {};
    const size_t end = library.size - sizeof(TableSize);
    ByteReader reader = {library, end};
    const TableSize size = read_number<TableSize>(reader);
    return size <= end ? Bytes{library.data + end - size, size} : Bytes{};
}

}  // namespace rondo

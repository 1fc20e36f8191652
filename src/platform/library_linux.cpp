#include <dlfcn.h>
#include <link.h>
#include <rondo/defer.h>
#include <string.h>

#include "base/arena.h"
#include "platform/files.h"
#include "platform/library.h"

namespace rondo {
namespace {

using FileHeader = ElfW(Ehdr);
using Segment = ElfW(Phdr);
using DynamicEntry = ElfW(Dyn);

/// `count` things at `offset`, or none if the file is too short.
template <class T>
Span<T> part_of(uint8_t* file, size_t file_size, size_t offset, size_t count) {
    if (offset > file_size || offset % alignof(T) != 0 || count > (file_size - offset) / sizeof(T)) return {};
    return {reinterpret_cast<T*>(file + offset), static_cast<int>(count)};
}

struct FunctionList {
    size_t address = 0;
    size_t size = 0;
};

/// Tells the loader that a list of functions for it to call is empty, and returns what it really is.
FunctionList hide_functions(Span<DynamicEntry> entries, int address_tag, int size_tag) {
    FunctionList list;
    for (DynamicEntry& entry : entries) {
        if (entry.d_tag == address_tag) list.address = entry.d_un.d_ptr;
        if (entry.d_tag != size_tag) continue;
        list.size = entry.d_un.d_val;
        entry.d_un.d_val = 0;
    }
    return list;
}

Span<void (*const)()> loaded_functions(const Library& library, FunctionList list) {
    return {reinterpret_cast<void (*const*)()>(library.base + list.address),
            static_cast<int>(list.size / sizeof(void*))};
}

void find_parts(Library& library, Span<const Segment> segments) {
    for (const Segment& segment : segments) {
        if (segment.p_type != PT_LOAD) continue;
        const Bytes part = {reinterpret_cast<const uint8_t*>(library.base + segment.p_vaddr), segment.p_memsz};
        if (!library.image.data) library.image = part;
        library.image.size = static_cast<size_t>(part.data - library.image.data) + part.size;
        if (segment.p_flags & PF_X) library.code = part;
        if (!(segment.p_flags & PF_W) && !is_full(library.constants)) add(library.constants, part);
    }
}

}  // namespace

bool open_library(Library& library, Bytes file, const char* copy_path, Error& error) {
    library = {};
    Arena arena = reserve_arena(file.size + 1, "library");
    RONDO_DEFER(release_arena(arena));
    uint8_t* copy = static_cast<uint8_t*>(memcpy(push_uninitialized(arena, file.size, 16), file.data, file.size));

    const Span<FileHeader> header = part_of<FileHeader>(copy, file.size, 0, 1);
    if (header.count == 0 || memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) {
        return fail(error, "%s: it is not a library for this system", copy_path);
    }
    const Span<Segment> segments = part_of<Segment>(copy, file.size, header[0].e_phoff, header[0].e_phnum);
    Span<DynamicEntry> entries;
    for (const Segment& segment : segments) {
        if (segment.p_type != PT_DYNAMIC) continue;
        entries = part_of<DynamicEntry>(copy, file.size, segment.p_offset, segment.p_filesz / sizeof(DynamicEntry));
    }
    const FunctionList initializers = hide_functions(entries, DT_INIT_ARRAY, DT_INIT_ARRAYSZ);
    const FunctionList finalizers = hide_functions(entries, DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
    if (!write_file(copy_path, {copy, file.size}, error)) return false;

    library.handle = dlopen(copy_path, RTLD_NOW | RTLD_LOCAL);
    if (!library.handle) return fail(error, "%s", dlerror());
    link_map* map = nullptr;
    dlinfo(library.handle, RTLD_DI_LINKMAP, &map);
    library.base = map->l_addr;
    library.initializers = loaded_functions(library, initializers);
    library.finalizers = loaded_functions(library, finalizers);
    find_parts(library, segments);
    return true;
}

void run_initializers(const Library& library) {
    for (void (*const initialize)() : library.initializers) initialize();
}

void run_finalizers(Library& library) {
    for (Span<void (*const)()>& left = library.finalizers; left.count > 0; --left.count) left[left.count - 1]();
}

void close_library(Library& library) {
    run_finalizers(library);
    if (library.handle) dlclose(library.handle);
    library = {};
}

void* find_symbol(const Library& library, const char* name) { return dlsym(library.handle, name); }

}  // namespace rondo

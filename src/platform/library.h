// Loading a game's code into the running process.
#pragma once

#include <rondo/array.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

struct Library {
    void* handle = nullptr;
    uintptr_t base = 0;  ///< Addresses in the file count from here.
    Bytes image;         ///< All of it.
    Bytes code;
    Array<Bytes, 8> constants;  ///< The parts that are never written, where its string literals are.
    Span<void (*const)()> initializers;
    Span<void (*const)()> finalizers;  ///< Those that have yet to run, the next one last.
};

/// Writes `file` to `copy_path` and loads that, so the next build can replace the original while a
/// debugger still finds this one. The path must be new to this process.
///
/// Static initialisers do not run until `run_initializers`. By then the caller can have connected the
/// library to the engine, and be ready for a fault.
bool open_library(Library& library, Bytes file, const char* copy_path, Error& error);
void run_initializers(const Library& library);

/// Runs the static destructors. `close_library` does so too, for a caller that need not survive their faults.
void run_finalizers(Library& library);
void close_library(Library& library);

void* find_symbol(const Library& library, const char* name);

inline bool contains(Bytes bytes, const void* address) {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(bytes.data) < bytes.size;
}

}  // namespace rondo

// Calling game code in a way that survives its faults.
#pragma once

#include <rondo/array.h>

#include "base/bytes.h"
#include "base/error.h"

namespace rondo {

struct Fault {
    Error cause;  ///< Such as "null pointer dereference".
    /// An address inside each instruction that was under way, innermost first.
    Array<uintptr_t, 128> stack;
    bool has_broken_heap = false;  ///< This thread can allocate no more, so the process must end.
    bool is_on_other_thread = false;
};

/// Gets a fault that no `call_guarded` was there to catch, and must end the process. It runs on the
/// guarded thread, in the middle of whatever that was doing.
struct StrayFaultHandler {
    void (*function)(void* context, const Fault& fault) = nullptr;
    void* context = nullptr;
};

/// Gets this thread ready for `call_guarded`, which no other thread may then use. A call that takes
/// longer than `patience_ms` counts as an endless loop, unless a debugger is attached.
void install_guard(int patience_ms, StrayFaultHandler on_stray_fault);
void remove_guard();

/// Returns false if the call ended in a fault, a panic, `abort`, an uncaught exception or an endless loop.
///
/// The way back is a jump, which runs no destructors. It is taken from inside `game_code` wherever
/// there is a choice, since any other code may hold a lock. No `try` may be open above this call, or
/// an exception would unwind to it.
bool call_guarded(void (*function)(void* context), void* context, Bytes game_code, Fault& fault);

/// For a process that is about to end. Runs `function` on a thread whose part of the heap the game has
/// not used, and returns whether it finished within a few seconds. Other threads' faults no longer count.
bool run_last_errand(void (*function)(void* context), void* context);

/// Writes a fault's addresses to stderr, without the heap.
void print_raw_stack(const Fault& fault);

}  // namespace rondo

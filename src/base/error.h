// Failures that are the data's fault. A function that can fail returns false or null, and fills an `Error`.
#pragma once

#include <rondo/core.h>

namespace rondo {

struct Error {
    char message[2048] = "";  ///< Names the file, the cause and the way out.
};

/// Sets the message, which may quote the old one, and returns false: `return fail(error, ...);`
RONDO_PRINTF(2, 3) bool fail(Error& error, const char* format, ...);

/// Gets each panic of this thread first. If it returns, the panic is logged and the process aborts.
void set_panic_handler(void (*handler)(const char* message));

}  // namespace rondo

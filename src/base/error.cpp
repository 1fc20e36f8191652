#include "base/error.h"

#include <rondo/log.h>
#include <stdio.h>
#include <stdlib.h>

namespace rondo {

static thread_local void (*panic_handler)(const char* message) = nullptr;

bool fail(Error& error, const char* format, ...) {
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    error = formatted;
    return false;
}

void set_panic_handler(void (*handler)(const char* message)) { panic_handler = handler; }

void panic_with_list(const char* format, va_list arguments) {
    Error error;
    vsnprintf(error.message, sizeof error.message, format, arguments);
    if (panic_handler) panic_handler(error.message);
    log_error("%s", error.message);
    abort();
}

}  // namespace rondo

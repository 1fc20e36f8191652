#include <rondo/core.h>

// Takes the place of the C library's own within the game, so that a failed `assert` brings its
// condition to the window and not only to the terminal.
extern "C" [[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char*) noexcept {
    rondo::panic("%s:%u: assertion failed: %s", file, line, condition);
}

// These take the place of the standard libraries' own within the game, so that a failed check brings its
// condition to the window and not only to the terminal.
#include <rondo/core.h>

extern "C" [[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char*) noexcept {
    rondo::panic("%s:%u: assertion failed: %s", file, line, condition);
}

// `std::__glibcxx_assert_fail`. Its file and line are in a standard header, where the mistake is not.
[[noreturn]] void fail_library_check(const char*, int, const char*, const char* condition) noexcept
    __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");

void fail_library_check(const char*, int, const char*, const char* condition) noexcept {
    rondo::panic("the standard library was misused, as by an index out of range: it requires %s",
                 condition ? condition : "something else");
}

// These take the place of the C library's own within the game, which would take the engine down with it.
#include <rondo/core.h>

[[noreturn]] static void refuse(const char* name, int status) {
    rondo::panic("%s(%d) was called; end the game with quit_game instead", name, status);
}

extern "C" {
[[noreturn]] void exit(int status) noexcept { refuse("exit", status); }
[[noreturn]] void _Exit(int status) noexcept { refuse("_Exit", status); }
[[noreturn]] void quick_exit(int status) noexcept { refuse("quick_exit", status); }
}

// The system keeps a library loaded while a thread has one of its `thread_local`s to destroy, and the main
// thread never ends. So within the game, that thread's are destroyed with the statics instead.
#include <unistd.h>

extern "C" {

int __cxa_atexit(void (*destroy)(void*), void* object, void* library) noexcept;
int __cxa_thread_atexit_impl(void (*destroy)(void*), void* object, void* library) noexcept;

int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* library) noexcept {
    return (gettid() == getpid() ? __cxa_atexit : __cxa_thread_atexit_impl)(destroy, object, library);
}
}

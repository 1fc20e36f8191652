// Tells AddressSanitizer which parts of an arena are in use. Without it these do nothing.
#pragma once

#include <rondo/core.h>

#if defined(__SANITIZE_ADDRESS__)
#define RONDO_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RONDO_ADDRESS_SANITIZER 1
#endif
#endif

#ifdef RONDO_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#endif

namespace rondo {

#ifdef RONDO_ADDRESS_SANITIZER
inline constexpr bool has_address_sanitizer = true;
inline void poison(const void* bytes, size_t size) { __asan_poison_memory_region(bytes, size); }
inline void unpoison(const void* bytes, size_t size) { __asan_unpoison_memory_region(bytes, size); }
/// Looks for leaks now, in place of the look at exit.
inline void check_leaks_early() { __lsan_do_leak_check(); }
#else
inline constexpr bool has_address_sanitizer = false;
inline void poison(const void*, size_t) {}
inline void unpoison(const void*, size_t) {}
inline void check_leaks_early() {}
#endif

}  // namespace rondo

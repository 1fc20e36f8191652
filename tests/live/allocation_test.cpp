// Counts the heap allocations that Rondo makes, itself or through the C and C++ libraries. What the
// graphics driver and the X library allocate is theirs.
#include <dlfcn.h>
#include <execinfo.h>

#include <cstring>

#include "base/sanitizer.h"
#include "playing.h"
#include "support/desktop.h"

namespace {

thread_local bool is_counting = false;
thread_local int allocations = 0;

bool is_runtime_library(const char* path) {
    return std::strstr(path, "/libc.so") || std::strstr(path, "/libstdc++") || std::strstr(path, "san.so");
}

/// `caller` is where the allocator will return to.
void note_allocation(const void* caller) {
    if (!is_counting) return;
    is_counting = false;
    void* stack[32];
    void** const end = stack + backtrace(stack, 32);
    for (void** frame = std::find(stack, end, caller); frame != end; ++frame) {
        Dl_info place = {};
        if (!dladdr(*frame, &place) || is_runtime_library(place.dli_fname)) continue;
        allocations += std::strstr(place.dli_fname, "test_live") || std::strstr(place.dli_fname, "/loaded/");
        break;
    }
    is_counting = true;
}

}  // namespace

extern "C" {
#ifdef RONDO_ADDRESS_SANITIZER
void __sanitizer_malloc_hook(const volatile void*, size_t) { note_allocation(__builtin_return_address(0)); }
#else
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* old, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* malloc(size_t size) { return note_allocation(__builtin_return_address(0)), __libc_malloc(size); }
void* calloc(size_t count, size_t size) {
    return note_allocation(__builtin_return_address(0)), __libc_calloc(count, size);
}
void* realloc(void* old, size_t size) {
    return note_allocation(__builtin_return_address(0)), __libc_realloc(old, size);
}
void* aligned_alloc(size_t alignment, size_t size) {
    return note_allocation(__builtin_return_address(0)), __libc_memalign(alignment, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
}

namespace rondo::test {
namespace {

int count_allocations(const std::function<void()>& work) {
    allocations = 0;
    is_counting = true;
    work();
    is_counting = false;
    return allocations;
}

TEST(Heap, TheCounterSeesAnAllocation) {
    EXPECT_GT(count_allocations([] { EXPECT_EQ(std::string(100, 'x').size(), 100); }), 0);
}

TEST(Heap, SteadyFramesOfTheShowcaseAllocateNothing) {
    const Desktop desktop;
    setenv("DISPLAY", desktop.environment[0].substr(std::strlen("DISPLAY=")).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    const GameFolder folder("");
    fs::remove(folder.path / "src/game.cpp");
    for (const char* part : {"src", "assets", "rondo.toml"}) {
        fs::copy(source_dir / "examples/showcase" / part, folder.path / part,
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
    Playing playing(folder, {.size = PixelSize{160, 90}, .record = folder.path / "run.rec", .profile = true});
    const auto frames = [&] {
        for (int i = 0; i < 60; ++i) step_session(playing.session);
    };
    for (const char* scene : {"2D", "3D"}) {
        // The first frames load assets and draw each digit for the first time.
        frames();
        frames();
        const int64_t tick = current_tick(playing.game);
        EXPECT_EQ(count_allocations(frames), 0) << scene;
        EXPECT_GT(current_tick(playing.game), tick);
        queue_event(playing.session.queue, {InputKind::Key, 0, static_cast<int>(Key::Tab), {1}});
    }
}

}  // namespace
}  // namespace rondo::test

#include "base/sanitizer.h"
#include "text/boundaries.h"
#include "text/glyph_bitmap.h"
#include "text/layout.h"
#include "text/test_fonts.h"

#ifndef RONDO_ADDRESS_SANITIZER

static thread_local int allocations = 0;

extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* old, size_t size);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* malloc(size_t size) { return ++allocations, __libc_malloc(size); }
void* calloc(size_t count, size_t size) { return ++allocations, __libc_calloc(count, size); }
void* realloc(void* old, size_t size) { return ++allocations, __libc_realloc(old, size); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
}

namespace rondo::test {
namespace {

TEST(Memory, NewTextOfAnyScriptAndSizeStaysOffTheHeap) {
#ifdef RONDO_INSTALLED_LIBRARIES
    GTEST_SKIP() << "an installed HarfBuzz uses the heap";
#endif
    const TestFonts fonts({dejavu_path, devanagari_path});
    TemporaryArena arena;
    const auto use = [&](const char* text, int size) {
        const TextLayout layout = lay_out_text({.text = text, .fallbacks = {fonts[0], fonts[1]}, .wrap_width = 5}, 1);
        const LaidGlyph& glyph = layout.glyphs[size % layout.glyphs.count];
        rasterize_glyph(*layout.fonts.typefaces[glyph.font], {.index = glyph.index, .size = size + 6.0f}, arena);
        next_word(text, 3);
    };
    use("a", 0);
    ASSERT_GT(allocations, 0);
    allocations = 0;
    for (int i = 0; i < 100; ++i) {
        char text[400];
        snprintf(text, sizeof text, "Score %d\nfine (שלום %d) مرحبا नमस्ते %*d", i, i, 2 * i, i);
        use(text, i);
    }
    EXPECT_EQ(allocations, 0);
}

}  // namespace
}  // namespace rondo::test

#endif

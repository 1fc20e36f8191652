#include "base/hash.h"

#include <rondo/scalar.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rondo {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

uint64_t hash_bytes(const void* bytes, size_t size, uint64_t seed) { return XXH3_64bits_withSeed(bytes, size, seed); }

void mix_bytes(Hasher& hasher, const void* bytes, size_t size) {
    const uint8_t* next = static_cast<const uint8_t*>(bytes);
    while (size > 0) {
        if (hasher.buffered == sizeof hasher.buffer) {
            hasher.state = finish_hash(hasher);
            hasher.buffered = 0;
        }
        const size_t taken = min(size, sizeof hasher.buffer - hasher.buffered);
        memcpy(hasher.buffer + hasher.buffered, next, taken);
        hasher.buffered += taken;
        next += taken;
        size -= taken;
    }
}

void mix_text(Hasher& hasher, const char* text) { mix_bytes(hasher, text, strlen(text) + 1); }

uint64_t finish_hash(const Hasher& hasher) { return hash_bytes(hasher.buffer, hasher.buffered, hasher.state); }

}  // namespace rondo

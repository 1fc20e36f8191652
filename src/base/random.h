// A seeded generator: PCG32, the XSH RR variant.
#pragma once

#include <rondo/core.h>

namespace rondo {

struct Random {
    uint64_t state = 0;
    uint64_t increment = 1;
};

constexpr uint32_t next_bits(Random& random) {
    const uint64_t old = random.state;
    random.state = old * 6364136223846793005u + random.increment;
    const uint32_t mixed = static_cast<uint32_t>((old >> 18 ^ old) >> 27);
    const uint32_t turn = static_cast<uint32_t>(old >> 59);
    return mixed >> turn | mixed << (-turn & 31);
}

constexpr Random seeded_random(uint64_t seed, uint64_t stream = 0) {
    Random random = {.state = 0, .increment = stream << 1 | 1};
    next_bits(random);
    random.state += seed;
    next_bits(random);
    return random;
}

/// From 0 up to, but not including, 1.
constexpr float next_fraction(Random& random) { return static_cast<float>(next_bits(random) >> 8) * 0x1p-24f; }

/// From 0 up to, but not including, `bound`, each equally likely.
constexpr uint32_t next_below(Random& random, uint32_t bound) {
    // The lowest 2^32 mod bound values would make small results more likely than large ones.
    const uint32_t rejected = -bound % bound;
    uint32_t bits = next_bits(random);
    while (bits < rejected) bits = next_bits(random);
    return bits % bound;
}

}  // namespace rondo

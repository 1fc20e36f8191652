// Between 8-bit sRGB and linear light, with the same results on every platform.
#pragma once

#include <rondo/scalar.h>

namespace rondo {

struct SrgbTables {
    static constexpr int steps = 65535;
    float decoded[256];
    uint8_t encoded[steps + 1];
};

const SrgbTables& srgb_tables();

inline uint8_t encode_srgb(const SrgbTables& tables, float linear) {
    const float step = linear > 0 ? min(linear, 1.0f) * SrgbTables::steps + 0.5f : 0;
    return tables.encoded[static_cast<int>(step)];
}

}  // namespace rondo

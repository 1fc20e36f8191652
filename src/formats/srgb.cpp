#include "formats/srgb.h"

namespace rondo {

static float to_linear(float channel) {
    const float value = channel / 255;
    return value <= 0.04045f ? value / 12.92f : raise_to((value + 0.055f) / 1.055f, 2.4f);
}

static SrgbTables make_tables() {
    SrgbTables tables = {};
    int step = 0;
    for (int channel = 0; channel < 256; ++channel) {
        tables.decoded[channel] = to_linear(static_cast<float>(channel));
        const float limit = to_linear(static_cast<float>(channel) + 0.5f) * SrgbTables::steps;
        for (; step <= SrgbTables::steps && static_cast<float>(step) < limit; ++step) {
            tables.encoded[step] = static_cast<uint8_t>(channel);
        }
    }
    return tables;
}

const SrgbTables& srgb_tables() {
    static const SrgbTables tables = make_tables();
    return tables;
}

}  // namespace rondo

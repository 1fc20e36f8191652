#include "base/utf8.h"

#include <rondo/fixed_string.h>

namespace rondo {

uint32_t next_character(const char*& text) {
    const uint8_t lead = static_cast<uint8_t>(*text++);
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return replacement_character;

    const int trailing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t character = lead & (0x3fu >> trailing);
    for (int i = 0; i < trailing; ++i) {
        if (!detail::continues_character(*text)) return replacement_character;
        character = character << 6 | (static_cast<uint8_t>(*text++) & 0x3fu);
    }
    static constexpr uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    return character < smallest[trailing] || character > 0x10ffff || is_surrogate ? replacement_character : character;
}

}  // namespace rondo

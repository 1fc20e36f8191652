#include "text/boundaries.h"

#include "base/utf8.h"

namespace rondo {

int next_grapheme(const char* text, int offset) {
    const char* at = text + offset;
    if (*at) next_character(at);
    return static_cast<int>(at - text);
}

int previous_grapheme(const char* text, int offset) {
    while (offset > 0 && (text[--offset] & 0xc0) == 0x80) continue;
    return offset;
}

int next_word(const char* text, int offset) {
    while (text[offset] == ' ') ++offset;
    while (text[offset] && text[offset] != ' ') ++offset;
    return offset;
}

int previous_word(const char* text, int offset) {
    while (offset > 0 && text[offset - 1] == ' ') --offset;
    while (offset > 0 && text[offset - 1] != ' ') --offset;
    return offset;
}

}  // namespace rondo

// Steps through UTF-8 as a reader does, by the rules of Unicode. Offsets count bytes, and stop at the text's ends.
#pragma once

namespace rondo {

/// A grapheme is a letter with its accents, or an emoji with all its parts.
int next_grapheme(const char* text, int offset);
int previous_grapheme(const char* text, int offset);

/// The end of the word that `offset` is in or before.
int next_word(const char* text, int offset);

/// The start of the word that `offset` is in or after.
int previous_word(const char* text, int offset);

}  // namespace rondo

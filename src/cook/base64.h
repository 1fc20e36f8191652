// Binary data inside text.
#pragma once

#include "cook/owned_bytes.h"

namespace rondo {

/// Passes over white space, and does not insist on padding. Any other stray character gives nothing.
std::optional<Buffer> decode_base64(std::string_view text);

}  // namespace rondo

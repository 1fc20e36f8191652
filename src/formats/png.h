// Screenshots as PNG files. A game's images come through the cooker instead.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "formats/picture.h"

namespace rondo {

Bytes encode_png(const Picture& picture, Arena& arena);

/// `name` is the file's, for the error.
bool decode_png(const char* name, Bytes file, Arena& arena, Picture& picture, Error& error);

}  // namespace rondo

// Sounds: WAV, Ogg, FLAC and MP3.
#pragma once

#include "cook/import.h"

namespace rondo {

bool is_sound(Bytes source);
Buffer cook_sound(Import& import, Bytes file);

}  // namespace rondo

// The words on top of a level.
#pragma once

#include <rondo/rondo.h>
using namespace rondo;

struct Hint {
    String<95> keys;
    const char* meaning;
};

// Players may rebind keys, so hints ask for them.
const char* key_of(const World& world, const char* action);
String<95> moving_keys(const World& world);

/// `own` are the level's keys, which are listed apart from those that work everywhere.
void draw_hints(Canvas& canvas, const char* title, Span<const Hint> own);

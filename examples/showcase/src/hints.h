// The words on top of a scene.
#pragma once

#include <rondo/rondo.h>
using namespace rondo;

/// `steering` says what W, A, S and D do.
void draw_hints(Canvas& canvas, const World& world, const char* title, const char* steering);

// What the engine draws over a game while it is being developed.
#pragma once

#include "live/session.h"

namespace rondo {

enum class OverlayParts {
    All,
    Lasting,  ///< Only trouble, watched values and the HUD if it is on, so that screenshots repeat.
};

void draw_overlay(Canvas& canvas, const Session& session, OverlayParts parts);

}  // namespace rondo

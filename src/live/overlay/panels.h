// The panels that the overlay is made of.
#pragma once

#include "live/overlay/pen.h"
#include "live/session.h"

namespace rondo::overlay {

/// A failed build, a fault or an asset's error. Returns where the free space below begins.
float draw_trouble(Pen& pen, const Session& session);

/// Returns where the free space below it begins.
float draw_performance(Pen& pen, const Performance& performance, float top);

void draw_watches(Pen& pen, float top);
void draw_help(Pen& pen, float top);
void draw_timeline(Pen& pen, const Session& session);

}  // namespace rondo::overlay

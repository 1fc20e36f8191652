// The order of what a view draws in layers.
#pragma once

#include "render/canvas.h"
#include "render/sort.h"

namespace rondo {

/// The view's runs that show, in the order of drawing, as the values of the items. Each of `late_runs` counts as
/// drawn after all of the view's own. On a layer that is sorted by Y, a run may come in several parts.
Span<const SortItem> order_runs(const View& view, Span<const QuadRun> late_runs, Arena& work);

inline const QuadRun& run_of(const SortItem& item) { return *static_cast<const QuadRun*>(item.value); }

}  // namespace rondo

#include "render/layers.h"

namespace rondo {
namespace {

bool shows(const QuadRun& run) {
    const PixelBox& clip = run.brush->clip;
    return (run.count > 0 || run.other) && run.texture != late_texture && clip.width > 0 && clip.height > 0;
}

Span<SortItem> sort_by_layer(const View& view, Span<const QuadRun> late_runs, Arena& work) {
    SortItem* items = push_room<SortItem>(work, view.runs.count + late_runs.count);
    int count = 0;
    int lowest = INT32_MAX;
    const auto take = [&](const QuadRun& run) {
        if (!shows(run)) return;
        items[count++] = {static_cast<uint64_t>(run.layer), &run};
        lowest = min(lowest, run.layer);
    };
    for (const QuadRun* run = view.runs.first; run; run = run->next) take(*run);
    for (const QuadRun& run : late_runs) take(run);
    // Counted from the lowest, layers on both sides of zero differ in few bytes.
    for (SortItem& item : Span(items, count)) item.key -= static_cast<uint64_t>(lowest);
    return sort_by_key({items, count}, work);
}

/// Rises from the back to the front. A NaN is behind everything.
uint32_t depth_key(const View& view, float y) {
    if (__builtin_isnan(y)) return 0;
    // The sum makes -0 into 0.
    const uint32_t bits = __builtin_bit_cast(uint32_t, 0.0f - y * view.y_sign + 0.0f);
    return bits >> 31 ? ~bits : bits | 0x80000000;
}

bool sorts_each_quad(const View& view, const QuadRun& run) {
    return !run.other && __builtin_isnan(run.sort_y) && sorts_by_y(view, run.layer);
}

}  // namespace

Span<const SortItem> order_runs(const View& view, Span<const QuadRun> late_runs, Arena& work) {
    const Span<SortItem> runs = sort_by_layer(view, late_runs, work);
    if (!view.sorted_layers) return runs;

    size_t most = 0;
    for (const SortItem& item : runs) most += sorts_each_quad(view, run_of(item)) ? run_of(item).count : 1;
    SortItem* items = push_room<SortItem>(work, most);
    int count = 0;
    for (const SortItem& item : runs) {
        const QuadRun& run = run_of(item);
        const uint64_t layer = item.key << 32;
        if (!sorts_each_quad(view, run)) {
            items[count++] = {layer | (sorts_by_y(view, run.layer) ? depth_key(view, run.sort_y) : 0), &run};
            continue;
        }
        QuadRun* part = push_room<QuadRun>(work, run.count);
        for (const Quad& quad : Span(run.quads, run.count)) {
            *part = run;
            part->quads = &quad;
            part->count = 1;
            items[count++] = {layer | depth_key(view, quad.center.y), part++};
        }
    }
    return sort_by_key({items, count}, work);
}

}  // namespace rondo

// The order of a tree's boxes: by size, so that a floor does not stretch the nodes of pebbles, then by halving space.
#include "base/scratch.h"
#include "sim/collision/sorting.h"
#include "sim/collision/tree_search.h"

namespace rondo {
namespace {

struct Box {
    Bounds bounds;
    int item;
};

struct alignas(16) Spot {
    float centre[3];
    int box;
};

void swap_spots(Spot& a, Spot& b) {
    const Spot kept = a;
    a = b;
    b = kept;
}

/// Brings to the front those that pass, without a branch, and returns how many they are.
template <class Passes>
int partition(Spot* spots, int count, int axis, Passes passes) {
    int front = 0;
    for (int i = 0; i < count; ++i) {
        const bool is_front = passes(spots[i].centre[axis]);
        swap_spots(spots[i], spots[front]);
        front += is_front;
    }
    return front;
}

/// Makes the first `wanted` the lowest along the axis.
void select_lowest(Spot* spots, int count, int wanted, int axis, uint32_t& dice) {
    while (wanted > 0 && wanted < count) {
        const auto pick = [&] {
            dice = dice * 747796405 + 2891336453;
            return spots[uint64_t{dice} * static_cast<uint32_t>(count) >> 32].centre[axis];
        };
        const float picks[] = {pick(), pick(), pick()};
        const float least = min(picks[0], picks[1]);
        const float most = max(picks[0], picks[1]);
        // The pick that is likeliest to fall just beyond the cut.
        const float pivot = 5 * wanted < count       ? min(least, picks[2])
                            : 5 * wanted > 4 * count ? max(most, picks[2])
                                                     : clamp(picks[2], least, most);
        int front = partition(spots, count, axis, [=](float value) { return value < pivot; });
        if (front == 0) {
            front = partition(spots, count, axis, [=](float value) { return value <= pivot; });
            if (front >= wanted) return;
        }
        if (front >= wanted) {
            count = front;
        } else {
            spots += front, count -= front, wanted -= front;
        }
    }
}

int longest_axis(const Spot* spots, int count) {
    HalfLanes low = *reinterpret_cast<const HalfLanes*>(spots);
    HalfLanes high = low;
    for (const Spot& spot : Span(spots, count)) {
        low = lowest(low, reinterpret_cast<const HalfLanes&>(spot));
        high = highest(high, reinterpret_cast<const HalfLanes&>(spot));
    }
    const float sides[] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const int longer = sides[1] > sides[0];
    return sides[2] > sides[longer] ? 2 : longer;
}

/// Each cut falls between the largest nodes that the range has parts of. Counts decide where, not distances, so one
/// box far from the rest does no harm.
void halve_space(Spot* spots, int first, int end, uint32_t& dice) {
    while (end > first && node_at(first) != node_at(end - 1)) {
        const int shift = (31 - __builtin_clz(static_cast<unsigned>(first ^ (end - 1)))) / 3 * 3;
        const int cut = ((first >> shift) + ((end - 1) >> shift) + 1) / 2 << shift;
        select_lowest(spots + first, end - first, cut - first, longest_axis(spots + first, end - first), dice);
        halve_space(spots, first, cut, dice);
        first = cut;
    }
}

/// The logarithm of its longest side, in units of 2 to the -23.
int64_t magnitude_of(const Bounds& bounds) {
    const Vec3 size = bounds.high - bounds.low;
    return __builtin_bit_cast(int32_t, max(size.x, max(size.y, size.z)));
}

/// The keys of the boxes, by classes of size that are each 256 times the last. The average size is in the middle of
/// one.
Span<uint64_t> sort_by_size(Scratch& scratch, Span<const Box> boxes) {
    constexpr int64_t class_width = 8 << 23;
    int64_t sum = 0;
    for (const Box& box : boxes) sum += magnitude_of(box.bounds);
    const int64_t shift = class_width + class_width / 2 - sum / boxes.count % class_width;
    const Span<uint64_t> keys = push_unset<uint64_t>(scratch, boxes.count);
    for (int i = 0; i < boxes.count; ++i)
        keys[i] = sort_key(static_cast<int>((magnitude_of(boxes[i].bounds) + shift) / class_width), i);
    sort_keys(keys);
    return keys;
}

}  // namespace

int sort_places(Tree& tree, int first, int count) {
    Scratch scratch;
    Span<Box> boxes = push_unset<Box>(scratch, count);
    boxes.count = 0;
    for (TreeNode& leaf : Span(tree.levels[0] + node_at(first), node_at(count))) {
        for (int lane = 0; lane < lane_count; ++lane) {
            if (leaf.items[lane] >= 0) boxes[boxes.count++] = {lane_bounds(leaf, lane), leaf.items[lane]};
        }
        leaf.layers = leaf.masks = 0;
    }
    if (boxes.count == 0) return 0;

    const Span<const uint64_t> keys = sort_by_size(scratch, boxes);
    const Span<Spot> spots = push_unset<Spot>(scratch, boxes.count);
    uint32_t dice = 0;
    for (int i = 0, class_start = 0; i < boxes.count; ++i) {
        const Bounds& bounds = boxes[key_payload(keys[i])].bounds;
        const Vec3 centre = bounds.low + bounds.high;
        spots[i] = {{centre.x, centre.y, centre.z}, key_payload(keys[i])};
        if (i + 1 < boxes.count && key_rank(keys[i + 1]) == key_rank(keys[i])) continue;
        halve_space(spots.items, class_start, i + 1, dice);
        class_start = i + 1;
    }

    for (int i = 0; i < count; ++i) {
        const Box box = i < boxes.count ? boxes[spots[i].box] : Box{no_bounds, -1};
        TreeNode& leaf = tree.levels[0][node_at(first + i)];
        set_lane(leaf, lane_at(i), box.bounds);
        leaf.items[lane_at(i)] = box.item;
        if (box.item < 0) continue;
        TreeItem& item = tree.items[box.item];
        item.place = first + i;
        leaf.layers |= item.layers;
        leaf.masks |= item.mask;
    }
    return boxes.count;
}

}  // namespace rondo

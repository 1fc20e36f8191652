#include "render/meshes/batches.h"

#include <rondo/array.h>

#include "render/sort.h"

namespace rondo {
namespace {

struct VisiblePart {
    MeshState state;
    MeshUse use;
    Vec3 center;  ///< In the model's space.
};

/// The parts in view. Each bucket has room for all.
struct Buckets {
    Span<VisiblePart> opaque;
    Span<VisiblePart> blended;
};

template <class T>
T& next_item(Span<T>& items) {
    return items.items[items.count++];
}

int& tally_of(const MeshState& state) { return state.surface->tallies[state.skinned][state.mirrored]; }

Buckets collect_visible(const InstancePool& pool, const BatchDesc& desc, Arena& work) {
    Span<int> slots = {push_room<int>(work, desc.slots.count), 0};
    size_t part_count = 0;
    const Frustum frustum = desc.frustum;
    for (const int slot : desc.slots) {
        const InstanceState& instance = pool.states[slot];
        const int is_visible = may_be_visible(frustum, instance.box);
        slots.items[slots.count] = slot;
        slots.count += is_visible;
        part_count += static_cast<size_t>(is_visible) * instance.pose->parts.count;
    }
    Buckets buckets = {{push_room<VisiblePart>(work, part_count), 0}, {push_room<VisiblePart>(work, part_count), 0}};
    for (const int slot : slots) {
        const InstanceState& instance = pool.states[slot];
        const Span<const PosedPart> parts = instance.pose->parts;
        for (const PosedPart& part : parts) {
            Surface& surface = instance.kind->surfaces[part.mesh];
            if (desc.casters_only && !surface.casts_shadow) continue;
            if (parts.count > 1 && !may_be_visible(frustum, box_in_world(pool, slot, part.box))) continue;
            next_item(surface.blended && !desc.casters_only ? buckets.blended : buckets.opaque) = {
                {&surface, part.skinned, part.mirrored != instance.mirrored}, {slot, part.pose}, part.box.center};
        }
    }
    return buckets;
}

void put_use(UseList& list, int index, MeshUse use) {
    MeshUse& kept = list.uses[index];
    list.has_changed |= kept.slot != use.slot || kept.pose != use.pose;
    kept = use;
}

/// A counting sort: only the states are put in order, however many parts there are.
Span<const MeshBatch> batch_by_state(Span<const VisiblePart> parts, UseList& list, Arena& work) {
    Span<SortItem> states = {push_room<SortItem>(work, parts.count), 0};
    for (const VisiblePart& part : parts) {
        const MeshState& state = part.state;
        if (tally_of(state)++ == 0)
            next_item(states) = {state.surface->order + 2 * state.skinned + state.mirrored, &state};
    }
    Span<MeshBatch> batches = {push_room<MeshBatch>(work, states.count), 0};
    for (const SortItem& item : sort_by_key(states, work)) {
        const MeshState& state = *static_cast<const MeshState*>(item.value);
        const MeshBatch& batch = next_item(batches) = {state, list.count, tally_of(state)};
        tally_of(state) = batch.first;
        list.count += batch.count;
    }
    for (const VisiblePart& part : parts) put_use(list, tally_of(part.state)++, part.use);
    for (const MeshBatch& batch : batches) tally_of(batch.state) = 0;
    return batches;
}

uint64_t far_to_near_key(const View& view, Vec3 center) {
    const float depth = view.has_perspective ? distance(view.eye, center) : -dot(center, view.backward);
    // With the sign bit turned over, and the rest too for negative ones, floats sort as integers.
    const uint32_t bits = __builtin_bit_cast(uint32_t, -depth);
    return bits >> 31 ? ~bits : bits | 0x80000000;
}

/// The solid parts of a faded instance stay together, and what else of it blends comes after them.
Span<SortItem> sort_far_to_near(const InstancePool& pool, const BatchDesc& desc, Span<const VisiblePart> parts,
                                Arena& work) {
    Span<SortItem> items = {push_room<SortItem>(work, parts.count), 0};
    for (const VisiblePart& part : parts) {
        const Surface& surface = *part.state.surface;
        const InstanceState& instance = pool.states[part.use.slot];
        const auto key_at = [&](Vec3 center) {
            return far_to_near_key(desc.view, point_in_world(pool, part.use.slot, center, desc.tick_fraction));
        };
        const uint64_t solid_key = instance.kind->has_faded_solid ? 2 * key_at(instance.pose->box.center) : 0;
        const uint64_t key = surface.is_faded_solid ? solid_key : max(solid_key, 2 * key_at(part.center)) + 1;
        next_item(items) = {surface.is_decal ? 0 : key, &part};
    }
    return sort_by_key(items, work);
}

const VisiblePart& part_of(const SortItem& item) { return *static_cast<const VisiblePart*>(item.value); }

/// Holds what a box covers of the view. With perspective, it is a direction and the tangent of an angle around that.
struct Footprint {
    Vec3 center;
    float radius;
};

Footprint footprint_of(const View& view, const CullBox& box) {
    const Vec3 offset = box.center - view.eye;
    const float radius = length(box.half_size);
    if (!view.has_perspective) return {offset - view.backward * dot(offset, view.backward), radius};
    return {normalize(offset), radius / square_root(max(dot(offset, offset) - radius * radius, 1e-12f))};
}

/// The parts of the faded solids that `items` start with, up to one that may cover another. Their order does not
/// matter, so they can share draws.
Span<const VisiblePart> take_separate_solids(const InstancePool& pool, const View& view, Span<const SortItem> items,
                                             Arena& work) {
    Array<Footprint, 64> taken;
    int count = 0;
    for (; count < items.count && part_of(items[count]).state.surface->is_faded_solid; ++count) {
        const int slot = part_of(items[count]).use.slot;
        if (count > 0 && slot == part_of(items[count - 1]).use.slot) continue;
        const Footprint next = footprint_of(view, pool.states[slot].box);
        bool overlaps = false;
        for (const Footprint& other : taken)
            overlaps |= distance(next.center, other.center) < next.radius + other.radius;
        if (overlaps || is_full(taken)) break;
        add(taken, next);
    }
    const Span<VisiblePart> parts = {push_room<VisiblePart>(work, count), count};
    for (int i = 0; i < count; ++i) parts[i] = part_of(items[i]);
    return parts;
}

Span<const MeshBatch> batch_blended(const InstancePool& pool, const BatchDesc& desc, Span<const VisiblePart> parts,
                                    UseList& list, Arena& work) {
    const Span<SortItem> items = sort_far_to_near(pool, desc, parts, work);
    Span<MeshBatch> batches = {push_room<MeshBatch>(work, 2 * parts.count), 0};
    for (int i = 0; i < items.count;) {
        const VisiblePart& part = part_of(items[i]);
        if (part.state.surface->is_faded_solid) {
            const auto solids = take_separate_solids(pool, desc.view, {&items[i], items.count - i}, work);
            const Span<const MeshBatch> shared = batch_by_state(solids, list, work);
            for (const MeshBatch& batch : shared) (next_item(batches) = batch).is_depth_only = true;
            for (const MeshBatch& batch : shared) next_item(batches) = batch;
            i += solids.count;
            continue;
        }
        if (batches.count == 0 || batches[batches.count - 1].state != part.state) {
            next_item(batches) = {part.state, list.count, 0};
        }
        ++batches[batches.count - 1].count;
        put_use(list, list.count++, part.use);
        ++i;
    }
    return batches;
}

}  // namespace

MeshBatches batch_meshes(const InstancePool& pool, const BatchDesc& desc, UseList& list, Arena& work) {
    const auto [opaque, blended] = collect_visible(pool, desc, work);
    const int use_count = opaque.count + blended.count;
    lengthen(list.uses, list.count + use_count);
    return {batch_by_state(opaque, list, work), batch_blended(pool, desc, blended, list, work), use_count};
}

size_t upload_uses(UseList& list, gpu::Device& device) {
    const bool is_new = list.has_changed || list.count > list.uploaded_count;
    const Bytes bytes = bytes_in(list.uses.begin(), is_new ? list.count : 0);
    if (is_new) {
        if (!list.stream) list.stream = gpu::create_buffer(device, {"mesh uses", gpu::BufferUse::Stream});
        gpu::restart_stream(device, list.stream, bytes.size);
        gpu::append_to_stream(device, list.stream, bytes);
        list.uploaded_count = list.count;
    }
    list.count = 0;
    list.has_changed = false;
    return bytes.size;
}

}  // namespace rondo

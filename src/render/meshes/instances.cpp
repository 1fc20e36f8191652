#include "render/meshes/instances.h"

#include <rondo/log.h>

namespace rondo {

static constexpr int instance_texels = DataTexture::block_length;
static_assert(sizeof(Instance) == instance_texels * sizeof(Vec4));

static constexpr int billboard_shift = 8;

static float pack_pair(int high, int low) { return static_cast<float>(high << 12 | low); }

/// From 0 to 4094, or 4095 for `from_model`.
static int pack_fraction(float value) { return value >= 0 ? static_cast<int>(min(value, 1.0f) * 4094 + 0.5f) : 4095; }

/// Past a quarter turn, or through a mirror, the axes would collapse on their way.
static bool can_mix_axes(const Mat4& from, const Mat4& to) {
    for (int axis = 0; axis < 3; ++axis) {
        if (dot(from.columns[axis], to.columns[axis]) < 0) return false;
    }
    return true;
}

static void store_rows(Vec4 (&rows)[3], const Mat4& axes, Vec4 origin) {
    const auto& [x, y, z, unused] = axes.columns;
    rows[0] = {x.x, y.x, z.x, origin.x};
    rows[1] = {x.y, y.y, z.y, origin.y};
    rows[2] = {x.z, y.z, z.z, origin.z};
}

Instance make_instance(const Placement& placement, const Material& material) {
    const auto& [previous, current] = placement;
    // Halfway between two alphas, it is safe from rounding.
    const float cutoff = material.alpha_cutoff > 0 ? (material.alpha_cutoff - 0.5f) / 255 : from_model;
    const Color color = material.color;
    Instance instance = {
        .current = {},
        .previous = {},
        .uv_scale = material.uv_scale,
        .uv_offset = material.uv_offset,
        .color = static_cast<float>(color.r << 16 | color.g << 8 | color.b),
        .emission = material.emission,
        .metallic_and_roughness = pack_pair(pack_fraction(material.metallic), pack_fraction(material.roughness)),
        .alpha_and_cutoff =
            pack_pair(static_cast<int>(material.billboard) << billboard_shift | color.a, pack_fraction(cutoff)),
    };
    store_rows(instance.current, current, current.columns[3]);
    store_rows(instance.previous, can_mix_axes(previous, current) ? previous : current, previous.columns[3]);
    return instance;
}

static Vec3 transform_by_rows(const Vec4 (&rows)[3], Vec4 v) {
    return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
}

static Vec3 axis_lengths(const Vec4 (&rows)[3]) {
    const auto& [x, y, z] = rows;
    const Vec4 squares = x * x + y * y + z * z;
    return {square_root(squares.x), square_root(squares.y), square_root(squares.z)};
}

static bool faces_camera(const Instance& instance) {
    return instance.alpha_and_cutoff >= pack_pair(1 << billboard_shift, 0);
}

static CullBox swept_box(const Instance& instance, const CullBox& in_model) {
    const auto& [x, y, z] = instance.current;
    const bool turns = faces_camera(instance) || xyz(x) != xyz(instance.previous[0]) ||
                       xyz(y) != xyz(instance.previous[1]) || xyz(z) != xyz(instance.previous[2]);
    const Vec3 origin = {x.w, y.w, z.w};
    const Vec3 back = Vec3{instance.previous[0].w, instance.previous[1].w, instance.previous[2].w} - origin;
    CullBox box;
    if (turns) {
        const Vec3 scale = max(axis_lengths(instance.previous), axis_lengths(instance.current));
        const float reach = dot(scale, magnitudes(in_model.center) + in_model.half_size);
        box = {origin, {reach, reach, reach}};
    } else {
        const Vec3 half = in_model.half_size;
        box = {transform_by_rows(instance.current, with_w(in_model.center, 1)),
               {dot(magnitudes(xyz(x)), half), dot(magnitudes(xyz(y)), half), dot(magnitudes(xyz(z)), half)}};
    }
    return {box.center + back / 2, box.half_size + magnitudes(back) / 2};
}

static Instance instance_in(const InstancePool& pool, int slot) {
    Instance instance;
    memcpy(static_cast<void*>(&instance), &pool.data.texels[slot * instance_texels], sizeof instance);
    return instance;
}

static int take_last(List<int>& slots) {
    const int slot = slots[slots.count - 1];
    shorten(slots, slots.count - 1);
    return slot;
}

/// For a pool that cannot grow, a slot of either kind will do.
static int take_any_slot(InstancePool& pool) {
    for (List<int>& free_slots : pool.free_slots) {
        if (free_slots.count > 0) return take_last(free_slots);
    }
    if (!pool.has_overflowed) {
        log_error(
            "this GPU holds %d models at once, and the rest are not drawn; no setting raises that, so hide "
            "some with set_visible, or join small ones into one model",
            pool.capacity);
    }
    pool.has_overflowed = true;
    return -1;
}

int take_slot(InstancePool& pool, SlotKind kind) {
    List<int>& free_slots = pool.free_slots[static_cast<int>(kind)];
    if (free_slots.count == 0 && pool.states.count == pool.capacity) return take_any_slot(pool);
    if (free_slots.count == 0) {
        add(pool.row_kinds, kind);
        lengthen(pool.states, pool.states.count + InstancePool::slots_in_row);
        for (int i = 1; i <= InstancePool::slots_in_row; ++i) add(free_slots, pool.states.count - i);
    }
    return take_last(free_slots);
}

void give_back_slot(InstancePool& pool, int slot) {
    pool.states[slot] = {};
    add(pool.free_slots[static_cast<int>(kind_of_slot(pool, slot))], slot);
}

void set_instance(InstancePool& pool, int slot, const Kind& kind, const Placement& placement,
                  const Material& material) {
    const Instance instance = make_instance(placement, material);
    write_texels(pool.data, slot * instance_texels, {reinterpret_cast<const Vec4*>(&instance), instance_texels});
    if (material.shader) write_texels(pool.parameters, 2 * slot, material.parameters);
    const PosedModel& rest = kind.model->rest;
    pool.states[slot] = {swept_box(instance, rest.box), &kind, &rest, is_mirroring(placement.current)};
}

void pose_instance(InstancePool& pool, int slot, const PosedModel& pose) {
    pool.states[slot].pose = &pose;
    pool.states[slot].box = box_in_world(pool, slot, pose.box);
}

CullBox box_in_world(const InstancePool& pool, int slot, const CullBox& in_model) {
    return swept_box(instance_in(pool, slot), in_model);
}

Vec3 point_in_world(const InstancePool& pool, int slot, Vec3 in_model, float tick_fraction) {
    const Instance instance = instance_in(pool, slot);
    const Vec4 point = with_w(faces_camera(instance) ? Vec3{} : in_model, 1);
    return mix(transform_by_rows(instance.previous, point), transform_by_rows(instance.current, point), tick_fraction);
}

}  // namespace rondo

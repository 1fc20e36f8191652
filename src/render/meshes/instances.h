// Where each model stands and how it looks, kept on the GPU from frame to frame. Entities and `draw_model` share it.
#pragma once

#include "render/meshes/kinds.h"

namespace rondo {

/// As shaders/mesh_vertex.glsl reads it. With both transforms here, a frame between two ticks uploads nothing.
struct Instance {
    Vec4 current[3];  ///< Rows.
    Vec4 previous[3];
    Vec2 uv_scale;
    Vec2 uv_offset;
    // Whole numbers are kept as floats, which hold 24 bits exactly: some GPUs change bits that look like a NaN.
    float color;
    float emission;
    float metallic_and_roughness;
    float alpha_and_cutoff;  ///< Above the alpha's 8 bits is the `BillboardMode`.
};

struct Placement {
    const Mat4& previous;
    const Mat4& current;
};

Instance make_instance(const Placement& placement, const Material& material);

/// What the CPU needs to cull and sort an instance.
struct InstanceState {
    CullBox box = {};  ///< In the world, at any moment between the two ticks.
    const Kind* kind = nullptr;
    const PosedModel* pose = nullptr;
    bool mirrored = false;
};

/// Each row of the pool is for one kind of slot. What moves lies side by side, and goes to the GPU in a few calls.
enum class SlotKind : uint8_t { Still, Moving };

struct InstancePool {
    static constexpr int slots_in_row = DataTexture::row_length / DataTexture::block_length;

    DataTexture data = {"model instances"};
    DataTexture parameters = {"shader parameters"};  ///< Two for each slot, written only if it has a shader.
    List<InstanceState> states;                      ///< By slot.
    List<SlotKind> row_kinds;
    List<int> free_slots[2];  ///< By kind.
    int capacity = 0;         ///< What the GPU can hold, in whole rows.
    bool has_overflowed = false;
};

inline SlotKind kind_of_slot(const InstancePool& pool, int slot) {
    return pool.row_kinds[slot / InstancePool::slots_in_row];
}

/// The slot that was given back last, or else a new one. If the pool is full, it says so once and returns -1.
int take_slot(InstancePool& pool, SlotKind kind);
void give_back_slot(InstancePool& pool, int slot);

/// The model is at rest. Nothing is uploaded if the slot holds the same already.
void set_instance(InstancePool& pool, int slot, const Kind& kind, const Placement& placement, const Material& material);

/// `pose` must stay valid until the slot is set or posed again.
void pose_instance(InstancePool& pool, int slot, const PosedModel& pose);

/// The box around a part of the instance, at any moment between the two ticks.
CullBox box_in_world(const InstancePool& pool, int slot, const CullBox& in_model);

/// Where a point of the model is between the two ticks, closely enough to sort by.
Vec3 point_in_world(const InstancePool& pool, int slot, Vec3 in_model, float tick_fraction);

}  // namespace rondo

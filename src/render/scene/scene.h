// All that a frame draws with depth: models and entities, their light and shadows, and the sky.
#pragma once

#include "render/meshes/drawer.h"
#include "render/scene/entities.h"
#include "render/scene/lights.h"

namespace rondo {

struct Scene {
    KindCache kinds;
    InstancePool instances;
    SyncedEntities entities;
    /// The nth `draw_model` of each frame has the same slot, so one that has not changed uploads nothing.
    List<int> call_slots;
    UseList uses;
    MeshDrawer drawer;
    ShadowMap shadow_map;
    gpu::Texture no_shadows = {};  ///< Bound where the shadow map is not read.
    gpu::Pipeline sky = {};
};

bool start_scene(Scene& scene, gpu::Device& device, Error& error);
void stop_scene(Scene& scene);

/// Call it when a texture that some model has may have gone.
void forget_scene_kinds(Scene& scene, gpu::Device& device);

/// Call it when the assets have changed.
void forget_scene_assets(Scene& scene, gpu::Device& device);

struct SceneView {
    const View* view = nullptr;
    Span<const int> slots = {};
    MeshBatches meshes = {};
    ViewLight light = {};
    Span<const MeshBatch> casters[cascade_count] = {};
};

inline bool needs_depth(const SceneView& view) { return view.slots.count > 0 || view.view->has_sky; }

struct SceneFrame {
    Span<const SceneView> views;  ///< One for each of the canvas's.
    float tick_fraction = 1;
    float seconds = 0;
    int meshes_in_view = 0;
    size_t instance_bytes = 0;
};

/// Brings the GPU up to date, and culls and batches each view.
SceneFrame prepare_scene(Scene& scene, const Canvas& canvas, Textures& textures, gpu::Device& device, Arena& work);

/// The entities whose models culling leaves in some view of the screen. `canvas` must be the last one prepared.
int count_entities_in_view(const Scene& scene, const Canvas& canvas, Arena& work);

/// Sets the view's light and draws its shadow maps. Call it just before the pass that draws the view.
void light_scene_view(Scene& scene, gpu::Device& device, const SceneFrame& frame, const SceneView& view);

void draw_scene_view(Scene& scene, gpu::Device& device, const SceneFrame& frame, const SceneView& view);

}  // namespace rondo

// Bringing the GPU's instances up to date after a tick, against rebuilding and uploading them all.
#include <rondo/rondo.h>

#include <cstring>
#include <memory>

#include "base/os.h"
#include "harness.h"
#include "platform/window.h"
#include "render/scene/scene.h"
#include "sim/entities/scene.h"
#include "sim/simulation.h"

namespace rondo::bench {
namespace {

constexpr int entity_total = 100'000;
constexpr int mover_count = entity_total / 100;
constexpr int rows = entity_total / InstancePool::slots_in_row + 1;

void start_crowd(World& world, detail::AnyState&) {
    constexpr Model models[] = {cube_model, sphere_model, cylinder_model, plane_model};
    for (int i = 0; i < entity_total; ++i) {
        spawn(world, {.model = models[i % 4],
                      .position = {random_range(world, -500.0f, 500.0f), 0, i / 100.0f},
                      .rotation = rotation_about({0, 1, 0}, static_cast<float>(i)),
                      .material = {.color = hsv(i / 97.0f, 1, 1)}});
    }
}

using Tick = void (*)(World& world, detail::AnyState&, const Input&);

/// Moves a hundredth of the crowd, scattered through it. With `others`, each tick has another hundredth.
template <bool others>
void move_some(World& world, detail::AnyState&, const Input&) {
    const int64_t first = others ? world.clock.ticks * mover_count : 0;
    for (int64_t i = first; i < first + mover_count; ++i) {
        move_by(world, entity_at(world, static_cast<int>(i * 7919 % entity_total)), {0.01f, 0, 0});
    }
}

struct Crowd {
    const Type state = {.name = "Game", .kind = TypeKind::Opaque, .size = 1};
    const KeyedType keys[1] = {{1, &state}};
    const Layout layout = {.keys = keys};
    Simulation simulation;

    Window window;
    gpu::Device* device = nullptr;
    Textures textures;
    Scene scene;
    Arena work = reserve_arena(64 * megabyte, "benchmark");

    std::vector<Instance> rebuilt = std::vector<Instance>(size_t{rows} * InstancePool::slots_in_row);
    gpu::Texture rebuilt_texture;

    explicit Crowd(Tick tick) {
        Error error;
        if (open_window(window, {.width = 16, .height = 16, .off_screen = true}, error)) {
            device = gpu::create_device({find_gl_function}, error);
        }
        if (!device || !start_scene(scene, *device, error)) give_up(error.message);
        start_textures(textures, *device);
        rebuilt_texture =
            gpu::create_texture(*device, {"rebuilt", DataTexture::row_length, rows, 1, gpu::TextureFormat::Float4});
        create_simulation(simulation, {});
        start_simulation(simulation, {.entry = {{.start = start_crowd, .tick = tick}, 1}, .layout = &layout}, {});
    }

    ~Crowd() {
        destroy_simulation(simulation);
        stop_scene(scene);
        release_arena(textures.whole_memory);
        release_arena(work);
        gpu::destroy_device(device);
        close_window(window);
    }
};

void sync_changes(Crowd& crowd) {
    Scene& scene = crowd.scene;
    sync_entities(scene.entities, *crowd.simulation.world, scene.instances,
                  {scene.kinds, crowd.textures, *crowd.device, crowd.work});
    upload_changes(scene.instances.data, *crowd.device);
}

/// One pass over the components and one upload. It is spared the bounds, kinds and slots that syncing also keeps.
void upload_everything(Crowd& crowd) {
    const World& world = *crowd.simulation.world;
    each_entity<EntityModel>(world, [&](Entity entity, const EntityModel& looks) {
        const EntityMotion motion = motion_of(world, entity);
        crowd.rebuilt[entity.index] = make_instance({motion.previous, motion.current}, looks.material);
    });
    const Bytes bytes = bytes_in(crowd.rebuilt.data(), crowd.rebuilt.size());
    gpu::write_texture(*crowd.device, crowd.rebuilt_texture, {0, 0, 0, DataTexture::row_length, rows, bytes});
}

/// The mean of a frame, until the driver has finished. The ticks in between are not counted.
double milliseconds_a_frame(Crowd& crowd, void (*update)(Crowd&), int frames) {
    // What the other contender's ticks have left marked is not this frame's work.
    update(crowd);
    const auto finish = reinterpret_cast<void (*)()>(find_gl_function("glFinish"));
    int64_t total = 0;
    for (int frame = 0; frame < frames; ++frame) {
        step_simulation(crowd.simulation, {});
        const int64_t start = now_ns();
        update(crowd);
        finish();
        total += now_ns() - start;
    }
    return static_cast<double>(total) / ns_per_ms / frames;
}

void check_agreement(Crowd& crowd) {
    sync_changes(crowd);
    upload_everything(crowd);
    for (int index = 0; index < entity_total; ++index) {
        const int slot = crowd.scene.entities.by_index[index].slot;
        const void* synced = &crowd.scene.instances.data.texels[slot * DataTexture::block_length];
        if (std::memcmp(synced, static_cast<const void*>(&crowd.rebuilt[index]), sizeof(Instance)) != 0) {
            give_up("a synced instance is not the one that a full upload makes");
        }
    }
}

void measure_sync(Bench& bench, const char* name, Tick tick) {
    if (!wants(bench, name)) return;
    const auto crowd = std::make_unique<Crowd>(tick);
    check_agreement(*crowd);
    const std::vector<double> best = best_of(7, {[&] { return milliseconds_a_frame(*crowd, sync_changes, 200); },
                                                 [&] { return milliseconds_a_frame(*crowd, upload_everything, 20); }});
    check_agreement(*crowd);
    report(bench, {name, best[0], best[1], "rebuild and upload all", "ms"});
}

}  // namespace

void measure_meshes(Bench& bench) {
    measure_sync(bench, "meshes/sync-vs-full-upload", move_some<false>);
    measure_sync(bench, "meshes/new-movers-vs-full", move_some<true>);
}

}  // namespace rondo::bench

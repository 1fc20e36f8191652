#include "render/particles/drawer.h"

#include <rondo/debug.h>

#include <algorithm>

#include "assets/assets.h"
#include "render/meshes/bounds.h"
#include "shaders/particle_shader.h"
#include "sim/entities/scene.h"
#include "sim/particles/emitters.h"
#include "sim/particles/store.h"

namespace rondo {
namespace {

// Few enough to be still in the cache when the driver copies them.
constexpr int gathered_particles = 4096;

struct ParticleUniforms {
    Mat4 from_eye_to_clip;
    Vec3 eye;
    float aspect;
    Vec3 right;
    float cover;
    Vec3 up;
    float is_dot;
    Vec2 region[2];
    Vec2 bounds[2];
};

void fit_region(ParticleUniforms& uniforms, ImageRegion region, Vec2 texture_size) {
    const auto to_vector = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    const bool is_part = region.width > 0 && region.height > 0;
    const Vec2 corner = is_part ? to_vector(region.x, region.y) : Vec2{};
    const Vec2 size = is_part ? to_vector(region.width, region.height) : texture_size;
    uniforms.aspect = size.x / size.y;
    uniforms.region[0] = corner / texture_size;
    uniforms.region[1] = (corner + size) / texture_size;
    uniforms.bounds[0] = (corner + Vec2{0.5f, 0.5f}) / texture_size;
    uniforms.bounds[1] = (corner + size - Vec2{0.5f, 0.5f}) / texture_size;
}

/// How far a particle's corners are from its middle, for a size of 1.
float corner_reach(const Flock& flock) {
    Vec2 size = flock.image ? image_size(flock.image) : Vec2{1, 1};
    if (flock.image && flock.region.width > 0 && flock.region.height > 0) {
        size = {static_cast<float>(flock.region.width), static_cast<float>(flock.region.height)};
    }
    // A render target's shape is not known here, so its particles count as huge.
    return size.y > 0 ? length(size) / size.y / 2 : 1e6f;
}

bool may_show(const View& view, const ParticleStore& store, const Flock& flock) {
    const Frustum frustum = frustum_of(view.to_clip);
    const float corner = corner_reach(flock);
    for (int index = flock.first_page; index >= 0; index = store.pages[index].next) {
        const ParticlePage& page = store.pages[index];
        const float reach = page.reach + page.largest_size * corner;
        if (may_be_visible(frustum, {page.center, {reach, reach, reach}})) return true;
    }
    return false;
}

bool is_seen(const Canvas& canvas, const ParticleStore& store, const Flock& flock) {
    if (!are_shown(flock.sets, shown_visibility_sets(*canvas.drawn_world))) return false;
    if (flock.image && !has_arrived(flock.image)) return false;
    for (const View* view = canvas.views.first; view; view = view->next) {
        if (view->shows_entities && may_show(*view, store, flock)) return true;
    }
    return false;
}

struct BatchDraw {
    LayerDraw draw;
    const ParticleDrawer* drawer;
    const ParticleBatch* batch;
};

void draw_batch(const LayerPass& pass, const void* data) {
    const ParticleDrawer& drawer = *static_cast<const BatchDraw*>(data)->drawer;
    const ParticleBatch& batch = *static_cast<const BatchDraw*>(data)->batch;
    gpu::Device& device = pass.device;
    const View& view = pass.view;
    const Flock& flock = *batch.flock;
    const ImageTexture& image = whole_texture(pass.textures, device, flock.image);
    ParticleUniforms uniforms = {.from_eye_to_clip = view.from_eye_to_clip,
                                 .eye = view.eye,
                                 .aspect = 1,
                                 .right = view.right,
                                 .cover = flock.additive ? 0.0f : 1.0f,
                                 .up = view.up,
                                 .is_dot = flock.image ? 0.0f : 1.0f,
                                 .region = {{-1, -1}, {1, 1}},
                                 .bounds = {}};
    if (flock.image) fit_region(uniforms, flock.region, image.size);
    gpu::set_uniforms(device, 0, bytes_in(&uniforms, 1));
    gpu::draw(device, {.pipeline = drawer.pipelines[pass.tests_depth],
                       .buffers = {{drawer.stream, sizeof(ParticleInstance) * batch.first}},
                       .textures = {{image.texture, {.nearest = image.nearest, .mipmaps = true}}},
                       .vertex_count = 4,
                       .instance_count = batch.count});
}

struct PlacedBatch {
    int layer;
    float nearness;
    uint32_t generation;
    const ParticleBatch* batch;
};

/// Those that the view may show: by layer; then, in 3D, from far to near; then from the oldest entity to the newest.
Span<const PlacedBatch> order_batches(const ParticleDrawer& drawer, const View& view, Arena& work) {
    Span<PlacedBatch> placed = {push_room<PlacedBatch>(work, drawer.batches.count), 0};
    for (const ParticleBatch& batch : drawer.batches) {
        const Flock& flock = *batch.flock;
        if (!may_show(view, *drawer.store, flock)) continue;
        const float nearness = view.is_3d ? dot(flock.position - view.eye, view.backward) : 0;
        placed.items[placed.count++] = {flock.layer, __builtin_isnan(nearness) ? 0 : nearness, flock.entity.generation,
                                        &batch};
    }
    std::sort(placed.begin(), placed.end(), [](const PlacedBatch& a, const PlacedBatch& b) {
        if (a.layer != b.layer) return a.layer < b.layer;
        return a.nearness != b.nearness ? a.nearness < b.nearness : a.generation < b.generation;
    });
    return placed;
}

}  // namespace

bool start_particle_drawer(ParticleDrawer& drawer, gpu::Device& device, Error& error) {
    using enum gpu::AttributeFormat;
    const gpu::Shader shader = gpu::create_shader(device, particle_shader, error);
    if (!shader) return false;
    drawer.stream = gpu::create_buffer(device, {"particles", gpu::BufferUse::Stream});
    for (int depth = 0; depth < 2; ++depth) {
        const gpu::PipelineDesc desc = {
            .label = "particles",
            .shader = shader,
            .buffers = {{.stride = sizeof(ParticleInstance), .per_instance = true}},
            .attributes = {{Float4, 0, offsetof(ParticleInstance, position)},
                           {Float, 0, offsetof(ParticleInstance, rotation)},
                           {Unorm8x4, 0, offsetof(ParticleInstance, color)}},
            .primitive = gpu::Primitive::TriangleStrip,
            .blend = gpu::Blend::Premultiplied,
            .depth = depth ? gpu::Depth::Test : gpu::Depth::Ignore,
        };
        drawer.pipelines[depth] = gpu::create_pipeline(device, desc);
    }
    return true;
}

void batch_particles(ParticleDrawer& drawer, gpu::Device& device, const Canvas& canvas, Arena& work) {
    drawer.batches = {};
    if (!canvas.drawn_world) return;
    const World& world = *canvas.drawn_world;
    const ParticleStore& store = current_particles(world);
    if (store.living == 0) return;
    RONDO_PROFILE("show particles");
    const double time = particle_time(world, canvas.frame.tick_fraction);
    ParticleBatch* batches = push_room<ParticleBatch>(work, store.flocks.count);
    const Span<ParticleInstance> room = {push_room<ParticleInstance>(work, gathered_particles), gathered_particles};
    gpu::restart_stream(device, drawer.stream, sizeof(ParticleInstance) * store.living);

    int batch_count = 0;
    int total = 0;
    int gathered = 0;
    for (const Flock& flock : store.flocks) {
        if (!is_seen(canvas, store, flock)) continue;
        const int first = total;
        for (int page = flock.first_page; page >= 0;) {
            if (room.count - gathered < page_particles) {
                gpu::append_to_stream(device, drawer.stream, bytes_in(room.items, gathered));
                gathered = 0;
            }
            const int count =
                show_particles(store, flock, time, page, {room.items + gathered, room.count - gathered}).count;
            gathered += count;
            total += count;
        }
        if (total > first) batches[batch_count++] = {&flock, first, total - first};
    }
    gpu::append_to_stream(device, drawer.stream, bytes_in(room.items, gathered));
    drawer.store = &store;
    drawer.batches = {batches, batch_count};
}

Span<const QuadRun> particle_runs(const ParticleDrawer& drawer, const View& view, Arena& work) {
    if (!view.shows_entities || drawer.batches.count == 0) return {};
    const Span<const PlacedBatch> placed = order_batches(drawer, view, work);
    QuadRun* const runs = push_room<QuadRun>(work, placed.count);
    BatchDraw* const draws = push_room<BatchDraw>(work, placed.count);
    for (int i = 0; i < placed.count; ++i) {
        const ParticleBatch* batch = placed[i].batch;
        draws[i] = {{draw_batch, draws + i}, &drawer, batch};
        runs[i] = {.layer = placed[i].layer,
                   .brush = view.entity_brush,
                   .sort_y = batch->flock->position.y,
                   .other = &draws[i].draw};
    }
    return {runs, placed.count};
}

}  // namespace rondo

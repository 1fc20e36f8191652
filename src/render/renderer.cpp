#include "render/renderer.h"

#include <rondo/debug.h>

#include "assets/assets.h"
#include "render/mesh_drawer.h"
#include "render/quad_batches.h"

namespace rondo {

struct Renderer {
    Arena own_memory;
    Arena work;  ///< For one frame's sorting and batches.
    gpu::Device* device = nullptr;
    uint32_t assets_version = 0;
    Textures textures;
    ModelCache models;
    QuadDrawer quads;
    MeshDrawer meshes;

    int samples = 1;
    gpu::Target scene = {};  ///< For frames with models, which need depth.
    int width = 0;           ///< Of the last frame.
    int height = 0;
    FrameStatistics statistics;
};

namespace {

struct ViewBatches {
    const View* view = nullptr;
    Span<const QuadBatch> quads;
    MeshBatches meshes;
    int first_instance = 0;
};

void forget_old_assets(Renderer& renderer) {
    if (renderer.assets_version == assets_version()) return;
    renderer.assets_version = assets_version();
    forget_whole_textures(renderer.textures, *renderer.device);
    forget_models(renderer.models, *renderer.device);
}

void fit_frame(Renderer& renderer, const FrameDesc& frame) {
    if (frame.width == renderer.width && frame.height == renderer.height) return;
    renderer.width = frame.width;
    renderer.height = frame.height;
    gpu::size_back_buffer(*renderer.device, frame.width, frame.height);
    gpu::destroy_target(*renderer.device, renderer.scene);
    renderer.scene = {};
}

Span<ViewBatches> batch_views(Renderer& renderer, const Canvas& canvas) {
    gpu::Device& device = *renderer.device;
    const Span<ViewBatches> views = push_array<ViewBatches>(renderer.work, canvas.views.count);
    begin_quads(renderer.quads, device, canvas);
    int instance_count = 0;
    const View* view = canvas.views.first;
    for (ViewBatches& batches : views) {
        batches = {view, batch_quads(renderer.quads, device, *view, renderer.work),
                   batch_meshes(renderer.models, renderer.textures, device, *view, renderer.work), instance_count};
        instance_count += batches.meshes.instances.count;
        view = view->next;
    }

    gpu::restart_stream(device, renderer.meshes.stream, sizeof(MeshInstance) * instance_count);
    for (const ViewBatches& batches : views) {
        const Span<MeshInstance> instances = batches.meshes.instances;
        gpu::append_to_stream(device, renderer.meshes.stream, bytes_in(instances.items, instances.count));
    }
    renderer.statistics = {.quads = renderer.quads.uploaded, .meshes = instance_count};
    return views;
}

void draw_views(Renderer& renderer, Span<const ViewBatches> views, const gpu::PassDesc& pass) {
    gpu::Device& device = *renderer.device;
    gpu::begin_pass(device, pass);
    bool depth_is_used = false;
    for (const ViewBatches& batches : views) {
        if (batches.view->models.count > 0) {
            // No view's models hide those of a later one.
            if (depth_is_used) {
                gpu::end_pass(device);
                gpu::begin_pass(device, {.target = pass.target});
            }
            depth_is_used = true;
        }
        draw_meshes(renderer.meshes, device, *batches.view, batches.meshes.batches, batches.first_instance);
        draw_quads(renderer.quads, device, renderer.textures, *batches.view, batches.quads);
    }
    gpu::end_pass(device);
}

/// Views up to the last one with models are multisampled. The rest, usually the interface, gain nothing
/// from that, and go straight to the back buffer.
void draw_frame(Renderer& renderer, Span<const ViewBatches> views, Color background) {
    background.a = 255;
    int in_scene = views.count;
    while (in_scene > 0 && views[in_scene - 1].view->models.count == 0) --in_scene;
    if (in_scene > 0) {
        if (!renderer.scene) {
            renderer.scene =
                gpu::create_target(*renderer.device, {"scene", renderer.width, renderer.height, renderer.samples});
        }
        draw_views(renderer, {views.items, in_scene}, {renderer.scene, true, background});
        gpu::copy_to_back_buffer(*renderer.device, renderer.scene);
    }
    draw_views(renderer, {views.items + in_scene, views.count - in_scene}, {{}, in_scene == 0, background});
}

}  // namespace

Renderer* create_renderer(const RendererDesc& desc, Error& error) {
    gpu::Device* device = gpu::create_device({desc.find_gl_function}, error);
    if (!device) return nullptr;
    Arena own_memory = reserve_arena(sizeof(Renderer), "renderer");
    Renderer& renderer = push<Renderer>(own_memory);
    renderer.own_memory = own_memory;
    renderer.work = reserve_arena((sizeof(void*) == 8 ? 16384 : 128) * megabyte, "renderer");
    renderer.models.memory = reserve_arena(32 * megabyte, "model table");
    renderer.device = device;
    renderer.samples = clamp(desc.samples, 1, gpu::limits_of(*device).samples);
    start_textures(renderer.textures, *device);
    if (start_quad_drawer(renderer.quads, *device, error) && start_mesh_drawer(renderer.meshes, *device, error)) {
        return &renderer;
    }
    destroy_renderer(&renderer);
    return nullptr;
}

void destroy_renderer(Renderer* renderer) {
    if (!renderer) return;
    gpu::destroy_device(renderer->device);
    release_arena(renderer->textures.whole_memory);
    release_arena(renderer->models.memory);
    release_arena(renderer->work);
    Arena own_memory = renderer->own_memory;
    release_arena(own_memory);
}

void render_frame(Renderer& renderer, Canvas& canvas) {
    RONDO_PROFILE("render");
    resize_arena(renderer.work, 0);
    close_lanes(canvas);
    forget_old_assets(renderer);
    fit_frame(renderer, canvas.frame);
    update_pages(renderer.textures, *renderer.device, canvas, renderer.work);
    draw_frame(renderer, batch_views(renderer, canvas), canvas.background);

    const gpu::Counters counters = gpu::take_counters(*renderer.device);
    renderer.statistics.draw_calls = counters.draw_calls;
    renderer.statistics.upload_bytes = counters.upload_bytes;
}

Picture read_frame(Renderer& renderer, Arena& arena) {
    const int count = renderer.width * renderer.height;
    const Picture picture = {renderer.width, renderer.height, push_room<Color>(arena, count)};
    gpu::read_back_buffer(*renderer.device, {picture.pixels, count});
    return picture;
}

FrameStatistics frame_statistics(const Renderer& renderer) { return renderer.statistics; }

}  // namespace rondo

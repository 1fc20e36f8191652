#include "render/renderer.h"

#include <rondo/debug.h>

#include "assets/assets.h"
#include "render/quad_batches.h"
#include "render/scene/lines.h"
#include "render/scene/scene.h"

namespace rondo {

struct Renderer {
    Arena own_memory;
    Arena work;  ///< For one frame's sorting and batches.
    gpu::Device* device = nullptr;
    uint32_t assets_version = 0;
    Textures textures;
    QuadDrawer quads;
    LineDrawer lines;
    Scene scene;

    int samples = 1;
    gpu::Target target = {};  ///< For frames with models, which need depth.
    int width = 0;            ///< Of the last frame.
    int height = 0;
    FrameStatistics statistics;
};

namespace {

struct FrameBatches {
    Span<Span<const QuadBatch>> quads;  ///< For each view.
    SceneFrame scene;
};

void forget_old_assets(Renderer& renderer) {
    if (renderer.assets_version == assets_version()) return;
    renderer.assets_version = assets_version();
    forget_whole_textures(renderer.textures, *renderer.device);
    forget_scene_assets(renderer.scene, *renderer.device);
}

void fit_frame(Renderer& renderer, const FrameDesc& frame) {
    if (frame.width == renderer.width && frame.height == renderer.height) return;
    renderer.width = frame.width;
    renderer.height = frame.height;
    gpu::size_back_buffer(*renderer.device, frame.width, frame.height);
    gpu::destroy_target(*renderer.device, renderer.target);
    renderer.target = {};
}

Span<Span<const QuadBatch>> batch_all_quads(Renderer& renderer, const Canvas& canvas) {
    const auto views = push_array<Span<const QuadBatch>>(renderer.work, canvas.views.count);
    begin_quads(renderer.quads, *renderer.device, canvas);
    const View* view = canvas.views.first;
    for (Span<const QuadBatch>& batches : views) {
        batches = batch_quads(renderer.quads, *renderer.device, *view, renderer.work);
        view = view->next;
    }
    return views;
}

/// Draws the views from `first` up to `end`.
void draw_views(Renderer& renderer, const FrameBatches& frame, int first, int end, gpu::PassDesc pass) {
    gpu::Device& device = *renderer.device;
    if (first == end) return;
    for (int i = first; i < end; ++i) {
        const SceneView& view = frame.scene.views[i];
        // A new pass clears the depth, so that no view's models hide those of a later one.
        if (i == first || needs_depth(view)) {
            if (i > first) gpu::end_pass(device);
            if (needs_depth(view)) light_scene_view(renderer.scene, device, frame.scene, view);
            gpu::begin_pass(device, pass);
            pass.clear = false;
        }
        if (needs_depth(view)) draw_scene_view(renderer.scene, device, frame.scene, view);
        draw_quads(renderer.quads, device, renderer.textures, *view.view, frame.quads[i],
                   view.view->has_perspective && needs_depth(view));
        draw_view_lines(renderer.lines, device, *view.view, needs_depth(view), renderer.work);
    }
    gpu::end_pass(device);
}

/// Views up to the last one with models are multisampled. The rest, usually the interface, gain nothing
/// from that, and go straight to the back buffer.
void draw_frame(Renderer& renderer, const FrameBatches& frame, Color background) {
    background.a = 255;
    const Span<const SceneView> views = frame.scene.views;
    int with_depth = views.count;
    while (with_depth > 0 && !needs_depth(views[with_depth - 1])) --with_depth;
    if (with_depth > 0) {
        if (!renderer.target) {
            renderer.target =
                gpu::create_target(*renderer.device, {"scene", renderer.width, renderer.height, renderer.samples});
        }
        draw_views(renderer, frame, 0, with_depth, {renderer.target, true, background});
        gpu::copy_to_back_buffer(*renderer.device, renderer.target);
    }
    draw_views(renderer, frame, with_depth, views.count, {{}, with_depth == 0, background});
}

}  // namespace

Renderer* create_renderer(const RendererDesc& desc, Error& error) {
    gpu::Device* device = gpu::create_device({desc.find_gl_function}, error);
    if (!device) return nullptr;
    Arena own_memory = reserve_arena(sizeof(Renderer), "renderer");
    Renderer& renderer = push<Renderer>(own_memory);
    renderer.own_memory = own_memory;
    renderer.work = reserve_arena((sizeof(void*) == 8 ? 16384 : 128) * megabyte, "renderer");
    renderer.device = device;
    renderer.samples = clamp(desc.samples, 1, gpu::limits_of(*device).samples);
    start_textures(renderer.textures, *device);
    if (start_quad_drawer(renderer.quads, *device, error) && start_line_drawer(renderer.lines, *device, error) &&
        start_scene(renderer.scene, *device, error)) {
        return &renderer;
    }
    destroy_renderer(&renderer);
    return nullptr;
}

void destroy_renderer(Renderer* renderer) {
    if (!renderer) return;
    gpu::destroy_device(renderer->device);
    release_arena(renderer->textures.whole_memory);
    stop_scene(renderer->scene);
    release_arena(renderer->work);
    Arena own_memory = renderer->own_memory;
    renderer->~Renderer();
    release_arena(own_memory);
}

void render_frame(Renderer& renderer, Canvas& canvas) {
    RONDO_PROFILE("render");
    resize_arena(renderer.work, 0);
    close_lanes(canvas);
    draw_entities_by_default(canvas);
    forget_old_assets(renderer);
    fit_frame(renderer, canvas.frame);
    update_pages(renderer.textures, *renderer.device, canvas, renderer.work);
    const FrameBatches frame = {
        batch_all_quads(renderer, canvas),
        prepare_scene(renderer.scene, canvas, renderer.textures, *renderer.device, renderer.work)};
    draw_frame(renderer, frame, canvas.background);

    const gpu::Counters counters = gpu::take_counters(*renderer.device);
    renderer.statistics = {.draw_calls = counters.draw_calls,
                           .quads = renderer.quads.uploaded,
                           .meshes = frame.scene.meshes_in_view,
                           .upload_bytes = counters.upload_bytes,
                           .instance_bytes = frame.scene.instance_bytes};
}

Picture read_frame(Renderer& renderer, Arena& arena) {
    const int count = renderer.width * renderer.height;
    const Picture picture = {renderer.width, renderer.height, push_room<Color>(arena, count)};
    gpu::read_back_buffer(*renderer.device, {picture.pixels, count});
    return picture;
}

FrameStatistics frame_statistics(const Renderer& renderer) { return renderer.statistics; }

}  // namespace rondo

#include "render/renderer.h"

#include <rondo/debug.h>

#include "assets/assets.h"
#include "render/buffers.h"
#include "render/letterbox.h"
#include "render/maps/drawer.h"
#include "render/particles/drawer.h"
#include "render/post_process.h"
#include "render/quad_batches.h"
#include "render/scene/lines.h"
#include "render/scene/scene.h"
#include "render/text/subpixels.h"

namespace rondo {

struct Renderer {
    Arena own_memory;
    Arena work;  ///< For one frame's sorting and batches.
    gpu::Device* device = nullptr;
    uint32_t assets_version = 0;
    Textures textures;
    SubpixelUploads subpixels;
    QuadDrawer quads;
    ParticleDrawer particles;
    MapDrawer maps;
    LineDrawer lines;
    Scene scene;
    GameShaders effects;
    Letterbox letterbox;

    int samples = 1;
    FrameDesc last_frame;
    Buffers screen;                ///< Of the size of its picture.
    Buffers targets[max_targets];  ///< By the canvas's slots.
    FrameStatistics statistics;
};

namespace {

struct FrameBatches {
    Span<Span<const QuadBatch>> quads;  ///< For each view.
    SceneFrame scene;
};

/// The screen, or one `begin_target`.
struct Destination {
    Buffers& buffers;
    Span<const int> views;
    Color background;
    gpu::Texture texture = {};  ///< Null for the back buffer.
};

void forget_old_assets(Renderer& renderer) {
    if (renderer.assets_version == assets_version()) return;
    renderer.assets_version = assets_version();
    forget_whole_textures(renderer.textures, *renderer.device);
    forget_scene_assets(renderer.scene, *renderer.device);
    forget_map_assets(renderer.maps, *renderer.device);
    forget_game_shaders(renderer.effects, *renderer.device);
}

void fit_frame(Renderer& renderer, const Canvas& canvas) {
    gpu::Device& device = *renderer.device;
    renderer.last_frame = canvas.window_frame;
    gpu::size_back_buffer(device, canvas.window_frame.width, canvas.window_frame.height);
    fit_buffers(renderer.screen, device, canvas.frame.width, canvas.frame.height, renderer.samples);
    bool has_new_texture = false;
    for (const TargetDraw* draw = canvas.target_draws.first; draw; draw = draw->next) {
        const TargetDesc& desc = draw->desc;
        fit_buffers(renderer.targets[draw->slot], device, desc.width, desc.height,
                    desc.pixel_art ? 1 : renderer.samples);
        has_new_texture |= fit_target_texture(renderer.textures.targets[draw->slot], device, desc);
    }
    if (has_new_texture && renderer.scene.kinds.shows_targets) forget_scene_kinds(renderer.scene, device);
}

Span<Span<const QuadBatch>> batch_all_quads(Renderer& renderer, const Canvas& canvas) {
    const auto views = push_array<Span<const QuadBatch>>(renderer.work, canvas.views.count);
    begin_quads(renderer.quads, *renderer.device, canvas);
    const View* view = canvas.views.first;
    for (Span<const QuadBatch>& batches : views) {
        const Span<const QuadRun> particles = particle_runs(renderer.particles, *view, renderer.work);
        batches = batch_quads(renderer.quads, *renderer.device, *view, particles, renderer.work);
        view = view->next;
    }
    return views;
}

/// Draws the destination's views from `first` up to `end`.
void draw_views(Renderer& renderer, const FrameBatches& frame, const Destination& destination, int first, int end,
                gpu::PassDesc pass) {
    gpu::Device& device = *renderer.device;
    if (first == end) return;
    for (int i = first; i < end; ++i) {
        const int index = destination.views[i];
        const SceneView& view = frame.scene.views[index];
        // A new pass clears the depth, so that no view's models hide those of a later one.
        if (i == first || needs_depth(view)) {
            if (i > first) gpu::end_pass(device);
            if (needs_depth(view)) light_scene_view(renderer.scene, device, frame.scene, view);
            gpu::begin_pass(device, pass);
            pass.clear = false;
        }
        if (view.view->effect) {
            const Buffers& buffers = destination.buffers;
            const Vec2 size = {static_cast<float>(buffers.width), static_cast<float>(buffers.height)};
            draw_view_effect(renderer.effects, device, renderer.textures, *view.view,
                             {buffers.picture, size, frame.scene.seconds});
        }
        if (needs_depth(view)) draw_scene_view(renderer.scene, device, frame.scene, view);
        const PixelBox area = {0, 0, destination.buffers.width, destination.buffers.height};
        draw_layers(
            {device, renderer.textures, renderer.quads, *view.view, view.view->is_3d && needs_depth(view), area},
            frame.quads[index]);
        draw_view_lines(renderer.lines, device, *view.view, needs_depth(view), renderer.work);
    }
    gpu::end_pass(device);
}

/// Each effect starts a stretch of views, and reads a copy of the stretch before. A stretch with models is
/// multisampled. The screen's views after its last model and its last effect, usually the interface, gain nothing
/// from that, and go straight to the back buffer.
void draw_destination(Renderer& renderer, const FrameBatches& frame, const Destination& destination) {
    gpu::Device& device = *renderer.device;
    const auto& [buffers, views, background, texture] = destination;
    gpu::Target drawn = {};
    for (int first = 0, end = 0; first < views.count; first = end) {
        for (end = first + 1; end < views.count && !frame.scene.views[views[end]].view->effect;) ++end;
        int with_depth = end;
        while (with_depth > first && !needs_depth(frame.scene.views[views[with_depth - 1]])) --with_depth;
        const int direct = end == views.count && !texture ? with_depth : end;

        if (first > 0) copy_to_picture(buffers, device, drawn);
        drawn = direct > first ? target_in(buffers, device, with_depth > first) : gpu::Target{};
        draw_views(renderer, frame, destination, first, direct, {drawn, true, background});
        if (end == views.count && !texture && drawn) gpu::copy_to_back_buffer(device, drawn);
        draw_views(renderer, frame, destination, direct, end, {{}, !drawn, background});
    }
    if (texture) gpu::copy_to_texture(device, drawn, texture);
}

Span<const int> list_views(const FrameBatches& frame, const TargetDraw* target, Arena& work) {
    const Span<const SceneView> views = frame.scene.views;
    int* const indices = push_room<int>(work, views.count);
    int count = 0;
    for (int i = 0; i < views.count; ++i) {
        if (views[i].view->target == target) indices[count++] = i;
    }
    return {indices, count};
}

Color premultiplied(Color color) {
    const auto scaled = [&](uint8_t channel) { return static_cast<uint8_t>((channel * color.a + 127) / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

/// Views that scroll by different fractions of a pixel are drawn apart, and laid over one another as they are
/// enlarged. That cannot be done under a view that reads the picture.
void draw_boxed_views(Renderer& renderer, const FrameBatches& frame, Span<const int> views, Color background,
                      const PixelBox& box) {
    gpu::Device& device = *renderer.device;
    const auto view_at = [&](int i) -> const View& { return *frame.scene.views[views[i]].view; };
    const bool is_smooth = renderer.last_frame.scaling.smooth_scrolling;
    int together = views.count;
    while (is_smooth && together > 1 && !reads_picture(view_at(together - 1))) --together;

    const gpu::Texture picture =
        fit_letterbox(renderer.letterbox, device, renderer.screen.width, renderer.screen.height);
    for (int first = 0, end = together; picture && first < views.count; first = end++) {
        const Vec2 scroll = is_smooth ? view_at(end - 1).scroll : Vec2{};
        while (end < views.count && view_at(end).scroll == scroll) ++end;
        draw_destination(
            renderer, frame,
            {renderer.screen, {views.items + first, end - first}, first == 0 ? background : rgba(0), picture});
        show_in_letterbox(renderer.letterbox, device, box, scroll, first == 0);
    }
}

void draw_screen(Renderer& renderer, const FrameBatches& frame, Span<const int> views, Color background) {
    const FrameDesc& window = renderer.last_frame;
    const PixelBox box = picture_box(window.scaling, window.width, window.height);
    if (box.x == 0 && box.y == 0 && renderer.screen.width == window.width && renderer.screen.height == window.height) {
        return draw_destination(renderer, frame, {renderer.screen, views, background});
    }
    int overlay = 0;
    while (overlay < views.count && !frame.scene.views[views[overlay]].view->is_overlay) ++overlay;
    draw_boxed_views(renderer, frame, {views.items, overlay}, background, box);

    gpu::Device& device = *renderer.device;
    gpu::begin_pass(device, {});
    gpu::set_viewport(device, {box.x, box.y, box.width, box.height});
    for (const int index : Span(views.items + overlay, views.count - overlay)) {
        draw_layers({device, renderer.textures, renderer.quads, *frame.scene.views[index].view, false, box},
                    frame.quads[index]);
    }
    gpu::end_pass(device);
}

void draw_frame(Renderer& renderer, const FrameBatches& frame, const Canvas& canvas) {
    for (const TargetDraw* draw = canvas.target_draws.first; draw; draw = draw->next) {
        const Destination target = {renderer.targets[draw->slot], list_views(frame, draw, renderer.work),
                                    premultiplied(draw->desc.background),
                                    renderer.textures.targets[draw->slot].whole.texture};
        if (target.texture) draw_destination(renderer, frame, target);
    }
    Color background = canvas.background;
    background.a = 255;
    draw_screen(renderer, frame, list_views(frame, nullptr, renderer.work), background);
}

/// The overlay has only quads, so each of its batches was one call.
void leave_out_overlay(FrameStatistics& statistics, const FrameBatches& frame) {
    for (int i = 0; i < frame.quads.count; ++i) {
        if (!frame.scene.views[i].view->is_overlay) continue;
        for (const QuadBatch& batch : frame.quads[i]) {
            statistics.draw_calls -= 1;
            statistics.quads -= batch.count;
            statistics.upload_bytes -= sizeof(Quad) * batch.count;
        }
    }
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
    set_renderer_samples(renderer, desc.samples);
    renderer.effects = make_game_shaders(ShaderUse::PostProcess);
    start_textures(renderer.textures, *device);
    if (start_letterbox(renderer.letterbox, *device, error) && start_quad_drawer(renderer.quads, *device, error) &&
        start_line_drawer(renderer.lines, *device, error) &&
        start_particle_drawer(renderer.particles, *device, error) && start_scene(renderer.scene, *device, error)) {
        return &renderer;
    }
    destroy_renderer(&renderer);
    return nullptr;
}

void destroy_renderer(Renderer* renderer) {
    if (!renderer) return;
    gpu::destroy_device(renderer->device);
    release_arena(renderer->textures.whole_memory);
    release_arena(renderer->effects.memory);
    stop_map_drawer(renderer->maps);
    stop_scene(renderer->scene);
    release_arena(renderer->work);
    Arena own_memory = renderer->own_memory;
    renderer->~Renderer();
    release_arena(own_memory);
}

void set_renderer_samples(Renderer& renderer, int samples) {
    renderer.samples = clamp(samples, 1, gpu::limits_of(*renderer.device).samples);
}

void render_frame(Renderer& renderer, Canvas& canvas) {
    RONDO_PROFILE("render");
    resize_arena(renderer.work, 0);
    return_to_screen(canvas);
    end_overlay(canvas);
    close_lanes(canvas);
    draw_entities_by_default(canvas);
    forget_old_assets(renderer);
    fit_frame(renderer, canvas);
    update_pages(renderer.textures, *renderer.device, canvas, renderer.work);
    upload_subpixels(renderer.subpixels, *renderer.device, renderer.textures, canvas.glyphs, renderer.work);
    prepare_maps(renderer.maps, *renderer.device, canvas, renderer.work);
    batch_particles(renderer.particles, *renderer.device, canvas, renderer.work);
    const FrameBatches frame = {
        batch_all_quads(renderer, canvas),
        prepare_scene(renderer.scene, canvas, renderer.textures, *renderer.device, renderer.work)};
    draw_frame(renderer, frame, canvas);

    const gpu::Counters counters = gpu::take_counters(*renderer.device);
    renderer.statistics = {.draw_calls = counters.draw_calls,
                           .quads = renderer.quads.uploaded,
                           .meshes = frame.scene.meshes_in_view,
                           .upload_bytes = counters.upload_bytes,
                           .instance_bytes = frame.scene.instance_bytes,
                           .map_bytes = renderer.maps.cache.bytes};
    leave_out_overlay(renderer.statistics, frame);
}

Picture read_frame(Renderer& renderer, Arena& arena) {
    const int count = renderer.last_frame.width * renderer.last_frame.height;
    const Picture picture = {renderer.last_frame.width, renderer.last_frame.height, push_room<Color>(arena, count)};
    gpu::read_back_buffer(*renderer.device, {picture.pixels, count});
    return picture;
}

FrameStatistics frame_statistics(const Renderer& renderer) { return renderer.statistics; }

int count_drawn_entities(Renderer& renderer, const Canvas& canvas) {
    return count_entities_in_view(renderer.scene, canvas, renderer.work);
}

}  // namespace rondo

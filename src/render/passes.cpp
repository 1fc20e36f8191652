#include "render/passes.h"

#include "render/post_process.h"

namespace rondo {
namespace {

void collect_counters(const FrameBatches& frame) {
    const gpu::Counters more = gpu::take_counters(frame.device);
    frame.counters.draw_calls += more.draw_calls;
    frame.counters.upload_bytes += more.upload_bytes;
}

void draw_view_layers(const FrameBatches& frame, int index, const PixelBox& area) {
    const SceneView& view = frame.scene.views[index];
    collect_counters(frame);
    draw_layers(
        {frame.device, frame.textures, frame.quad_drawer, *view.view, view.view->is_3d && needs_depth(view), area},
        frame.quads[index]);
    if (view.view->is_overlay) gpu::take_counters(frame.device);
}

/// The screen, or one `begin_target`.
struct Destination {
    Buffers& buffers;
    Span<const int> views;
    Color background;
    gpu::Texture texture = {};  ///< Null for the back buffer.
};

/// Draws the destination's views from `first` up to `end`.
void draw_views(const FrameBatches& frame, const Destination& destination, int first, int end, gpu::PassDesc pass) {
    gpu::Device& device = frame.device;
    if (first == end) return;
    for (int i = first; i < end; ++i) {
        const int index = destination.views[i];
        const SceneView& view = frame.scene.views[index];
        // A new pass clears the depth, so that no view's models hide those of a later one.
        if (i == first || needs_depth(view)) {
            if (i > first) gpu::end_pass(device);
            if (needs_depth(view)) light_scene_view(frame.scene_drawer, device, frame.scene, view);
            gpu::begin_pass(device, pass);
            pass.clear = false;
        }
        if (view.view->effect) {
            const Buffers& buffers = destination.buffers;
            const Vec2 size = {static_cast<float>(buffers.width), static_cast<float>(buffers.height)};
            draw_view_effect(frame.effects, device, frame.textures, *view.view,
                             {buffers.picture, size, frame.scene.seconds});
        }
        if (needs_depth(view)) draw_scene_view(frame.scene_drawer, device, frame.scene, view);
        const PixelBox area = {0, 0, destination.buffers.width, destination.buffers.height};
        draw_view_layers(frame, index, area);
        draw_view_lines(frame.lines, device, *view.view, needs_depth(view), frame.work);
    }
    gpu::end_pass(device);
}

/// Each effect starts a stretch of views, and reads a copy of the stretch before. A stretch with models is
/// multisampled. The screen's views after its last model and its last effect, usually the interface, gain nothing
/// from that, and go straight to the back buffer.
void draw_destination(const FrameBatches& frame, const Destination& destination) {
    gpu::Device& device = frame.device;
    const auto& [buffers, views, background, texture] = destination;
    gpu::Target drawn = {};
    for (int first = 0, end = 0; first < views.count; first = end) {
        for (end = first + 1; end < views.count && !frame.scene.views[views[end]].view->effect;) ++end;
        int with_depth = end;
        while (with_depth > first && !needs_depth(frame.scene.views[views[with_depth - 1]])) --with_depth;
        const int direct = end == views.count && !texture ? with_depth : end;

        if (first > 0) copy_to_picture(buffers, device, drawn);
        drawn = direct > first ? target_in(buffers, device, with_depth > first) : gpu::Target{};
        draw_views(frame, destination, first, direct, {drawn, true, background});
        if (end == views.count && !texture && drawn) gpu::copy_to_back_buffer(device, drawn);
        draw_views(frame, destination, direct, end, {{}, !drawn, background});
    }
    if (texture) gpu::copy_to_texture(device, drawn, texture);
}

Span<const int> list_views(const FrameBatches& frame, const TargetDraw* target) {
    const Span<const SceneView> views = frame.scene.views;
    int* const indices = push_room<int>(frame.work, views.count);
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
void draw_boxed_views(const FrameBatches& frame, Span<const int> views, Color background, const PixelBox& box) {
    gpu::Device& device = frame.device;
    const auto view_at = [&](int i) -> const View& { return *frame.scene.views[views[i]].view; };
    const bool is_smooth = frame.window.scaling.smooth_scrolling;
    int together = views.count;
    while (is_smooth && together > 1 && !reads_picture(view_at(together - 1))) --together;

    const gpu::Texture picture = fit_letterbox(frame.letterbox, device, frame.screen.width, frame.screen.height);
    for (int first = 0, end = together; picture && first < views.count; first = end++) {
        const Vec2 scroll = is_smooth ? view_at(end - 1).scroll : Vec2{};
        while (end < views.count && view_at(end).scroll == scroll) ++end;
        draw_destination(
            frame, {frame.screen, {views.items + first, end - first}, first == 0 ? background : rgba(0), picture});
        show_in_letterbox(frame.letterbox, device, box, scroll, first == 0);
    }
}

void draw_screen(const FrameBatches& frame, Span<const int> views, Color background) {
    const FrameDesc& window = frame.window;
    const PixelBox box = picture_box(window.scaling, window.width, window.height);
    if (box.x == 0 && box.y == 0 && frame.screen.width == window.width && frame.screen.height == window.height) {
        return draw_destination(frame, {frame.screen, views, background});
    }
    int overlay = 0;
    while (overlay < views.count && !frame.scene.views[views[overlay]].view->is_overlay) ++overlay;
    draw_boxed_views(frame, {views.items, overlay}, background, box);

    gpu::Device& device = frame.device;
    gpu::begin_pass(device, {});
    gpu::set_viewport(device, {box.x, box.y, box.width, box.height});
    for (const int index : Span(views.items + overlay, views.count - overlay)) {
        draw_view_layers(frame, index, box);
    }
    gpu::end_pass(device);
}

}  // namespace

void draw_passes(const FrameBatches& frame, const Canvas& canvas) {
    for (const TargetDraw* draw = canvas.target_draws.first; draw; draw = draw->next) {
        const Destination target = {frame.targets[draw->slot], list_views(frame, draw),
                                    premultiplied(draw->desc.background),
                                    frame.textures.targets[draw->slot].whole.texture};
        if (target.texture) draw_destination(frame, target);
    }
    Color background = canvas.background;
    background.a = 255;
    draw_screen(frame, list_views(frame, nullptr), background);
    collect_counters(frame);
}

}  // namespace rondo

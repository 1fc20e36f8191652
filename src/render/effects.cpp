// Render targets and post-processing, as the canvas collects them.
#include "assets/assets.h"
#include "render/canvas.h"

namespace rondo {

static constexpr int largest_target_side = 4096;

const TargetSlot* find_target(const Canvas& canvas, Image image) {
    if (!detail::is_render_target(image)) return nullptr;
    for (const TargetSlot& slot : canvas.targets) {
        if (slot.desc.image == image) return &slot;
    }
    return nullptr;
}

detail::ImagePlace place_target(const Canvas& canvas, Image image) {
    const TargetSlot* slot = find_target(canvas, image);
    if (!slot) return {image, late_texture, {white_source[0], white_source[1]}, {}};
    const TargetDesc& desc = slot->desc;
    return {.image = image,
            .texture = first_target_texture + static_cast<TextureId>(slot - canvas.targets),
            .source = {0, detail::pack_texel(desc.width, desc.height)},
            .sharp_size = {static_cast<float>(desc.width - 1), static_cast<float>(desc.height - 1)}};
}

static void forget_place(Canvas& canvas, Image image) {
    canvas.front.places[image.id % detail::image_place_count] = place_image(canvas.images, {});
}

/// The image's own slot, or else the one that was drawn longest ago.
static int claim_slot(Canvas& canvas, const TargetDesc& desc) {
    TargetSlot* chosen = canvas.targets;
    for (TargetSlot& slot : canvas.targets) {
        if (slot.desc.image == desc.image || slot.last_frame < chosen->last_frame) chosen = &slot;
        if (slot.desc.image == desc.image) break;
    }
    const TargetDesc& old = chosen->desc;
    if (chosen->last_frame == canvas.frame_number) {
        if (old.image != desc.image) panic("begin_target: a frame has at most %d targets; draw fewer", max_targets);
        if (old.width != desc.width || old.height != desc.height) {
            panic("begin_target: a target has one size in a frame; give the other size a name of its own");
        }
    }
    forget_place(canvas, old.image);
    forget_place(canvas, desc.image);
    *chosen = {desc, canvas.frame_number};
    return static_cast<int>(chosen - canvas.targets);
}

void begin_target(Canvas& canvas, const TargetDesc& desc) {
    if (canvas.screen_view) panic("begin_target: another target is open; call end_target first");
    if (!detail::is_render_target(desc.image)) panic("begin_target: the image must come from render_target");
    if (min(desc.width, desc.height) < 1 || max(desc.width, desc.height) > largest_target_side) {
        panic("begin_target: the size is %d by %d; keep each side from 1 to %d", desc.width, desc.height,
              largest_target_side);
    }
    append(canvas.target_draws, canvas.frame_memory, {desc, claim_slot(canvas, desc)});
    canvas.screen_view = canvas.view;
    canvas.screen_frame = canvas.frame;
    canvas.frame.width = desc.width;
    canvas.frame.height = desc.height;
    canvas.frame.canvas_height = static_cast<float>(desc.height);
    begin_2d(canvas);
}

void end_target(Canvas& canvas) {
    if (!canvas.screen_view) panic("end_target: no target is open; call begin_target first");
    close_lanes(canvas);
    canvas.frame = canvas.screen_frame;
    canvas.view = canvas.screen_view;
    canvas.screen_view = nullptr;
    canvas.front.pixels_per_unit = canvas.view->is_3d ? 0 : canvas.view->pixels_per_unit;
}

void return_to_screen(Canvas& canvas) {
    if (canvas.screen_view) end_target(canvas);
}

void post_process(Canvas& canvas, const PostProcessDesc& desc) {
    if (!desc.shader || !has_arrived(desc.extra_image)) return;
    const View& old = current_view(canvas);
    begin_view(canvas, {.to_clip = old.to_clip,
                        .from_eye_to_clip = old.from_eye_to_clip,
                        .eye = old.eye,
                        .right = old.right,
                        .up = old.up,
                        .backward = old.backward,
                        .is_3d = old.is_3d,
                        .has_perspective = old.has_perspective,
                        .is_upright = old.is_upright,
                        .y_sign = old.y_sign,
                        .height = old.height,
                        .pixels_per_unit = old.pixels_per_unit,
                        .half_size = old.half_size,
                        .near_plane = old.near_plane,
                        .far_plane = old.far_plane,
                        .effect = &(push<PostProcessDesc>(canvas.frame_memory) = desc)});
}

float shader_seconds(const Canvas& canvas) {
    return canvas.frame.world ? elapsed_seconds(*canvas.frame.world, canvas) : 0;
}

}  // namespace rondo

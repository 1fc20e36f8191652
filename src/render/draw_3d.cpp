// Models and lights, and the billboards and blobs that are drawn as models.
#include "assets/assets.h"
#include "render/canvas.h"
#include "render/meshes/own_models.h"

namespace rondo {

void set_lighting(Canvas& canvas, const LightingDesc& desc) { current_view(canvas).lighting = desc; }

void add_model(Canvas& canvas, View& view, const ModelDesc& desc) {
    if (!desc.model || desc.material.color.a == 0) return;
    ModelDesc& kept = append(view.models, canvas.frame_memory, {desc}).desc;
    kept.position = with_y_up(view, desc.position);
    if (desc.pose.animation) kept.pose.animation = push_text(canvas.frame_memory, desc.pose.animation);
}

void add_point_light(Canvas& canvas, View& view, const PointLightDesc& desc) {
    if (!(desc.range > 0) || desc.intensity == 0) return;
    append(view.lights, canvas.frame_memory, {desc}).desc.position = with_y_up(view, desc.position);
}

ModelDesc describe_blob(const BlobShadow3DDesc& desc) {
    const Vec3 normal = normalize(desc.normal);
    // The lift clears ground that is not quite flat.
    return {.model = blob_model,
            .position = desc.position + normal * desc.radius * 0.02f,
            .scale = {2 * desc.radius, 2 * desc.radius, 1},
            .rotation = rotation_toward(-normal, absolute(normal.y) < 0.9f ? Vec3{0, 1, 0} : Vec3{0, 0, -1}),
            .material = {.color = desc.color}};
}

void draw_model(Canvas& canvas, const ModelDesc& desc) { add_model(canvas, current_view(canvas), desc); }

void draw_point_light(Canvas& canvas, const PointLightDesc& desc) {
    add_point_light(canvas, current_view(canvas), desc);
}

void draw_blob_shadow_3d(Canvas& canvas, const BlobShadow3DDesc& desc) { draw_model(canvas, describe_blob(desc)); }

void draw_sky(Canvas& canvas, const SkyDesc& desc) {
    View& view = current_view(canvas);
    view.sky = desc;
    view.has_sky = view.is_3d;
}

/// Stops half a texel short of each edge, so that the region's neighbours do not bleed in.
static void show_region(const Canvas& canvas, Material& material, ImageRegion region) {
    const TargetSlot* target = find_target(canvas, material.image);
    const ImageData& data = image_data(material.image);
    const Vec2 size = {static_cast<float>(target ? target->desc.width : data.width),
                       static_cast<float>(target ? target->desc.height : data.height)};
    const float inset = (target ? target->desc.pixel_art : data.filter == ImageFilter::Nearest) ? 0.01f : 0.5f;
    const Vec2 corner = {static_cast<float>(region.x), static_cast<float>(region.y)};
    const Vec2 extent = {static_cast<float>(region.width), static_cast<float>(region.height)};
    material.uv_offset = (clamp(corner, {}, size) + Vec2{inset, inset}) / size;
    material.uv_scale = (clamp(corner + extent, {}, size) - Vec2{inset, inset}) / size - material.uv_offset;
}

/// The vertex shader turns a `Material::billboard` the same way, but has no place for a rotation after that.
static Quat facing_of(const View& view, BillboardMode mode) {
    if (mode == BillboardMode::Upright) return rotation_about({0, 1, 0}, arc_tangent(-view.right.z, view.right.x));
    return mode == BillboardMode::Full ? rotation_toward(-view.backward, view.up) : Quat{};
}

void draw_billboard(Canvas& canvas, const BillboardDesc& desc) {
    if (!has_arrived(desc.image)) return;
    ModelDesc model = {
        .model = billboard_model,
        .position = desc.position,
        .scale = {desc.size.x, desc.size.y, 1},
        .rotation = facing_of(current_view(canvas), desc.billboard) * rotation_about({0, 0, 1}, desc.rotation),
        .material = {
            .image = desc.image, .color = desc.color, .transparency = desc.transparency, .casts_shadow = false}};
    if (desc.image && desc.region.width > 0 && desc.region.height > 0) show_region(canvas, model.material, desc.region);
    draw_model(canvas, model);
}

}  // namespace rondo

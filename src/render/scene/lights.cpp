#include "render/scene/lights.h"

#include "formats/srgb.h"

namespace rondo {
namespace {

// shaders/mesh_light.glsl has the same numbers, and the same uniforms.
constexpr int tile_columns = 16;
constexpr int tile_rows = 9;

struct LightUniforms {
    Vec3 to_sun;
    float exposure;
    Vec3 sun;
    float smooths_highlights;
    Vec3 sky;
    int light_tiles;
    Vec3 ground;
    float shadow_side;
    Vec4 fog_color;
    Vec4 fog_ramp;
    Vec4 cascades[cascade_count] = {};
    Mat4 to_cascade[cascade_count] = {};
};

struct VisibleLight {
    Vec4 texels[2];         ///< Its place from the eye and its range, then its light.
    PointBounds on_screen;  ///< In clip space.
};

Vec3 linear_color(Color color) {
    const float* decoded = srgb_tables().decoded;
    return {decoded[color.r], decoded[color.g], decoded[color.b]};
}

PointBounds project_cube(const View& view, Vec3 from_eye, float half_side) {
    PointBounds bounds;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner =
            view.right * (i & 1 ? 1 : -1) + view.up * (i & 2 ? 1 : -1) + view.backward * (i & 4 ? 1 : -1);
        const Vec4 clip = view.from_eye_to_clip * with_w(from_eye + corner * half_side, 1);
        if (!(clip.w > 0)) return {{-1, -1, 0}, {1, 1, 0}};
        grow(bounds, xyz(clip) / clip.w);
    }
    return bounds;
}

bool reaches_tile(const VisibleLight& light, int tile) {
    const Vec2 size = {2.0f / tile_columns, 2.0f / tile_rows};
    const int row = tile / tile_columns;
    const Vec2 corner = {tile % tile_columns * size.x - 1, row * size.y - 1};
    const auto& [low, high] = light.on_screen;
    return low.x <= corner.x + size.x && high.x >= corner.x && low.y <= corner.y + size.y && high.y >= corner.y;
}

Span<const VisibleLight> find_visible_lights(const View& view, Arena& work) {
    VisibleLight* visible = push_room<VisibleLight>(work, view.lights.count);
    int count = 0;
    const Frustum frustum = frustum_of(view.to_clip);
    for (const LightDraw* draw = view.lights.first; draw; draw = draw->next) {
        const auto& [position, color, intensity, range] = draw->desc;
        if (!may_be_visible(frustum, {position, {range, range, range}})) continue;
        visible[count++] = {{with_w(position - view.eye, range), with_w(linear_color(color) * intensity, 0)},
                            project_cube(view, position - view.eye, range)};
    }
    return {visible, count};
}

}  // namespace

int tile_point_lights(const View& view, Tables& tables, Arena& work) {
    const Span<const VisibleLight> lights = find_visible_lights(view, work);
    if (lights.count == 0) return -1;
    Vec4 lists[tile_columns * tile_rows];
    for (int tile = 0; tile < tile_columns * tile_rows; ++tile) {
        lists[tile].x = static_cast<float>(tables.used);
        for (const VisibleLight& light : lights) {
            if (reaches_tile(light, tile)) append_texels(tables, light.texels);
        }
        lists[tile].y = static_cast<float>(tables.used);
    }
    return append_texels(tables, lists);
}

void set_light_uniforms(gpu::Device& device, const View& view, const ViewLight& light) {
    const LightingDesc& lighting = view.lighting;
    const float fog_depth = lighting.fog_end - lighting.fog_start;
    LightUniforms uniforms = {
        .to_sun = -normalize(lighting.sun_direction),
        .exposure = lighting.exposure,
        .sun = linear_color(lighting.sun_color) * lighting.sun_intensity,
        .smooths_highlights = lighting.tone_mapping == ToneMapping::Smooth ? 1.0f : 0.0f,
        .sky = linear_color(lighting.sky_color),
        .light_tiles = light.tiles,
        .ground = linear_color(lighting.ground_color),
        .shadow_side = static_cast<float>(light.shadow_side),
        .fog_color = with_w(linear_color(lighting.fog_color), 0),
        .fog_ramp = fog_depth > 0 ? Vec4{1, -lighting.fog_start} / fog_depth : Vec4{},
    };
    for (int i = 0; i < cascade_count; ++i) {
        const Cascade& cascade = light.cascades[i];
        const Mat4 into_row =
            transform_matrix({static_cast<float>(i) / cascade_count, 0, 0}, {1.0f / cascade_count, 1, 1});
        uniforms.cascades[i] = {cascade.fade_start, cascade.fade_end, cascade.texel_size};
        uniforms.to_cascade[i] = into_row * gpu::clip_to_texture(device) * cascade.from_eye_to_clip;
    }
    gpu::set_uniforms(device, 2, bytes_in(&uniforms, 1));
}

}  // namespace rondo

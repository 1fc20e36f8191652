#include "render/scene/shadows.h"

namespace rondo {

// As shares of the shadow distance.
static constexpr float cascade_ends[cascade_count] = {0.14f, 0.4f, 1};
static constexpr float fade_share = 0.85f;
static constexpr float reach_toward_sun = 4;

// Room at each edge for the filter, for lifting off the surface, and for snapping.
static constexpr int margin_texels = 7;

// The side of the pattern that fades a shadow in shaders/mesh_fragment.glsl, which must stay fixed to the world too.
static constexpr int snap_texels = 4;

bool has_shadows(const View& view) {
    const LightingDesc& lighting = view.lighting;
    return view.is_3d && lighting.shadow_distance > max(view.near_plane, 0.0f) && lighting.sun_intensity > 0 &&
           lighting.sun_direction != Vec3{};
}

/// How far the eye is along `axis` from the multiple of `step` that is nearest to `eye + offset`. Doubles keep
/// that exact far from the origin.
static float eye_from_grid(Vec3 axis, Vec3 eye, Vec3 offset, double step) {
    const double along = double{axis.x} * eye.x + double{axis.y} * eye.y + double{axis.z} * eye.z;
    return static_cast<float>(along - step * __builtin_round((along + dot(axis, offset)) / step));
}

namespace {

/// A cascade's part of the view, and the sphere around it. All but the radius are depths.
struct Stretch {
    float fade_start;
    float end;
    float middle;
    float radius;
};

}  // namespace

static Stretch widening_stretch(const View& view, int index, float distance) {
    const float start = index == 0 ? 0 : distance * cascade_ends[index - 1] * fade_share;
    const float end = distance * cascade_ends[index];
    const float spread = dot(view.half_size, view.half_size);
    const float middle = min((start + end) / 2 * (1 + spread), end);
    return {end * fade_share, end, middle, square_root((end - middle) * (end - middle) + end * end * spread)};
}

/// Without perspective what is near is no larger, so every cascade gets the same share.
static Stretch even_stretch(const View& view, int index, float distance) {
    const float share = (distance - view.near_plane) / cascade_count;
    const float end = view.near_plane + share * (index + 1);
    const float fade = share * (1 - fade_share);
    const Vec2 half = view.half_size * (view.height / 2 / view.half_size.y);
    return {end - fade, end, end - (share + fade) / 2, length(Vec3{half.x, half.y, (share + fade) / 2})};
}

// Shadows shimmer when the texels under them change. So a cascade covers the sphere around its stretch of the
// view, whose size does not change as the camera turns, and it moves through the world by whole texels.
Cascade fit_cascade(const View& view, int index, int side) {
    const float distance = min(view.lighting.shadow_distance, view.far_plane);
    const auto [fade_start, end, depth, radius] =
        view.has_perspective ? widening_stretch(view, index, distance) : even_stretch(view, index, distance);
    const float texel_size = 2 * radius / (side - 2 * margin_texels);
    const float half_width = texel_size * side / 2;

    const Vec3 forward = normalize(view.lighting.sun_direction);
    const Vec3 right = normalize(cross(forward, absolute(forward.y) < 0.999f ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    const Vec3 up = cross(right, forward);
    const Vec3 center = -view.backward * depth;
    const float half_depth = half_width + distance * reach_toward_sun / 2;
    const Mat4 rows = {{with_w(right, eye_from_grid(right, view.eye, center, snap_texels * texel_size)) / half_width,
                        with_w(up, eye_from_grid(up, view.eye, center, snap_texels * texel_size)) / half_width,
                        with_w(forward, half_depth - half_width - dot(forward, center)) / half_depth,
                        {0, 0, 0, 1}}};

    Cascade cascade = {transpose(rows), {}, fade_start, end, texel_size};
    cascade.casters = frustum_of(cascade.from_eye_to_clip * transform_matrix(-view.eye), NearPlane::Open);
    return cascade;
}

int cascade_side(const View& view, const gpu::Device& device) {
    // Snapping needs the middle of the map to be a corner of its texels.
    return clamp(view.lighting.shadow_resolution, 64, min(gpu::limits_of(device).texture_side / cascade_count, 4096)) &
           ~1;
}

void size_shadow_map(ShadowMap& map, gpu::Device& device, int side) {
    if (map.side == side) return;
    gpu::destroy_target(device, map.target);
    gpu::destroy_texture(device, map.texture);
    const int width = cascade_count * side;
    map.texture = gpu::create_texture(device, {"shadow map", width, side, 1, gpu::TextureFormat::Depth});
    map.target = map.texture ? gpu::create_target(device, {"shadow map", width, side, 1, map.texture}) : gpu::Target{};
    map.side = side;
}

}  // namespace rondo

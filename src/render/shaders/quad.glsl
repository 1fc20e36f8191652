// Sprites, glyphs and plain rectangles. With EDGES, also shapes, and regions that must not bleed.
#version 450

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

layout(location = 0) flat VARYING vec4 tint;
layout(location = 1) VARYING vec2 place;  // In the texture; for a shape, from its centre.
#ifdef EDGES
// For an image, the lowest and highest places to sample. For a shape, half its size less its corners,
// its corner radius, and its outline.
layout(location = 2) flat VARYING vec4 bounds;
layout(location = 3) flat VARYING float kind;

const float IMAGE = 0.0;
const float SHAPE = 1.0;
const float LINE = 2.0;
const float BLOB = 3.0;
#endif

#ifdef VERTEX

layout(binding = 0, std140) uniform QuadUniforms {
    mat4 to_clip;
    vec3 eye;
    float has_perspective;
    vec2 texel_size;
    float y_sign;
    float pixel_size;  // With perspective, at a distance of 1.
} view;

layout(location = 0) in vec4 center_and_size;
layout(location = 1) in float rotation;
layout(location = 2) in vec4 color;
layout(location = 3) in uvec2 source;

const float TAU = 6.28318530718;

vec2 unpack_texel(uint texel) { return vec2(texel & 0xffffu, texel >> 16) * view.texel_size; }

// No less than the distance along the plane that one pixel covers there.
float pixel_size_at(vec2 point) {
    if (view.has_perspective == 0.0) return view.pixel_size;
    float away = distance(view.eye, vec3(point, 0.0));
    return view.pixel_size * away * min(away / abs(view.eye.z), 16.0);
}

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 outward = vec2(corner.x - 0.5, 0.5 - corner.y);
    vec2 center = center_and_size.xy * vec2(1.0, view.y_sign);
    vec2 offset = outward * center_and_size.zw;
    // Some GPUs lose all precision in the sine of a large angle.
    float angle = rotation - TAU * round(rotation / TAU);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));

    vec2 top_left = unpack_texel(source.x);
    vec2 bottom_right = unpack_texel(source.y);
    place = mix(top_left, bottom_right, corner);
    tint = vec4(color.rgb * color.a, color.a);
#ifdef EDGES
    bounds = vec4(top_left + view.texel_size / 2.0, bottom_right - view.texel_size / 2.0);
    kind = IMAGE;
    if (source.x == 0xffffffffu) {
        place = 2.0 * outward;
        kind = BLOB;
    } else if (source.x >= 0x80000000u) {
        vec2 radius_and_outline = uintBitsToFloat(source & 0x7fffffffu);
        // The soft edge reaches half a pixel out, and a hairline half a pixel more.
        offset += outward * 2.5 * pixel_size_at(center + turn * offset);
        place = offset;
        bounds = vec4(center_and_size.zw / 2.0 - radius_and_outline.x, radius_and_outline);
        kind = source.y >= 0x80000000u ? LINE : SHAPE;
    }
#endif
    gl_Position = view.to_clip * vec4(center + turn * offset, 0.0, 1.0);
}

#else

layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 result;

#ifdef EDGES

float blob_coverage() {
    float inside = max(1.0 - dot(place, place), 0.0);
    return inside * inside * (3.0 - 2.0 * inside);
}

float shape_coverage(vec2 step_x, vec2 step_y) {
    vec2 beyond = abs(place) - bounds.xy;
    bool is_past_corner = min(beyond.x, beyond.y) > 0.0;
    float from_core = is_past_corner ? length(beyond) : max(beyond.x, beyond.y);

    // The derivative of the distance itself would vanish along the middle of a thin shape.
    vec2 normal = is_past_corner ? sign(place) * beyond / from_core : beyond.x > beyond.y ? vec2(1, 0) : vec2(0, 1);
    float pixel = length(vec2(dot(normal, step_x), dot(normal, step_y)));

    float radius = kind == LINE ? max(bounds.z, pixel / 2.0) : bounds.z;
    float outline = kind == LINE ? 2.0 * radius : bounds.w;
    vec2 inside = clamp(0.5 - (from_core - radius + vec2(0.0, outline)) / pixel, 0.0, 1.0);
    return inside.x - inside.y;
}

void main() {
    // Derivatives are undefined inside a branch.
    vec2 step_x = dFdx(place);
    vec2 step_y = dFdy(place);
    if (kind == IMAGE) {
        result = tint * textureGrad(image, clamp(place, bounds.xy, bounds.zw), step_x, step_y);
    } else {
        result = tint * (kind == BLOB ? blob_coverage() : shape_coverage(step_x, step_y));
    }
}

#else

void main() { result = tint * texture(image, place); }

#endif
#endif

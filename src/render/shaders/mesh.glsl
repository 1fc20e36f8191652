// Meshes. They are lit in linear light, and written as premultiplied sRGB like everything else.
// With CUT_OUT, a low alpha is a hole.
#version 450

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

layout(binding = 0, std140) uniform MeshUniforms {
    mat4 to_clip;
    vec4 eye;
    vec4 to_sun;
    vec4 sun;
    vec4 sky;
    vec4 ground;
    vec4 fog_color;
    vec4 fog_ramp;  // The fog at a distance d is x * d + y.
} view;

layout(location = 0) VARYING vec3 from_eye;
layout(location = 1) VARYING vec3 normal;
layout(location = 2) VARYING vec2 place;
layout(location = 3) VARYING vec4 color;
layout(location = 4) flat VARYING vec4 emission;
layout(location = 5) flat VARYING vec4 surface;  // The last four fields of a MeshInstance.

vec3 to_linear(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

#ifdef VERTEX

layout(binding = 1, std140) uniform UvUniforms {
    vec4 axes;
    vec4 offset;
} uv;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_place;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec3 axis_x;
layout(location = 5) in vec3 axis_y;
layout(location = 6) in vec3 axis_z;
layout(location = 7) in vec3 origin;
layout(location = 8) in vec4 instance_color;
layout(location = 9) in vec4 instance_emission;
layout(location = 10) in vec4 instance_surface;

void main() {
    vec3 position = mat3(axis_x, axis_y, axis_z) * vertex_position + origin;
    // The cofactors are the inverse transpose times the determinant, and exist for a flattened mesh too.
    mat3 cofactors = mat3(cross(axis_y, axis_z), cross(axis_z, axis_x), cross(axis_x, axis_y));
    vec3 turned = cofactors * vertex_normal * (dot(cofactors[0], axis_x) < 0.0 ? -1.0 : 1.0);
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
    from_eye = position - view.eye.xyz;
    place = uv.axes.xy * vertex_place.x + uv.axes.zw * vertex_place.y + uv.offset.xy;
    color = instance_color * vec4(to_linear(vertex_color.rgb), vertex_color.a);
    emission = instance_emission;
    surface = instance_surface;
    gl_Position = view.to_clip * vec4(position, 1.0);
}

#else

layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 result;

vec3 to_srgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

void main() {
    vec4 texel = texture(image, place);
    float alpha = clamp(color.a * texel.a, 0.0, 1.0);
#ifdef CUT_OUT
    if (alpha < surface.z) discard;
#endif
    float opacity = surface.y * mix(1.0, alpha, surface.w);
    // Multisampling can evaluate a colour just outside its triangle.
    vec3 base = max(color.rgb, 0.0) * to_linear(texel.rgb / max(texel.a, 1.0 / 255.0));

    vec3 facing = normal * inversesqrt(max(dot(normal, normal), 1e-12)) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 light = view.sun.rgb * max(dot(facing, view.to_sun.xyz), 0.0) +
                 mix(view.ground.rgb, view.sky.rgb, 0.5 + 0.5 * facing.y);
    vec3 shaded = base * (light * surface.x + emission.a) + emission.rgb;

    float fog = clamp(view.fog_ramp.x * length(from_eye) + view.fog_ramp.y, 0.0, 1.0);
    result = vec4(to_srgb(mix(clamp(shaded, 0.0, 1.0), view.fog_color.rgb, fog)), 1.0) * opacity;
}

#endif

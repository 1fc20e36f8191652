// What is put before a game's shader: all that it may use, and a `main` that calls its function. A cooked shader
// holds this code, so it can change. What each of `rondo_slots` means cannot: docs/shaders.md lists them.
#pragma once

namespace rondo {

// Version 330 keeps a shader to what every back end has. Code from the web often asks for less precision, which
// would clash with the declarations below, and look different on the GPUs that grant it.
inline constexpr const char* version_prelude = R"(#version 330
#extension GL_ARB_shading_language_420pack : enable
#define lowp highp
#define mediump highp
)";

inline constexpr const char* common_prelude = R"(
vec4 rondo_slots[16];
float time = rondo_slots[0].x;

layout(binding = 8) uniform sampler2D rondo_extra_image;

vec4 extra_image(vec2 uv) {
#ifdef RONDO_CHANGE_VERTEX
    vec4 texel = textureLod(rondo_extra_image, uv, 0.0);
#else
    vec4 texel = texture(rondo_extra_image, uv);
#endif
    return vec4(texel.rgb / max(texel.a, 1.0 / 255.0), texel.a);
}

vec3 to_linear(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}
)";

inline constexpr const char* post_process_prelude = R"(
vec4 parameters[4] = vec4[](rondo_slots[1], rondo_slots[2], rondo_slots[3], rondo_slots[4]);
vec2 picture_size = rondo_slots[5].zw;

layout(binding = 9) uniform sampler2D rondo_picture;

vec4 picture(vec2 uv) { return textureLod(rondo_picture, uv, 0.0); }

vec4 post_process(vec2 uv);

void main() { rondo_slots[6] = post_process(rondo_slots[5].xy); }
)";

inline constexpr const char* material_prelude = R"(
vec4 parameters[2] = vec4[](rondo_slots[1], rondo_slots[2]);

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 origin;
};

struct Surface {
    vec3 color;
    float alpha;
    vec3 emission;
    float metallic;
    float roughness;
    vec3 normal;
    vec2 uv;
    vec3 position;
    vec3 model_position;
    vec3 to_eye;
};

void change_vertex(inout Vertex vertex);
void change_surface(inout Surface surface);

#ifdef RONDO_CHANGE_VERTEX
void main() {
    Vertex vertex =
        Vertex(rondo_slots[5].xyz, rondo_slots[6].xyz, rondo_slots[7].xy, rondo_slots[8], rondo_slots[9].xyz);
    change_vertex(vertex);
    rondo_slots[5].xyz = vertex.position;
    rondo_slots[6].xyz = vertex.normal;
    rondo_slots[7].xy = vertex.uv;
    rondo_slots[8] = vertex.color;
}
#else
void main() {
    Surface surface = Surface(rondo_slots[5].rgb, rondo_slots[5].a, rondo_slots[6].xyz, rondo_slots[7].x,
                              rondo_slots[7].y, rondo_slots[8].xyz, rondo_slots[7].zw, rondo_slots[9].xyz,
                              rondo_slots[10].xyz, rondo_slots[11].xyz);
    change_surface(surface);
    rondo_slots[5] = vec4(surface.color, surface.alpha);
    rondo_slots[6].xyz = surface.emission;
    rondo_slots[7].xy = vec2(surface.metallic, surface.roughness);
    rondo_slots[8].xyz = surface.normal;
}
#endif
)";

}  // namespace rondo

// Meshes. They are lit in linear light, and written as premultiplied sRGB like everything else.
// This file has what the two stages share. With HOOKED, a game's shader has its say in each.
#version 450
#extension GL_GOOGLE_include_directive : require

// The bits of `MeshFeature`. The driver compiles each combination that is drawn, without what it turns off.
layout(constant_id = 0) const int variant = 0;
const bool COLOR_MAP = (variant & 1) != 0;
const bool METALLIC_ROUGHNESS_MAP = (variant & 2) != 0;
const bool NORMAL_MAP = (variant & 4) != 0;
const bool OCCLUSION_MAP = (variant & 8) != 0;
const bool EMISSION_MAP = (variant & 16) != 0;
const bool CUT_OUT = (variant & 32) != 0;
const bool LIT = (variant & 64) != 0;
const bool GLOSSY = (variant & 128) != 0;
const bool TANGENTS = (variant & 256) != 0;
const bool SKINNED = (variant & 512) != 0;
const bool MORPHED = (variant & 1024) != 0;
const bool SHADOWED = (variant & 2048) != 0;
const bool POINT_LIT = (variant & 4096) != 0;
const bool DEPTH_ONLY = (variant & 8192) != 0;
const bool PLACEHOLDER = (variant & 16384) != 0;
const bool CASTING = (variant & 32768) != 0;
const bool DITHERED = (variant & 65536) != 0;
const bool POINTS = (variant & 131072) != 0;

layout(binding = 0, std140) uniform CameraUniforms {
    mat4 to_clip;
    vec3 eye;
    float tick_fraction;
    vec3 backward;
    float has_perspective;
    vec3 right;
    float seconds;
    vec4 pixel;  // To the next on the right; with perspective, at a distance of 1.
} camera;

// The maps are in the order of their bits.
layout(binding = 1, std140) uniform MaterialUniforms {
    vec4 color;
    vec3 emission;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    vec4 blending;        // Whether its own alpha blends, and whether it hides what is behind it.
    vec4 map_axes[5];     // Of U, then of V.
    vec4 map_offsets[5];  // Z is 1 for a map that reads the second UVs.
} material;

// Poses, morph targets and lists of lights.
layout(binding = 6) uniform sampler2D tables;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

layout(location = 0) VARYING vec3 from_eye;
layout(location = 1) VARYING vec3 normal;
layout(location = 2) VARYING vec4 tangent;
layout(location = 3) VARYING vec2 color_place;
layout(location = 4) VARYING vec4 places;  // Both sets of UVs.
layout(location = 5) VARYING vec4 color;
layout(location = 6) flat VARYING vec4 finish;  // Emission, metallic, roughness and alpha cutoff.
layout(location = 7) flat VARYING float opacity;
#ifdef HOOKED
layout(location = 8) VARYING vec3 in_model;
layout(location = 9) flat VARYING vec4 first_parameter;
layout(location = 10) flat VARYING vec4 second_parameter;

#include "hook.glsl"
#endif

// Where a `DataTexture` has its element.
ivec2 data_place(int index) { return ivec2(index & 2047, index >> 11); }

vec4 table(int index) { return texelFetch(tables, data_place(index), 0); }

vec2 map_place(int map, vec4 both) {
    vec2 uv = mix(both.xy, both.zw, material.map_offsets[map].z);
    return material.map_axes[map].xy * uv.x + material.map_axes[map].zw * uv.y + material.map_offsets[map].xy;
}

vec3 to_linear(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

// The zero vector stays zero.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

#ifdef VERTEX
#include "mesh_vertex.glsl"
#else
#include "mesh_fragment.glsl"
#endif

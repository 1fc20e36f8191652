// From a point of a mesh to its colour.

#include "mesh_light.glsl"

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D metallic_roughness_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D occlusion_map;
layout(binding = 4) uniform sampler2D emission_map;
layout(location = 0) out vec4 result;

vec3 to_srgb(vec3 shade) {
    return mix(1.055 * pow(shade, vec3(1.0 / 2.4)) - 0.055, shade * 12.92, lessThanEqual(shade, vec3(0.0031308)));
}

vec4 decode(vec4 texel) { return vec4(to_linear(texel.rgb / max(texel.a, 1.0 / 255.0)), texel.a); }

vec3 mapped_normal(vec3 front) {
    vec2 place = map_place(2, places);
    vec3 right = tangent.xyz;
    float handedness = tangent.w;
    if (!TANGENTS) {
        // The directions in which U grows and V falls, from how they change between pixels.
        vec2 step_x = dFdx(place);
        vec2 step_y = dFdy(place);
        float turn = sign(step_x.x * step_y.y - step_x.y * step_y.x);
        right = (dFdx(from_eye) * step_y.y - dFdy(from_eye) * step_x.y) * turn;
        vec3 up = (dFdx(from_eye) * step_y.x - dFdy(from_eye) * step_x.x) * turn;
        handedness = dot(cross(front, right), up);
    }
    right = unit(right - front * dot(front, right));
    vec3 tilt = texture(normal_map, place).xyz * 2.0 - 1.0;
    tilt.xy *= material.normal_scale;
    return unit(right * tilt.x + cross(front, right) * sign(handedness) * tilt.y + front * tilt.z);
}

// A point as its material describes it, before any light.
struct Look {
    vec4 base;
    vec3 glow;
    vec2 metallic_roughness;
    vec3 normal;
};

float side() { return gl_FrontFacing ? 1.0 : -1.0; }

vec3 toward_eye() { return mix(camera.backward, -unit(from_eye), camera.has_perspective); }

Look read_look() {
    // Multisampling can evaluate a colour just outside its triangle.
    Look look = Look(max(color, 0.0), material.emission, finish.yz, unit(normal));
    if (COLOR_MAP) look.base *= decode(texture(color_map, color_place));
    if (EMISSION_MAP) look.glow *= decode(texture(emission_map, map_place(4, places))).rgb;
    if (METALLIC_ROUGHNESS_MAP) look.metallic_roughness *= texture(metallic_roughness_map, map_place(1, places)).bg;
    if (NORMAL_MAP) look.normal = mapped_normal(look.normal);
    look.normal *= side();
    return look;
}

#ifdef HOOKED

// It stands for a shader that leaves surfaces alone, or with magenta checks for one that is missing.
void rondo_hook() {
    if (!PLACEHOLDER) return;
    float check = step(0.25, fract(dot(floor(in_model * 4.0 + 0.5), vec3(0.5))));
    rondo_slots[5] = vec4(0.0, 0.0, 0.0, 1.0);
    rondo_slots[6].xyz = vec3(check, 0.0, check);
}

Look hook_look(Look look) {
    fill_slots(camera.seconds, first_parameter, second_parameter);
    rondo_slots[5] = look.base;
    rondo_slots[6].xyz = look.glow;
    rondo_slots[7] = vec4(look.metallic_roughness, places.xy);
    rondo_slots[8].xyz = look.normal;
    rondo_slots[9].xyz = from_eye + camera.eye;
    rondo_slots[10].xyz = in_model;
    rondo_slots[11].xyz = toward_eye();
    rondo_hook();
    return Look(max(rondo_slots[5], 0.0), rondo_slots[6].xyz, clamp(rondo_slots[7].xy, 0.0, 1.0),
                unit(rondo_slots[8].xyz));
}

#endif

vec3 lit_color(Look look) {
    vec3 base = look.base.rgb;
    float metallic = GLOSSY ? look.metallic_roughness.x : 0.0;
    // A perfect mirror would show the sun in a point too small for any pixel.
    float roughness = max(look.metallic_roughness.y, 0.08);
    Surface surface =
        Surface(look.normal, toward_eye(), base * (1.0 - metallic), mix(vec3(0.04), base, metallic), roughness);

    vec3 sun = light.sun * reflected(surface, light.to_sun);
    if (SHADOWED) sun *= sun_visibility(unit(normal) * side());
    vec3 ambient = ambient_light(surface);
    if (OCCLUSION_MAP) ambient *= mix(1.0, texture(occlusion_map, map_place(3, places)).r, material.occlusion_strength);
    if (POINT_LIT) return sun + ambient + point_light(surface);
    return sun + ambient;
}

vec3 shaded_color(Look look) {
    vec3 glow = look.glow + look.base.rgb * finish.x;
    if (LIT) return tone_map((lit_color(look) + glow) * light.exposure);
    return look.base.rgb + glow;
}

// Bayer's pattern of 4 x 4, from 0 to 1. The shadows' filter evens it out.
float dither_threshold() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int diagonal = texel.x ^ texel.y;
    return (float((diagonal & 1) << 3 | (texel.y & 1) << 2 | diagonal & 2 | (texel.y & 2) >> 1) + 0.5) / 16.0;
}

void main() {
    Look look = read_look();
#ifdef HOOKED
    look = hook_look(look);
#endif
    float alpha = min(look.base.a, 1.0);

    result = vec4(0.0);
    if (!DEPTH_ONLY) {
        float away = mix(-dot(from_eye, camera.backward), length(from_eye), camera.has_perspective);
        float fog = clamp(light.fog_ramp.x * away + light.fog_ramp.y, 0.0, 1.0);
        // Light that is added fades to nothing, as the fog is already behind it.
        vec3 shade = mix(clamp(shaded_color(look), 0.0, 1.0), light.fog_color.rgb * material.blending.y, fog);
        result = vec4(to_srgb(shade), material.blending.y) * opacity * mix(1.0, alpha, material.blending.x);
    }
    // It comes last because derivatives are undefined beside a discarded pixel.
    if (CUT_OUT) {
        if (alpha < finish.w) discard;
    }
    if (DITHERED) {
        if (opacity < dither_threshold()) discard;
    }
}

// One triangle that replaces the picture with what a game's shader makes of it.
#version 450
#extension GL_GOOGLE_include_directive : require

#ifdef VERTEX

layout(location = 0) out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}

#else

#include "hook.glsl"

layout(binding = 0, std140) uniform EffectUniforms {
    vec4 parameters[4];
    vec2 size;
    float seconds;
    float least_alpha;
} effect;

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 result;

// The placeholder: thin magenta stripes over the picture.
void rondo_hook() {
    float stripe = step(0.875, fract(dot(place, effect.size) / 32.0));
    rondo_slots[6] = mix(texture(picture, place), vec4(1.0, 0.0, 1.0, 1.0), stripe);
}

void main() {
    fill_slots(effect.seconds, effect.parameters[0], effect.parameters[1]);
    rondo_slots[3] = effect.parameters[2];
    rondo_slots[4] = effect.parameters[3];
    rondo_slots[5] = vec4(place, effect.size);
    rondo_hook();
    result = vec4(rondo_slots[6].rgb, max(rondo_slots[6].a, effect.least_alpha));
}

#endif

// Particles: squares that face the camera.
#version 450

layout(binding = 0, std140) uniform ParticleUniforms {
    mat4 from_eye_to_clip;
    vec3 eye;
    float aspect;
    vec3 right;
    float cover;  // How much it hides of what is behind it: 0 when it is additive.
    vec3 up;
    float is_dot;
    vec4 region;  // Its top left and bottom right in the texture.
    vec4 bounds;  // The lowest and highest places to sample.
} flock;

#ifdef VERTEX

layout(location = 0) in vec4 position_and_size;
layout(location = 1) in float rotation;
layout(location = 2) in vec4 color;
layout(location = 0) flat out vec4 tint;
layout(location = 1) out vec2 place;

const float TAU = 6.28318530718;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    // Some GPUs lose all precision in the sine of a large angle.
    float angle = rotation - TAU * round(rotation / TAU);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 offset = turn * vec2((corner.x - 0.5) * flock.aspect, 0.5 - corner.y) * max(position_and_size.w, 0.0);

    place = mix(flock.region.xy, flock.region.zw, corner);
    tint = vec4(color.rgb, flock.cover) * color.a;
    vec3 from_eye = position_and_size.xyz - flock.eye + flock.right * offset.x + flock.up * offset.y;
    gl_Position = flock.from_eye_to_clip * vec4(from_eye, 1.0);
}

#else

layout(binding = 0) uniform sampler2D image;
layout(location = 0) flat in vec4 tint;
layout(location = 1) in vec2 place;
layout(location = 0) out vec4 result;

void main() {
    if (flock.is_dot != 0.0) {
        float inside = max(1.0 - dot(place, place), 0.0);
        result = tint * inside * inside;
    } else {
        result = tint * textureGrad(image, clamp(place, flock.bounds.xy, flock.bounds.zw), dFdx(place), dFdy(place));
    }
}

#endif

// One triangle over the whole view, behind everything. Colours are sRGB.
#version 450

layout(binding = 0, std140) uniform SkyUniforms {
    vec4 forward;  // With these three, a point of clip space gives a direction.
    vec4 right;
    vec4 up;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec3 to_sun;
    float sun_radius;
    vec4 sun;
} sky;

#ifdef VERTEX

layout(location = 0) out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    direction = sky.forward.xyz + sky.right.xyz * corner.x + sky.up.xyz * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}

#else

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 result;

void main() {
    vec3 looking = normalize(direction);
    float haze = 1.0 - abs(looking.y);
    vec3 shade = mix(looking.y > 0.0 ? sky.zenith.rgb : sky.ground.rgb, sky.horizon.rgb, haze * haze * haze * haze);

    float radii = distance(looking, sky.to_sun) / sky.sun_radius;
    float disc = 1.0 - smoothstep(0.9, 1.1, radii);
    float halo = 0.8 / (1.0 + 0.3 * radii + 0.02 * radii * radii);
    float above_ground = clamp(looking.y * 50.0, 0.0, 1.0) * sky.sun.a;
    shade = mix(shade, mix(sky.sun.rgb, vec3(1.0), 0.6 * disc), max(disc, halo) * above_ground);
    result = vec4(shade, 1.0);
}

#endif

// A textured triangle strip, at a depth and with a tint from uniforms. Variant 1 has the tint alone.
#version 450

#ifdef VERTEX

layout(binding = 0, std140) uniform Placement { vec4 offset; };
layout(location = 0) in vec2 position;
layout(location = 0) out vec2 place;

void main() {
    place = vec2(0.5, -0.5) * position + 0.5;
    gl_Position = vec4(position, 0.0, 1.0) + offset;
}

#else

layout(constant_id = 0) const int variant = 0;
layout(binding = 1, std140) uniform Paint { vec4 tint; };
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 result;

void main() { result = variant == 1 ? tint : tint * texture(image, place); }

#endif

// A finished picture, over the whole viewport.
#version 450

#ifdef VERTEX

layout(binding = 0, std140) uniform PictureUniforms {
    vec4 shift;  // Right and down, as a fraction of the picture.
} picture_uniforms;

layout(location = 0) out vec2 place;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    place = corner - picture_uniforms.shift.xy;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}

#else

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 result;

void main() { result = texture(picture, place); }

#endif

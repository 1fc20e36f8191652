// Debug lines.
#version 450

#ifdef VERTEX

layout(binding = 0, std140) uniform LineUniforms {
    mat4 to_clip;
} view;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 tint;

void main() {
    tint = vec4(color.rgb * color.a, color.a);
    gl_Position = view.to_clip * vec4(position, 1.0);
    // A line on a model's own surface wins over it.
    gl_Position.z -= 2e-5 * gl_Position.w;
}

#else

layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 result;

void main() { result = tint; }

#endif

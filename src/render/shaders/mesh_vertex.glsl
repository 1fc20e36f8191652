// From a vertex to its place in the view: morphed, moved by its node or its joints, and then by its instance.

layout(binding = 5) uniform sampler2D instances;
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_place;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uvec2 slot_and_pose;
layout(location = 5) in vec2 vertex_second_place;
layout(location = 6) in vec4 vertex_tangent;
layout(location = 7) in vec4 vertex_joints;
layout(location = 8) in vec4 vertex_weights;

// A faded model is drawn at exactly the depth that another variant has written.
invariant gl_Position;

const int BILLBOARD_NONE = 0;
const int BILLBOARD_UPRIGHT = 2;

// One of the eight texels of an `Instance`.
vec4 instance(int texel) { return texelFetch(instances, data_place(8 * int(slot_and_pose.x) + texel), 0); }

// The two numbers of 12 bits that `pack_pair` has put into a float.
vec2 unpack_pair(float pair) { return vec2(int(pair) >> 12, int(pair) & 4095); }

float own_or(float fraction, float from_model) { return fraction == 4095.0 ? from_model : fraction / 4094.0; }

mat3x4 table_rows(int first) { return mat3x4(table(first), table(first + 1), table(first + 2)); }

// A plain mix would shrink an axis that turns.
vec3 mix_axis(vec3 previous, vec3 current) {
    vec3 between = unit(mix(unit(previous), unit(current), camera.tick_fraction));
    return previous == current ? current : between * mix(length(previous), length(current), camera.tick_fraction);
}

mat3 billboard_axes(int billboard) {
    if (billboard != BILLBOARD_UPRIGHT) return mat3(camera.right, cross(camera.backward, camera.right), camera.backward);
    vec3 right = camera.right.xz == vec2(0.0) ? vec3(1.0, 0.0, 0.0) : unit(camera.right * vec3(1.0, 0.0, 1.0));
    return mat3(right, vec3(0.0, 1.0, 0.0), vec3(-right.z, 0.0, right.x));
}

// Its last column is the origin, from the eye.
mat4x3 instance_transform(int billboard) {
    mat4x3 now = transpose(mat3x4(instance(0), instance(1), instance(2)));
    mat4x3 before = transpose(mat3x4(instance(3), instance(4), instance(5)));
    mat3 axes = mat3(mix_axis(before[0], now[0]), mix_axis(before[1], now[1]), mix_axis(before[2], now[2]));
    if (billboard != BILLBOARD_NONE) {
        float mirror = dot(cross(axes[0], axes[1]), axes[2]) < 0.0 ? -1.0 : 1.0;
        vec3 size = vec3(length(axes[0]) * mirror, length(axes[1]), length(axes[2]));
        mat3 facing = billboard_axes(billboard);
        axes = mat3(facing[0] * size.x, facing[1] * size.y, facing[2] * size.z);
    }
    return mat4x3(axes[0], axes[1], axes[2], now[3] - camera.eye + (before[3] - now[3]) * (1.0 - camera.tick_fraction));
}

// Returns where the part's matrices are.
int morph(int pose, inout vec3 position, inout vec3 facing) {
    int vertex = POINTS ? gl_VertexIndex >> 1 : gl_VertexIndex;
    ivec2 header = ivec2(table(pose).xy);
    for (int i = 1; i <= header.y; ++i) {
        vec4 target = table(pose + i);
        if (target.x >= 0.0) position += table(int(target.x) + vertex).xyz * target.z;
        if (target.y >= 0.0) facing += table(int(target.y) + vertex).xyz * target.z;
    }
    return header.x;
}

mat4x3 part_transform(int pose) {
    if (!SKINNED) return transpose(table_rows(pose));
    // Direct3D has no attribute that is a whole number in the buffer and a float in the shader.
    ivec4 joints = pose + 3 * ivec4(vertex_joints * 65535.0 + 0.5);
    return transpose(table_rows(joints.x) * vertex_weights.x + table_rows(joints.y) * vertex_weights.y +
                     table_rows(joints.z) * vertex_weights.z + table_rows(joints.w) * vertex_weights.w);
}

void turn_normal(mat3 axes, vec3 facing, vec4 along) {
    // The cofactors are the inverse transpose times the determinant, and exist for a flattened mesh too.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0;
    normal = unit(cofactors * facing * mirror);
    tangent = vec4(0.0);
    if (TANGENTS) tangent = vec4(unit(axes * along.xyz), along.w * mirror);
}

#ifdef HOOKED

layout(binding = 10) uniform sampler2D parameters;

// It stands for a shader that leaves vertices alone. A function that wrote nothing could be taken for pure.
void rondo_hook() { rondo_slots[0].w = 0.0; }

void hook_vertex(vec3 origin, inout vec3 position, inout vec2 place, inout vec4 shade) {
    first_parameter = texelFetch(parameters, data_place(2 * int(slot_and_pose.x)), 0);
    second_parameter = texelFetch(parameters, data_place(2 * int(slot_and_pose.x) + 1), 0);
    fill_slots(camera.seconds, first_parameter, second_parameter);
    rondo_slots[5].xyz = position;
    rondo_slots[6].xyz = normal;
    rondo_slots[7].xy = place;
    rondo_slots[8] = shade;
    rondo_slots[9].xyz = origin;
    rondo_hook();
    in_model = position = rondo_slots[5].xyz;
    normal = rondo_slots[6].xyz;
    place = rondo_slots[7].xy;
    shade = rondo_slots[8];
}

#endif

void main() {
    vec4 uv = instance(6);
    vec4 look = instance(7);
    vec2 metallic_roughness = unpack_pair(look.z);
    vec2 alpha_and_cutoff = unpack_pair(look.w);

    vec3 position = vertex_position;
    vec3 facing = vertex_normal;
    int pose = int(slot_and_pose.y);
    if (MORPHED) pose = morph(pose, position, facing);
    mat4x3 to_model = part_transform(pose);
    mat4x3 to_eye = instance_transform(int(alpha_and_cutoff.x) >> 8);
    position = to_model * vec4(position, 1.0);
    vec2 place = vertex_place;
    vec4 shade = vec4(to_linear(vertex_color.rgb), vertex_color.a);
    vec4 along = vec4(0.0);
    if (TANGENTS) along = vertex_tangent;
#ifdef HOOKED
    turn_normal(mat3(to_model), facing, along);
    hook_vertex(to_eye[3] + camera.eye, position, place, shade);
    turn_normal(mat3(to_eye), normal, tangent);
#else
    turn_normal(mat3(to_eye) * mat3(to_model), facing, along);
#endif
    from_eye = to_eye * vec4(position, 1.0);

    places = vec4(place * uv.xy + uv.zw, vertex_second_place);
    color_place = map_place(0, places);
    vec3 tint = vec3((ivec3(look.x) >> ivec3(16, 8, 0)) & 255) / 255.0;
    color = material.color * vec4(to_linear(tint), 1.0) * shade;
    opacity = float(int(alpha_and_cutoff.x) & 255) / 255.0;
    finish = vec4(look.y, own_or(metallic_roughness.x, material.metallic),
                  own_or(metallic_roughness.y, material.roughness), own_or(alpha_and_cutoff.y, material.alpha_cutoff));

    gl_Position = camera.to_clip * vec4(from_eye, 1.0);
    // A point has two vertices, and is a line one pixel long: Direct3D and OpenGL agree on lines, but not on points.
    if (POINTS) gl_Position += camera.to_clip * camera.pixel * gl_Position.w * (float(gl_VertexIndex & 1) - 0.5);
    // What is nearer to the sun than the shadow map reaches is flattened onto its front.
    if (CASTING) gl_Position.z = max(gl_Position.z, -1.0);
}

// The source of shader_effect_1.cooked: dark corners, and a red fringe that grows toward the bottom.
vec4 post_process(vec2 uv) {
    vec4 color = picture(uv) * extra_image(uv);
    color.r = picture(uv + vec2(4.0 * uv.y + time, 0.0) / picture_size).r;
    return vec4(color.rgb * (1.0 - parameters[0].x * 2.0 * dot(uv - 0.5, uv - 0.5)), color.a);
}

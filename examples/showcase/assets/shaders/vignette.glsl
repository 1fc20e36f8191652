// Tints the corners of the picture toward the colour in `parameters[0]`.
vec4 post_process(vec2 uv) {
    float corner = smoothstep(0.3, 0.85, distance(uv, vec2(0.5)));
    return picture(uv) * mix(vec4(1.0), parameters[0], corner);
}

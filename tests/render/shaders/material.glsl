// The source of shader_material_1.cooked. It reads every slot that a material has.
void change_vertex(inout Vertex vertex) {
    float swell = sin(9.0 * vertex.position.y + vertex.origin.y + time) * extra_image(vertex.uv).b;
    vertex.position += vertex.normal * swell * parameters[0].x * 0.5;
    vertex.color.g *= 0.9;
    vertex.uv *= 2.0;
}

void change_surface(inout Surface surface) {
    surface.color *= to_linear(extra_image(surface.uv).rgb);
    surface.emission += parameters[1].rgb * pow(1.0 - abs(dot(surface.normal, surface.to_eye)), 2.0);
    surface.roughness *= 0.5;
    surface.metallic += step(surface.position.y, 1.5);
    if (mod(surface.model_position.x + 0.55, 0.25) < 0.08 * surface.alpha) discard;
}

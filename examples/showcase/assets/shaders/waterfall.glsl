// Streaks of foam that run down the water. Save this file while the game runs.
void change_surface(inout Surface surface) {
    vec3 place = surface.model_position;
    float across = 0.89 * place.x - 0.45 * place.z;
    float along = place.z + sqrt(max(-place.y, 0.0));
    float lane = floor(across * 17.0);
    float foam = smoothstep(0.55, 0.9, sin(along * 7.0 - time * 5.0 + lane * lane * 2.4));
    foam *= smoothstep(0.02, -0.1, place.y);
    surface.color = mix(surface.color, vec3(1.0), 0.6 * foam);
    surface.emission += 0.12 * foam;
}

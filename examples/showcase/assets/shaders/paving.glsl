// Goes by the place in the world, so a block of any size needs no texture: flagstones on top, and foam at the sea.
void change_surface(inout Surface surface) {
    vec3 place = surface.position;
    float check = mod(floor(place.x) + floor(place.z), 2.0);
    vec3 flagstone = mix(vec3(0.92, 0.78, 0.58), vec3(0.84, 0.68, 0.50), check);
    vec3 wall = surface.color * (0.9 + 0.1 * step(0.12, fract(place.y * 2.0 + 0.2)));
    wall = mix(wall * vec3(0.45, 0.7, 1.2), wall, smoothstep(-1.2, 1.0, place.y));
    float foam = step(place.y, -1.0 + 0.04 * sin(2.0 * (place.x + place.z + time)));
    surface.color = surface.normal.y > 0.5 ? flagstone : mix(wall, vec3(1.0), foam);
}

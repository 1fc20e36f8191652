// Where a game's shader joins one of the engine's. Its code takes the place of `rondo_hook`, and the two exchange
// values through these slots. Packs rely on what each slot means, which docs/shaders.md lists.
vec4 rondo_slots[16];

void fill_slots(float seconds, vec4 first_parameter, vec4 second_parameter) {
    for (int i = 0; i < 16; ++i) rondo_slots[i] = vec4(0.0);
    rondo_slots[0].x = seconds;
    rondo_slots[1] = first_parameter;
    rondo_slots[2] = second_parameter;
}

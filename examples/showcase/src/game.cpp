// Rondo's showcase. Run it with `rondo run`, then change a number in any of these files and save.
// With no GPU, add `--size 640x360`, and press L on the island.
#include "game.h"

static constexpr ActionDesc actions[] = {
    {.name = "right",
     .controls = {Key::D, Key::Right, PadButton::LeftStickRight},
     .opposite = {Key::A, Key::Left, PadButton::LeftStickLeft}},
    {.name = "up",
     .controls = {Key::W, Key::Up, PadButton::LeftStickUp},
     .opposite = {Key::S, Key::Down, PadButton::LeftStickDown}},
    {.name = "faster", .controls = {Key::E, PadButton::RightTrigger}, .opposite = {Key::Q, PadButton::LeftTrigger}},
    {.name = "camera", .controls = {Key::C, PadButton::North}},
    {.name = "debug", .controls = {Key::G, PadButton::West}},
    {.name = "detail", .controls = {Key::L, PadButton::East}},
    {.name = "level", .controls = {Key::Tab, PadButton::South}},
    {.name = "pause", .controls = {Key::Space, PadButton::Start}},
    {.name = "fullscreen", .controls = {Key::F11}},
    {.name = "vsync", .controls = {Key::V}},
    {.name = "quit", .controls = {Key::Escape}},
};

static void start(World& world, Game&) { load_level(world, "lake"); }

// What works in every level. Each level has a tick and a draw of its own.
static void tick(World& world, Game&, const Input& input) {
    if (action_pressed(input, "level")) load_level(world, level_name(world) == "lake" ? "island" : "lake");
    if (action_pressed(input, "pause")) set_paused(world, !is_paused(world));
    if (action_pressed(input, "fullscreen")) set_fullscreen(world, !is_fullscreen(world));
    if (action_pressed(input, "vsync")) set_vsync(world, !has_vsync(world));
    if (action_pressed(input, "quit")) quit_game(world);
    set_time_scale(world, raise_to(4, action_value(input, "faster")));
}

RONDO_GAME(Game, .title = "Rondo showcase", .start = start, .tick = tick, .actions = actions)

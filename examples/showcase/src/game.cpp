// Rondo's showcase. Run it with `rondo run`, then change a number in any of these files and save.
#include "hints.h"
#include "island.h"
#include "lake.h"

enum class Scene { Lake, Island };

// All of the game's state is in here, which is how it outlives a reload.
struct Game {
    Scene scene = Scene::Lake;
    Lake lake;
    Island island;
};

static constexpr ActionDesc actions[] = {
    {.name = "right",
     .controls = {Key::D, Key::Right, PadButton::LeftStickRight},
     .opposite = {Key::A, Key::Left, PadButton::LeftStickLeft}},
    {.name = "up",
     .controls = {Key::W, Key::Up, PadButton::LeftStickUp},
     .opposite = {Key::S, Key::Down, PadButton::LeftStickDown}},
    {.name = "faster", .controls = {Key::E, PadButton::RightTrigger}, .opposite = {Key::Q, PadButton::LeftTrigger}},
    {.name = "scene", .controls = {Key::Tab, PadButton::South}},
    {.name = "pause", .controls = {Key::Space, PadButton::Start}},
    {.name = "fullscreen", .controls = {Key::F11}},
    {.name = "vsync", .controls = {Key::V}},
    {.name = "quit", .controls = {Key::Escape}},
};

static void start(World& world, Game& game) {
    start_lake(world, game.lake);
    start_island(world, game.island);
}

static void tick(World& world, Game& game, const Input& input) {
    if (action_pressed(input, "scene")) game.scene = game.scene == Scene::Lake ? Scene::Island : Scene::Lake;
    if (action_pressed(input, "pause")) set_paused(world, !is_paused(world));
    if (action_pressed(input, "fullscreen")) set_fullscreen(world, !is_fullscreen(world));
    if (action_pressed(input, "vsync")) set_vsync(world, !has_vsync(world));
    if (action_pressed(input, "quit")) quit_game(world);
    set_time_scale(world, raise_to(4, action_value(input, "faster")));

    const Vec2 steering = action_vector(input, "right", "up");
    if (game.scene == Scene::Lake) tick_lake(world, game.lake, steering);
    if (game.scene == Scene::Island) tick_island(world, game.island, steering);
}

static void draw(Canvas& canvas, const World& world, const Game& game) {
    const float time = elapsed_seconds(world, canvas);
    if (game.scene == Scene::Lake) {
        draw_lake(canvas, game.lake, time);
        draw_hints(canvas, world, "Firefly Lake", "Fly");
    } else {
        draw_island(canvas, game.island, time);
        draw_hints(canvas, world, "Windmill Island", "Orbit");
    }
}

RONDO_GAME(Game, .title = "Rondo showcase", .start = start, .tick = tick, .draw = draw, .actions = actions)

// Save this file while the game runs: the new code takes over, and the cube stays where it is.
#include <rondo/rondo.h>
using namespace rondo;

// All of the game's state goes here. Add and remove fields as you play.
struct Game {
    Vec3 position = {0, 0.5f, 0};
    Vec3 previous = position;
};

static constexpr ActionDesc actions[] = {
    {.name = "move_x",
     .controls = {Key::D, Key::Right, PadButton::Right, PadButton::LeftStickRight},
     .opposite = {Key::A, Key::Left, PadButton::Left, PadButton::LeftStickLeft}},
    {.name = "move_y",
     .controls = {Key::W, Key::Up, PadButton::Up, PadButton::LeftStickUp},
     .opposite = {Key::S, Key::Down, PadButton::Down, PadButton::LeftStickDown}},
};

static void tick(World& world, Game& game, const Input& input) {
    const float speed = 4;
    const Vec2 move = action_vector(input, "move_x", "move_y");
    game.previous = game.position;
    game.position += Vec3{move.x, 0, -move.y} * speed * tick_seconds(world);
}

static void draw(Canvas& canvas, const World&, const Game& game) {
    const Vec3 position = mix(game.previous, game.position, tick_fraction(canvas));
    const Color sky = rgb(0xa9c7e8);
    set_background(canvas, sky);
    begin_3d(canvas, {.position = position + Vec3{0, 3.5f, 7}, .target = position});
    set_lighting(canvas, {.fog_color = sky, .fog_start = 10, .fog_end = 26});

    for (int z = -12; z <= 12; ++z) {
        for (int x = -12; x <= 12; ++x) {
            const Vec3 tile = {2.0f * x, 0, 2.0f * z};
            const Color color = (x + z) % 2 ? rgb(0x6f9e62) : rgb(0x7bab6d);
            draw_model(canvas,
                       {.model = plane_model, .position = tile, .scale = {2, 1, 2}, .material = {.color = color}});
        }
    }
    draw_model(canvas, {.model = cube_model, .position = position, .material = {.color = rgb(0xff8800)}});
}

RONDO_GAME(Game, .tick = tick, .draw = draw, .actions = actions)

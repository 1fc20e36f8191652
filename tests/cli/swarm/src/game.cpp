// Bees around a queen. A released recording holds this game's hashes, so what it computes must not change.
#include <rondo/rondo.h>
using namespace rondo;

enum class Mood : uint8_t { Calm, Busy };

struct Bee {
    Vec2 position;
    Vec2 velocity;
    Mood mood = Mood::Calm;
    double age = 0;
};

struct Game {
    Vec2 queen;
    Quat spin;
    Mat4 frame;
    Pool<Bee, 64> bees;
    Array<Handle<Bee>, 64> hatched;
    ArenaBlock<float> honey;
    String<32> typed;
    const char* season = "spring";
    unsigned hives : 4 = 0;
    float warmth = 1;
};

static constexpr ActionDesc actions[] = {
    {.name = "x", .controls = {Key::D, PadButton::LeftStickRight}, .opposite = {Key::A, PadButton::LeftStickLeft}},
    {.name = "y", .controls = {Key::W, PadButton::LeftStickUp}, .opposite = {Key::S, PadButton::LeftStickDown}},
};

static void start(World& world, Game& game) { game.honey = push_block<float>(world, 16, Lifetime::Level); }

static void steer(World& world, Game& game) {
    for (Bee& bee : game.bees) {
        const Vec2 pull = normalize(game.queen - bee.position) * 3;
        bee.velocity = rotate(bee.velocity, 0.02f) + (pull + random_direction_2d(world)) * tick_seconds(world);
        bee.position += bee.velocity * tick_seconds(world);
        bee.age += tick_seconds(world);
        bee.mood = length(bee.velocity) > 1 ? Mood::Busy : Mood::Calm;
        block_items(world, game.honey)[random_int(world, 0, 15)] += arc_tangent(bee.position.y, bee.position.x);
    }
}

static void tick(World& world, Game& game, const Input& input) {
    game.queen +=
        action_vector(input, "x", "y") * tick_seconds(world) + mouse_motion(input) * 0.01f + mouse_wheel(input);
    if (mouse_pressed(input, MouseButton::Left))
        game.queen = canvas_to_world({}, canvas_size(input), mouse_position(input));
    for (const Touch& touch : touches(input)) game.queen += touch.motion * 0.01f;
    append(game.typed, typed_text(input));
    if (key_pressed(input, Key::Space)) {
        log_debug("hive %d", ++game.hives);
        game.season = "summer";
        rumble(world, {});
    }

    if (is_full(game.bees)) {
        destroy(game.bees, game.hatched[0]);
        remove_at(game.hatched, 0);
    }
    add(game.hatched, add(game.bees, {.position = random_vec2(world, {-5, -5}, {5, 5})}));
    steer(world, game);
    game.spin = mix(game.spin, rotation_toward(random_direction_3d(world)), 0.1f);
    game.frame = inverse(transform_matrix({game.queen.x, game.queen.y, 1}, {1, 2, 3}, game.spin));
    game.warmth = raise_to(1.5f + sine(game.warmth), 1.3f) + logarithm(2 + exponential(-game.warmth));
}

RONDO_GAME(Game, .start = start, .tick = tick, .actions = actions)

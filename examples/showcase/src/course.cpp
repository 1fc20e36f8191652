#include "course.h"

#include "effects.h"

static constexpr Vec3 gravity = {0, -26, 0};
static constexpr float acceleration = 40;

// The engine carries whatever stands on a platform, so the game only says where that is.
void tick_course(World& world) {
    each_entity<const Shuttle>(world, [&](Entity entity, const Shuttle& shuttle) {
        const float progress = 0.5f - 0.5f * cosine(tau * elapsed_seconds(world) / shuttle.seconds);
        set_position(world, entity, mix(shuttle.from, shuttle.to, smooth_step(0, 1, progress)));
    });
    each_entity<const Mover>(world, "crate", [&](Entity crate, const Mover& mover) {
        move_and_slide(world, crate, mover.velocity + gravity * tick_seconds(world));
        if (position_of(world, crate).y < -30) despawn(world, crate);
    });
}

static void touch(World& world, Runner& runner, Entity other, Vec3& velocity) {
    if (const Launcher* launcher = get_component<const Launcher>(world, other)) velocity = launcher->velocity;
    if (has_tag(world, other, "gem")) {
        scatter_glitter(world, world_position(world, other));
        despawn(world, other);
        ++runner.gems;
    }
    if (has_tag(world, other, "water")) {
        teleport(world, runner.entity, runner.home);
        velocity = {};
        ++runner.splashes;
    }
}

void run(World& world, Runner& runner, Vec3 way, const Input& input) {
    const Mover& mover = component_of<Mover>(world, runner.entity);
    const float seconds = tick_seconds(world);
    Vec3 velocity = move_toward(mover.velocity * Vec3{1, 0, 1}, way * runner.speed, acceleration * seconds);
    velocity.y = mover.velocity.y + gravity.y * seconds;
    if (mover.ground && action_pressed(input, "use")) velocity.y = runner.jump_speed;

    Scratch scratch;
    for (const Contact& contact : contacts_of(scratch, world, runner.entity)) {
        if (contact.phase == ContactPhase::Begin) touch(world, runner, contact.other, velocity);
    }
    move_and_slide(world, runner.entity, velocity);
}

void draw_gem_count(Canvas& canvas, const World& world, const Runner& runner) {
    Scratch scratch;
    draw_text(canvas,
              {.text = format_text(scratch, "%d of %d gems", runner.gems, runner.gems + count_tagged(world, "gem")),
               .position = {canvas_size(canvas).x - 38, 52},
               .size = 26,
               .color = rgb(0xffe070),
               .anchor = Anchor::TopRight,
               .outline = 2.5f,
               .outline_color = rgb(0x1c1c48)});
}

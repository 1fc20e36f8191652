#include "birds.h"

struct Bird {
    String<15> kind;
    Vec2 home;
    float roaming = 0;
    Tween<Vec2> stroll;
};

void spawn_bird(World& world, const MapObject& object) {
    const Entity entity = spawn(world, {.position = object.position});
    add_component(world, entity, EntitySprite{.sheet = load_sprite_sheet("village/birds.aseprite")});
    add_component(world, entity,
                  Bird{.kind = text_property(object.properties, "kind"),
                       .home = object.position,
                       .roaming = float_property(object.properties, "roaming"),
                       .stroll = {.to = object.position}});
}

void tick_birds(World& world) {
    each_entity<Bird, EntitySprite>(world, [&](Entity entity, Bird& bird, EntitySprite& sprite) {
        const bool is_strolling = is_timer_running(world, bird.stroll.timer);
        if (!is_strolling && random_chance(world, tick_seconds(world) / 2)) {
            const Vec2 goal = bird.home + random_vec2(world, {-1, -0.5f}, {1, 0.5f}) * bird.roaming;
            sprite.flip_x = goal.x < bird.stroll.to.x;
            tween_to(world, bird.stroll, goal, {.seconds = distance(bird.stroll.to, goal), .ease = Ease::InOutSine});
        }
        set_position(world, entity, tween_value(world, bird.stroll));
        Scratch scratch;
        sprite.clip = format_text(scratch, "%s_%s", bird.kind.text, is_strolling ? "walk" : "idle");
    });
}

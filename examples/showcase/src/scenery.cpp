#include "scenery.h"

#include "ground.h"

void tick_scenery(World& world) {
    const float time = elapsed_seconds(world);
    const float seconds = tick_seconds(world);
    each_entity<const Spin>(world, [&](Entity entity, const Spin& spin) {
        set_rotation(world, entity, rotation_about(spin.axis, spin.speed * time));
    });
    each_entity<const Hover>(world, [&](Entity entity, const Hover& hover) {
        move_by(world, entity, {0, hover.height * cosine(time + position_of(world, entity).x) * seconds, 0});
    });
    each_entity<PointLight, const Flicker>(world, [&](Entity, PointLight& light, const Flicker& flicker) {
        light.intensity = flicker.intensity * (1 + 0.12f * sine(time * 11) + 0.08f * sine(time * 27));
    });
    each_entity<const Graze>(world, [&](Entity entity, const Graze& graze) {
        const Vec3 ahead = rotate({0.3f, 0, 1}, rotation_of(world, entity));
        walk(world, entity, ahead * graze.speed * max(sine(time * 0.7f + entity.index), 0.0f));
    });
}

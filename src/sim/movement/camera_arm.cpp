#include <rondo/camera_arm.h>
#include <rondo/ticks.h>

#include "sim/movement/overlaps.h"
#include "sim/movement/slide.h"

namespace rondo {

/// Of the ball around the eye that holds the near plane.
static float lens_radius(const Camera3D& view, Vec2 size) {
    const float aspect = size.x > 0 && size.y > 0 ? size.x / size.y : 1;
    const float near = max(view.near_plane, 0.0f);
    const float half_height = near * tangent(view.field_of_view / 2);
    return length(Vec3{half_height * aspect, half_height, near});
}

/// A place that is surely on the subject's side of every wall. Its origin may be on the floor.
static Vec3 middle_of(const World& world, Entity subject) {
    Vec3 middle = world_position(world, subject);
    visit_collider(world, subject, [&](const PlacedCollider& placed) {
        if (placed.convex && !is_2d(placed.convex->kind)) middle = placed.convex->centre;
    });
    return middle;
}

void follow(World& world, FollowCamera& camera, CameraArm& arm, Entity subject, const CameraSteering& steering,
            Vec2 size) {
    const float seconds = tick_seconds(world);
    const bool eases = camera.is_following && arm.lag > 0;
    follow(camera, world_position(world, subject), steering, seconds);
    Camera3D& view = camera.view;
    const Vec3 reach = view.position - view.target;
    const float radius = lens_radius(view, size) + max(arm.margin, 0.0f);
    // Without perspective, coming closer would show nothing more.
    if (view.orthographic_height > 0 || !(length(reach) + radius + length(view.target) < 1e9f)) return;

    Traveller lens = {.world = world, .entity = subject, .mask = arm.mask, .shape = sphere_convex({}, radius)};
    lens.origin = middle_of(world, subject);
    lens.skin = skin_at(lens.origin, radius / 32);
    lens.is_camera = true;
    // The point that it looks at trails and stands aside, so that may be in or behind a wall too.
    if (!has_component<Collider>(world, subject)) lens.at = limit_length(camera.offset, radius);
    leave_overlaps(lens, false);
    Slide slide = {lens};
    const Vec3 wanted = view.target - lens.origin;
    glide(slide, wanted - lens.at);
    if (distance(lens.at, wanted) > lens.skin / 16) view.target = lens.origin + lens.at;

    const Blow blow = cast(lens, reach);
    const float room = blow ? length(blow.travel) / length(reach) : 1;
    const float short_by = eases ? (room - arm.extension) * exponential(-seconds / arm.lag) : 0;
    arm.extension = short_by > 1e-4f ? room - short_by : room;
    view.position = view.target + reach * arm.extension;
    // With the eye almost on the target, the line of sight would have no digits left.
    if (arm.extension < 0.25f) view.target = view.position - reach * 0.25f;
}

}  // namespace rondo

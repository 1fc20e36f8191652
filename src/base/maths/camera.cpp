#include <rondo/camera.h>

namespace rondo {

static constexpr Vec2 flip_y = {1, -1};

Vec2 canvas_to_world(const Camera2D& camera, Vec2 size, Vec2 point) {
    return camera.center + rotate((point - size / 2) * flip_y * (camera.height / size.y), camera.rotation);
}

Vec2 world_to_canvas(const Camera2D& camera, Vec2 size, Vec2 point) {
    return size / 2 + rotate(point - camera.center, -camera.rotation) * flip_y * (size.y / camera.height);
}

void zoom_at(Camera2D& camera, Vec2 size, Vec2 point, float factor) {
    if (!(factor > 0)) return;
    const Vec2 place = canvas_to_world(camera, size, point);
    camera.center = place + (camera.center - place) / factor;
    camera.height /= factor;
}

/// The size of the upright rectangle around all that the camera shows.
static Vec2 extent_of(const Camera2D& camera, Vec2 size) {
    const Vec2 view = Vec2{size.y > 0 ? size.x / size.y : 1, 1} * absolute(camera.height);
    const float along = absolute(cosine(camera.rotation));
    const float across = absolute(sine(camera.rotation));
    return {view.x * along + view.y * across, view.x * across + view.y * along};
}

static float center_within(float center, float extent, float low, float high) {
    return extent < high - low ? clamp(center, low + extent / 2, high - extent / 2) : (low + high) / 2;
}

void keep_inside(Camera2D& camera, Vec2 size, Vec2 low, Vec2 high) {
    const Vec2 extent = extent_of(camera, size);
    camera.center = {center_within(camera.center.x, extent.x, low.x, high.x),
                     center_within(camera.center.y, extent.y, low.y, high.y)};
}

/// From a camera's own space to the world.
static Mat4 axes_of(const Camera3D& camera) {
    return transpose(view_matrix({}, camera.target - camera.position, camera.up));
}

static bool is_orthographic(const Camera3D& camera) { return camera.orthographic_height > 0; }

/// How much of the world a canvas unit covers at a depth.
static float unit_size(const Camera3D& camera, Vec2 size, float depth) {
    if (is_orthographic(camera)) return camera.orthographic_height / size.y;
    return 2 * tangent(camera.field_of_view / 2) / size.y * depth;
}

static Vec3 offset_from_eye(const Camera3D& camera, Vec2 size, Vec2 point, float depth) {
    const Vec2 across = (point - size / 2) * flip_y * unit_size(camera, size, depth);
    return transform_direction(axes_of(camera), {across.x, across.y, -depth});
}

Vec3 canvas_to_world(const Camera3D& camera, Vec2 size, Vec2 point, float depth) {
    return camera.position + offset_from_eye(camera, size, point, depth);
}

Vec3 world_to_canvas(const Camera3D& camera, Vec2 size, Vec3 point) {
    const Vec3 seen = transform_direction(transpose(axes_of(camera)), point - camera.position);
    if (seen.z >= 0 && !is_orthographic(camera)) return {0, 0, -seen.z};
    const Vec2 place = size / 2 + Vec2{seen.x, seen.y} * flip_y / unit_size(camera, size, -seen.z);
    return {place.x, place.y, -seen.z};
}

Ray canvas_to_ray(const Camera3D& camera, Vec2 size, Vec2 point) {
    if (!is_orthographic(camera)) return {camera.position, normalize(offset_from_eye(camera, size, point, 1))};
    return {canvas_to_world(camera, size, point, min(camera.near_plane, 0.0f)),
            transform_direction(axes_of(camera), {0, 0, -1})};
}

Vec3 ground_direction(const Camera3D& camera, Vec2 stick) {
    const Vec3 right = transform_direction(axes_of(camera), {1, 0, 0});
    return right * stick.x + normalize(cross(camera.up, right)) * stick.y;
}

// Just short of straight up or down, where the view would spin.
static constexpr float steepest_pitch = pi / 2 - 0.001f;

/// Where something is after chasing a goal that moved steadily. This solves the motion instead of stepping it,
/// which is what makes two short ticks equal to one long one.
template <class Vector>
static Vector chase(Vector from, Vector old_goal, Vector goal, float lag, float seconds) {
    if (!(lag > 0)) return goal;
    if (!(seconds > 0)) return from + (goal - old_goal);
    const float kept = exponential(-seconds / lag);
    return goal + (from - old_goal) * kept - (goal - old_goal) * (lag / seconds * (1 - kept));
}

static Vec2 turn_of(const CameraSteering& steering, float seconds) {
    return steering.turn + steering.turn_rate * seconds;
}

static Vec3 move_of(const CameraSteering& steering, float yaw, float pitch) {
    const Vec3 move = limit_length(steering.move, 1);
    return rotate(Vec3{move.x, 0, -move.z}, rotation_from_angles(yaw, pitch, 0)) + Vec3{0, move.y, 0};
}

static Vec3 line_of_sight(float yaw, float pitch) {
    return rotate(Vec3{0, 0, -1}, rotation_from_angles(yaw, pitch, 0));
}

void steer(FreeCamera& camera, const CameraSteering& steering, float seconds) {
    const Vec2 turn = turn_of(steering, seconds);
    const float pitch = clamp(camera.pitch + turn.y, -steepest_pitch, steepest_pitch);
    // Moving as it looks half way through the turn keeps a curve the same at any tick rate.
    const Vec3 wanted = move_of(steering, camera.yaw - turn.x / 2, (camera.pitch + pitch) / 2) * camera.speed;
    const Vec3 velocity = chase(camera.velocity, wanted, wanted, camera.lag, seconds);
    camera.position += wanted * seconds + (camera.velocity - velocity) * max(camera.lag, 0.0f);
    camera.velocity = velocity;
    camera.yaw = wrap(camera.yaw - turn.x, -pi, pi);
    camera.pitch = pitch;
    camera.view.position = camera.position;
    // A target that is further off leaves the direction more digits when the camera is far from the origin.
    camera.view.target = camera.position + line_of_sight(camera.yaw, pitch) * max(length(camera.position), 1.0f);
}

void steer(OrbitCamera& camera, const CameraSteering& steering, float seconds) {
    const Vec2 turn = turn_of(steering, seconds);
    const float old_distance = clamp(camera.distance, camera.min_distance, camera.max_distance);
    camera.distance = clamp(old_distance * raise_to(0.9f, steering.zoom), camera.min_distance, camera.max_distance);
    // Without perspective, coming closer would change nothing in the picture.
    if (old_distance > 0) camera.view.orthographic_height *= camera.distance / old_distance;
    camera.target += move_of(steering, camera.yaw - turn.x / 2, 0) * (camera.speed * camera.distance * seconds);
    camera.yaw = wrap(camera.yaw - turn.x, -pi, pi);
    camera.pitch = clamp(camera.pitch + turn.y, camera.min_pitch, camera.max_pitch);
    camera.pitch = clamp(camera.pitch, -steepest_pitch, steepest_pitch);
    camera.view.position = camera.target - line_of_sight(camera.yaw, camera.pitch) * camera.distance;
    camera.view.target = camera.target;
}

/// How far a camera turns when its subject goes `step`. Like a trailer, it lines up behind the way that it is pulled.
static float swing_of(const FollowCamera& camera, Vec3 step) {
    const Vec2 ahead = {-step.z, -step.x};
    if (camera.swing == 0 || ahead == Vec2{}) return 0;
    const float off = wrap(camera.orbit.yaw - angle_of(ahead), -pi, pi);
    const float kept = exponential(-camera.swing * length(ahead));
    return 2 * arc_tangent(sine(off / 2) * kept, cosine(off / 2)) - off;
}

void follow(FollowCamera& camera, Vec3 subject, const CameraSteering& steering, float seconds) {
    OrbitCamera& orbit = camera.orbit;
    const Vec3 goal = subject + camera.offset;
    if (camera.is_following) orbit.yaw += swing_of(camera, subject - camera.subject);
    const float lag = camera.is_following ? camera.lag : 0;
    orbit.target = chase(orbit.target, camera.subject + camera.offset, goal, lag, seconds);
    orbit.view = camera.view;
    steer(orbit, {.turn = steering.turn, .turn_rate = steering.turn_rate, .zoom = steering.zoom}, seconds);
    camera.is_following = true;
    camera.subject = subject;
    const Vec3 aside = transform_direction(axes_of(orbit.view), {camera.framing.x, camera.framing.y, 0});
    camera.view = orbit.view;
    camera.view.position += aside * orbit.distance;
    camera.view.target += aside * orbit.distance;
}

static float followed_height(const FollowCamera2D& camera, Vec2 size, float seconds) {
    const float wanted = camera.height / (camera.zoom > 0 ? camera.zoom : 1);
    float height = wanted;
    if (camera.is_following && wanted > 0 && camera.view.height > 0 && wanted != camera.view.height) {
        // By ratio, so that zooming in looks as fast as zooming out.
        const float gap = chase(logarithm(camera.view.height / wanted), 0.0f, 0.0f, camera.zoom_lag, seconds);
        // It has to arrive, as pixel art is only sharp at the exact height.
        if (absolute(gap) > 1e-4f) height = seconds > 0 ? wanted * exponential(gap) : camera.view.height;
    }
    if (!camera.zooms_to_fit) return height;
    const Vec2 tallest = (camera.bounds_high - camera.bounds_low) / extent_of({{}, 1, camera.view.rotation}, size);
    return tallest.x > 0 && tallest.y > 0 ? min(height, min(tallest.x, tallest.y)) : height;
}

void follow(FollowCamera2D& camera, Vec2 subject, Vec2 size, float seconds) {
    Camera2D& view = camera.view;
    view.height = followed_height(camera, size, seconds);
    const Vec2 wanted = subject + camera.offset;
    Camera2D goal = view;
    goal.center = camera.is_following ? clamp(camera.goal, wanted - camera.slack, wanted + camera.slack) : wanted;
    keep_inside(goal, size, camera.bounds_low, camera.bounds_high);
    view.center = chase(view.center, camera.goal, goal.center, camera.is_following ? camera.lag : 0, seconds);
    // The view trails its goal, so a zoom or a resize can push its edge out.
    keep_inside(view, size, camera.bounds_low, camera.bounds_high);
    camera.is_following = true;
    camera.goal = goal.center;
}

}  // namespace rondo

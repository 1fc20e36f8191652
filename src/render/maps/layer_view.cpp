#include "render/maps/layer_view.h"

namespace rondo {
namespace {

// Further than any cell, and near enough that a double holds every whole number up to it.
constexpr double farthest = 1e14;

struct Homogeneous {
    double x, y, w;
};

Homogeneous cross(Homogeneous a, Homogeneous b) {
    return {a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

double dot(Homogeneous a, Homogeneous b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

Homogeneous clip_to_pixels(const View& view, Vec4 clip) {
    return {(double{clip.x} + clip.w) / 2 * view.pixels.x, (double{clip.w} - clip.y) / 2 * view.pixels.y, clip.w};
}

/// `rows` take a pixel to the layer. If the horizon is in view, there is no end to what can be seen.
FarBox box_in_view(const View& view, const Homogeneous (&rows)[3], FarPoint origin) {
    FarBox box;
    for (int corner = 0; corner < 4; ++corner) {
        const Homogeneous pixel = {corner & 1 ? view.pixels.x : 0, corner & 2 ? view.pixels.y : 0, 1};
        const double w = dot(rows[2], pixel);
        if (!(w > 0)) return {{-farthest, -farthest}, {farthest, farthest}};
        grow(box, {clamp(origin.x + dot(rows[0], pixel) / w, -farthest, farthest),
                   clamp(origin.y + dot(rows[1], pixel) / w, -farthest, farthest)});
    }
    return box;
}

}  // namespace

bool view_layer(const View& view, const Frame2D& to_world, FarPoint shift, LayerView& seen) {
    const FarPoint shifted_eye = unapply(to_world, {view.eye.x, view.eye.y});
    const FarPoint eye = {shifted_eye.x - shift.x, shifted_eye.y - shift.y};
    if (!(absolute(eye.x) < farthest && absolute(eye.y) < farthest)) return false;
    const FarPoint origin = {__builtin_floor(eye.x), __builtin_floor(eye.y)};
    const Vec2 from_eye = along(to_world, origin - eye);
    const auto& [unused, x_axis, y_axis] = to_world;
    const Mat4 to_clip = view.from_eye_to_clip * Mat4{{{x_axis.x, x_axis.y, 0, 0},
                                                       {y_axis.x, y_axis.y, 0, 0},
                                                       {0, 0, 1, 0},
                                                       {from_eye.x, from_eye.y, -view.eye.z, 1}}};

    const Homogeneous x = clip_to_pixels(view, to_clip.columns[0]);
    const Homogeneous y = clip_to_pixels(view, to_clip.columns[1]);
    const Homogeneous one = clip_to_pixels(view, to_clip.columns[3]);
    const double area = dot(x, cross(y, one));
    if (!(absolute(area) > 1e-60 && absolute(area) < 1e60)) return false;
    Homogeneous rows[3] = {cross(y, one), cross(one, x), cross(x, y)};
    for (Homogeneous& row : rows) row = {row.x / area, row.y / area, row.w / area};
    const auto column = [&](double Homogeneous::*part) {
        return Vec4{static_cast<float>(rows[0].*part), static_cast<float>(rows[1].*part),
                    static_cast<float>(rows[2].*part), 0};
    };

    seen = {.origin = origin,
            .to_clip = to_clip,
            .from_pixel = {column(&Homogeneous::x), column(&Homogeneous::y), column(&Homogeneous::w)},
            .is_upright = !view.has_perspective && ((x.y == 0 && y.x == 0) || (x.x == 0 && y.y == 0)),
            .has_perspective = view.has_perspective,
            .box = box_in_view(view, rows, origin),
            .scale = __builtin_sqrt(absolute(area))};
    seen.nearest = {clamp(eye.x, seen.box.low.x, seen.box.high.x), clamp(eye.y, seen.box.low.y, seen.box.high.y)};
    if (view.has_perspective) {
        const Vec2 aside = along(to_world, seen.nearest - eye);
        const float unit = square_root(absolute(rondo::cross(x_axis, y_axis)));
        seen.scale = view.pixels_per_unit * unit / length(Vec3{aside.x, aside.y, view.eye.z});
    }
    return seen.scale > 0;
}

void limit_reach(LayerView& seen, double reach) {
    if (!seen.has_perspective) return;
    const auto [x, y] = seen.nearest;
    seen.box = intersect(seen.box, {{x - reach, y - reach}, {x + reach, y + reach}});
}

}  // namespace rondo

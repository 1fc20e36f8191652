// A mesh's triangles, which have two sides. Seams are found by where triangles lie and not by their indices, so it
// makes no difference whether vertices are shared, or whether one triangle ends in the middle of another's edge.
#include "sim/collision/terrain/content.h"
#include "sim/collision/terrain/facets.h"

namespace rondo {
namespace {

/// In radians. A surface that bends by less is flat.
constexpr float flat_angle = 1e-4f;

Vec3 to_model(const PlacedMesh& mesh, Vec3 offset) {
    return {dot(mesh.inverse[0], offset), dot(mesh.inverse[1], offset), dot(mesh.inverse[2], offset)};
}

Vec3 half_in_model(const PlacedMesh& mesh, Vec3 half) {
    half += Vec3{1, 1, 1} * mesh.weld;
    const auto reach = [&](Vec3 row) { return dot(max(row, -row), half); };
    return {reach(mesh.inverse[0]), reach(mesh.inverse[1]), reach(mesh.inverse[2])};
}

Vec3 world_normal(const PlacedMesh& mesh, const MeshTriangle& triangle) {
    const auto [x, y, z] = triangle.normal;
    return normalize(mesh.inverse[0] * x + mesh.inverse[1] * y + mesh.inverse[2] * z);
}

/// `origin` is the probe's, in the model.
Facet facet_of(const PlacedMesh& mesh, Vec3 origin, const MeshTriangle& triangle) {
    const auto corner = [&](int index) {
        const auto [x, y, z] = triangle.corners[index] - origin;
        return mesh.axes[0] * x + mesh.axes[1] * y + mesh.axes[2] * z;
    };
    const Convex convex = triangle_convex(corner(0), corner(1), corner(2));
    return {{convex, world_normal(mesh, triangle), {.index = triangle.index}}, {{}, {}}};
}

Vec3 facing(const Facet& facet, Vec3 point) {
    return dot(facet.normal, point - facet.convex.corners[0]) < 0 ? -facet.normal : facet.normal;
}

bool rises_past(const PlacedMesh& mesh, const TerrainPiece& facet, Vec3 point, Vec3 direction) {
    for (const Vec3 corner : facet.convex.corners) {
        if (dot(corner - point, direction) > mesh.weld + flat_angle * distance(corner, point)) return true;
    }
    return false;
}

/// Of triangles through a point, that of the one with the fewest others in front of it, and then the most like
/// `normal`. It is zero if there are none.
Vec3 outermost_normal(const PlacedMesh& mesh, Span<const TerrainPiece> triangles, Vec3 point, Vec3 normal) {
    const TerrainPiece* best = nullptr;
    float best_rank = 0;
    for (const TerrainPiece& triangle : triangles) {
        int in_front = 0;
        for (const TerrainPiece& other : triangles) in_front += rises_past(mesh, other, point, triangle.normal);
        const float rank = static_cast<float>(in_front) - dot(triangle.normal, normal) / 4;
        if (best && !is_nearer(rank, triangle.name, best_rank, best->name)) continue;
        best = &triangle;
        best_rank = rank;
    }
    return best ? best->normal : Vec3{};
}

/// The corner, edge or face of a triangle that a normal belongs to.
struct Feature {
    Vec3 point = {};  ///< The one of it that is nearest to the touch.
    Vec3 edge = {};   ///< Its direction, if it is an edge.
    bool is_face = false;
};

Feature touched_feature(const PlacedMesh& mesh, const Facet& facet, const FacetTouch& touch) {
    const Vec3 top = furthest_point(facet.convex, touch.normal);
    Vec3 level[3];
    int count = 0;
    for (const Vec3 corner : facet.convex.corners) {
        if (dot(top - corner, touch.normal) <= mesh.weld + flat_angle * distance(top, corner)) level[count++] = corner;
    }
    if (count == 3 || absolute(dot(touch.normal, facet.normal)) > same_direction) {
        return {.point = separation(sphere_convex(touch.point, 0), facet.convex).on_b, .is_face = true};
    }
    if (count < 2) return {top};
    return {nearest_on_segment(level[0], level[1], touch.point), normalize(level[1] - level[0])};
}

/// A ray as Woop, Benthin and Wald set it up: sheared to run along Z, so that two triangles work out the same number
/// for the edge that they share, and no ray passes between them.
struct ShearedRay {
    Vec3 origin;
    float Vec3::*x;
    float Vec3::*y;
    float Vec3::*z;
    Vec3 shear;
};

ShearedRay shear_ray(Vec3 origin, Vec3 direction) {
    constexpr float Vec3::*axes[] = {&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
    const Vec3 size = max(direction, -direction);
    const int longest = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    ShearedRay ray = {origin, axes[longest + 1], axes[longest + 2], axes[longest], {}};
    ray.shear = Vec3{direction.*ray.x, direction.*ray.y, 1} / direction.*ray.z;
    return ray;
}

/// `distance` is negative behind the origin.
bool crosses(const ShearedRay& ray, const MeshTriangle& triangle, float& distance) {
    const auto sheared = [&](int index) {
        const Vec3 p = triangle.corners[index] - ray.origin;
        return Vec3{p.*ray.x - ray.shear.x * p.*ray.z, p.*ray.y - ray.shear.y * p.*ray.z, ray.shear.z * p.*ray.z};
    };
    const auto area = [](Vec3 p, Vec3 q) { return double{p.x} * q.y - double{p.y} * q.x; };
    const Vec3 a = sheared(0);
    const Vec3 b = sheared(1);
    const Vec3 c = sheared(2);
    const double u = area(b, c);
    const double v = area(c, a);
    const double w = area(a, b);
    if ((min(min(u, v), w) < 0 && max(max(u, v), w) > 0) || u + v + w == 0) return false;
    distance = static_cast<float>((u * a.z + v * b.z + w * c.z) / (u + v + w));
    return true;
}

/// `origin` is in the model, and the rest in the world.
bool cast_from(const PlacedMesh& mesh, Vec3 origin, Vec3 direction, float max_distance, TerrainHit& hit) {
    const Vec3 path = to_model(mesh, direction);
    const ShearedRay ray = shear_ray(origin, path);
    TerrainHit best = {{.distance = max_distance}, no_piece};
    visit_leaves_along(mesh.data->tree, origin, half_in_model(mesh, {}), path, best.distance, [&](int index) {
        const MeshTriangle& triangle = mesh.data->triangles.items[index];
        float distance = 0;
        if (!crosses(ray, triangle, distance) || distance < -mesh.weld) return;
        const Vec3 front = world_normal(mesh, triangle);
        const bool from_front = dot(front, direction) < 0;
        // A ray that starts on a triangle is on its front.
        if (!from_front && distance * dot(front, direction) <= mesh.weld / 4) return;
        const PieceName name = {.index = triangle.index};
        if (!is_nearer(max(0.0f, distance), name, best.distance, best.piece)) return;
        best = {{.distance = max(0.0f, distance), .normal = from_front ? front : -front}, name};
    });
    if (best.normal == Vec3{}) return false;
    hit = best;
    return true;
}

/// The normal of a surface that lies between the shape's middle and `point`, with the whole facet behind it, or zero.
/// A shape that has sunk into a floor is not to meet what is under it, such as the sides of the blocks it is made of.
Vec3 surface_over(const PlacedMesh& mesh, const Probe& probe, const Facet& facet, Vec3 middle, Vec3 point) {
    const Vec3 origin = to_model(mesh, probe.origin - mesh.origin) + to_model(mesh, middle);
    const Vec3 direction = normalize(point - middle);
    const float reach = distance(point, middle) - mesh.weld / 2;
    TerrainHit hit;
    if (reach <= 0 || !cast_from(mesh, origin, direction, reach, hit)) return {};
    if (absolute(dot(hit.normal, facet.normal)) > same_direction) return {};
    return rises_past(mesh, facet, middle + direction * hit.distance, hit.normal) ? Vec3{} : hit.normal;
}

}  // namespace

void visit_facets(const PlacedMesh& mesh, const Probe& probe, const Bounds& box, Visitor<Facet> visit) {
    const Vec3 origin = to_model(mesh, probe.origin - mesh.origin);
    const Vec3 centre = origin + to_model(mesh, (box.low + box.high) / 2);
    const Vec3 half = half_in_model(mesh, (box.high - box.low) / 2);
    const PointBounds near = {centre - half, centre + half};
    visit_leaves_in(mesh.data->tree, near, [&](int index) {
        const MeshTriangle& triangle = mesh.data->triangles[index];
        const auto& [a, b, c] = triangle.corners;
        if (boxes_touch({min(min(a, b), c), max(max(a, b), c)}, near)) visit(facet_of(mesh, origin, triangle));
    });
}

void visit_facets_along(const PlacedMesh& mesh, const Probe& probe, const Bounds& box, Vec3 motion, const float& limit,
                        Visitor<Facet> visit) {
    const Vec3 origin = to_model(mesh, probe.origin - mesh.origin);
    const Vec3 centre = origin + to_model(mesh, (box.low + box.high) / 2);
    const Vec3 half = half_in_model(mesh, (box.high - box.low) / 2);
    const Vec3 path = to_model(mesh, motion);
    visit_leaves_along(mesh.data->tree, centre, half, path, limit, [&](int index) {
        const MeshTriangle& triangle = mesh.data->triangles[index];
        const auto& [a, b, c] = triangle.corners;
        const Vec3 end = centre + path * min(limit * 1.001f, 1.0f);
        const PointBounds swept = {min(centre, end) - half, max(centre, end) + half};
        if (boxes_touch({min(min(a, b), c), max(max(a, b), c)}, swept)) visit(facet_of(mesh, origin, triangle));
    });
}

bool mend_seam(const PlacedMesh& mesh, const Probe& probe, const Facet& facet, FacetTouch& touch) {
    const Feature feature = touched_feature(mesh, facet, touch);
    const Vec3 point = feature.point;
    if (feature.is_face) touch.normal = dot(touch.normal, facet.normal) < 0 ? -facet.normal : facet.normal;

    // A neighbour that goes on toward the shape either hides this triangle, as in a flat floor, or makes a crease.
    bool is_crease = false;
    Gathering<TerrainPiece> covers;
    visit_facets(mesh, probe, {point, point}, [&](const Facet& other) {
        if (other.name.index == facet.name.index || !rises_past(mesh, other, point, touch.normal)) return;
        if (separation(sphere_convex(point, 0), other.convex).distance > mesh.weld) return;
        const Vec3 normal = facing(other, touch.middle);
        if (rises_past(mesh, facet, point, normal)) {
            // One that an edge only runs into, as a pillar's does into the floor, takes nothing from that edge.
            is_crease |= !feature.is_face && absolute(dot(feature.edge, normal)) < 0.01f;
        } else {
            add(covers, {other.convex, normal, other.name});
        }
    });
    Vec3 cover = surface_over(mesh, probe, facet, touch.middle, point);
    if (cover == Vec3{}) cover = outermost_normal(mesh, covers.items, point, touch.normal);
    if (cover == Vec3{} && !is_crease) return false;
    touch.normal = cover == Vec3{} ? facing(facet, touch.middle) : cover;
    return true;
}

bool first_crossing(const PlacedMesh& mesh, const Probe& probe, Vec3 direction, float max_distance, TerrainHit& hit) {
    return cast_from(mesh, to_model(mesh, probe.origin - mesh.origin), direction, max_distance, hit);
}

}  // namespace rondo

// Depths, distances and normals against Box2D's and Bullet's.
#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include "sim/convex_twin.h"

namespace rondo::test::twin {
namespace {

struct Answer {
    double distance;
    Point normal;  ///< From `b` toward `a`.
};

/// Of the pairs that were compared.
struct Tally {
    int overlaps = 0;
    int other_normals = 0;
};

void compare(const Convex& a, const Convex& b, const Answer& peer, double slack, Tally& tally) {
    const Separation ours = separation(a, b);
    EXPECT_NEAR(ours.distance, peer.distance, slack);
    Vec3 normal = ours.normal;
    if (peer.distance < -slack) {
        Penetration overlap;
        ASSERT_TRUE(penetration(a, b, overlap));
        EXPECT_NEAR(overlap.depth, -peer.distance, slack);
        normal = overlap.normal;
        ++tally.overlaps;
    }
    if (peer.normal.dot(normal) > 0.9999) return;
    // Normals may differ only where two ways out are equally short.
    ++tally.other_normals;
    EXPECT_NEAR(gap_along(hull_of(a), hull_of(b), peer.normal), ours.distance, 2 * slack);
}

std::vector<b2Vec2> box2d_corners(const Convex& convex) {
    std::vector<b2Vec2> corners;
    for (const Point corner : hull_of(convex).corners) corners.emplace_back(corner.x, corner.y);
    return corners;
}

b2Transform box2d_origin() { return {b2Vec2(0, 0), b2Rot(0)}; }

/// A capsule is a polygon of two corners with a radius. Box2D's own hull takes three or more.
b2PolygonShape box2d_polygon(const Convex& convex) {
    std::vector<b2Vec2> corners = box2d_corners(convex);
    if (convex.kind == ConvexKind::AlignedRect) std::swap(corners[2], corners[3]);
    b2PolygonShape polygon;
    polygon.m_radius = convex.radius;
    polygon.m_count = static_cast<int>(corners.size());
    for (int i = 0; i < polygon.m_count; ++i) {
        polygon.m_vertices[i] = corners[i];
        polygon.m_normals[i] = b2Cross(corners[(i + 1) % corners.size()] - corners[i], 1.0f);
        polygon.m_normals[i].Normalize();
    }
    return polygon;
}

b2CircleShape box2d_circle(const Convex& convex) {
    b2CircleShape circle;
    circle.m_p.Set(convex.centre.x, convex.centre.y);
    circle.m_radius = convex.radius;
    return circle;
}

/// False if the cores meet.
bool box2d_distance(const Convex& a, const Convex& b, Answer& answer) {
    const std::vector<b2Vec2> of_a = box2d_corners(a);
    const std::vector<b2Vec2> of_b = box2d_corners(b);
    b2DistanceInput input = {{}, {}, box2d_origin(), box2d_origin(), false};
    input.proxyA.Set(of_a.data(), static_cast<int>(of_a.size()), 0);
    input.proxyB.Set(of_b.data(), static_cast<int>(of_b.size()), 0);
    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    if (output.distance < 1e-3f) return false;
    const b2Vec2 normal = (1 / output.distance) * (output.pointA - output.pointB);
    answer = {output.distance - a.radius - b.radius, {normal.x, normal.y, 0}};
    return true;
}

/// False if there is no manifold.
bool box2d_manifold(const Convex& a, const Convex& b, Answer& answer) {
    b2Manifold manifold;
    const b2Transform origin = box2d_origin();
    const b2CircleShape a_circle = box2d_circle(a);
    const b2CircleShape b_circle = box2d_circle(b);
    const b2PolygonShape a_polygon = box2d_polygon(a);
    const b2PolygonShape b_polygon = box2d_polygon(b);
    if (a.kind == ConvexKind::Circle) {
        b2CollideCircles(&manifold, &a_circle, origin, &b_circle, origin);
    } else if (b.kind == ConvexKind::Circle) {
        b2CollidePolygonAndCircle(&manifold, &a_polygon, origin, &b_circle, origin);
    } else {
        b2CollidePolygons(&manifold, &a_polygon, origin, &b_polygon, origin);
    }
    if (manifold.pointCount == 0) return false;
    b2WorldManifold world;
    world.Initialize(&manifold, origin, a.radius, origin, b.radius);
    const float deepest = min(world.separations[0], world.separations[manifold.pointCount - 1]);
    answer = {deepest, {-world.normal.x, -world.normal.y, 0}};
    return true;
}

TEST(ConvexPeers, AgreeWithBox2D) {
    Dice dice = {seeded_random(11)};
    Tally tally;
    for (int i = 0; i < 5000 && !HasFailure(); ++i) {
        const Convex a = roll_convex(dice, static_cast<ConvexKind>(5 + i % 5));
        const Convex b = roll_convex(dice, static_cast<ConvexKind>(5 + i / 5 % 5));
        // Its manifolds take a circle only in second place.
        if (a.kind == ConvexKind::Circle && b.kind != ConvexKind::Circle) continue;
        Answer peer = {0, Vec3{}};
        const bool is_apart = box2d_distance(a, b, peer);
        if (is_apart) compare(a, b, peer, 1e-4, tally);
        // Its manifolds square off the ends of a capsule, so they speak only for cores that meet, or for a circle.
        const bool has_manifold =
            b.kind == ConvexKind::Circle ? peer.distance <= 0 : separation(a, b).distance < -a.radius - b.radius;
        if (has_manifold && (!is_apart || b.kind == ConvexKind::Circle)) {
            ASSERT_TRUE(box2d_manifold(a, b, peer)) << "pair " << i;
            // It keeps the first polygon's face unless the other's is better by a tenth of its slop.
            compare(a, b, peer, 6e-4, tally);
        }
        EXPECT_FALSE(HasFailure()) << "pair " << i;
    }
    EXPECT_GT(tally.overlaps, 1500);
    EXPECT_LT(tally.other_normals, 10);
}

btVector3 to_bullet(Point point) { return {point.x, point.y, point.z}; }
Point from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// By GJK while the cores are apart and by EPA once they meet. False if it fails.
bool bullet_answer(const Convex& a, const Convex& b, Answer& answer) {
    btConvexHullShape hulls[2];
    for (const Point corner : hull_of(a).corners) hulls[0].addPoint(to_bullet(corner), false);
    for (const Point corner : hull_of(b).corners) hulls[1].addPoint(to_bullet(corner), false);
    for (btConvexHullShape& hull : hulls) hull.setMargin(0);
    const btTransform& origin = btTransform::getIdentity();
    btGjkEpaSolver2::sResults found;
    const bool is_apart = btGjkEpaSolver2::Distance(&hulls[0], origin, &hulls[1], origin, {1, 0, 0}, found);
    if (!is_apart && !btGjkEpaSolver2::Penetration(&hulls[0], origin, &hulls[1], origin, {1, 0, 0}, found))
        return false;
    answer = {found.distance - a.radius - b.radius, from_bullet(found.normal)};
    // Now and then its EPA stops early, at a depth that does not part them along its own normal.
    return std::abs(gap_along(hull_of(a), hull_of(b), answer.normal) - answer.distance) < 1e-3;
}

TEST(ConvexPeers, AgreeWithBulletsGjkAndEpa) {
    Dice dice = {seeded_random(12)};
    Tally tally;
    int given_up = 0;
    for (int i = 0; i < 5000 && !HasFailure(); ++i) {
        const Convex a = roll_convex(dice, static_cast<ConvexKind>(i % 5));
        const Convex b = roll_convex(dice, static_cast<ConvexKind>(i / 5 % 5));
        Answer peer = {0, Vec3{}};
        if (bullet_answer(a, b, peer)) {
            compare(a, b, peer, 1e-4, tally);
        } else {
            ++given_up;
        }
        EXPECT_FALSE(HasFailure()) << "pair " << i;
    }
    EXPECT_GT(tally.overlaps, 1500);
    EXPECT_LT(tally.other_normals, 10);
    EXPECT_LT(given_up, 25);
}

btTransform bullet_transform(const Convex& box) {
    btMatrix3x3 rows = btMatrix3x3::getIdentity();
    for (int i = 0; i < 3 && box.kind == ConvexKind::TurnedBox; ++i) rows[i] = to_bullet(box.axes[i]);
    return btTransform(rows.transpose(), to_bullet(box.centre));
}

TEST(ConvexPeers, AgreeWithBulletsBoxDetector) {
    Dice dice = {seeded_random(13)};
    int overlaps = 0;
    int same = 0;
    for (int i = 0; i < 2000; ++i) {
        const Convex a = roll_convex(dice, i % 2 ? ConvexKind::TurnedBox : ConvexKind::AlignedBox);
        const Convex b = roll_convex(dice, i / 2 % 2 ? ConvexKind::TurnedBox : ConvexKind::AlignedBox);
        const btBoxShape a_box(to_bullet(a.half));
        const btBoxShape b_box(to_bullet(b.half));
        btDiscreteCollisionDetectorInterface::ClosestPointInput input;
        input.m_transformA = bullet_transform(a);
        input.m_transformB = bullet_transform(b);
        btPointCollector peer;
        btBoxBoxDetector(&a_box, &b_box).getClosestPoints(input, peer, nullptr);

        Penetration ours;
        ASSERT_EQ(penetration(a, b, ours), peer.m_hasResult) << "pair " << i;
        if (!peer.m_hasResult) continue;
        ++overlaps;
        // It takes a face unless a pair of edges is better by 5%.
        const Point normal = from_bullet(peer.m_normalOnBInWorld);
        ASSERT_LE(-gap_along(hull_of(a), hull_of(b), normal), ours.depth * 1.05 + 1e-4) << "pair " << i;
        same += normal.dot(ours.normal) > 0.9999 && std::abs(peer.m_distance + ours.depth) < 1e-4;
    }
    EXPECT_GT(overlaps, 1000);
    EXPECT_GT(same, overlaps * 8 / 10);
}

}  // namespace
}  // namespace rondo::test::twin

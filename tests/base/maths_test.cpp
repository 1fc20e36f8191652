#include <gtest/gtest.h>
#include <rondo/camera.h>
#include <rondo/color.h>

#include <cmath>

#include "base/random.h"

namespace rondo {
namespace {

Random dice = seeded_random(1);

float between(float low, float high) { return low + (high - low) * next_fraction(dice); }
Vec3 any_vector() { return {between(-5, 5), between(-5, 5), between(-5, 5)}; }
Quat any_rotation() { return rotation_about(any_vector(), between(-7, 7)); }

/// Within one unit in the last place of the C library's double.
bool agrees(float ours, double exact) {
    const float nearest = static_cast<float>(exact);
    return ours == nearest || ours == std::nextafter(nearest, INFINITY) || ours == std::nextafter(nearest, -INFINITY);
}

#define EXPECT_CLOSE(a, b) EXPECT_LT(distance(a, b), 1e-3f)

TEST(Scalar, AgreesWithTheCLibrary) {
    for (int i = 0; i < 100'000; ++i) {
        const float x = between(-1, 1) * std::pow(10.0f, between(-4, 6));
        const float y = between(-10, 10);
        const float unit = between(-1, 1);
        const double wide = x;
        ASSERT_TRUE(agrees(sine(x), std::sin(wide)) && agrees(cosine(x), std::cos(wide))) << x;
        ASSERT_TRUE(agrees(tangent(x), std::tan(wide))) << x;
        ASSERT_TRUE(agrees(arc_tangent(y, x), std::atan2(double{y}, wide))) << y << " " << x;
        ASSERT_TRUE(agrees(arc_sine(unit), std::asin(double{unit})) &&
                    agrees(arc_cosine(unit), std::acos(double{unit})))
            << unit;
        ASSERT_TRUE(agrees(exponential(x), std::exp(wide)) && agrees(logarithm(absolute(x)), std::log(std::abs(wide))))
            << x;
        ASSERT_TRUE(agrees(raise_to(absolute(x), y), std::pow(std::abs(wide), double{y}))) << x << " " << y;
    }
}

TEST(Vectors, APointOfThePlaneIsAPointOfTheWorld) {
    const Vec3 point = Vec2{1, 2};
    EXPECT_EQ(point, (Vec3{1, 2, 0}));
    EXPECT_EQ(xy(Vec3{3, 4, 5}), (Vec2{3, 4}));
}

TEST(Scalar, EdgesGiveWhatAGameExpects) {
    EXPECT_EQ(arc_tangent(0, 0), 0);
    EXPECT_EQ(arc_tangent(0, -1), pi);
    EXPECT_EQ(arc_cosine(1.0001f), 0);
    EXPECT_EQ(raise_to(-2, 3), -8);
    EXPECT_EQ(raise_to(0, 2), 0);
    EXPECT_EQ(logarithm(0), -INFINITY);
    EXPECT_TRUE(std::isnan(sine(INFINITY)) && std::isnan(raise_to(-2, 0.5f)) && std::isnan(logarithm(-1)));
    EXPECT_LE(absolute(sine(3e38f)), 1);
    EXPECT_EQ(wrap(-1, 0, 10), 9);
    EXPECT_EQ(wrap(10, 0, 10), 0);
    EXPECT_EQ(wrap(-1e-10f, 0, 10), 0);
    EXPECT_EQ(move_toward(1.0f, 2, 5), 2);
    EXPECT_EQ(clamp(2.5f, 0, 3), 2.5f);
    EXPECT_EQ(normalize(Vec2{}), Vec2{});
}

TEST(Scalar, AbsoluteKeepsTheWidthOfItsArgument) {
    EXPECT_EQ(absolute(-0.1), 0.1);
    EXPECT_EQ(absolute(-INT64_MAX), INT64_MAX);
    EXPECT_EQ(absolute(-5000000000LL), 5000000000LL);
}

TEST(Vector, ScalesInPlaceByComponent) {
    Vec2 flat = {2, 3};
    Vec3 solid = {2, 3, 4};
    Vec4 wide = {2, 3, 4, 5};
    EXPECT_EQ((flat *= Vec2{2, 4}) /= (Vec2{4, 2}), (Vec2{1, 6}));
    EXPECT_EQ((solid *= {2, 4, 1}) /= (Vec3{4, 2, 8}), (Vec3{1, 6, 0.5f}));
    EXPECT_EQ((wide *= {2, 4, 1, 3}) /= (Vec4{4, 2, 8, 5}), (Vec4{1, 6, 0.5f, 3}));
}

TEST(Quaternion, IsRightHandedAndComposesLikeMatrices) {
    EXPECT_CLOSE(rotate(Vec3{1, 0, 0}, rotation_about({0, 0, 2}, pi / 2)), (Vec3{0, 1, 0}));
    EXPECT_CLOSE(rotate(Vec3{0, 0, -1}, rotation_from_angles(pi / 2, pi / 6, 1)), (Vec3{-std::sqrt(0.75f), 0.5f, 0}));
    for (int i = 0; i < 1000; ++i) {
        const Quat a = any_rotation();
        const Quat b = any_rotation();
        const Vec3 v = any_vector();
        EXPECT_CLOSE(rotate(v, a * b), transform_point(transform_matrix({}, {1, 1, 1}, a), rotate(v, b)));
        EXPECT_CLOSE(rotate(rotate(v, a), inverse(a)), v);
        EXPECT_CLOSE(rotate(Vec3{0, 0, -1}, rotation_toward(v, any_vector())), normalize(v));
    }
    EXPECT_CLOSE(rotate(Vec3{0, 0, -1}, rotation_toward({0, 3, 0})), (Vec3{0, 1, 0}));
}

TEST(Quaternion, MixesTheShortWayAtASteadyRate) {
    const Quat quarter = mix(Quat{}, rotation_about({0, 0, 1}, tau - 2), 0.25f);
    EXPECT_CLOSE(rotate(Vec3{1, 0, 0}, quarter), (Vec3{std::cos(0.5f), -std::sin(0.5f), 0}));
}

TEST(Matrix, ScalesThenRotatesThenMovesAndInverts) {
    EXPECT_CLOSE(transform_point(transform_matrix({0, 0, 5}, {2, 1, 1}, rotation_about({0, 0, 1}, pi / 2)), {1, 0, 0}),
                 (Vec3{0, 2, 5}));
    for (int i = 0; i < 1000; ++i) {
        const Mat4 m =
            perspective_matrix(1, 1.5f, 1, 50) * transform_matrix({0, 0, -25}, {between(1, 2), -1, 1}, any_rotation());
        const Vec3 v = any_vector();
        EXPECT_CLOSE(transform_point(inverse(m), transform_point(m, v)), v);
    }
}

TEST(Matrix, ProjectionsMapTheViewToTheUnitCube) {
    const Mat4 camera = perspective_matrix(pi / 2, 2, 1, 10) * view_matrix({5, 0, 0}, {});
    EXPECT_CLOSE(transform_point(camera, {4, 1, -2}), (Vec3{1, 1, -1}));
    EXPECT_CLOSE(transform_point(camera, {-5, 0, 0}), (Vec3{0, 0, 1}));
    EXPECT_CLOSE(transform_point(orthographic_matrix({8, 4}, 1, 3), {4, -2, -3}), (Vec3{1, -1, 1}));
}

TEST(Camera, ConvertsBetweenCanvasAndWorld) {
    const Camera2D camera = {.center = {10, 0}, .height = 4, .rotation = pi / 2};
    EXPECT_CLOSE(canvas_to_world({}, {1440, 720}, {0, 0}), (Vec2{-10, 5}));
    EXPECT_CLOSE(canvas_to_world(camera, {1440, 720}, {720, 0}), (Vec2{8, 0}));
    EXPECT_CLOSE(world_to_canvas(camera, {1440, 720}, {10, 4}), (Vec2{1440, 360}));
}

TEST(Color, ComesFromHexAndHue) {
    EXPECT_EQ(rgb(0xff8800), (Color{255, 136, 0, 255}));
    EXPECT_EQ(hsv(1.0f / 6, 1, 1), rgb(0xffff00));
    EXPECT_EQ(hsv(-1.0f / 3, 0.5f, 0.8f), rgb(0x6666cc));
    EXPECT_EQ(fade(rgba(0x00000080), 0.5f).a, 64);
    EXPECT_EQ(mix(rgb(0), rgb(0xffffff), 2), rgb(0xffffff));
}

TEST(Random, GivesThePublishedPcg32Sequence) {
    Random random = seeded_random(42, 54);
    for (const uint32_t expected : {0xa15c02b7u, 0x7b47f409u, 0xba1d3330u, 0x83d2f293u})
        EXPECT_EQ(next_bits(random), expected);
}

}  // namespace
}  // namespace rondo

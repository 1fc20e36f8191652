// Movers among things that move or give way, and the camera that follows them.
#include "sim/mover_world.h"

namespace rondo::test {
namespace {

struct Platforms : MoverWorld {
    /// With the game moving its platforms before the hero, and after.
    void for_each_order(const std::function<void(std::function<void()>&)>& test) {
        for_each_hero([&] { test(before); });
        SCOPED_TRACE("platforms move after the hero");
        if (!HasFailure()) for_each_hero([&] { test(after); });
    }
};

TEST_F(Platforms, OneWayOnesHoldOnlyFromAboveAndCanBeDroppedThrough) {
    for_each_hero([&] {
        floor();
        for (int i = -8; i < 8; ++i) shelf({static_cast<float>(i) / 2, 0.7f}, {static_cast<float>(i + 1) / 2, 1});
        land_hero({-5, 0, 0});
        run(6, 40);
        EXPECT_LT(distance(place(), {-1, 0, 0}), close);
        EXPECT_FALSE(drop_through(world(), hero));
        // A jump that falls short is not lifted the rest of the way.
        jump(0, 7);
        run(0, 40);
        EXPECT_NEAR(place().y, 0, close);
        jump(0);
        run(0, 50);
        EXPECT_NEAR(place().y, 1, close);
        expect_still([&] { run(0); });
        in_tick([&] { EXPECT_TRUE(drop_through(world(), hero)); });
        run(6, 20);
        EXPECT_LT(distance(place(), {1, 0, 0}), close);
    });
}

TEST_F(Platforms, ARisingOneWayOneCatchesWhatFallsAndLetsItDrop) {
    for_each_order([&](std::function<void()>& game) {
        const Entity lift = shelf({-2, -0.1f}, {2, 0}, ColliderKind::Kinematic);
        put_hero({0, 3, 0});
        game = [&] { move_by(world(), lift, {0, 0.125f, 0}); };
        run(0, 40);
        EXPECT_NEAR(place().y, 5, close);
        in_tick([&] { EXPECT_TRUE(drop_through(world(), hero)); });
        run(0, 10);
        EXPECT_LT(place().y, 5);
    });
}

TEST_F(Platforms, CarryARiderEveryWayWithoutLag) {
    for_each_order([&](std::function<void()>& game) {
        const Entity lift = block({-3, -0.2f}, {3, 0}, ColliderKind::Kinematic);
        land_hero({});
        const Vec3 seat = place() - place_of(lift);
        for (const Vec3 pace : {Vec3{0, 0.5f, 0}, Vec3{0.1f, -1, 0}, Vec3{-0.7f, 0, 0}, Vec3{0.003f, 0.002f, 0}}) {
            game = [&, pace] { move_by(world(), lift, pace); };
            for (int i = 0; i < 15; ++i) {
                run(0);
                ASSERT_TRUE(mover().ground && are_touching(world(), hero, lift));
                ASSERT_LT(distance(place() - place_of(lift), seat), 0.002f);
            }
            EXPECT_LT(distance(mover().ground_velocity, pace * 60), 0.06f);
        }
        run(3, 20);
        EXPECT_NEAR(place().x - place_of(lift).x, 1, close);
        const Vec3 last = place();
        game = [&] { teleport(world(), lift, origin + Vec3{90, 0, 0}); };
        run(0);
        EXPECT_LT(distance(place(), last), close);
    });
}

TEST_F(Platforms, CarryARiderRoundAndTurnIt) {
    for_each_order([&](std::function<void()>& game) {
        const Entity disc = add({block_shape({8, 0.02f}, 8), ColliderKind::Kinematic}, {});
        land_hero({3, 0, 0});
        const Vec3 axis = is_flat() ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
        float angle = 0;
        game = [&] { set_rotation(world(), disc, rotation_about(axis, angle += is_flat() ? -0.005f : 0.05f)); };
        for (int i = 0; i < 60; ++i) {
            run(0);
            ASSERT_TRUE(mover().ground);
        }
        EXPECT_LT(distance(place(), rotate({3, 0, 0}, rotation_about(axis, angle))), is_flat() ? 0.15f : close);
        const Vec3 facing = rotate({1, 0, 0}, rotation_of(world(), hero));
        EXPECT_LT(distance(facing, is_flat() ? Vec3{1, 0, 0} : Vec3{cosine(angle), 0, -sine(angle)}), 1e-3f);
    });
}

TEST_F(Platforms, CarryARiderOnlyOnceWhenBothHaveOneParent) {
    for_each_order([&](std::function<void()>& game) {
        const Entity ship = spawn(world(), {.position = origin});
        const Entity deck = block({-9, -1}, {9, 0}, ColliderKind::Kinematic);
        land_hero({0, 0, 0});
        set_parent(world(), deck, ship);
        set_parent(world(), hero, ship);
        run(0);
        game = [&] { move_by(world(), ship, {0.125f, 0, 0}); };
        run(0, 16);
        EXPECT_NEAR(place().x, 2, close);
        game = [&] {
            move_by(world(), ship, {0.125f, 0, 0});
            move_by(world(), deck, {0.0625f, 0, 0});
        };
        run(0, 16);
        EXPECT_NEAR(place().x, 5, close);
        EXPECT_TRUE(mover().ground);
    });
}

TEST_F(Platforms, LeaveARiderAtAWallAndCarryAStack) {
    for_each_order([&](std::function<void()>& game) {
        const Entity lift = block({-9, -1}, {9, 0}, ColliderKind::Kinematic);
        block({2, 1.1f}, {2.01f, 9});
        const Entity box = crate(0);
        add_component<Mover>(world(), box);
        land_hero({0, 1, 0});
        game = [&] { move_by(world(), lift, {0.125f, 0, 0}); };
        run(0, 10);
        EXPECT_NEAR(place().x, 1.25f, close);
        run(0, 5);
        EXPECT_NEAR(place().x, 1.6f, close);
        EXPECT_NEAR(place_of(box).x, 1.875f, close);
    });
}

TEST_F(Platforms, PushAMoverAndCrushItButNeverThroughAWall) {
    for (const float pace : {0.03125f, 0.625f}) {
        for_each_order([&](std::function<void()>& game) {
            floor();
            const Entity wall = block({3, 0}, {3.01f, 9});
            const Entity piston = block({-9, 0}, {-0.625f, 9}, ColliderKind::Kinematic);
            land_hero({});
            game = [&] { move_by(world(), piston, {pace, 0, 0}); };
            for (float face = pace - 0.625f; face <= 2.5f; face += pace) {
                run(0);
                ASSERT_NEAR(place().x, clamp(face + 0.4f, 0.0f, 2.6f), close);
                ASSERT_NEAR(place().y, 0, close);
                ASSERT_GT(gap_to(wall), 0);
                ASSERT_EQ(mover().crusher, face > 2.21f ? piston : Entity{}) << face;
            }
            game = [&] { move_by(world(), piston, {-1, 0, 0}); };
            run(0);
            EXPECT_FALSE(mover().crusher);
        });
    }
}

TEST_F(Platforms, CrushARiderAgainstTheCeiling) {
    for_each_order([&](std::function<void()>& game) {
        const Entity lift = block({-2, -1}, {2, 0}, ColliderKind::Kinematic);
        const Entity roof = block({-9, height() + 1}, {9, height() + 1.01f});
        land_hero({});
        game = [&] { move_by(world(), lift, {0, 0.0625f, 0}); };
        run(0, 15);
        EXPECT_FALSE(mover().crusher);
        run(0, 5);
        EXPECT_EQ(mover().crusher, lift);
        EXPECT_NEAR(gap_to(roof), 0.003f, 0.004f);
    });
}

using Crates = MoverWorld;

TEST_F(Crates, ArePushedInARowOverSeamsAndNeverIntoAWall) {
    for_each_hero([&] {
        for (int i = -2; i < 12; ++i) block({static_cast<float>(i), -1}, {static_cast<float>(i + 1), 0});
        block({10, 0}, {10.01f, 3});
        const Entity row[] = {crate(1), crate(2), crate(3.5f), crate(5)};
        add_component<Mover>(world(), row[2]);
        land_hero({});
        for (int i = 0; i < 80; ++i) {
            run(3);
            ASSERT_EQ(mover().velocity.x, 3) << i;
        }
        EXPECT_NEAR(place().x, 4, 3 * close);
        run(600, 2);
        for (int i = 0; i < 4; ++i)
            EXPECT_LT(distance(place_of(row[i]), {6.5f + static_cast<float>(i), 0.5f, 0}), 2 * close);
        EXPECT_LE(place_of(row[3]).x, 9.5f);
        EXPECT_EQ(mover().velocity.x, 0);
        const Vec3 last = place_of(row[0]);
        expect_still([&] { run(3); });
        EXPECT_EQ(place_of(row[0]), last);
        EXPECT_TRUE(are_touching(world(), hero, row[0]));
    });
}

TEST_F(Crates, StopAMoverThatDoesNotPush) {
    for_each_hero([&] {
        floor();
        const Entity box = crate(2);
        land_hero({}, {.pushes = false});
        run(4, 40);
        EXPECT_EQ(place_of(box).x, 2);
        EXPECT_NEAR(place().x, 1.1f, close);
    });
}

TEST_F(Crates, AnotherPlayerCannotShoveAMoverIntoAWall) {
    for_each_hero([&] {
        floor();
        const Entity wall = block({1, 0}, {1.01f, 9});
        const Entity bully = block({-9, 0.05f}, {-0.5f, 9}, ColliderKind::Dynamic);
        land_hero({});
        after = [&] { move_by(world(), bully, {0.1f, 0, 0}); };
        for (int i = 0; i < 40; ++i) {
            run(0);
            ASSERT_GT(gap_to(wall), 0);
        }
        EXPECT_NEAR(place().x, 0.6f, close);
    });
}

struct CameraArms : MoverWorld {
    static constexpr Vec2 size = {1600, 900};
    FollowCamera camera;
    CameraArm arm;

    void film(const CameraSteering& steering = {}) { follow(world(), camera, arm, hero, steering, size); }
};

TEST_F(CameraArms, ComeInAtOnceAndEaseOutAndIgnoreTheSubjectAndTriggers) {
    begin(capsule_shape(0.4f, 1.6f, {0, 0.8f, 0}), {});
    put_hero({});
    camera.orbit.pitch = 0;
    add({box_shape({9, 9, 1}), ColliderKind::Trigger}, {0, 0, 2});
    film();
    EXPECT_LT(distance(camera.view.position, {0, 1, 6}), 1e-5f);
    const Entity wall = add({box_shape({9, 9, 0.01f})}, {0, 0, 3});
    film();
    EXPECT_NEAR(camera.view.position.z, 2.8f, 0.05f);
    const float held = camera.view.position.z;
    despawn(world(), wall);
    for (int i = 0; i < 18; ++i) film();
    EXPECT_NEAR(6 - camera.view.position.z, (6 - held) / 2.71828f, 1e-3f);
    for (int i = 0; i < 200; ++i) film();
    EXPECT_EQ(arm.extension, 1);
}

TEST_F(CameraArms, KeepTheNearPlaneInsideARoom) {
    const auto test = [&] {
        for (const Vec3 side : {Vec3{2, 0, 0}, Vec3{-2, 0, 0}, Vec3{0, 0, 2}, Vec3{0, 0, -2}})
            add({box_shape({side.x == 0 ? 9 : 0.01f, 9, side.z == 0 ? 9 : 0.01f})}, side);
        floor();
        block({-9, 1.7f}, {9, 1.71f});
        land_hero({});
        camera = {.offset = {0, 1.9f, 0}, .framing = {0.2f, 0}};
        for (int i = 0; i < 300; ++i) {
            const float time = static_cast<float>(i) / 20;
            run(9 * sine(time), 1, 9 * cosine(time * 1.3f));
            film({.turn = {0.07f, 0.1f * sine(time * 2)}});
            for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
                const Vec3 point = canvas_to_world(camera.view, size, corner, camera.view.near_plane) - origin;
                ASSERT_EQ(clamp(point, {-1.99f, 0, -1.99f}, {1.99f, 1.7f, 1.99f}), point) << i;
            }
        }
    };
    for_each_hero(test, false);
}

}  // namespace
}  // namespace rondo::test

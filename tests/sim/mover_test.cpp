#include "sim/mover_world.h"

namespace rondo::test {
namespace {

using Movers = MoverWorld;

Vec2 along(float degrees, float length) { return from_angle(to_radians(degrees)) * length; }

TEST_F(Movers, KnowTheirGroundWallAndCeilingAndLoseOnlyTheVelocityIntoThem) {
    for_each_hero([&] {
        const Entity ground = floor();
        const Entity wall = block({2, 0}, {3, 9});
        const Entity roof = block({-9, 3}, {2, 4});
        land_hero({0, 0.5f, 0});
        EXPECT_EQ(mover().ground.entity, ground);
        EXPECT_NEAR(place().y, 0, close);
        EXPECT_FALSE(mover().wall || mover().ceiling);
        run(5, 30, 2);
        EXPECT_EQ(mover().wall.entity, wall);
        EXPECT_NEAR(mover().wall.normal.x, -1, 1e-5f);
        EXPECT_NEAR(mover().wall.point.x - origin.x, 2, close);
        EXPECT_LT(distance(mover().velocity, {0, 0, is_flat() ? 0.0f : 2}), 1e-4f);
        EXPECT_LT(distance(place(), {1.6f, 0, is_flat() ? 0.0f : 1}), close);
        jump(-1, 20);
        EXPECT_FALSE(mover().ground || mover().wall);
        for (int i = 0; i < 20 && !mover().ceiling; ++i) run(-1);
        EXPECT_EQ(mover().ceiling.entity, roof);
        EXPECT_EQ(mover().velocity.y, 0);
        EXPECT_NEAR(mover().velocity.x, -1, 1e-5f);
    });
}

TEST_F(Movers, StandStillOnSlopesAndKeepTheirSpeedUpAndDownThem) {
    for (const float degrees : {0.0f, 10.0f, 45.0f, 50.0f}) {
        for_each_hero([&] {
            ramp(along(degrees, -20), along(degrees, 20));
            land_hero({0, 1, 0});
            EXPECT_EQ(place().x, 0);
            expect_still([&] { run(0); });
            for (const float speed : {6.0f, -6.0f}) {
                for (int i = 0; i < 30; ++i) {
                    const Vec3 last = place();
                    run(speed);
                    ASSERT_TRUE(mover().ground && !mover().wall) << degrees;
                    ASSERT_NEAR(distance(place(), last), 0.1f, 0.003f) << degrees;
                    ASSERT_EQ(mover().velocity, (Vec3{speed, 0, 0}));
                }
            }
        });
    }
}

TEST_F(Movers, StayOnTheGroundOverCrestsButNotWhenTheyJump) {
    for_each_hero([&] {
        floor();
        ramp({2, 0}, {6, 4});
        ramp({6, 4}, {10, 0});
        land_hero({});
        for (const float speed : {4.0f, -30.0f, 12.0f}) {
            for (int i = 0; i < 300 && (speed > 0 ? place().x < 12 : place().x > 0); ++i) {
                run(speed);
                ASSERT_TRUE(mover().ground) << speed << " at " << place().x;
            }
            EXPECT_NEAR(place().y, 0, close);
        }
        jump(0, 1);
        EXPECT_FALSE(mover().ground);
        EXPECT_GT(place().y, 0.015f);
    });
}

TEST_F(Movers, SlideDownSteepSlopesAndCannotWalkOrJumpUpThem) {
    for (const float degrees : {55.0f, 75.0f}) {
        for_each_hero([&] {
            floor();
            ramp({}, along(degrees, 30));
            const Vec2 start = along(degrees, 5);
            put_hero({start.x - 0.6f, start.y, 0});
            // Gravity along the slope takes it down 5 m in well under a second, however hard it presses.
            run(8, 50);
            EXPECT_TRUE(mover().ground && mover().wall);
            EXPECT_NEAR(place().y, 0, close);
            expect_still([&] { run(8); });
            for (int i = 0; i < 150; ++i) {
                mover().ground ? jump(8) : run(8);
                ASSERT_LT(place().y, 12 * 12 / (2 * gravity) + 0.15f);
                ASSERT_TRUE(!mover().ground || place().y < close) << place().y;
            }
        });
    }
}

TEST_F(Movers, GoUpAndDownStairsWithoutLeavingThemOrSlowing) {
    for (const float speed : {0.5f, 3.0f, 12.0f}) {
        for_each_hero([&] {
            floor();
            for (const float step : {0.0f, 1.0f, 2.0f, 3.0f}) block({1 + step * 0.35f, 0}, {9, (step + 1) * 0.29f});
            land_hero({});
            const int ticks = static_cast<int>(3 / speed * 60);
            for (const float way : {1.0f, -1.0f}) {
                const float start = place().x;
                for (int i = 0; i < ticks; ++i) {
                    run(way * speed);
                    ASSERT_TRUE(mover().ground) << way * speed << " at " << place().x;
                    ASSERT_EQ(mover().velocity.x, way * speed) << place().x;
                }
                EXPECT_NEAR(place().x - start, 3 * way, 0.3f) << speed;
                EXPECT_NEAR(place().y, way > 0 ? 4 * 0.29f : 0, close) << speed;
            }
        });
    }
}

TEST_F(Movers, TakeASlantedKerbButNoStepThatIsTooHighOrHasNoHeadroom) {
    for_each_hero([&] {
        floor();
        ramp({1, 0}, {1.12f, 0.25f}, 0.05f);
        block({1.12f, 0}, {5, 0.25f});
        block({3, 0}, {5, 0.58f});
        block({-5, 0}, {-1, 0.25f});
        block({-5, height() + 0.1f}, {-0.8f, 5});
        land_hero({});
        run(-2, 60);
        EXPECT_GT(place().x, -0.9f);
        run(2, 150);
        EXPECT_LT(distance(place(), {2.6f, 0.25f, 0}), close);
        expect_still([&] { run(2); });
    });
}

TEST_F(Movers, FallOffALedgeThatIsHigherThanTheySnap) {
    for_each_hero([&] {
        floor();
        block({-2, 0}, {0, 2});
        land_hero({-1, 2, 0});
        for (int i = 0; i < 60 && mover().ground; ++i) run(3);
        EXPECT_GT(place().y, 1.8f);
        run(3, 40);
        EXPECT_NEAR(place().y, 0, close);
    });
}

TEST_F(Movers, CrossTheSeamsOfAThousandBoxesWithoutSnagging) {
    for_each_hero([&] {
        for (int i = 0; i < 1000; ++i)
            block({static_cast<float>(i) / 8 - 1, -1}, {static_cast<float>(i + 1) / 8 - 1, 0});
        land_hero({}, {.step_height = 0});
        const float level = place().y;
        for (int i = 0; i < 240; ++i) {
            run(30.3f);
            ASSERT_TRUE(mover().ground && !mover().wall && place().y == level && mover().velocity.x == 30.3f) << i;
        }
        EXPECT_NEAR(place().x, 121.2f, 0.15f);
    });
}

TEST_F(Movers, SlideDownAWallOfBoxesAsFastAsTheyFall) {
    for_each_hero([&] {
        for (int i = -80; i < 8; ++i) block({0.5f, static_cast<float>(i) / 4}, {1, static_cast<float>(i + 1) / 4});
        put_hero({});
        run(6, 2);
        for (int i = 3; i <= 60; ++i) {
            run(6);
            ASSERT_TRUE(mover().wall && !mover().ground && !mover().ceiling) << i;
        }
        EXPECT_NEAR(place().y, -gravity * 61 / 120, close);
    });
}

TEST_F(Movers, NeverTunnelThroughAThinWall) {
    for_each_hero([&] {
        block({-100, -0.001f}, {100, 0});
        block({5, -1}, {5.001f, 100});
        for (const float speed : {400.0f, 1e4f, 1e7f, 1e11f}) {
            put_hero({0, 3, 0});
            move({speed, -speed, 0});
            EXPECT_LT(distance(place(), {4.6f, 0, 0}), close) << speed;
            despawn(world(), hero);
        }
    });
}

TEST_F(Movers, RestInAcuteCornersAndCanLeaveThem) {
    for (const float degrees : {8.0f, 30.0f, 70.0f}) {
        for_each_hero([&] {
            floor();
            ramp({}, along(180 - degrees, 40));
            land_hero({-height() / tangent(to_radians(degrees)) - 2, 0, 0});
            run(7, 40);
            expect_still([&] { run(7); });
            EXPECT_EQ(mover().velocity, Vec3{});
            const float x = place().x;
            run(-6, 10);
            EXPECT_NEAR(place().x, x - 1, close);
        });
    }
}

TEST_F(Movers, RestInASteepCreaseAndCanJumpOut) {
    for_each_hero([&] {
        ramp(along(110, 9), {});
        ramp({}, along(60, 9));
        land_hero({0.5f, 4, 0});
        run(0, 5);
        for (const float speed : {0.0f, 5.0f, -5.0f}) {
            run(speed, 3);
            expect_still([&] { run(speed); });
            EXPECT_TRUE(mover().ground);
        }
        run(0, 20, 3);
        EXPECT_NEAR(place().z, is_flat() ? 0 : 1, close);
        const float y = place().y;
        jump(0);
        EXPECT_NEAR(place().y, y + 0.2f, close);
    });
}

TEST_F(Movers, SeenFromAboveSlideAlongEveryWall) {
    for_each_hero([&] {
        ramp({-20, -20}, {20, 20});
        ramp({-20, -19.9f}, {20, -19.9f}, 0.01f);
        const Entity back = block({-4, -20}, {-3, 20});
        put_hero({0, 2, 0}, {.up = {}});
        for (int i = 0; i < 20; ++i) move({0, -8, 0});
        EXPECT_LT(distance(mover().velocity, {-4, -4, 0}), 1e-3f);
        EXPECT_TRUE(mover().wall && !mover().ground);
        for (int i = 0; i < 60; ++i) move({-1, -8, 0});
        EXPECT_NEAR(gap_to(back), 0, close);
        expect_still([&] { move({-1, -8, 0}); });
    });
}

TEST_F(Movers, WalkOnWhateverIsDownForThem) {
    for_each_hero([&] {
        const Entity wall = block({2, -20}, {3, 20});
        put_hero({}, {.up = {-2, 0, 0}});
        for (int i = 0; i < 30; ++i) move({5, 3, 0});
        EXPECT_EQ(mover().ground.entity, wall);
        EXPECT_LT(distance(place(), {1.6f, 1.5f, 0}), close);
    });
}

TEST_F(Movers, GetOutOfWhatTheyStartIn) {
    for_each_hero([&] {
        for (int i = -3; i < 3; ++i) block({static_cast<float>(i), -9}, {static_cast<float>(i + 1), 0});
        block({2, 0}, {3, 9});
        const Vec3 cases[][2] = {{{0.39f, -0.2f, 0}, {0.39f, 0, 0}},
                                 {{1.8f, -0.1f, 0}, {1.6f, 0, 0}},
                                 {{-1, 0, 0}, {-1, 0, 0}},
                                 {{0.1f, -1.9f, 0}, {0.1f, 0, 0}}};
        for (const auto& [start, end] : cases) {
            put_hero(start);
            run(0, 2);
            EXPECT_LT(distance(place(), end), 0.1f) << start.x << " to " << place().x << ", " << place().y;
            EXPECT_TRUE(mover().ground && !mover().crusher);
            despawn(world(), hero);
        }
    });
}

TEST_F(Movers, FitThroughAGapThatIsNarrowerThanTheirSkins) {
    for_each_hero([&] {
        block({-5, -5}, {-0.402f, 5});
        block({0.402f, -5}, {5, 5});
        put_hero({});
        run(3, 20);
        EXPECT_NEAR(place().y, -gravity * 210 / 3600, close);
        EXPECT_FALSE(mover().crusher);
    });
}

TEST_F(Movers, TouchWhatTheyStandOnAndLeanAgainstWithoutFlicker) {
    for_each_hero([&] {
        const Entity ground = floor();
        const Entity wall = block({1, 0}, {2, 5});
        land_hero({});
        int begun = 0;
        for (int i = 0; i < 40; ++i) {
            run(i < 20 ? 4 : 0);
            begun += count_contacts(wall, ContactPhase::Begin);
            ASSERT_EQ(count_contacts(ground, ContactPhase::Stay), 1);
            ASSERT_EQ(are_touching(world(), hero, wall), begun == 1);
        }
        EXPECT_EQ(begun, 1);
        jump(-4);
        EXPECT_EQ(count_contacts(ground, ContactPhase::End) + count_contacts(wall, ContactPhase::End), 2);
    });
}

TEST_F(Movers, FireATriggerThatTheyCrossWithinOneTick) {
    for_each_hero([&] {
        const Entity line = block({5, -1}, {5.01f, 3}, ColliderKind::Trigger);
        const Entity missed = block({5, 4}, {5.01f, 5}, ColliderKind::Trigger);
        put_hero({});
        move({600, 0, 0});
        EXPECT_NEAR(place().x, 10, close);
        EXPECT_EQ(count_contacts(line, ContactPhase::Begin), 1);
        EXPECT_FALSE(are_touching(world(), hero, missed));
        move({});
        EXPECT_EQ(count_contacts(line, ContactPhase::End), 1);
    });
}

TEST_F(Movers, FireATriggerThatTheyCrossedJustBeforeAPauseOnceItEnds) {
    for_each_hero([&] {
        floor();
        const Entity gate = block({3, 0}, {3.1f, 2}, ColliderKind::Trigger);
        land_hero({0, 0, 0});
        after = [&] { set_paused(world(), true); };
        run(400, 3);
        EXPECT_FALSE(are_touching(world(), hero, gate));
        after = [&] { set_paused(world(), false); };
        run(0);
        EXPECT_EQ(count_contacts(gate, ContactPhase::Begin), 1);
    });
}

TEST_F(Movers, PassTheirChildrenAndOtherLayers) {
    for_each_hero([&] {
        floor();
        component_of<Collider>(world(), block({2, 0}, {3, 5})).layers = collision_layer(3);
        land_hero({});
        component_of<Collider>(world(), hero).mask = collision_layer(0);
        set_parent(world(), block({0.3f, 0.5f}, {1, 0.6f}, ColliderKind::Kinematic), hero);
        run(6, 50);
        EXPECT_LT(distance(place(), {5, 0, 0}), close);
    });
}

TEST_F(Movers, CrawlAlongAWallAndMeetItAtAGlancingAngleWithoutWavering) {
    for_each_hero([&] {
        floor();
        land_hero({});
        run(0.12f, 50);
        EXPECT_NEAR(place().x, 0.1f, 0.005f);
        block({0.52f, 0}, {2, 5});
        for (int i = 0; i < 100; ++i) {
            const float x = place().x;
            run(0.06f, 1, 6);
            ASSERT_GE(place().x, x) << i;
        }
        EXPECT_TRUE(mover().wall);
        EXPECT_NEAR(place().z, is_flat() ? 0 : 10, 0.05f);
    });
}

TEST_F(Movers, TakeStairsAtASlantAndBesideAWall) {
    const auto test = [&] {
        floor();
        for (const float step : {0.0f, 1.0f, 2.0f}) block({1 + step * 0.4f, 0}, {9, (step + 1) * 0.25f});
        add({box_shape({40, 20, 1})}, {0, 0, 4.5f});
        land_hero({0.5f, 0, 0});
        for (int i = 0; i < 120; ++i) {
            run(1, 1, 6);
            ASSERT_TRUE(mover().ground) << i;
        }
        EXPECT_LT(distance(place(), {2.5f, 0.75f, 3.6f}), 0.1f);
    };
    for_each_hero(test, false);
}

TEST_F(Movers, ReportBadInputOnceAndStayWhereTheyAre) {
    begin(sphere_shape(0.4f), {});
    put_hero({1, 2, 3}, {.max_slope = NAN, .step_height = -1, .skin = NAN});
    set_name(world(), hero, "knight");
    testing::internal::CaptureStderr();
    expect_still([&] { move({NAN, 1, 0}); });
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, testing::HasSubstr("\"knight\": its velocity is not finite"));
    EXPECT_EQ(log.find("knight"), log.rfind("knight"));
    move({60, 0, 0});
    EXPECT_NEAR(place().x, 2, 1e-5f);
    set_paused(world(), true);
    expect_still([&] { move({60, 0, 0}); });
}

}  // namespace
}  // namespace rondo::test

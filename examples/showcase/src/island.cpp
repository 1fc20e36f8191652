// The 3D level: the keeper of an island above the clouds. Its props are in assets/levels/island.level.
#include "effects.h"
#include "ground.h"
#include "hints.h"
#include "overlays.h"
#include "scenery.h"

static constexpr Camera3D lens = {.field_of_view = to_radians(42), .near_plane = 0.3f};

struct Island {
    Entity keeper;
    Entity water;
    Vec3 velocity;
    bool shows_overview = false;
    FollowCamera chase = {
        .orbit =
            {.yaw = 0.1f, .pitch = -0.2f, .distance = 9, .max_pitch = -0.05f, .min_distance = 2, .max_distance = 16},
        .offset = {},
        .framing = {0, 0.165f},
        .lag = 0.25f,
        .view = lens};
    OrbitCamera overview = {.target = {0, -0.4f, 0},
                            .pitch = -0.33f,
                            .distance = 19.5f,
                            .min_distance = 10,
                            .max_distance = 40,
                            .view = lens};
};

static constexpr SkyDesc sunset = {.zenith = rgb(0x3050c0), .horizon = rgb(0xffb890), .ground = rgb(0x8a6cb4)};

static constexpr LightingDesc evening = {
    .sun_direction = {0.8f, -0.45f, -0.36f},
    .sun_color = rgb(0xffcc98),
    .sun_intensity = 1.35f,
    .sky_color = rgb(0x5c68a8),
    .ground_color = rgb(0x946c88),
    .fog_color = rgb(0xeaa8a0),
    .fog_start = 26,
    .fog_end = 90,
    .shadow_distance = 30,
};

static constexpr const char* feet[] = {"Foot.L", "Foot.R"};
static constexpr AnimationMarker footfalls[] = {{"Walk", 0.125f, 0}, {"Walk", 0.375f, 1}};

static void spawn_clouds(World& world) {
    constexpr float golden_angle = 2.4f;  // It spreads things as evenly as a sunflower's seeds.
    const Entity wind = spawn(world, {.name = "wind"});
    add_component(world, wind, Spin{.speed = 0.01f});
    for (int i = 0; i < 40; ++i) {
        const Vec2 spot = from_angle(golden_angle * i) * (15 + 1.2f * i);
        spawn(world, {.parent = wind,
                      .model = load_model("island/cloud.glb"),
                      .position = {spot.x, random_range(world, -17, -13) + 0.2f * i, spot.y},
                      .scale = Vec3{1, 0.8f, 1} * random_range(world, 2, 4),
                      .rotation = rotation_toward({spot.x, 0, spot.y}),
                      .material = {.emission = 0.25f, .casts_shadow = false}});
    }
}

static void set_up(World& world, Game&, Island& island) {
    const Entity ground = spawn(world, {.name = "ground", .model = load_model("island/island.glb")});
    spawn(world, {.name = "waterfall",
                  .parent = ground,
                  .model = load_model("island/waterfall.glb"),
                  .material = {.shader = load_shader("shaders/waterfall.glsl")}});
    island.water = spawn(world, {.parent = ground,
                                 .model = load_model("island/water.glb"),
                                 .position = {0, 0.02f, 0},
                                 .material = {.color = rgba(0x58c8f0a0),
                                              .emission = 0.1f,
                                              .metallic = 0.5f,
                                              .roughness = 0.2f,
                                              .normal_map = load_image("island/ripples.png")}});
    island.keeper = spawn(world, {.name = "keeper", .model = load_model("island/keeper.glb")});
    spawn_clouds(world);
}

static void move_camera(World& world, Island& island, CameraSteering steering) {
    if (island.shows_overview) {
        island.chase.is_following = false;
        steering.turn_rate.x -= 0.05f;
        steer(island.overview, steering, tick_seconds(world));
    } else {
        follow(island.chase, position_of(world, island.keeper), steering, tick_seconds(world));
    }
    set_camera(world, island.shows_overview ? island.overview.view : island.chase.view);
}

// The level's file has been applied by now, so its entities can be found.
static void begin(World& world, Game&, Island& island) {
    const Entity lantern = spawn(world, {.model = load_model("island/lantern.glb")});
    add_component(world, lantern, PointLight{.color = rgb(0xffc070), .intensity = 0.12f, .range = 2});
    attach_to_joint(world, lantern, island.keeper, "Hand.R", {.position = {0, -0.15f, 0}});
    light_fire(world, find_entity(world, "campfire"));
    add_smoke(world, find_entity(world, "chimney"));
    move_camera(world, island, {});
}

static void move_keeper(World& world, Island& island, Vec2 stick) {
    constexpr float top_speed = 1.6f;
    const Vec3 goal = ground_direction(camera_3d(world), stick) * top_speed;
    island.velocity = move_toward(island.velocity, goal, 10 * tick_seconds(world));
    walk(world, island.keeper, island.velocity);

    const float pace = length(island.velocity) / top_speed;
    if (pace > 0.1f) {
        play_animation(world, island.keeper, "Walk", {.speed = pace});
    } else {
        play_animation(world, island.keeper, "Idle", {.fade_seconds = 0.35f});
    }

    Scratch scratch;
    for (const AnimationMarker& footfall : passed_markers(scratch, world, island.keeper, footfalls)) {
        kick_up_dust(world, joint_transform(world, island.keeper, feet[footfall.id]).position);
    }
}

static void tick(World& world, Game& game, Island& island, const Input& input) {
    if (action_pressed(input, "debug")) game.shows_debug_view = !game.shows_debug_view;
    if (action_pressed(input, "detail")) game.has_full_detail = !game.has_full_detail;
    if (action_pressed(input, "camera")) {
        island.shows_overview = !island.shows_overview;
        cut_camera(world);
    }
    move_keeper(world, island, action_vector(input, "right", "up"));
    tick_scenery(world);
    component_of<EntityModel>(world, island.water).material.uv_offset.y = -0.12f * elapsed_seconds(world);

    const Vec2 drag = mouse_down(input, MouseButton::Left) ? mouse_motion(input) : Vec2{};
    move_camera(
        world, island,
        {.turn = drag * Vec2{0.005f, -0.005f}, .turn_rate = pad_right_stick(input) * 2, .zoom = mouse_wheel(input).y});
}

static void draw_halos(Canvas& canvas, const World& world) {
    each_entity<const PointLight>(world, [&](Entity entity, const PointLight& light) {
        draw_billboard(canvas, {.image = load_image("island/glow.png"),
                                .position = interpolated_transform(world, entity, tick_fraction(canvas)).position,
                                .size = Vec2{1.5f, 1.5f} * square_root(light.intensity),
                                .color = fade(light.color, 0.6f),
                                .transparency = Transparency::Add});
    });
}

static void draw(Canvas& canvas, const World& world, const Game& game, const Island& island) {
    LightingDesc lighting = evening;
    if (!game.has_full_detail) lighting.shadow_distance = 0;
    set_lighting(canvas, lighting);
    draw_sky(canvas, sunset);
    draw_halos(canvas, world);
    if (game.shows_debug_view) draw_debug_view(canvas, world, island.keeper, island.velocity);
    if (game.has_full_detail) {
        post_process(canvas, {.shader = load_shader("shaders/vignette.glsl"), .parameters = {{0.6f, 0.55f, 0.78f, 1}}});
        draw_map(canvas, world, island.keeper);
    }

    const Hint hints[] = {{"WASD", "Walk"},
                          {"Drag", "Look"},
                          {"C", "Camera"},
                          {"G", "Debug view"},
                          {"L", game.has_full_detail ? "Full detail" : "Low detail"}};
    draw_hints(canvas, world, "Windmill Island", hints);
}

RONDO_LEVEL(Game, Island, .name = "island", .set_up = set_up, .begin = begin, .tick = tick, .draw = draw)

// Finding the contacts of 10,000 moving colliders, of which each touches about one other, and casting rays among them.
#include <rondo/collision_queries.h>
#include <rondo/queries.h>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>
#include <sstream>

#include "collision/work.h"
#include "harness.h"
#include "sim/simulation.h"

namespace rondo::bench {
namespace {

constexpr int crowd = 10'000;
constexpr int cluster = 500;

/// Of this thread, so that other programs count for less.
double processor_ms() {
    timespec now = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

struct Dice {
    std::mt19937 generator{7};

    /// From -1 to 1.
    float roll() { return static_cast<float>(generator() >> 8) * 0x1p-23f - 1; }
    Vec3 roll_point() { return {roll(), roll(), roll()}; }
};

/// Each thing flies straight, at up to 3 m/s along each axis, and bounces off the walls of its room.
struct Scene {
    std::vector<Thing> things;
    std::vector<Vec3> positions;
    std::vector<Vec3> velocities;
    std::vector<Bounds> rooms;  ///< One for each cluster.

    void add(const Thing& thing, Vec3 centre, Vec3 half, Dice& dice) {
        if (things.size() % cluster == 0) rooms.push_back({centre - half, centre + half});
        things.push_back(thing);
        positions.push_back(centre + dice.roll_point() * half);
        velocities.push_back(dice.roll_point() * Vec3{3, 3, half.z > 0 ? 3.0f : 0});
    }

    void advance() {
        for (size_t i = 0; i < things.size(); ++i) {
            positions[i] += velocities[i] / 60;
            for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
                const float at = positions[i].*axis;
                if (at < rooms[i / cluster].low.*axis || at > rooms[i / cluster].high.*axis) velocities[i].*axis *= -1;
            }
        }
    }
};

/// A unit square touches those within an area of 4, and a unit cube those within a volume of 8.
Scene equal_boxes(int count, bool is_2d) {
    const float half = is_2d ? std::sqrt(static_cast<float>(count)) : std::cbrt(static_cast<float>(count));
    Scene scene;
    Dice dice;
    for (int i = 0; i < count; ++i)
        scene.add({is_2d ? Solid::Square : Solid::Box}, {}, {half, half, is_2d ? 0 : half}, dice);
    return scene;
}

/// Clusters, with as many things from 1 to 10 long as from 10 to 100.
Scene mixed_clusters(int count) {
    Scene scene;
    Dice dice;
    Vec3 centre;
    for (int i = 0; i < count; ++i) {
        if (i % cluster == 0) centre = dice.roll_point() * 100 * std::cbrt(static_cast<float>(count));
        const float size = std::pow(10.0f, dice.roll() + 1);
        const Solid solids[] = {Solid::Box, Solid::Sphere, Solid::Capsule};
        const Vec3 proportions[] = {{0.75f + dice.roll() / 4, 1, 0.75f + dice.roll() / 4}, {1, 1, 1}, {0.5f, 1, 0.5f}};
        const Quat rotation = normalize(Quat{dice.roll(), dice.roll(), dice.roll(), dice.roll()});
        scene.add({solids[i % 3], proportions[i % 3] * size, rotation}, centre, Vec3{1, 1, 1} * 195, dice);
    }
    return scene;
}

CollisionShape shape_of(const Thing& thing) {
    switch (thing.solid) {
        case Solid::Square: return rect_shape({thing.size.x, thing.size.y});
        case Solid::Sphere: return sphere_shape(thing.size.x / 2);
        case Solid::Capsule: return capsule_shape(thing.size.x / 2, thing.size.y);
        case Solid::Box: break;
    }
    return box_shape(thing.size);
}

/// A game that is linked in, as an exported one is. Each step is a whole tick, with begin and end events.
struct RondoWorld final : Detector, Target {
    const Type state = {.name = "Game", .kind = TypeKind::Opaque, .size = sizeof(void*)};
    const KeyedType keys[1] = {{1, &state}};
    const Layout layout = {.keys = keys};
    Simulation simulation;

    /// Kinematic colliders have contacts and are never pushed, which makes it detection alone.
    explicit RondoWorld(const Scene& scene, ColliderKind kind = ColliderKind::Kinematic) {
        const auto tick = [](World& world, detail::AnyState& game, const Input&) {
            const Vec3* wanted = reinterpret_cast<const Vec3*&>(game);
            each_batch<const Collider>(world, [&](const EntityBatch& batch, Span<const Collider>) {
                const Span<Vec3> positions = edit_positions(world, batch);
                for (int i = 0; i < batch.count; ++i) positions[i] = wanted[batch.entities[i].index];
            });
        };
        create_simulation(simulation, {});
        start_simulation(simulation, {.entry = {{.tick = tick}, 1}, .layout = &layout}, {});
        World& world = *simulation.world;
        for (size_t i = 0; i < scene.things.size(); ++i) {
            const Entity entity = spawn(world, {.position = scene.positions[i], .rotation = scene.things[i].rotation});
            add_component(world, entity, Collider{shape_of(scene.things[i]), kind});
        }
    }
    ~RondoWorld() override { destroy_simulation(simulation); }

    void step(const std::vector<Vec3>& positions) override {
        *reinterpret_cast<const Vec3**>(simulation.state) = positions.data();
        step_simulation(simulation, {});
    }

    int count_contacts() const override { return contacts(*simulation.world).count; }

    void cast(const std::vector<Segment>& rays, std::vector<float>& distances) const override {
        for (size_t i = 0; i < rays.size(); ++i) {
            const CastHit hit = cast_ray(*simulation.world, {rays[i].from, rays[i].direction}, rays[i].length);
            distances[i] = hit ? hit.distance : -1;
        }
    }
};

/// The mean of enough ticks to take in the bursts in which either side mends its tree.
double milliseconds_a_tick(Detector& detector, Scene& scene) {
    constexpr int ticks = 60;
    double spent = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        scene.advance();
        const double start = processor_ms();
        detector.step(scene.positions);
        spent += processor_ms() - start;
    }
    return spent / ticks;
}

void compare_contacts(Bench& bench, const char* name, const char* peer_name, const Scene& scene,
                      decltype(box2d_detector) make_peer) {
    if (!wants(bench, name)) return;
    RondoWorld ours(scene);
    const std::unique_ptr<Detector> peer = make_peer(scene.things, scene.positions);
    Scene scenes[] = {scene, scene};
    const std::vector<double> best = best_of(4, {[&] { return milliseconds_a_tick(ours, scenes[0]); },
                                                 [&] { return milliseconds_a_tick(*peer, scenes[1]); }});
    const int found = ours.count_contacts();
    const int expected = peer->count_contacts();
    if (std::abs(found - expected) * 100 > expected || std::abs(2 * expected - crowd) > crowd / 5) {
        give_up(std::string(name) + ": Rondo has " + std::to_string(found) + " contacts and " + peer_name + " has " +
                std::to_string(expected));
    }
    report(bench, {name, best[0], best[1], peer_name, "ms"});
}

/// Rays 10 long, from open space among static cubes. About two in three hit one.
void compare_rays(Bench& bench) {
    const char* name = "collision/rays-vs-bullet";
    if (!wants(bench, name)) return;
    const Scene scene = equal_boxes(crowd, false);
    RondoWorld ours(scene, ColliderKind::Static);
    ours.step(scene.positions);
    const std::unique_ptr<Target> peer = bullet_target(scene.things, scene.positions);
    std::vector<Segment> rays;
    for (Dice dice{std::mt19937(8)}; rays.size() < 20'000;) {
        const Segment ray = {dice.roll_point() * scene.rooms[0].high, normalize(dice.roll_point()), 10};
        // The two differ on what a ray that starts inside a box hits.
        if (Scratch scratch; find_at_point(scratch, *ours.simulation.world, ray.from).count == 0) rays.push_back(ray);
    }
    std::vector<float> distances[] = {std::vector<float>(rays.size()), std::vector<float>(rays.size())};
    const auto microseconds_a_ray = [&](const Target& target, std::vector<float>& found) {
        const double start = processor_ms();
        target.cast(rays, found);
        return (processor_ms() - start) * 1000 / static_cast<double>(rays.size());
    };
    const std::vector<double> best = best_of(7, {[&] { return microseconds_a_ray(ours, distances[0]); },
                                                 [&] { return microseconds_a_ray(*peer, distances[1]); }});
    // Bullet's rays stop when they are near enough, which is not exact for one that grazes a box.
    size_t strays = 0;
    for (size_t i = 0; i < rays.size(); ++i) strays += std::abs(distances[0][i] - distances[1][i]) > 0.1f;
    if (strays * 100 > rays.size()) give_up(std::to_string(strays) + " rays do not end where Bullet's do");
    report(bench, {name, best[0], best[1], "Bullet", "us"});
}

double resident_pages() {
    double reserved = 0;
    double resident = 0;
    std::istringstream(read_all("/proc/self/statm")) >> reserved >> resident;
    return resident;
}

/// How many times the time and the memory grow from 10,000 colliders to 100,000, beside the most that is allowed.
void measure_growth(Bench& bench, const std::string& label, const std::function<Scene(int)>& make_scene) {
    const std::string names[] = {"collision/" + label + "-time-growth", "collision/" + label + "-memory-growth"};
    if (!wants(bench, names[0]) && !wants(bench, names[1])) return;
    double pages[2] = {};
    const auto contender = [&](int count, double& used) {
        return [&used, scene = make_scene(count)]() mutable {
            const double before = resident_pages();
            RondoWorld ours(scene);
            ours.step(scene.positions);
            const double cost = milliseconds_a_tick(ours, scene);
            used = resident_pages() - before;
            return cost;
        };
    };
    const std::vector<double> best = best_of(3, {contender(crowd, pages[0]), contender(10 * crowd, pages[1])});
    if (wants(bench, names[0])) report(bench, {names[0], best[1] / best[0], 15, "the limit", "times"});
    if (wants(bench, names[1])) report(bench, {names[1], pages[1] / pages[0], 12, "the limit", "times"});
}

}  // namespace

void measure_collision(Bench& bench) {
    compare_contacts(bench, "collision/2d-vs-box2d", "Box2D", equal_boxes(crowd, true), box2d_detector);
    compare_contacts(bench, "collision/3d-vs-bullet", "Bullet", equal_boxes(crowd, false), bullet_detector);
    compare_contacts(bench, "collision/mixed-vs-bullet", "Bullet", mixed_clusters(crowd), bullet_detector);
    compare_rays(bench);
    measure_growth(bench, "2d", [](int count) { return equal_boxes(count, true); });
    measure_growth(bench, "3d", [](int count) { return equal_boxes(count, false); });
    measure_growth(bench, "mixed", mixed_clusters);
}

}  // namespace rondo::bench

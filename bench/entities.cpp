// Moving, spawning and despawning entities, against EnTT.
#include <rondo/rondo.h>

#include <cstdio>
#include <ctime>
#include <numeric>

#include "entities/work.h"
#include "harness.h"
#include "sim/simulation.h"

namespace rondo::bench {
namespace {

struct Velocity {
    Vec3 value;
};

/// A game that is linked in, as an exported one is. Each frame is a whole tick, with the engine's part of it.
struct RondoCrowd final : Crowd {
    const Type state = {.name = "Game", .kind = TypeKind::Opaque, .size = sizeof(void*)};
    const Type velocity = {.name = "Velocity", .kind = TypeKind::Opaque, .size = sizeof(Velocity)};
    const KeyedType keys[2] = {{1, &state}, {detail::describe<Velocity>(), &velocity}};
    const Layout layout = {.keys = keys};
    Simulation simulation;
    std::function<void(World&)> work;
    std::vector<Entity> handles;
    int spawned = 0;
    bool has_own_loop = false;  ///< Whether the game adds the velocities itself.

    explicit RondoCrowd(int count) {
        const auto tick = [](World& world, detail::AnyState& game, const Input&) {
            reinterpret_cast<RondoCrowd*&>(game)->work(world);
        };
        create_simulation(simulation, {});
        start_simulation(simulation, {.entry = {{.tick = tick}, 1}, .layout = &layout}, {});
        *reinterpret_cast<RondoCrowd**>(simulation.state) = this;
        for (int i = 0; i < count; ++i) handles.push_back(create(*simulation.world));
    }
    ~RondoCrowd() override { destroy_simulation(simulation); }

    void run_tick(std::function<void(World&)> tick) {
        work = std::move(tick);
        step_simulation(simulation, {});
    }

    Entity create(World& world) {
        const Entity entity = spawn(world, {.position = start_position(spawned)});
        add_component(world, entity, Velocity{start_velocity(spawned++)});
        return entity;
    }

    void renew(const std::vector<int>& places) override {
        run_tick([&](World& world) {
            for (const int place : places) despawn(world, handles[place]);
            for (const int place : places) handles[place] = create(world);
        });
    }

    void churn(const std::vector<int>& places) override {
        run_tick([&](World& world) {
            for (const int place : places) {
                despawn(world, handles[place]);
                handles[place] = create(world);
            }
        });
    }

    void move() override {
        run_tick([&](World& world) {
            each_batch<const Velocity>(world, [&](const EntityBatch& batch, Span<const Velocity> velocities) {
                if (!has_own_loop) return move_by(world, batch, velocities, &Velocity::value, step_seconds);
                const Span<Vec3> positions = edit_positions(world, batch);
                for (int i = 0; i < batch.count; ++i) positions[i] += velocities[i].value * step_seconds;
            });
        });
    }

    Mover mover_at(int place) const override {
        const World& world = *simulation.world;
        const Entity entity = handles[place];
        return {position_of(world, entity), interpolated_transform(world, entity, 0).position,
                component_of<Velocity>(world, entity).value};
    }
};

/// `count` different places below `limit`, in random order.
std::vector<int> random_places(Random& random, int count, int limit) {
    std::vector<int> places(limit);
    std::iota(places.begin(), places.end(), 0);
    for (int i = 0; i < count; ++i) std::swap(places[i], places[i + next_below(random, limit - i)]);
    places.resize(count);
    return places;
}

/// Reports the mean processor time of a frame's work on one of `count` entities.
void compare(Bench& bench, const char* name, Crowd& ours, Crowd& peer, int count,
             const std::function<void(Crowd&, int)>& frame) {
    constexpr int frames = 32;
    const auto time = [&](Crowd& crowd) {
        const std::clock_t start = std::clock();
        for (int i = 0; i < frames; ++i) frame(crowd, i);
        return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / frames / count;
    };
    const std::vector<double> best = best_of(9, {[&] { return time(ours); }, [&] { return time(peer); }});
    for (int place = 0; place < count; ++place) {
        if (ours.mover_at(place) != peer.mover_at(place)) give_up(std::string(name) + ": Rondo and EnTT disagree");
    }
    report(bench, {name, best[0], best[1], "EnTT", "ns/entity"});
}

using MakePeer = std::unique_ptr<Crowd> (*)(int count, bool moves);

void measure_move(Bench& bench, MakePeer make_peer) {
    constexpr int count = 1'000'000;
    Random random = seeded_random(1);
    RondoCrowd ours(count);
    const std::unique_ptr<Crowd> peer = make_peer(count, true);
    for (int round = 0; round < 4; ++round) {
        const std::vector<int> places = random_places(random, count / 2, count);
        ours.renew(places);
        peer->renew(places);
    }
    for (const char* name : {"entities/move-vs-entt", "entities/own-loop-vs-entt"}) {
        if (wants(bench, name)) compare(bench, name, ours, *peer, count, [](Crowd& crowd, int) { crowd.move(); });
        ours.has_own_loop = true;
    }
}

void measure_churn(Bench& bench, MakePeer make_peer) {
    constexpr int count = 10'000;
    Random random = seeded_random(2);
    RondoCrowd ours(count);
    const std::unique_ptr<Crowd> peer = make_peer(count, false);
    std::vector<std::vector<int>> orders(32);
    for (std::vector<int>& order : orders) order = random_places(random, count, count);
    compare(bench, "entities/churn-vs-entt", ours, *peer, count,
            [&](Crowd& crowd, int frame) { crowd.churn(orders[frame % orders.size()]); });
}

/// Null in a build without EnTT.
MakePeer find_peer() {
    if constexpr (RONDO_HAS_ENTT) return make_entt_crowd;
    return nullptr;
}

}  // namespace

void measure_entities(Bench& bench) {
    if (const MakePeer make_peer = find_peer()) {
        if (wants(bench, "entities/move-vs-entt") || wants(bench, "entities/own-loop-vs-entt"))
            measure_move(bench, make_peer);
        if (wants(bench, "entities/churn-vs-entt")) measure_churn(bench, make_peer);
    } else {
        const char* const why = "entities: skipped, as this build has no EnTT; tools/entt fetches it";
        if (!bench.wanted.empty()) give_up(why);
        std::fprintf(stderr, "%s\n", why);
    }
}

}  // namespace rondo::bench

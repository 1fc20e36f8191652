// A game with no code of its own, whose entities a test works on between ticks.
#pragma once

#include <gmock/gmock.h>
#include <rondo/rondo.h>

#include <algorithm>
#include <vector>

#include "sim/entities/scene.h"
#include "sim/snapshot.h"

namespace rondo::test {

struct Health {
    int points = 10;
};

struct alignas(32) Speed {
    float values[8] = {};
};

struct EntityWorld : testing::Test {
    const Type nothing = {.name = "Game", .kind = TypeKind::Struct, .size = 1};
    const Type health_type = {.name = "Health", .size = sizeof(Health)};
    const Type speed_type = {.name = "Speed", .size = sizeof(Speed)};
    KeyedType keys[3] = {
        {1, &nothing}, {detail::describe<Health>(), &health_type}, {detail::describe<Speed>(), &speed_type}};
    const Layout layout = {.keys = keys};
    Simulation simulation;

    EntityWorld() {
        std::sort(keys, keys + 3, [](const KeyedType& a, const KeyedType& b) { return a.key < b.key; });
        restart({});
    }
    ~EntityWorld() override { destroy_simulation(simulation); }

    void restart(const MemorySettings& memory) {
        destroy_simulation(simulation);
        create_simulation(simulation, memory);
        start_simulation(simulation, {.entry = {.state_key = 1}, .layout = &layout}, {});
    }
    World& world() const { return *simulation.world; }

    /// What a test does afterwards counts as part of the last of them.
    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) step_simulation(simulation, {});
    }

    /// Sorted.
    std::vector<int> changes() const {
        const Span<const int> taken = take_entity_changes(world()).indices;
        std::vector<int> indices(taken.begin(), taken.end());
        std::sort(indices.begin(), indices.end());
        return indices;
    }

    size_t snapshot_size() const {
        List<ByteRange> ranges;
        find_used_ranges(simulation, ranges);
        size_t size = 0;
        for (const ByteRange range : ranges) size += range.size;
        return size;
    }
};

inline std::vector<Entity> list_of(Span<const Entity> entities) { return {entities.begin(), entities.end()}; }

inline float difference(const Mat4& a, const Mat4& b) {
    float sum = 0;
    for (int i = 0; i < 4; ++i) sum += square_root(dot(a.columns[i] - b.columns[i], a.columns[i] - b.columns[i]));
    return sum;
}

inline Mat4 matrix_of(const Transform& transform) {
    return transform_matrix(transform.position, transform.scale, transform.rotation);
}

}  // namespace rondo::test

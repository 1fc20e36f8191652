#include <entt/entity/registry.hpp>

#include "entities/work.h"

namespace rondo::bench {
namespace {

struct Position {
    Vec3 value;
};
struct Previous {
    Vec3 value;
};
struct Velocity {
    Vec3 value;
};

template <bool Moves>
struct EnttCrowd final : Crowd {
    entt::registry registry;
    std::vector<entt::entity> handles;
    int spawned = 0;

    explicit EnttCrowd(int count) {
        if constexpr (Moves) static_cast<void>(registry.group<Position, Previous, Velocity>());
        for (int i = 0; i < count; ++i) handles.push_back(create());
    }

    entt::entity create() {
        const entt::entity entity = registry.create();
        registry.emplace<Position>(entity, start_position(spawned));
        if constexpr (Moves) registry.emplace<Previous>(entity, start_position(spawned));
        registry.emplace<Velocity>(entity, start_velocity(spawned++));
        return entity;
    }

    void renew(const std::vector<int>& places) override {
        for (const int place : places) registry.destroy(handles[place]);
        for (const int place : places) handles[place] = create();
    }

    void churn(const std::vector<int>& places) override {
        for (const int place : places) {
            registry.destroy(handles[place]);
            handles[place] = create();
        }
    }

    void move() override {
        if constexpr (Moves) {
            registry.group<Position, Previous, Velocity>().each(
                [](Position& position, Previous& previous, const Velocity& velocity) {
                    previous.value = position.value;
                    position.value += velocity.value * step_seconds;
                });
        }
    }

    Mover mover_at(int place) const override {
        const entt::entity entity = handles[place];
        const Vec3 position = registry.get<Position>(entity).value;
        return {position, Moves ? registry.get<Previous>(entity).value : position,
                registry.get<Velocity>(entity).value};
    }
};

}  // namespace

std::unique_ptr<Crowd> make_entt_crowd(int count, bool moves) {
    if (moves) return std::make_unique<EnttCrowd<true>>(count);
    return std::make_unique<EnttCrowd<false>>(count);
}

}  // namespace rondo::bench

// How much room models and entities take up.
#include <rondo/entity_looks.h>
#include <rondo/transform.h>

#include "assets/assets.h"
#include "sim/world.h"

namespace rondo {

Bounds model_bounds(Model model) {
    if (!model) return {};
    const ModelData& data = model_data(model);
    return {data.bounds_min, data.bounds_max};
}

static Bounds joined(const Bounds& a, const Bounds& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

static Bounds placed(const Bounds& bounds, const Mat4& matrix) {
    const Vec3 origin = transform_point(matrix, {});
    Bounds result = {origin, origin};
    const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (const Vec3 axis : axes) {
        const Vec3 a = transform_direction(matrix, axis * bounds.low);
        const Vec3 b = transform_direction(matrix, axis * bounds.high);
        result.low += min(a, b);
        result.high += max(a, b);
    }
    return result;
}

/// The one after `index` in a walk over the family of `root`, or -1. A chain may be too long for recursion.
static int next_in_family(const EntityTable& table, int root, int index) {
    if (const int child = details_at(table, index).first_child; child >= 0) return child;
    for (; index != root; index = table.details[index].parent) {
        const EntityDetails& details = table.details[index];
        if (details.siblings.next != table.details[details.parent].first_child) return details.siblings.next;
    }
    return -1;
}

Bounds entity_bounds(const World& world, Entity entity) {
    const EntityTable& table = world.entities;
    const int root = living_index(table, entity);
    const Vec3 position = world_position(world, entity);
    Bounds whole = {position, position};
    bool has_model = false;
    for (int index = root; index >= 0; index = next_in_family(table, root, index)) {
        const Entity member = handle_at(table, index);
        const EntityModel* look = get_component<EntityModel>(world, member);
        if (!look || !look->model) continue;
        const Bounds part = placed(model_bounds(look->model), world_matrix(world, member));
        whole = has_model ? joined(whole, part) : part;
        has_model = true;
    }
    return whole;
}

}  // namespace rondo

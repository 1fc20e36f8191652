// Parents and children. A transform in the world's space is worked out when it is asked for, and so is never stale.
#include "sim/entities/scene.h"
#include "sim/entities/upkeep.h"

namespace rondo {

static auto siblings_in(const EntityTable& table) {
    return [&table](int index) -> RingLinks& { return table.details[index].siblings; };
}

void attach_child(EntityTable& table, int index, int parent) {
    edit_details(table, index).parent = parent;
    join_ring(edit_details(table, parent).first_child, index, siblings_in(table));
}

void detach_child(EntityTable& table, int index) {
    const int parent = details_at(table, index).parent;
    if (parent < 0) return;
    leave_ring(table.details[parent].first_child, index, siblings_in(table));
    table.details[index].parent = -1;
}

/// Visits `index`, then that of each ancestor.
template <class Visit>
static void visit_line(const EntityTable& table, int index, Visit visit) {
    for (; index >= 0; index = details_at(table, index).parent) visit(index);
}

template <class T>
static T value_between(const EntityTable& table, const Track<T>& track, int row, float fraction) {
    const RowMask moving = track.moved[page_of(row)] & ~table.cuts[page_of(row)];
    if (fraction >= 1 || !(moving & bit_of(row))) return track.current[row];
    return fraction <= 0 ? track.previous[row] : mix(track.previous[row], track.current[row], fraction);
}

static Transform local_between(const EntityTable& table, int row, float fraction) {
    return {value_between(table, table.positions, row, fraction), value_between(table, table.scales, row, fraction),
            value_between(table, table.rotations, row, fraction)};
}

/// How a rotation looks in the mirror that a negative scale is.
static Quat mirror(Quat rotation, Vec3 scale) {
    const Vec3 sign = {scale.x < 0 ? -1.0f : 1.0f, scale.y < 0 ? -1.0f : 1.0f, scale.z < 0 ? -1.0f : 1.0f};
    return {rotation.x * sign.y * sign.z, rotation.y * sign.x * sign.z, rotation.z * sign.x * sign.y, rotation.w};
}

/// The size of the scale is right only if the parent's is even.
static Transform combine(const Transform& parent, const Transform& child) {
    return {parent.position + rotate(parent.scale * child.position, parent.rotation), parent.scale * child.scale,
            parent.rotation * mirror(child.rotation, parent.scale)};
}

static Transform combine_line(const EntityTable& table, int index, float fraction) {
    Transform whole;
    visit_line(table, index, [&](int link) {
        const Transform local = local_between(table, table.slots[link].row, fraction);
        whole = link == index ? local : combine(local, whole);
    });
    return whole;
}

static Mat4 matrix_between(const EntityTable& table, int index, float fraction) {
    Mat4 whole;
    visit_line(table, index, [&](int link) {
        const Transform local = local_between(table, table.slots[link].row, fraction);
        const Mat4 matrix = transform_matrix(local.position, local.scale, local.rotation);
        whole = link == index ? matrix : matrix * whole;
    });
    return whole;
}

/// Whether it or an ancestor is scaled unevenly, so that how far an axis is stretched depends on where it points.
static bool is_stretched(const EntityTable& table, int index, float fraction) {
    bool is_uneven = false;
    visit_line(table, index, [&](int link) {
        const Vec3 scale = value_between(table, table.scales, table.slots[link].row, fraction);
        is_uneven |= absolute(scale.x) != absolute(scale.y) || absolute(scale.x) != absolute(scale.z);
    });
    return is_uneven;
}

/// The lengths that the matrix gives to the axes, with the signs of `signs`.
static Vec3 scale_in(const Mat4& matrix, Vec3 signs) {
    return {__builtin_copysignf(length(transform_direction(matrix, {1, 0, 0})), signs.x),
            __builtin_copysignf(length(transform_direction(matrix, {0, 1, 0})), signs.y),
            __builtin_copysignf(length(transform_direction(matrix, {0, 0, 1})), signs.z)};
}

static Transform transform_between(const EntityTable& table, int index, float fraction) {
    Transform whole = combine_line(table, index, fraction);
    if (is_stretched(table, details_at(table, index).parent, fraction))
        whole.scale = scale_in(matrix_between(table, index, fraction), whole.scale);
    return whole;
}

Vec3 world_position(const World& world, Entity entity) {
    return combine_line(world.entities, living_index(world.entities, entity), 1).position;
}

Transform world_transform(const World& world, Entity entity) {
    return transform_between(world.entities, living_index(world.entities, entity), 1);
}

Transform interpolated_transform(const World& world, Entity entity, float fraction) {
    return transform_between(world.entities, living_index(world.entities, entity), fraction);
}

Mat4 world_matrix(const World& world, Entity entity) {
    return matrix_between(world.entities, living_index(world.entities, entity), 1);
}

Mat4 interpolated_matrix(const World& world, Entity entity, float fraction) {
    return matrix_between(world.entities, living_index(world.entities, entity), fraction);
}

EntityMotion motion_of(const World& world, Entity entity) {
    const EntityTable& table = world.entities;
    const int index = living_index(table, entity);
    bool is_moving = false;
    visit_line(table, index, [&](int link) {
        const int row = table.slots[link].row;
        const int page = page_of(row);
        const RowMask moved = table.positions.moved[page] | table.scales.moved[page] | table.rotations.moved[page];
        is_moving |= (moved & ~table.cuts[page] & bit_of(row)) != 0;
    });
    const Mat4 current = matrix_between(table, index, 1);
    return {is_moving ? matrix_between(table, index, 0) : current, current, is_moving};
}

static Vec3 point_under(const World& world, Entity parent, Vec3 point) {
    return parent ? transform_point(inverse(world_matrix(world, parent)), point) : point;
}

void set_world_position(World& world, Entity entity, Vec3 position) {
    const Entity parent =
        handle_at(world.entities, details_at(world.entities, living_index(world.entities, entity)).parent);
    set_position(world, entity, point_under(world, parent, position));
}

/// What undoes `world_transform`. Nothing can undo a scale of zero, so along that axis the child keeps its own.
static Transform transform_under(const World& world, Entity parent, const Transform& whole) {
    if (!parent) return whole;
    const Transform above = world_transform(world, parent);
    const Quat rotation = mirror(inverse(above.rotation) * whole.rotation, above.scale);
    const Vec3 stretch =
        is_stretched(world.entities, parent.index, 1)
            ? scale_in(world_matrix(world, parent) * transform_matrix({}, {1, 1, 1}, rotation), above.scale)
            : above.scale;
    const auto divide = [](float a, float b) { return b == 0 ? a : a / b; };
    return {point_under(world, parent, whole.position),
            {divide(whole.scale.x, stretch.x), divide(whole.scale.y, stretch.y), divide(whole.scale.z, stretch.z)},
            rotation};
}

bool set_parent(World& world, Entity entity, Entity parent, Keep keep) {
    EntityTable& table = world.entities;
    const int index = living_index(table, entity);
    if (parent_of(world, entity) == parent) return true;
    if (parent) {
        bool is_cycle = false;
        visit_line(table, living_index(table, parent), [&](int link) { is_cycle |= link == index; });
        if (is_cycle) return false;
    }
    const Transform local = keep == Keep::LocalTransform
                                ? transform_of(world, entity)
                                : transform_under(world, parent, world_transform(world, entity));
    detach_child(table, entity.index);
    if (parent) attach_child(table, entity.index, parent.index);
    mark(table.store->changed_slots, index);
    set_transform(world, entity, local);
    // The previous transform was relative to the old parent.
    teleport(world, entity, local.position);
    return true;
}

Entity parent_of(const World& world, Entity entity) {
    return handle_at(world.entities, details_at(world.entities, living_index(world.entities, entity)).parent);
}

Span<Entity> children_of(Scratch& scratch, const World& world, Entity entity) {
    const EntityTable& table = world.entities;
    living_slot(table, entity);
    int count = 0;
    visit_children(table, entity.index, [&](int) { ++count; });
    const Span<Entity> children = push_array<Entity>(scratch, count);
    count = 0;
    visit_children(table, entity.index, [&](int child) { children[count++] = handle_at(table, child); });
    return children;
}

void set_visible(World& world, Entity entity, bool visible) {
    EntityDetails& details = edit_details(world.entities, living_index(world.entities, entity));
    if (details.is_visible != visible) mark(world.entities.store->changed_slots, entity.index);
    details.is_visible = visible;
}

void set_visibility_sets(World& world, Entity entity, VisibilitySets sets) {
    EntityDetails& details = edit_details(world.entities, living_index(world.entities, entity));
    if (details.sets != sets) mark(world.entities.store->changed_slots, entity.index);
    details.sets = sets;
}

bool is_visible(const World& world, Entity entity) {
    return details_at(world.entities, living_index(world.entities, entity)).is_visible;
}
VisibilitySets visibility_sets_of(const World& world, Entity entity) {
    return details_at(world.entities, living_index(world.entities, entity)).sets;
}
void show_visibility_sets(World& world, VisibilitySets sets) { world.entities.shown_sets = sets; }
VisibilitySets shown_visibility_sets(const World& world) { return world.entities.shown_sets; }

VisibilitySets drawn_sets(const World& world, Entity entity) {
    VisibilitySets sets = 0;
    bool is_hidden = false;
    visit_line(world.entities, living_index(world.entities, entity), [&](int link) {
        is_hidden |= !details_at(world.entities, link).is_visible;
        if (!sets) sets = details_at(world.entities, link).sets;
    });
    if (is_hidden) return 0;
    return sets ? sets : all_visibility_sets;
}

bool is_shown(const World& world, Entity entity) {
    living_slot(world.entities, entity);
    return are_shown(drawn_sets(world, entity), world.entities.shown_sets);
}

}  // namespace rondo

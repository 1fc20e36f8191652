// Entities that ride on the joints of others.
#include <rondo/log.h>
#include <rondo/queries.h>

#include "base/scratch.h"
#include "sim/animation/animation.h"
#include "sim/animation/pose.h"

namespace rondo {

/// -1 if there is none.
static int find_node(const ModelData& model, uint64_t name) {
    for (int i = 0; i < model.nodes.count; ++i) {
        if (detail::hash_name(model.nodes[i].name) == name) return i;
    }
    return -1;
}

static int require_node(const World& world, Entity entity, const char* name) {
    const ModelData& model = model_of(world, entity);
    const int node = name && *name ? find_node(model, detail::hash_name(name)) : -1;
    if (node >= 0) return node;
    Suggestion suggestion = {name ? name : ""};
    for (const ModelNode& other : model.nodes) consider(suggestion, other.name);
    report_missing(world, entity, "joint", suggestion);
    return -1;
}

static Span<const Mat4> place_nodes(Arena& arena, const World& world, Entity entity) {
    const ModelData& model = model_of(world, entity);
    return place_pose(arena, model, entity_pose(arena, world, entity, model, 1)).nodes;
}

/// Any skew is lost.
static Transform to_transform(const Mat4& matrix) {
    const Vec3 x = transform_direction(matrix, {1, 0, 0});
    const Vec3 y = transform_direction(matrix, {0, 1, 0});
    const Vec3 z = transform_direction(matrix, {0, 0, 1});
    const Vec3 scale = {is_mirroring(matrix) ? -length(x) : length(x), length(y), length(z)};
    return {transform_point(matrix, {}), scale, rotation_toward(-z, y)};
}

static void put_on(World& world, Entity entity, const Mat4& joint, const Transform& offset) {
    const Transform transform = to_transform(joint * transform_matrix(offset.position, offset.scale, offset.rotation));
    if (transform != transform_of(world, entity)) set_transform(world, entity, transform);
}

bool attach_to_joint(World& world, Entity entity, Entity holder, const char* joint, const Transform& offset) {
    if (!is_alive(world, holder)) panic("attach_to_joint was given a holder that is null or stale; ask is_alive first");
    const int node = require_node(world, holder, joint);
    if (node < 0) return false;
    const bool is_new = parent_of(world, entity) != holder;
    if (!set_parent(world, entity, holder, Keep::LocalTransform)) {
        log_error("entity \"%s\" cannot ride on itself, or on one of its children", name_of(world, entity).text);
        return false;
    }
    add_component(world, entity, JointAttachment{holder, detail::hash_name(joint), offset});
    Scratch scratch;
    put_on(world, entity, place_nodes(arena_of(scratch), world, holder)[node], offset);
    if (is_new) teleport(world, entity, position_of(world, entity));
    return true;
}

bool detach_from_joint(World& world, Entity entity) {
    const JointAttachment* attachment = get_component<const JointAttachment>(world, entity);
    const bool is_attached = attachment && attachment->holder == parent_of(world, entity);
    if (attachment) remove_component<JointAttachment>(world, entity);
    return is_attached && set_parent(world, entity, {});
}

Transform joint_transform(const World& world, Entity entity, const char* joint) {
    const Mat4 place = world_matrix(world, entity);
    const int node = require_node(world, entity, joint);
    Scratch scratch;
    return to_transform(node < 0 ? place : place * place_nodes(arena_of(scratch), world, entity)[node]);
}

void place_attachments(World& world) {
    Scratch scratch;
    Arena& arena = arena_of(scratch);
    const size_t mark = arena.used;
    // A sword and a shield are mostly attached one after the other, and then share one pose.
    Entity posed;
    Span<const Mat4> nodes;
    each_entity<const JointAttachment>(world, [&](Entity entity, const JointAttachment& attachment) {
        if (attachment.holder != parent_of(world, entity))
            return void(remove_component<JointAttachment>(world, entity));
        const int node = find_node(model_of(world, attachment.holder), attachment.joint);
        if (node < 0) return;
        if (posed != attachment.holder) {
            resize_arena(arena, mark);
            nodes = place_nodes(arena, world, posed = attachment.holder);
        }
        put_on(world, entity, nodes[node], attachment.offset);
    });
}

}  // namespace rondo

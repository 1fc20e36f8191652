// Entities that ride on the joints of others.
#include <rondo/log.h>
#include <rondo/queries.h>

#include "assets/assets.h"
#include "base/scratch.h"
#include "sim/animation/animation.h"
#include "sim/animation/pose.h"
#include "sim/world.h"

namespace rondo {

static bool is_joint(const ModelData& model, int node) {
    for (const SkinData& skin : model.skins) {
        for (const SkinJoint& joint : skin.joints) {
            if (joint.node == node) return true;
        }
    }
    return false;
}

/// 2 for a joint of a skin, 0 for a node with a mesh, and 1 for any other, such as a bone that moves rigid parts.
static int rank_of(const ModelData& model, int node) {
    if (is_joint(model, node)) return 2;
    for (const ModelPart& part : model.parts) {
        if (part.node == node) return 0;
    }
    return 1;
}

/// -1 if there is none. A mesh is often named after the bone that moves it.
static int find_node(const ModelData& model, uint64_t name) {
    int found = -1;
    for (int i = 0; i < model.nodes.count; ++i) {
        if (detail::hash_name(model.nodes[i].name) != name) continue;
        if (found < 0 || rank_of(model, i) > rank_of(model, found)) found = i;
    }
    return found;
}

Span<const char*> joints_of(Scratch& scratch, Model model) {
    if (!model) return {};
    const ModelData& data = model_data(model);
    Span<const char*> names = push_array<const char*>(scratch, data.nodes.count);
    names.count = 0;
    for (int i = 0; i < data.nodes.count; ++i) {
        const char* name = data.nodes[i].name;
        if (*name && find_node(data, detail::hash_name(name)) == i)
            names.items[names.count++] = push_text(arena_of(scratch), name);
    }
    return names;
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

/// Without its scale at rest, which is an accident of the export: many a skeleton is scaled by 100.
static Mat4 place_joint(const ModelData& model, Span<const Mat4> nodes, int node) {
    Mat4 rest;
    for (int link = node; link >= 0; link = model.nodes[link].parent)
        rest = transform_matrix({}, model.nodes[link].rest.scale, model.nodes[link].rest.rotation) * rest;
    const auto undo = [&](Vec3 axis) {
        const float size = length(transform_direction(rest, axis));
        return size > 0 ? 1 / size : 1;
    };
    return nodes[node] * transform_matrix({}, {undo({1, 0, 0}), undo({0, 1, 0}), undo({0, 0, 1})}, {});
}

Vec3 own_scale_of(const World& world, Entity entity) {
    const JointAttachment* attachment = get_component<JointAttachment>(world, entity);
    const Vec3 scale = scale_of(world, entity);
    return attachment && attachment->placed_scale == scale ? attachment->own_scale : scale;
}

static void put_on(World& world, Entity entity, const Mat4& joint, Vec3 own_scale) {
    const JointAttachment& attachment = component_of<const JointAttachment>(world, entity);
    const Transform& offset = attachment.offset;
    Transform transform = to_transform(joint * transform_matrix(offset.position, offset.scale, offset.rotation));
    transform.scale = transform.scale * own_scale;
    if (transform != transform_of(world, entity)) set_transform(world, entity, transform);
    if (attachment.placed_scale == transform.scale && attachment.own_scale == own_scale) return;
    JointAttachment& edited = component_of<JointAttachment>(world, entity);
    edited.own_scale = own_scale;
    edited.placed_scale = transform.scale;
}

bool attach_to_joint(World& world, Entity entity, Entity holder, const char* joint, const Transform& offset) {
    living_slot(world.entities, entity);
    living_slot(world.entities, holder);
    const int node = require_node(world, holder, joint);
    if (node < 0) return false;
    const Vec3 own_scale = own_scale_of(world, entity);
    const bool is_new = parent_of(world, entity) != holder;
    if (!set_parent(world, entity, holder, Keep::LocalTransform)) {
        log_error("entity \"%s\" cannot ride on itself, or on one of its children", name_of(world, entity).text);
        return false;
    }
    add_component(world, entity, JointAttachment{holder, detail::hash_name(joint), offset});
    Scratch scratch;
    const Span<const Mat4> nodes = place_nodes(arena_of(scratch), world, holder);
    put_on(world, entity, place_joint(model_of(world, holder), nodes, node), own_scale);
    if (is_new) teleport(world, entity, position_of(world, entity));
    return true;
}

bool detach_from_joint(World& world, Entity entity) {
    living_slot(world.entities, entity);
    const Vec3 own_scale = own_scale_of(world, entity);
    const JointAttachment* attachment = get_component<const JointAttachment>(world, entity);
    const bool is_attached = attachment && attachment->holder == parent_of(world, entity);
    if (attachment) remove_component<JointAttachment>(world, entity);
    if (!is_attached) return false;
    set_parent(world, entity, {});
    // Or else each picking up would multiply it by the holder's.
    set_scale(world, entity, own_scale);
    return true;
}

Transform joint_transform(const World& world, Entity entity, const char* joint) {
    living_slot(world.entities, entity);
    const Mat4 place = world_matrix(world, entity);
    const int node = require_node(world, entity, joint);
    if (node < 0) return to_transform(place);
    Scratch scratch;
    return to_transform(place *
                        place_joint(model_of(world, entity), place_nodes(arena_of(scratch), world, entity), node));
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
        const ModelData& model = model_of(world, attachment.holder);
        const int node = find_node(model, attachment.joint);
        if (node < 0) return;
        if (posed != attachment.holder) {
            resize_arena(arena, mark);
            nodes = place_nodes(arena, world, posed = attachment.holder);
        }
        put_on(world, entity, place_joint(model, nodes, node), own_scale_of(world, entity));
    });
}

}  // namespace rondo

#include "sim/collision/bodies.h"
#include "sim/entities/describe.h"

namespace rondo {

RONDO_DESCRIBE_ENUM(ShapeKind, Box, Sphere, Capsule, Mesh, Rect, Circle, Capsule2D, Polygon, Tiles)
RONDO_DESCRIBE_STRUCT(CollisionShape, kind, upright, size, offset, model, points, layer, type, outlined_only,
                      solid_values, one_way_values)
RONDO_DESCRIBE_ENUM(ColliderKind, Ignored, Trigger, Pushable, Dynamic, Kinematic, Static)
RONDO_DESCRIBE_COMPONENT(Collider, shape, kind, layers, mask, one_way)

size_t collision_memory_size(const MemorySettings& memory) {
    // As many may end in a tick as touch after it.
    return align_up(2 * sizeof(Contact) * static_cast<size_t>(memory.contacts), megabyte);
}

void create_collision_store(CollisionStore& store, Arena& rest, const MemorySettings& memory) {
    store.contacts = split_arena(rest, collision_memory_size(memory), "contact", "memory.contacts");
    store.by_other = reserve_arena(sizeof(uint64_t) * static_cast<size_t>(memory.contacts), "contact");
    store.capacity = memory.contacts;
}

void destroy_collision_store(CollisionStore& store) {
    // The sanitizer's marks would outlive the pages.
    open_collision_store(store);
    release_arena(store.by_other);
    if (store.bodies) destroy_bodies(*store.bodies);
}

void open_collision_store(CollisionStore& store) { resize_arena(store.contacts, store.contacts.committed); }

void adopt_contacts(const World& world) {
    CollisionStore& store = world.simulation->collision;
    resize_arena(store.contacts, sizeof(Contact) * static_cast<size_t>(world.contacts.touching + world.contacts.ended));
    resize_arena(store.by_other, 0);
}

Bytes contact_memory(const World& world) {
    const Arena& arena = world.simulation->collision.contacts;
    return {arena.base, arena.used};
}

void hash_contacts(Hasher& hasher, const World& world) {
    const int count = world.contacts.touching + world.contacts.ended;
    if (count == 0) return;
    mix_value(hasher, world.contacts);
    for (const Contact& contact : Span(contacts(world).items, count))
        mix_bytes(hasher, &contact, offsetof(Contact, is_trigger) + sizeof contact.is_trigger);
}

}  // namespace rondo

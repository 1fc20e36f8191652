// A tick's contacts: finding them, telling new from old, and looking them up.
#include <rondo/debug.h>
#include <string.h>

#include "sim/collision/meeting.h"
#include "sim/collision/pairs.h"
#include "sim/collision/sorting.h"
#include "sim/entities/collider_marks.h"

namespace rondo {
namespace {

Contact* stored_contacts(const World& world) {
    return reinterpret_cast<Contact*>(world.simulation->collision.contacts.base);
}

uint64_t order_of(const Contact& contact) { return sort_key(contact.entity.index, contact.other.index); }

constexpr int batch_size = 64;

/// Makes room for some more, and gives the place of the first.
Contact* room_for_contacts(const World& world, int count) {
    const int wanted = world.contacts.touching + count;
    resize_arena(world.simulation->collision.contacts, sizeof(Contact) * static_cast<size_t>(wanted));
    return stored_contacts(world) + world.contacts.touching;
}

/// Without a branch, it drops the pairs of which only the corners of their bounds are near.
int keep_near_pairs(const Bodies& bodies, Span<const uint64_t> pairs, uint64_t* kept) {
    int count = 0;
    for (const uint64_t pair : pairs) {
        const Body& a = bodies.all[key_rank(pair)];
        const Body& b = bodies.all[key_payload(pair)];
        const Vec3 apart = (a.position - b.position) + (a.offset - b.offset);
        const float reach = a.radius + b.radius;
        kept[count] = pair;
        count += dot(apart, apart) <= reach * reach * 1.0001f;
    }
    return count;
}

/// Each stage goes through the whole batch, so that what the next one reads is in the cache by then.
void add_contacts(World& world, const Bodies& bodies, Span<const uint64_t> batch, Span<const uint64_t> next_batch) {
    uint64_t pairs[batch_size];
    const Span<const uint64_t> near = {pairs, keep_near_pairs(bodies, batch, pairs)};
    for (const uint64_t pair : near) {
        if (bodies.all[key_payload(pair)].form != BodyForm::Convex) continue;
        fetch(bodies.shapes[key_rank(pair)]);
        fetch(bodies.shapes[key_payload(pair)]);
    }

    Penetration overlaps[batch_size];
    int count = 0;
    for (int i = 0; i < near.count; ++i) {
        if (i < next_batch.count)
            fetch(bodies.all[key_rank(next_batch[i])]), fetch(bodies.all[key_payload(next_batch[i])]);
        const uint64_t pair = pairs[count] = pairs[i];
        count += meet(world, bodies, key_rank(pair), key_payload(pair), overlaps[count]);
    }
    if (const int capacity = world.simulation->collision.capacity; world.contacts.touching + count > capacity)
        panic("more than %d pairs of colliders touch; raise memory.contacts in rondo.toml", capacity);

    Contact* added = room_for_contacts(world, count);
    world.contacts.touching += count;
    for (int i = 0; i < count; ++i) {
        const int index = key_rank(pairs[i]);
        const int other = key_payload(pairs[i]);
        Contact& contact = added[i];
        contact.entity = entity_of(bodies, index);
        contact.other = entity_of(bodies, other);
        contact.normal = overlaps[i].normal;
        contact.depth = overlaps[i].depth;
        contact.point = overlaps[i].point;
        contact.phase = ContactPhase::Begin;
        contact.is_trigger = min(bodies.all[index].kind, bodies.all[other].kind) == ColliderKind::Trigger;
    }
}

void find_contacts(World& world, Bodies& bodies) {
    Scratch scratch;
    const Span<const uint64_t> pairs = find_pairs(scratch, bodies);
    const auto batch_at = [&](int first) -> Span<const uint64_t> {
        return {pairs.items + min(first, pairs.count), clamp(pairs.count - first, 0, batch_size)};
    };
    for (int first = 0; first < pairs.count; first += batch_size)
        add_contacts(world, bodies, batch_at(first), batch_at(first + batch_size));
}

/// While the game is paused nothing begins, so that no event is lost on a game that does not look.
void hold_contacts(World& world, Span<const Contact> before) {
    for (const Contact& contact : before) {
        if (!is_alive(world, contact.entity) || !is_alive(world, contact.other)) continue;
        *room_for_contacts(world, 1) = contact;
        ++world.contacts.touching;
    }
}

/// Both lists are in one order, so one pass through them tells which have stayed and which have ended.
void compare_contacts(World& world, Span<const Contact> before) {
    Contact* const ended = room_for_contacts(world, before.count);
    int ended_count = 0;
    const auto end = [&](const Contact& contact) { (ended[ended_count++] = contact).phase = ContactPhase::End; };
    const Contact* old = before.begin();
    for (Contact& contact : Span(stored_contacts(world), world.contacts.touching)) {
        while (old != before.end() && order_of(*old) < order_of(contact)) end(*old++);
        if (old == before.end() || old->entity != contact.entity || old->other != contact.other) continue;
        contact.phase = ContactPhase::Stay;
        ++old;
    }
    while (old != before.end()) end(*old++);
    world.contacts.ended = ended_count;
    adopt_contacts(world);
}

/// The first of `count` whose `order_at` is not less than `wanted`.
template <class OrderAt>
int lower_bound(int count, uint64_t wanted, OrderAt order_at) {
    int first = 0;
    while (count > 0) {
        const int half = count / 2;
        const bool is_before = order_at(first + half) < wanted;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}

int first_from(Span<const Contact> all, int index, int other) {
    return lower_bound(all.count, sort_key(index, other), [&](int i) { return order_of(all[i]); });
}

Span<const uint64_t> keys_by_other(const World& world) {
    const Span<const Contact> all = contacts(world);
    Arena& arena = world.simulation->collision.by_other;
    const Span<uint64_t> keys = {reinterpret_cast<uint64_t*>(arena.base), all.count};
    if (arena.used > 0) return keys;
    resize_arena(arena, sizeof(uint64_t) * static_cast<size_t>(all.count));
    for (int i = 0; i < all.count; ++i) keys[i] = sort_key(all[i].other.index, i);
    sort_keys(keys);
    return keys;
}

}  // namespace

void step_collision(World& world) {
    recall_collider_loans(*world.entities.store);
    Bodies* bodies = update_bodies(world);
    if (!bodies && world.contacts.touching + world.contacts.ended == 0) return;
    RONDO_PROFILE("collision");
    Scratch scratch;
    const Span<Contact> before = push_unset<Contact>(scratch, world.contacts.touching);
    memcpy(before.items, stored_contacts(world), sizeof(Contact) * static_cast<size_t>(before.count));
    world.contacts = {};
    const bool is_running = bodies && !world.clock.paused;
    if (is_running) find_contacts(world, *bodies);
    if (world.clock.paused) hold_contacts(world, before);
    compare_contacts(world, before);
    if (is_running && bodies->movable_count > 0) push_apart(world, *bodies, contacts(world));
}

Span<const Contact> contacts(const World& world) { return {stored_contacts(world), world.contacts.touching}; }

Span<const Contact> ended_contacts(const World& world) { return {contacts(world).end(), world.contacts.ended}; }

Span<Contact> contacts_of(Scratch& scratch, const World& world, Entity entity) {
    if (!entity || entity.index < 0 || entity.index >= world.entities.capacity) return {};
    const Span<const Contact> all = contacts(world);
    const Span<const uint64_t> keys = keys_by_other(world);
    const auto first_key = [&](int index) {
        return lower_bound(keys.count, sort_key(index), [&](int i) { return keys[i]; });
    };
    const int as_other[] = {first_key(entity.index), first_key(entity.index + 1)};
    const int as_entity[] = {first_from(all, entity.index, 0), first_from(all, entity.index + 1, 0)};
    const Span<Contact> own = push_array<Contact>(scratch, as_other[1] - as_other[0] + as_entity[1] - as_entity[0]);
    int count = 0;
    for (int i = as_other[0]; i < as_other[1]; ++i) own[count++] = swap_sides(all[key_payload(keys[i])]);
    for (int i = as_entity[0]; i < as_entity[1]; ++i) own[count++] = all[i];
    // Another entity may have had its index when they were found.
    return count > 0 && own[0].entity == entity ? own : Span<Contact>{};
}

bool are_touching(const World& world, Entity a, Entity b) {
    const Entity entity = a.index < b.index ? a : b;
    const Entity other = a.index < b.index ? b : a;
    const Span<const Contact> all = contacts(world);
    const int place = first_from(all, entity.index, other.index);
    return place < all.count && all[place].entity == entity && all[place].other == other;
}

}  // namespace rondo

// A tick's contacts: finding them, telling new from old, and looking them up.
#include <rondo/debug.h>
#include <string.h>

#include "sim/collision/meeting.h"
#include "sim/collision/sorting.h"
#include "sim/collision/tree_search.h"
#include "sim/entities/collider_marks.h"

namespace rondo {
namespace {

Contact* stored_contacts(const World& world) {
    return reinterpret_cast<Contact*>(world.simulation->collision.contacts.base);
}

uint64_t order_of(const Contact& contact) { return sort_key(contact.entity.index, contact.other.index); }

/// The contacts so far, which are the last thing on the scratch arena.
struct Finder {
    const World& world;
    const Bodies& bodies;
    Scratch& scratch;
    Span<Contact> found;
    bool has_pushes = false;
};

void try_pairs(Finder& finder, Span<const ItemPair> pairs) {
    const Bodies& bodies = finder.bodies;
    Span<Contact>& found = finder.found;
    Arena& arena = arena_of(finder.scratch);
    const size_t start = static_cast<size_t>(reinterpret_cast<uint8_t*>(found.items) - arena.base);
    resize_arena(arena, start + sizeof(Contact) * static_cast<size_t>(found.count + pairs.count));
    for (const ItemPair pair : pairs)
        __builtin_prefetch(bodies.all + pair.first), __builtin_prefetch(bodies.all + pair.second);
    for (const ItemPair pair : pairs) {
        const int index = min(pair.first, pair.second);
        const int other = max(pair.first, pair.second);
        Penetration overlap;
        if (!meet(finder.world, bodies, index, other, overlap)) continue;
        const ColliderKind kinds[] = {bodies.all[index].kind, bodies.all[other].kind};
        finder.has_pushes |= do_kinds_push(kinds[0], kinds[1]);
        found.items[found.count++] = {entity_of(bodies, index),
                                      entity_of(bodies, other),
                                      overlap.normal,
                                      overlap.depth,
                                      overlap.point,
                                      ContactPhase::Begin,
                                      min(kinds[0], kinds[1]) == ColliderKind::Trigger};
    }
    if (const int capacity = finder.world.simulation->collision.capacity; found.count > capacity)
        panic("more than %d pairs of colliders touch; raise memory.contacts in rondo.toml", capacity);
}

/// Each asks for itself, so the static ones that nothing is near are never looked at.
void try_against_static(Finder& finder, const Tree& moving, Tree& still) {
    ItemPair pairs[128];
    int count = 0;
    for (int place = 0; place < moving.place_count; ++place) {
        const TreeNode& leaf = moving.levels[0][node_at(place)];
        const int index = leaf.items[lane_at(place)];
        if (index < 0) continue;
        const TreeItem& item = moving.items[index];
        search_tree(still, lane_bounds(leaf, lane_at(place)), item.mask, [&](int other) {
            if (item.layers & still.items[other].mask) pairs[count++] = {index, other};
            if (count == Span(pairs).count) try_pairs(finder, pairs), count = 0;
        });
    }
    try_pairs(finder, {pairs, count});
}

void find_contacts(Finder& finder, Bodies& bodies, bool is_2d) {
    Tree& moving = bodies.trees[is_2d][0];
    if (moving.count == 0) return;
    Tree& still = settled_trees(bodies, is_2d)[1];
    visit_tree_pairs(moving, is_2d, [&](Span<const ItemPair> pairs) { try_pairs(finder, pairs); });
    if (still.count > 0) try_against_static(finder, moving, still);
}

/// Keys whose payloads are the places of the contacts, in the order in which they are stored.
Span<const uint64_t> sort_contacts(Scratch& scratch, Span<const Contact> found) {
    const Span<uint64_t> keys = push_unset<uint64_t>(scratch, found.count);
    for (int i = 0; i < found.count; ++i) keys[i] = sort_key(found[i].other.index, i);
    sort_keys(keys);
    for (uint64_t& key : keys) key = sort_key(found.items[key_payload(key)].entity.index, key_payload(key));
    sort_keys(keys);
    return keys;
}

/// Both lists are in one order, so one pass through them tells which have begun, stayed and ended.
void replace_contacts(Scratch& scratch, World& world, Span<Contact> found) {
    const Span<const uint64_t> keys = sort_contacts(scratch, found);
    const Span<const Contact> before = contacts(world);
    Contact* const ended = push_unset<Contact>(scratch, before.count).items;
    int ended_count = 0;
    const auto end = [&](const Contact& contact) { (ended[ended_count++] = contact).phase = ContactPhase::End; };
    const Contact* old = before.begin();
    for (const uint64_t key : keys) {
        Contact& contact = found.items[key_payload(key)];
        while (old != before.end() && order_of(*old) < order_of(contact)) end(*old++);
        if (old == before.end() || old->entity != contact.entity || old->other != contact.other) continue;
        contact.phase = ContactPhase::Stay;
        ++old;
    }
    while (old != before.end()) end(*old++);

    world.contacts = {found.count, ended_count};
    adopt_contacts(world);
    Contact* next = stored_contacts(world);
    for (const uint64_t key : keys) *next++ = found.items[key_payload(key)];
    memcpy(next, ended, sizeof(Contact) * static_cast<size_t>(ended_count));
}

/// While the game is paused nothing begins, so that no event is lost on a game that does not look.
Span<Contact> held_contacts(Scratch& scratch, const World& world) {
    Span<Contact> held;
    for (const Contact& contact : contacts(world)) {
        if (is_alive(world, contact.entity) && is_alive(world, contact.other)) append(scratch, held, contact);
    }
    return held;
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
    if (world.clock.paused || !bodies)
        return replace_contacts(scratch, world, bodies ? held_contacts(scratch, world) : Span<Contact>{});

    Finder finder = {world, *bodies, scratch, push_unset<Contact>(scratch, 0)};
    find_contacts(finder, *bodies, false);
    find_contacts(finder, *bodies, true);
    replace_contacts(scratch, world, finder.found);
    if (finder.has_pushes) push_apart(world, *bodies, contacts(world));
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

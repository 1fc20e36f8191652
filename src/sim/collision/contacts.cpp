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
    for (const ItemPair pair : pairs) {
        fetch(bodies.all[pair.first]);
        fetch(bodies.all[pair.second]);
    }
    // A first pass without branches drops the pairs whose bounds alone touch.
    ItemPair near[most_pairs_at_once];
    int near_count = 0;
    for (const ItemPair pair : pairs) {
        const Body& a = bodies.all[pair.first];
        const Body& b = bodies.all[pair.second];
        const Vec3 apart = (a.position - b.position) + (a.offset - b.offset);
        const float reach = a.radius + b.radius;
        near[near_count] = pair;
        near_count += dot(apart, apart) <= reach * reach * 1.0001f;
    }
    for (const ItemPair pair : Span(near, near_count)) {
        if (bodies.all[pair.first].form == BodyForm::Convex) fetch(bodies.shapes[pair.first]);
        if (bodies.all[pair.second].form == BodyForm::Convex) fetch(bodies.shapes[pair.second]);
    }

    Span<Contact>& found = finder.found;
    Arena& arena = arena_of(finder.scratch);
    const size_t start = static_cast<size_t>(reinterpret_cast<uint8_t*>(found.items) - arena.base);
    resize_arena(arena, start + sizeof(Contact) * static_cast<size_t>(found.count + near_count));
    for (const ItemPair pair : Span(near, near_count)) {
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
    ItemPair pairs[most_pairs_at_once];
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
    for (int i = 0; i < found.count; ++i) keys[i] = sort_key(found[i].entity.index, i);
    sort_keys(keys);
    // Few entities are the first of more than one, so it pays to pick those out and not sort all by `other`.
    for (int first = 0, end = 1; first < keys.count; first = end++) {
        while (end < keys.count && key_rank(keys[end]) == key_rank(keys[first])) ++end;
        if (end - first == 1) continue;
        const Span<uint64_t> run = {keys.items + first, end - first};
        for (uint64_t& key : run) key = sort_key(found[key_payload(key)].other.index, key_payload(key));
        sort_keys(run);
    }
    return keys;
}

/// Both lists are in one order, so one pass through them tells which have begun, stayed and ended.
void replace_contacts(Scratch& scratch, World& world, Span<const Contact> found) {
    const Span<const uint64_t> keys = sort_contacts(scratch, found);
    const Span<Contact> before = push_unset<Contact>(scratch, world.contacts.touching);
    Contact* const stored = stored_contacts(world);
    memcpy(before.items, stored, sizeof(Contact) * static_cast<size_t>(before.count));
    world.contacts = {found.count, before.count};
    adopt_contacts(world);
    for (int i = 0; i < found.count; ++i) {
        fetch(found.items[key_payload(keys.items[min(i + 24, found.count - 1)])]);
        stored[i] = found.items[key_payload(keys.items[i])];
    }

    Contact* ended = stored + found.count;
    const auto end = [&](const Contact& contact) { (*ended++ = contact).phase = ContactPhase::End; };
    const Contact* old = before.begin();
    for (Contact& contact : Span(stored, found.count)) {
        while (old != before.end() && order_of(*old) < order_of(contact)) end(*old++);
        if (old == before.end() || old->entity != contact.entity || old->other != contact.other) continue;
        contact.phase = ContactPhase::Stay;
        ++old;
    }
    while (old != before.end()) end(*old++);
    world.contacts.ended = static_cast<int>(ended - stored) - found.count;
    adopt_contacts(world);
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

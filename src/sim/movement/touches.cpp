// The contacts that overlaps cannot show: what a mover stands on or leans against across its skin, and the triggers
// that it has entered in this tick, though it may be out again.
#include <rondo/queries.h>
#include <string.h>

#include "sim/collision/sorting.h"
#include "sim/movement/footing.h"
#include "sim/movement/movers.h"
#include "sim/movement/riding.h"
#include "sim/simulation.h"

namespace rondo {

static void visit_entered_triggers(const Traveller& body, const Stride& stride, Visitor<Contact> visit) {
    const Convex shape = moved(body.shape, stride.from);
    const Bounds way = swept(bounds_of(body.shape), stride.from - body.origin, stride.to - body.origin);
    visit_neighbours(body, way, true, [&](const PlacedCollider& placed) {
        if (placed.collider.kind != ColliderKind::Trigger || are_touching(body.world, body.entity, placed.entity))
            return;
        TerrainHit hit;
        const Vec3 motion = stride.to - stride.from;
        const bool is_hit = placed.convex ? sweep_hit(shape, motion, *placed.convex, hit)
                                          : sweep_hit(shape, motion, *placed.terrain, hit, OneWay::Solid);
        if (!is_hit || hit.distance == 0) return;
        visit({.entity = body.entity,
               .other = placed.entity,
               .normal = hit.normal,
               .point = hit.point,
               .is_trigger = true});
    });
}

static void visit_touches(const World& world, Visitor<Contact> visit) {
    each_entity<Mover, MoverTrail, Collider>(
        world, [&](Entity entity, const Mover& mover, const MoverTrail& trail, const Collider& collider) {
            Traveller body = {world};
            if (!place_traveller(body, entity, mover)) return;
            const auto visit_touch = [&](const MoverContact& touch, Vec3 origin) {
                visit({.entity = entity,
                       .other = touch.entity,
                       .normal = touch.normal,
                       .point = origin + touch.point,
                       .is_trigger = collider.kind == ColliderKind::Trigger});
            };
            if (mover.ground) visit_touch(mover.ground, {});
            for (const MoverContact& touch : find_touches(body)) visit_touch(touch, body.origin);
            for (const Stride& stride : trail.strides) visit_entered_triggers(body, stride, visit);
        });
}

static bool is_same_pair(const Contact& a, const Contact& b) { return a.entity == b.entity && a.other == b.other; }

static bool is_before(const Contact& a, const Contact& b) {
    return sort_key(a.entity.index, a.other.index) < sort_key(b.entity.index, b.other.index);
}

/// The lower index first, in the order of the world's contacts, and each pair once.
static Span<const Contact> find_mover_contacts(Scratch& scratch, const World& world) {
    Span<Contact> found;
    visit_touches(world, [&](const Contact& touch) {
        if (are_touching(world, touch.entity, touch.other)) return;
        // The list doubles whenever its count reaches a power of two.
        if ((found.count & (found.count - 1)) == 0) {
            const Span<Contact> larger = push_array<Contact>(scratch, 2 * found.count + 1);
            for (int i = 0; i < found.count; ++i) larger[i] = found[i];
            found.items = larger.items;
        }
        found.items[found.count++] = touch.entity.index < touch.other.index ? touch : swap_sides(touch);
    });
    const Span<uint64_t> keys = push_array<uint64_t>(scratch, found.count);
    for (int i = 0; i < found.count; ++i) keys[i] = sort_key(found[i].other.index, i);
    sort_keys(keys);
    for (uint64_t& key : keys) key = sort_key(found[key_payload(key)].entity.index, key_payload(key));
    sort_keys(keys);

    const Span<Contact> sorted = push_array<Contact>(scratch, found.count);
    int count = 0;
    for (const uint64_t key : keys) {
        const Contact& next = found[key_payload(key)];
        if (count == 0 || !is_same_pair(sorted[count - 1], next)) sorted[count++] = next;
    }
    return {sorted.items, count};
}

void add_mover_contacts(World& world) {
    Scratch scratch;
    const Span<const Contact> added = find_mover_contacts(scratch, world);
    if (added.count == 0) return;
    const Span<const Contact> overlaps = contacts(world);
    const Span<const Contact> ended = ended_contacts(world);
    CollisionStore& store = world.simulation->collision;
    const int touching = overlaps.count + added.count;
    if (touching > store.capacity)
        panic("more than %d pairs of colliders touch; raise memory.contacts in rondo.toml", store.capacity);

    // One that was there a tick ago has just been taken for ended, as it is no overlap.
    Contact* const all = push_array<Contact>(scratch, touching + ended.count).items;
    Contact* next = all;
    Contact* next_ended = all + touching;
    const Contact* overlap = overlaps.begin();
    const Contact* old = ended.begin();
    for (const Contact& contact : added) {
        while (overlap != overlaps.end() && is_before(*overlap, contact)) *next++ = *overlap++;
        while (old != ended.end() && is_before(*old, contact)) *next_ended++ = *old++;
        const bool stays = old != ended.end() && is_same_pair(*old, contact);
        if (stays) ++old;
        (*next++ = contact).phase = stays ? ContactPhase::Stay : ContactPhase::Begin;
    }
    while (overlap != overlaps.end()) *next++ = *overlap++;
    while (old != ended.end()) *next_ended++ = *old++;

    const int count = static_cast<int>(next_ended - all);
    world.contacts = {touching, count - touching};
    adopt_contacts(world);
    memcpy(store.contacts.base, all, sizeof(Contact) * static_cast<size_t>(count));
}

}  // namespace rondo

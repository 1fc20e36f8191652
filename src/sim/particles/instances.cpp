// What particles look like at a moment.
#include "sim/particles/columns.h"

namespace rondo {
namespace {

struct Moment {
    float time;        ///< From the page's epoch.
    float fade_start;  ///< 1 if there is no fading in.
    float fade_rate;
};

/// Writes each lane where the last one ended, and moves on only past the living, so it needs no branch.
RONDO_LANES ParticleInstance* write_instances(ParticleInstance* out, const Ints& is_alive, const Vectors& position,
                                              const Floats& size, const Floats& rotation, const Floats& color) {
#define RONDO_ZIP_LOW(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13)
#define RONDO_ZIP_HIGH(a, b) __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15)
    const Floats xz[2] = {RONDO_ZIP_LOW(position.x, position.z), RONDO_ZIP_HIGH(position.x, position.z)};
    const Floats y_size[2] = {RONDO_ZIP_LOW(position.y, size), RONDO_ZIP_HIGH(position.y, size)};
    // Each of these holds a particle of the first four in its low half, and one of the last four in its high half.
    const Floats fronts[4] = {RONDO_ZIP_LOW(xz[0], y_size[0]), RONDO_ZIP_HIGH(xz[0], y_size[0]),
                              RONDO_ZIP_LOW(xz[1], y_size[1]), RONDO_ZIP_HIGH(xz[1], y_size[1])};
    const Floats backs[2] = {RONDO_ZIP_LOW(rotation, color), RONDO_ZIP_HIGH(rotation, color)};
#undef RONDO_ZIP_LOW
#undef RONDO_ZIP_HIGH
#pragma GCC unroll 8
    for (size_t lane = 0; lane < lane_count; ++lane) {
        const size_t half = lane / 4 * 16;
        uint8_t* bytes = reinterpret_cast<uint8_t*>(out);
        memcpy(bytes, reinterpret_cast<const uint8_t*>(&fronts[lane % 4]) + half, 16);
        memcpy(bytes + 16, reinterpret_cast<const uint8_t*>(&backs[lane / 2 % 2]) + half + lane % 2 * 8, 8);
        out -= is_alive[lane];
    }
    return out;
}

RONDO_LANES ParticleInstance* show_group(const ParticleGroup& group, const Moment& moment, ParticleInstance* out) {
    const Floats age = moment.time - group.birth;
    const Ints is_alive = is_negative(age * group.ageing - 1) & ~is_negative(age);
    const Floats spent = choose(is_alive, age * group.ageing, Floats{});

    const Vectors position = group.origin + (group.velocity + group.half_acceleration * age) * age;
    const Floats size = first_of(group.sizes) + (second_of(group.sizes) - first_of(group.sizes)) * spent;
    const Floats mean_spin = first_of(group.spins) + (second_of(group.spins) - first_of(group.spins)) * (spent * 0.5f);

    const Bits color = mix_colors(group.start_color, group.end_color, spent);
    const Floats faded = moment.fade_start + spent * moment.fade_rate;
    const Floats alpha = to_floats(color >> 24) * choose(is_negative(faded - 1), faded, Floats{} + 1);
    const Bits shown = (color & 0xffffff) | to_whole(alpha + 0.5f) << 24;
    return write_instances(out, is_alive, position, size, group.rotation + mean_spin * age, same_bits<Floats>(shown));
}

RONDO_LANES int show_pages(const ParticleStore& store, const Flock& flock, double time, int& index,
                           Span<ParticleInstance> room) {
    const bool fades = flock.fade_in > 1e-6f;
    ParticleInstance* out = room.begin();
    while (index >= 0 && room.end() - out >= page_particles) {
        const ParticlePage& page = store.pages[index];
        const Moment moment = {static_cast<float>(time - page.epoch), fades ? 0.0f : 1.0f,
                               fades ? 1 / min(flock.fade_in, 1.0f) : 0};
        const ParticleGroup* groups = groups_of(store, index);
        // Pages lie in any order, so the processor cannot guess the next.
        const ParticleGroup* upcoming = groups_of(store, page.next >= 0 ? page.next : index);
        for (int i = 0; i * lane_count < page.used; ++i) {
#pragma GCC unroll 8
            for (size_t line = 0; line < sizeof(ParticleGroup); line += 64) {
                __builtin_prefetch(reinterpret_cast<const uint8_t*>(upcoming + i) + line);
            }
            out = show_group(groups[i], moment, out);
        }
        index = page.next;
    }
    return static_cast<int>(out - room.begin());
}

RONDO_AVX2 int show_pages_with_avx2(const ParticleStore& store, const Flock& flock, double time, int& page,
                                    Span<ParticleInstance> room) {
    return show_pages(store, flock, time, page, room);
}

}  // namespace

Span<ParticleInstance> show_particles(const ParticleStore& store, const Flock& flock, double time, int& page,
                                      Span<ParticleInstance> room) {
    RONDO_ASSERT(room.count >= page_particles);
    return {room.items, store.uses_avx2 ? show_pages_with_avx2(store, flock, time, page, room)
                                        : show_pages(store, flock, time, page, room)};
}

}  // namespace rondo

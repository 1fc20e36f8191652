// What a clip passed in the last tick. It is worked out when it is asked for, so there is no queue to overflow.
#include <string.h>

#include "base/scratch.h"
#include "sim/sprites/sprites.h"

namespace rondo {

/// Visits the place in the clip of each frame that began.
template <class Visit>
static void visit_begun_frames(const World& world, const SpritePlayer& player, Visit visit) {
    const ClipStride stride = last_stride(world, player);
    const Reel& reel = find_reel(player.sheet, stride.from);
    if (!reel.clip) return;
    const int tick_rate = world.clock.tick_rate;
    const int64_t first_beat = beats_by(reel, stride.from.ticks, tick_rate);
    const int64_t first = step_in(reel, first_beat);
    const int64_t last = step_in(reel, beats_by(reel, stride.to, tick_rate));
    if (stride.from.is_fresh) {
        const double frame_start = static_cast<double>(start_of(reel, first)) * tick_rate / reel.beats_per_second;
        if (stride.from.ticks < frame_start + 1e-6) visit(reel, place_at(reel, first));
    }
    for (int64_t step = first + 1; step <= last; ++step) visit(reel, place_at(reel, step));
}

template <class Visit>
static void visit_events(const World& world, const SpritePlayer& player, Visit visit) {
    visit_begun_frames(world, player, [&](const Reel& reel, int place) {
        const int frame = frame_at(reel, place);
        for (const SpriteNote& note : reel.sheet->notes) {
            if (note.frame == frame && *note.user_data.text) visit({note.user_data.text, reel.clip->name, frame});
        }
        for (const ClipEvent& event : reel.clip->events) {
            if (event.place == place) visit({event.name, reel.clip->name, frame});
        }
    });
}

Span<SpriteEvent> passed_events(Scratch& scratch, const World& world, const SpritePlayer& player) {
    int count = 0;
    visit_events(world, player, [&](const SpriteEvent&) { ++count; });
    const Span<SpriteEvent> events = push_array<SpriteEvent>(scratch, count);
    if (count == 0) return events;
    Arena& arena = arena_of(scratch);
    SpriteEvent* next = events.items;
    visit_events(world, player, [&](const SpriteEvent& event) {
        *next++ = {push_text(arena, event.name), push_text(arena, event.clip), event.frame};
    });
    return events;
}

int passed_event(const World& world, const SpritePlayer& player, const char* name) {
    int count = 0;
    visit_events(world, player, [&](const SpriteEvent& event) { count += name && strcmp(event.name, name) == 0; });
    return count;
}

int passed_frame(const World& world, const SpritePlayer& player, const char* clip, int frame_in_clip) {
    const uint64_t key = clip_key(clip);
    if (player.sheet && !has_clip(player.sheet, clip)) report_missing_clip(player.sheet, clip);
    if (last_stride(world, player).from.clip != key) return 0;
    int count = 0;
    // Like a marker past the end, a frame that the clip has lost counts as its last.
    visit_begun_frames(world, player, [&](const Reel& reel, int place) {
        count += place == clamp(frame_in_clip, 0, reel.frame_count - 1);
    });
    return count;
}

}  // namespace rondo

// A clip laid out in the order of play: a row of steps, each of which shows one frame.
#pragma once

#include <rondo/sprite_clips.h>

#include "formats/sprite_sheet_data.h"

namespace rondo {

inline constexpr uint64_t every_frame_key = detail::hash_name(every_frame);

/// 0 for no name.
constexpr uint64_t clip_key(const char* name) { return name && *name ? detail::hash_name(name) : 0; }

/// Its time is in whole beats, so that no sum of them rounds. A beat is a millisecond, or a frame if the clip has
/// a frame rate of its own.
struct Reel {
    const SpriteSheetData* sheet = nullptr;
    const SpriteClip* clip = nullptr;  ///< If null, the rest means nothing. That of every frame lists none.
    int frame_count = 1;
    bool is_reversed = false;  ///< As the sheet has it.
    bool is_backward = false;  ///< As it is played.
    int cycle_steps = 1;       ///< After these the frames come round again.
    int64_t total_steps = 0;   ///< 0 if it never ends.
    int64_t cycle_beats = 1;
    int64_t beats = 1;  ///< Until it ends, or else of one cycle.
    double beats_per_second = 1000;
};

/// A crowd plays few clips between them, so reels are kept. It is good until the next call.
const Reel& find_reel(SpriteSheet sheet, const detail::ClipCursor& cursor);

/// Which of the clip's frames a step shows, from 0.
int place_at(const Reel& reel, int64_t step);

/// The sheet's number for one of those.
inline int frame_at(const Reel& reel, int place) {
    return reel.clip->frames.count > 0 ? reel.clip->frames.items[place] : place;
}

/// The whole beats that have passed in so many ticks.
int64_t beats_by(const Reel& reel, double ticks, int tick_rate);

/// The step that shows in a beat. Past the end it is the last.
int64_t step_in(const Reel& reel, int64_t beat);

/// The beat in which a step begins.
int64_t start_of(const Reel& reel, int64_t step);

inline double length_in_ticks(const Reel& reel, int tick_rate) {
    return static_cast<double>(reel.beats) * tick_rate / reel.beats_per_second;
}

inline int wrap_frame(const SpriteSheetData& sheet, int frame) {
    return (frame % sheet.frames.count + sheet.frames.count) % sheet.frames.count;
}

}  // namespace rondo

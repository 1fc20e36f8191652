// Where in its history a game stands, and the controls that move it there.
#pragma once

#include "formats/input_log.h"
#include "live/live_game.h"

namespace rondo {

/// Something worth finding again.
struct TimelineMark {
    int64_t tick = 0;
    bool is_fault = false;  ///< Otherwise a reload.
};

struct Timeline {
    bool is_paused = false;
    int64_t loop_start = -1;
    int64_t loop_end = -1;  ///< Set only after `loop_start`, and then later than it.
    InputLog input;
    /// Ticks before this one run again with the input that they had, as after a fault or in a loop.
    int64_t repeat_until = 0;
    Array<TimelineMark, 256> marks;

    double scrub_seconds = 0;  ///< How long a scrub key has been held.
    double scrub_tick = 0;
    bool is_dragging = false;
};

inline bool is_looping(const Timeline& timeline) { return timeline.loop_end >= 0; }

void add_mark(Timeline& timeline, TimelineMark mark);

/// Forgets the input, the marks and the loop from `tick` on, as the game is about to play it anew.
void branch_at(Timeline& timeline, int64_t tick);

/// The first call marks one end of a loop, the second the other, and the third ends it.
void mark_loop(Timeline& timeline, int64_t tick);

/// Whether this key is the engine's, so that the game never sees it.
bool is_timeline_key(int key);

/// What the developer asks for in one frame.
struct TimelineRequest {
    bool restart = false;
    bool toggle_pause = false;
    bool toggle_help = false;
    bool toggle_performance = false;
    bool mark_loop = false;
    bool run_one_tick = false;
    int64_t seek = -1;  ///< A kept tick.
    int direction = 0;  ///< -1 or 1 if the seek is a step on the way back or forward.
};

/// Reads the keys and, while the timeline is shown, the mouse.
TimelineRequest read_timeline_controls(Timeline& timeline, const LiveGame& game, const Input& devices, bool is_shown,
                                       double seconds);

/// For when `lost` cannot migrate: goes to the first tick beyond it in `direction` that can, or else to the
/// last one on the way there. It halves its way there, so it may miss a few good ticks among lost ones.
void seek_around(LiveGame& game, int64_t lost, int direction);

/// The bar's ends in canvas units, for drawing it and for dragging on it.
struct TimelineBar {
    float left = 0;
    float right = 0;
    float y = 0;
    float unit = 1;  ///< Canvas units for each unit of the overlay, which is 720 high.
};

TimelineBar timeline_bar(Vec2 canvas_size);

/// The last tick that the bar shows.
int64_t timeline_end(const LiveGame& game);

}  // namespace rondo

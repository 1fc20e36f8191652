// Lanes cut blocks of frame memory into runs.
#include "render/canvas.h"

namespace rondo {

// Matches no texture, so that the next quad opens the lane.
static constexpr TextureId closed = UINT32_MAX;

// A lane's blocks double, so that a layer of one quad wastes little and one of many makes few runs.
static constexpr int first_block_size = 16;
static constexpr int last_block_size = 8192;

void reset_lanes(Canvas& canvas) {
    for (QuadLane& lane : canvas.front.lanes) lane = {nullptr, nullptr, 0, closed, 0};
    for (LaneState& state : canvas.lane_states) state = {};
}

static void close_lane(QuadLane& lane, LaneState& state) {
    if (!state.run) return;
    state.run->count = static_cast<int>(lane.cursor - state.run->quads);
    state.run->needs = lane.needs;
    state.run = nullptr;
    lane.texture = closed;
}

void close_lanes(Canvas& canvas) {
    if (current_view(canvas).runs.count == 0) return;
    for (int i = 0; i < 1 << detail::lane_bits; ++i) close_lane(canvas.front.lanes[i], canvas.lane_states[i]);
}

void open_lane(Canvas& canvas, int layer, TextureId texture, Image image) {
    QuadLane& lane = canvas.front.lanes[detail::lane_index(layer)];
    LaneState& state = canvas.lane_states[detail::lane_index(layer)];
    close_lane(lane, state);
    if (lane.cursor == lane.end) {
        state.block_size = clamp(2 * state.block_size, first_block_size, last_block_size);
        const size_t size = sizeof(Quad) * state.block_size;
        lane.cursor = reinterpret_cast<Quad*>(push_uninitialized(canvas.frame_memory, size, sizeof(Quad)));
        lane.end = lane.cursor + state.block_size;
    }
    state.run = &append(current_view(canvas).runs, canvas.frame_memory,
                        {.quads = lane.cursor, .layer = layer, .texture = texture, .image = image});
    lane.layer = layer;
    lane.texture = texture;
    lane.needs = 0;
}

}  // namespace rondo

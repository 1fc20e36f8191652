#include "runtime/pacer.h"

#include <gtest/gtest.h>

namespace rondo {
namespace {

int ticks_after(Pacer& pacer, int64_t elapsed_ns, double rate) {
    add_elapsed_time(pacer, elapsed_ns, rate);
    int ticks = 0;
    while (take_tick(pacer)) ++ticks;
    return ticks;
}

TEST(Pacer, KeepsTheTickRateAtAnyFrameRateAndScale) {
    for (const int frame_rate : {10, 30, 59, 144, 1000}) {
        for (const double rate : {60.0 / 64, 60.0, 960.0}) {
            Pacer pacer;
            int ticks = 0;
            for (int frame = 0; frame < 64 * frame_rate; ++frame)
                ticks += ticks_after(pacer, ns_per_second / frame_rate, rate);
            EXPECT_NEAR(ticks, 64 * rate, 1) << frame_rate << " " << rate;
        }
    }
}

TEST(Pacer, SaysHowFarAFrameIsBetweenTicks) {
    Pacer pacer;
    EXPECT_EQ(ticks_after(pacer, 25 * ns_per_ms, 50), 1);
    EXPECT_FLOAT_EQ(tick_progress(pacer), 0.25f);
    EXPECT_EQ(time_to_next_tick(pacer, 50), 15 * ns_per_ms);
}

TEST(Pacer, ALongStallIsNotCaughtUp) {
    Pacer pacer;
    EXPECT_EQ(ticks_after(pacer, 3600 * ns_per_second, 60), 7);
    EXPECT_LE(ticks_after(pacer, 16 * ns_per_ms, 60), 1);
}

}  // namespace
}  // namespace rondo

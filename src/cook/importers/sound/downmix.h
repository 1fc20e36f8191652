// Surround sound to stereo. A channel's speaker is a letter: `L` and `R` at the front, `C` in the centre,
// `l`, `r` and `c` anywhere else, and `.` for low-frequency effects.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace rondo {

/// From the channel mask of a WAV file. Empty if it names too few.
std::string speakers_of_mask(uint32_t mask, int channels);

std::string speakers_in_vorbis_order(int channels);

struct Downmix {
    int channels = 0;  ///< Of the source. One or two pass through.
    std::vector<float> to_left = {};
    std::vector<float> to_right = {};
    float gain = 1;
};

/// With no speakers, the channels are in the order that WAV and FLAC share.
Downmix plan_downmix(int channels, std::string speakers);

/// A sample that is not a number becomes silence.
std::vector<float> mix_down(const Downmix& downmix, std::span<const float> samples);

}  // namespace rondo

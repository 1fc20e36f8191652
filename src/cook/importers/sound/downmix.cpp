#include "cook/importers/sound/downmix.h"

#include <algorithm>
#include <cmath>

namespace rondo {

std::string speakers_of_mask(uint32_t mask, int channels) {
    constexpr std::string_view by_bit = "LRC.lrLRclrclcrlcr";
    std::string speakers;
    for (size_t bit = 0; bit < by_bit.size() && std::ssize(speakers) < channels; ++bit) {
        if (mask >> bit & 1) speakers += by_bit[bit];
    }
    return std::ssize(speakers) == channels ? speakers : "";
}

std::string speakers_in_vorbis_order(int channels) {
    constexpr const char* by_count[] = {"LCR", "LRlr", "LCRlr", "LCRlr.", "LCRlrc.", "LCRlrlr."};
    return channels >= 3 && channels <= 8 ? by_count[channels - 3] : "";
}

static std::string speakers_in_usual_order(int channels) {
    constexpr const char* by_count[] = {"LRC", "LRlr", "LRClr", "LRC.lr", "LRC.clr", "LRC.lrlr"};
    if (channels >= 3 && channels <= 8) return by_count[channels - 3];
    // So many channels are tracks rather than speakers, and tracks come in pairs.
    std::string speakers;
    for (int channel = 0; channel < channels; ++channel) speakers += "LR"[channel % 2];
    return speakers;
}

static float weight_of(char speaker, char front, char side) {
    constexpr float half_power = 0.70710678f;
    if (speaker == front) return 1;
    if (speaker == side || speaker == 'C') return half_power;
    return speaker == 'c' ? 0.5f : 0;
}

Downmix plan_downmix(int channels, std::string speakers) {
    if (speakers.empty()) speakers = speakers_in_usual_order(channels);
    Downmix downmix = {channels};
    for (const char speaker : speakers) {
        downmix.to_left.push_back(weight_of(speaker, 'L', 'l'));
        downmix.to_right.push_back(weight_of(speaker, 'R', 'r'));
    }
    return downmix;
}

static float tamed(float sample) {
    constexpr float loudest = 1e6f;
    return std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
}

std::vector<float> mix_down(const Downmix& downmix, std::span<const float> samples) {
    std::vector<float> mixed;
    mixed.reserve(samples.size());
    if (downmix.channels <= 2) {
        for (const float sample : samples) mixed.push_back(tamed(sample) * downmix.gain);
        return mixed;
    }
    for (size_t frame = 0; frame < samples.size(); frame += downmix.channels) {
        float left = 0;
        float right = 0;
        for (int channel = 0; channel < downmix.channels; ++channel) {
            const float sample = tamed(samples[frame + channel]);
            left += sample * downmix.to_left[channel];
            right += sample * downmix.to_right[channel];
        }
        mixed.insert(mixed.end(), {left * downmix.gain, right * downmix.gain});
    }
    return mixed;
}

}  // namespace rondo

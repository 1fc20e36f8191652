// A sound file of any format, opened.
#pragma once

#include <functional>
#include <span>

#include "cook/import.h"

namespace rondo {

inline constexpr int max_source_channels = 255;

/// Takes whole frames, in which full scale is 1.
using SampleSink = std::function<void(std::span<const float> samples)>;

struct LoopPoints {
    int64_t start = 0;
    std::optional<int64_t> end = {};  ///< One past the last frame.
};

struct SoundSource {
    const char* format = "";
    int64_t sample_rate = 0;
    int channels = 0;
    std::string speakers = {};  ///< A letter for each channel, as in downmix.h; empty for the usual order.
    std::optional<LoopPoints> loop = {};
    Buffer vorbis = {};  ///< Its own stream, as `tidy_vorbis` leaves it, if it is Vorbis.
    /// Gives the whole sound in blocks, or refuses it. Long ones are decoded again rather than kept.
    std::function<void(const SampleSink& sink)> decode = {};
};

// Each refuses a file that is cut short. The result refers to `file`.

SoundSource open_wav(Import& import, Bytes file);
SoundSource open_ogg(Import& import, Bytes file);
SoundSource open_flac(Import& import, Bytes file);
SoundSource open_mp3(Import& import, Bytes file);

bool starts_like_mp3(Bytes file);

/// Drops the tags of an Ogg Vorbis file, which may hold megabytes of cover art that the decoder would
/// load, and gives it a fixed serial number in place of the encoder's random one.
Buffer tidy_vorbis(Bytes file);

/// Takes the loop points and the speakers from the tags that Ogg and FLAC share.
void read_vorbis_comments(Import& import, Bytes comments, SoundSource& source);

[[noreturn]] inline void refuse_cut_short() { refuse("it is cut short; export it again"); }

inline Bytes bytes_from(Bytes bytes, size_t offset) { return {bytes.data + offset, bytes.size - offset}; }

}  // namespace rondo

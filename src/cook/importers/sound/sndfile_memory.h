// libsndfile, on bytes in memory.
#pragma once

#include <sndfile.h>

#include "cook/importers/sound/source.h"

namespace rondo {

/// Refuses a file that libsndfile cannot open.
SF_INFO describe_with_sndfile(Bytes file);

/// `info` is empty, unless `file` is bare samples. It gives at most `most_frames`.
void decode_with_sndfile(Bytes file, SF_INFO info, int64_t most_frames, const SampleSink& sink);

/// Encodes what `produce` gives its sink. Empty if Vorbis has no mode for the rate.
Buffer encode_vorbis(int sample_rate, int channels, const std::function<void(const SampleSink&)>& produce);

}  // namespace rondo

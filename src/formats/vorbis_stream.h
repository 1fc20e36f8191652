// Plays a streamed sound from where it lies, without the heap, a lock or a system call.
#pragma once

#include "formats/sound_data.h"

struct stb_vorbis;

namespace rondo {

/// What one open stream needs, however long it is. The cooker makes sure that every stream fits.
inline constexpr size_t vorbis_stream_memory = 384 * kilobyte;

/// There is nothing to close: once a stream is no longer used, its memory is free.
struct VorbisStream {
    stb_vorbis* decoder = nullptr;
    int channels = 0;
    int frames = 0;
    int position = 0;           ///< The frame that the next read starts with.
    float** decoded = nullptr;  ///< The latest packet's samples, by channel.
    int decoded_used = 0;
    int decoded_count = 0;
};

/// `memory` is `vorbis_stream_memory` bytes, aligned to 16. It and `sound.vorbis` must outlive the stream.
bool open_vorbis_stream(VorbisStream& stream, const SoundData& sound, void* memory, Error& error);

/// Fills `samples` frame after frame, and returns how many frames that was: fewer only at the end.
int read_vorbis_stream(VorbisStream& stream, Span<float> samples);

/// What is read next is what reading from the start would have given at `frame`, to the bit. A frame
/// beyond either end means that end.
void seek_vorbis_stream(VorbisStream& stream, int frame);

}  // namespace rondo

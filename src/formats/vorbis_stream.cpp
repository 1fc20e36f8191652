#include "formats/vorbis_stream.h"

#include <math.h>
#include <rondo/scalar.h>
#include <stdlib.h>
#include <string.h>

// The C library's `qsort` takes heap memory for long arrays. This is a Shell sort, which takes none.
static void sort_in_place(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    const auto item = [&](size_t index) { return static_cast<char*>(items) + index * size; };
    char held[8];
    RONDO_ASSERT(size <= sizeof held);
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (size_t next = gap; next < count; ++next) {
            size_t place = next;
            memcpy(held, item(next), size);
            for (; place >= gap && compare(item(place - gap), held) > 0; place -= gap) {
                memcpy(item(place), item(place - gap), size);
            }
            memcpy(item(place), held, size);
        }
    }
}

// stb_vorbis asserts on data as well as on itself, and recovers from bad data without the asserts.
#define NDEBUG
#define qsort sort_in_place
#define STB_VORBIS_MAX_CHANNELS 2
#define STB_VORBIS_NO_INTEGER_CONVERSION
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_STDIO
#include <stb/stb_vorbis.h>

namespace rondo {

bool open_vorbis_stream(VorbisStream& stream, const SoundData& sound, void* memory, Error& error) {
    stream = {};
    const stb_vorbis_alloc block = {static_cast<char*>(memory), vorbis_stream_memory};
    int cause = 0;
    stb_vorbis* decoder =
        stb_vorbis_open_memory(sound.vorbis.data, static_cast<int>(sound.vorbis.size), &cause, &block);
    if (!decoder) return fail(error, "its Vorbis stream cannot be opened (stb_vorbis error %d)", cause);
    if (stb_vorbis_get_info(decoder).channels != sound.info.channels) {
        return fail(error, "it is damaged: its Vorbis stream has another number of channels");
    }
    stream = {.decoder = decoder, .channels = sound.info.channels, .frames = sound.info.frames};
    return true;
}

/// How many frames are decoded and not yet used; 0 only at the end.
static int decode_more(VorbisStream& stream) {
    if (stream.decoded_used == stream.decoded_count && stream.position < stream.frames) {
        stream.decoded_used = 0;
        stream.decoded_count = stb_vorbis_get_frame_float(stream.decoder, nullptr, &stream.decoded);
    }
    return min(stream.decoded_count - stream.decoded_used, stream.frames - stream.position);
}

static void advance(VorbisStream& stream, int frames) {
    stream.decoded_used += frames;
    stream.position += frames;
}

int read_vorbis_stream(VorbisStream& stream, Span<float> samples) {
    const int start = stream.position;
    float* sample = samples.items;
    for (int wanted = samples.count / stream.channels; wanted > 0;) {
        const int count = min(wanted, decode_more(stream));
        if (count <= 0) break;
        for (int frame = stream.decoded_used; frame < stream.decoded_used + count; ++frame) {
            for (int channel = 0; channel < stream.channels; ++channel) *sample++ = stream.decoded[channel][frame];
        }
        advance(stream, count);
        wanted -= count;
    }
    return stream.position - start;
}

void seek_vorbis_stream(VorbisStream& stream, int frame) {
    const int target = clamp(frame, 0, stream.frames);
    stream.decoded_used = stream.decoded_count = 0;
    stream.position = target;
    if (target == stream.frames) return;

    // stb_vorbis's own exact seek leaves samples of the old place in its buffer when the target starts
    // a packet, so it only finds the packet here. Starting over is slow, but always right.
    const bool found = target > 0 && stb_vorbis_seek_frame(stream.decoder, static_cast<unsigned>(target));
    stream.position = found ? stb_vorbis_get_sample_offset(stream.decoder) : 0;
    if (!found) stb_vorbis_seek_start(stream.decoder);
    while (stream.position < target) {
        const int count = min(target - stream.position, decode_more(stream));
        if (count <= 0) break;
        advance(stream, count);
    }
}

}  // namespace rondo

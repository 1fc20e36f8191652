// This calls libFLAC itself, because libsndfile reads only three of FLAC's sample sizes and ignores its signature.
#include <FLAC/stream_decoder.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "cook/importers/sound/source.h"
#include "formats/sound_data.h"

namespace rondo {
namespace {

struct Decoding {
    ByteReader reader;
    uint32_t channels = 0;
    std::vector<float> block = {};  ///< Handed on from outside the callbacks, as an exception must not cross C.
    bool damaged = false;
};

FLAC__StreamDecoderReadStatus give_bytes(const FLAC__StreamDecoder*, FLAC__byte* bytes, size_t* size, void* user) {
    ByteReader& reader = static_cast<Decoding*>(user)->reader;
    *size = std::min(*size, bytes_left(reader));
    if (*size == 0) return FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    std::copy_n(read_bytes(reader, *size).data, *size, bytes);
    return FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
}

FLAC__StreamDecoderWriteStatus take_block(const FLAC__StreamDecoder*, const FLAC__Frame* frame,
                                          const FLAC__int32* const* samples, void* user) {
    Decoding& decoding = *static_cast<Decoding*>(user);
    if (frame->header.channels != decoding.channels) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    const float scale = std::ldexp(1.0f, 1 - static_cast<int>(frame->header.bits_per_sample));
    for (uint32_t i = 0; i < frame->header.blocksize; ++i) {
        for (uint32_t channel = 0; channel < decoding.channels; ++channel) {
            decoding.block.push_back(static_cast<float>(samples[channel][i]) * scale);
        }
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

void note_damage(const FLAC__StreamDecoder*, FLAC__StreamDecoderErrorStatus, void* user) {
    static_cast<Decoding*>(user)->damaged = true;
}

[[noreturn]] void refuse_damaged() { refuse("it is damaged or cut short; export it again"); }

/// `frames` is 0 if the file does not say.
void decode_flac(Bytes file, int channels, uint64_t frames, const SampleSink& sink) {
    Decoding decoding = {{file}, static_cast<uint32_t>(channels)};
    const std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> decoder(FLAC__stream_decoder_new(),
                                                                                       FLAC__stream_decoder_delete);
    FLAC__stream_decoder_set_md5_checking(decoder.get(), true);
    FLAC__stream_decoder_init_stream(decoder.get(), give_bytes, nullptr, nullptr, nullptr, nullptr, take_block, nullptr,
                                     note_damage, &decoding);
    uint64_t decoded = 0;
    while (frames == 0 || decoded < frames) {
        const bool went_on = FLAC__stream_decoder_process_single(decoder.get());
        if (decoding.damaged) refuse_damaged();
        if (FLAC__stream_decoder_get_state(decoder.get()) == FLAC__STREAM_DECODER_END_OF_STREAM) break;
        if (!went_on) refuse_damaged();
        if (!decoding.block.empty()) sink(decoding.block);
        decoded += decoding.block.size() / decoding.channels;
        decoding.block.clear();
    }
    if (decoded < frames) refuse_cut_short();
    if (!FLAC__stream_decoder_finish(decoder.get())) refuse_damaged();
}

/// Each block ends with the CRC-16 that brings its sum to zero, so any run of whole blocks sums to zero too.
bool are_whole_blocks(Bytes blocks) {
    uint16_t sum = 0;
    for (const uint8_t byte : std::span(blocks.data, blocks.size)) {
        sum ^= static_cast<uint16_t>(byte << 8);
        for (int bit = 0; bit < 8; ++bit) sum = static_cast<uint16_t>(sum << 1 ^ (sum >> 15 ? 0x8005 : 0));
    }
    return sum == 0;
}

uint64_t read_big_endian(ByteReader& reader, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; ++i) value = value << 8 | read_number<uint8_t>(reader);
    return value;
}

}  // namespace

SoundSource open_flac(Import& import, Bytes file) {
    ByteReader reader = {file, 4};
    ByteReader stream_info;
    Bytes comments;
    for (bool is_last = false; !is_last;) {
        const uint8_t type = read_number<uint8_t>(reader);
        const Bytes block = read_bytes(reader, read_big_endian(reader, 3));
        if (reader.failed) refuse_cut_short();
        if ((type & 0x7f) == FLAC__METADATA_TYPE_STREAMINFO) stream_info = {block};
        if ((type & 0x7f) == FLAC__METADATA_TYPE_VORBIS_COMMENT) comments = block;
        is_last = type & 0x80;
    }

    // After the sizes of blocks come 20 bits of rate, 3 of channels, 5 of sample size and 36 of length.
    read_bytes(stream_info, 10);
    const uint64_t fields = read_big_endian(stream_info, 8);
    if (stream_info.failed) refuse_damaged();
    const int channels = static_cast<int>(fields >> 41 & 7) + 1;
    const uint64_t frames = fields & ((1ull << 36) - 1);
    if (frames > max_sound_frames) refuse("it claims more than %d frames; split it", max_sound_frames);
    if (frames == 0) {
        constexpr size_t id3v1_size = 128;
        if (bytes_left(reader) > id3v1_size && text_of(bytes_from(file, file.size - id3v1_size)).starts_with("TAG")) {
            file.size -= id3v1_size;
        }
        if (!are_whole_blocks(bytes_from(file, reader.offset))) refuse_damaged();
    }

    SoundSource source = {.format = "flac",
                          .sample_rate = static_cast<int64_t>(fields >> 44),
                          .channels = channels,
                          .decode = [=](const SampleSink& sink) { decode_flac(file, channels, frames, sink); }};
    read_vorbis_comments(import, comments, source);
    return source;
}

}  // namespace rondo

// The chunks are read here, because libsndfile takes a file that is cut short for a shorter sound, and
// guesses at odd sample sizes. It is given only the samples that take more than a shift to decode.
#include <algorithm>
#include <bit>

#include "cook/importers/sound/downmix.h"
#include "cook/importers/sound/sndfile_memory.h"

namespace rondo {
namespace {

enum FormatTag { Pcm = 1, MsAdpcm = 2, Float = 3, ALaw = 6, MuLaw = 7, ImaAdpcm = 0x11, Gsm = 0x31, Mp3 = 0x55 };
constexpr int extensible_tag = 0xfffe;

struct Wav {
    bool is_big_endian = false;
    std::map<std::string_view, Bytes> chunks = {};  ///< The first of each name. One that is missing is empty.

    /// Zero beyond the chunk's end.
    uint64_t number(Bytes chunk, size_t offset, size_t size) const {
        uint64_t value = 0;
        for (size_t i = 0; i < size && offset + size <= chunk.size; ++i) {
            value = value << 8 | chunk.data[offset + (is_big_endian ? i : size - 1 - i)];
        }
        return value;
    }
    uint64_t number(const char* name, size_t offset, size_t size) { return number(chunks[name], offset, size); }
};

/// A program that writes to a pipe cannot go back to fill in a size. It leaves one near 2^31 or 2^32, or
/// else a header that promises nothing beyond itself.
bool is_placeholder(uint64_t size, size_t offset, uint64_t promised_end) {
    constexpr uint64_t margin = 0x20000;
    if (size == 0) return promised_end <= offset || promised_end >= (1ull << 31) - margin;
    return (size >= (1ull << 31) - margin && size <= 1ull << 31) ||
           (size >= (1ull << 32) - margin && size < 1ull << 32);
}

bool is_chunk_name(std::string_view name) {
    return std::all_of(name.begin(), name.end(), [](char letter) { return letter >= ' ' && letter <= '~'; });
}

Wav read_chunks(Import& import, Bytes file) {
    const std::string_view text = text_of(file);
    Wav wav = {text.starts_with("RIFX")};
    uint64_t promised_end = wav.number(file, 4, 4) + 8;
    size_t offset = 12;
    // Tags may follow the promised end; but some writers promise too little, so the samples are sought anyway.
    while (!wav.chunks.contains("data") || offset < std::min<uint64_t>(promised_end, file.size)) {
        const bool has_data = wav.chunks.contains("data");
        if (offset + 8 > file.size) {
            if (has_data && promised_end <= file.size + 8) return wav;
            refuse_cut_short();
        }
        const std::string_view name = text.substr(offset, 4);
        if (has_data && !is_chunk_name(name)) return wav;
        uint64_t size = wav.number(file, offset + 4, 4);
        offset += 8;
        if (name == "data" && size == UINT32_MAX && wav.chunks.contains("ds64")) {
            promised_end = wav.number("ds64", 0, 8) + 8;
            size = wav.number("ds64", 8, 8);
        }
        const size_t left = file.size - offset;
        if (name == "data" && (size == 0 || size > left) && is_placeholder(size, offset, promised_end)) {
            size = left;
            promised_end = file.size;
        }
        if (size > left) {
            if (has_data && promised_end <= file.size) return wav;
            refuse_cut_short();
        }
        wav.chunks.try_emplace(name, Bytes{file.data + offset, size});
        offset += size;
        // A chunk of odd size is followed by a zero, which not every writer remembers.
        if (size % 2 == 1 && (offset + 4 > file.size || !is_chunk_name(text.substr(offset, 4)))) ++offset;
    }
    if (promised_end > file.size + 8 && !is_placeholder(promised_end - 8, 0, 0)) {
        warn(import, "it ends before its header says; the samples are whole, but loop points may be lost");
    }
    return wav;
}

/// Samples may be narrower than their container. Otherwise the bits are believed before the size of a frame,
/// which some writers get wrong.
size_t container_size(Wav& wav, int channels) {
    const size_t bits = wav.number("fmt ", 14, 2);
    const size_t stated = wav.number("fmt ", 12, 2) / std::max(channels, 1);
    return std::has_single_bit(bits) && bits >= 8 ? bits / 8 : std::max(stated, (bits + 7) / 8);
}

/// A narrow sample should fill its container's high bits, but ALSA puts 24 of them in the low ones.
bool is_aligned_low(Wav& wav, size_t sample_size) {
    const Bytes data = wav.chunks["data"];
    if (sample_size != 4 || wav.number("fmt ", 14, 2) != 24) return false;
    for (size_t offset = 0; offset < data.size; offset += sample_size) {
        if (wav.number(data, offset, sample_size) & 0xff) return true;
    }
    return false;
}

void prepare_integers(Wav& wav, size_t sample_size, SoundSource& source) {
    const size_t shift = 64 - 8 * sample_size + (is_aligned_low(wav, sample_size) ? 8 : 0);
    const uint64_t bias = sample_size == 1 ? 1ull << 63 : 0;  // Only bytes are unsigned.
    const size_t frame_size = sample_size * source.channels;
    source.decode = [=, data = wav.chunks["data"]](const SampleSink& sink) {
        const size_t end = data.size - data.size % frame_size;
        std::vector<float> block;
        for (size_t offset = 0; offset < end; block.clear()) {
            for (const size_t stop = std::min(end, offset + 4096 * frame_size); offset < stop; offset += sample_size) {
                const auto sample = static_cast<int64_t>(wav.number(data, offset, sample_size) << shift ^ bias);
                block.push_back(static_cast<float>(sample) * 0x1p-63f);
            }
            sink(block);
        }
    };
}

/// libsndfile's name for the samples, or 0.
int bare_format(int tag, size_t sample_size) {
    if (tag == Float && sample_size == 4) return SF_FORMAT_FLOAT;
    if (tag == Float && sample_size == 8) return SF_FORMAT_DOUBLE;
    return tag == ALaw ? SF_FORMAT_ALAW : tag == MuLaw ? SF_FORMAT_ULAW : 0;
}

void prepare_bare_samples(Wav& wav, int tag, SoundSource& source) {
    const size_t sample_size = container_size(wav, source.channels);
    if (tag == Pcm && sample_size >= 1 && sample_size <= 8) return prepare_integers(wav, sample_size, source);
    const int format = bare_format(tag, sample_size);
    if (format == 0) {
        refuse("its samples are of a kind that Rondo does not read (format 0x%x, %zu bytes); export it as 16-bit PCM",
               tag, sample_size);
    }
    SF_INFO info = {};
    info.samplerate = 1;
    info.channels = source.channels;
    info.format = SF_FORMAT_RAW | format | (wav.is_big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE);
    source.decode = [info, data = wav.chunks["data"]](const SampleSink& sink) {
        decode_with_sndfile(data, info, INT64_MAX, sink);
    };
}

/// libsndfile wants the header for these, so it gets one of just the format and the true sizes.
void prepare_compressed_blocks(Wav& wav, SoundSource& source) {
    const Bytes format = wav.chunks["fmt "];
    const Bytes data = wav.chunks["data"];
    std::string file = wav.is_big_endian ? "RIFX" : "RIFF";
    const auto add_size = [&](size_t size) {
        for (int i = 0; i < 4; ++i) file += static_cast<char>(size >> 8 * (wav.is_big_endian ? 3 - i : i));
    };
    add_size(20 + align_up(format.size, 2) + data.size);
    file += "WAVEfmt ";
    add_size(format.size);
    file.append(text_of(format)).append(format.size % 2, '\0').append("data");
    add_size(data.size);
    file += text_of(data);
    const Buffer plain(file.begin(), file.end());

    // The last block is padded, and the fact chunk says where the sound ends in it, if it can be believed.
    const SF_INFO info = describe_with_sndfile(view_of(plain));
    const auto stated = static_cast<int64_t>(wav.number("fact", 0, 4));
    const auto in_a_block = static_cast<int64_t>(wav.number("fmt ", 18, 2));
    const int64_t frames = stated > 0 && info.frames - stated < in_a_block ? stated : info.frames;
    source.decode = [plain, frames](const SampleSink& sink) { decode_with_sndfile(view_of(plain), {}, frames, sink); };
}

std::optional<LoopPoints> read_sampler_loop(Import& import, Wav& wav) {
    if (wav.number("smpl", 28, 4) == 0 || wav.chunks["smpl"].size < 52) return {};
    if (wav.number("smpl", 40, 4) != 0) warn(import, "its loop runs backwards or to and fro, and will play forwards");
    return LoopPoints{static_cast<int64_t>(wav.number("smpl", 44, 4)),
                      static_cast<int64_t>(wav.number("smpl", 48, 4)) + 1};
}

}  // namespace

SoundSource open_wav(Import& import, Bytes file) {
    Wav wav = read_chunks(import, file);
    if (wav.chunks["fmt "].size < 16) refuse("it is damaged: it does not say what its samples are; export it again");
    SoundSource source = {.format = "wav",
                          .sample_rate = static_cast<int64_t>(wav.number("fmt ", 4, 4)),
                          .channels = static_cast<int>(wav.number("fmt ", 2, 2))};
    int tag = static_cast<int>(wav.number("fmt ", 0, 2));
    if (tag == extensible_tag) {
        source.speakers = speakers_of_mask(static_cast<uint32_t>(wav.number("fmt ", 20, 4)), source.channels);
        // The real tag starts a GUID, which writers of big-endian files swap in either of two ways.
        tag = static_cast<int>(wav.number("fmt ", 24, 2) | wav.number("fmt ", 26, 2));
    }

    if (tag == Mp3) {
        source = open_mp3(import, wav.chunks["data"]);
    } else if (tag == MsAdpcm || tag == ImaAdpcm || tag == Gsm) {
        prepare_compressed_blocks(wav, source);
    } else {
        prepare_bare_samples(wav, tag, source);
    }
    source.loop = read_sampler_loop(import, wav);
    return source;
}

}  // namespace rondo

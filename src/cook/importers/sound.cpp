#include "cook/importers/sound.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cook/importers/sound/downmix.h"
#include "cook/importers/sound/sndfile_memory.h"
#include "formats/cooked_file.h"
#include "formats/vorbis_stream.h"

namespace rondo {
namespace {

constexpr int64_t longest_unstreamed_seconds = 10;
constexpr size_t max_sound_size = max_payload_size - kilobyte;

bool is_wav(std::string_view file) {
    const bool is_riff =
        file.starts_with("RIFF") || file.starts_with("RIFX") || file.starts_with("RF64") || file.starts_with("BW64");
    return is_riff && file.size() >= 12 && file.substr(8, 4) == "WAVE";
}

/// Taggers put these in front of any format.
Bytes without_id3_tags(Bytes file) {
    constexpr size_t header_size = 10;
    while (text_of(file).starts_with("ID3")) {
        if (file.size < header_size) refuse_cut_short();
        size_t size = 0;
        for (size_t i = 6; i < header_size; ++i) size = size << 7 | (file.data[i] & 0x7f);
        const bool has_footer = file.data[5] & 0x10;
        size += has_footer ? 2 * header_size : header_size;
        if (size >= file.size) refuse_cut_short();
        file = bytes_from(file, size);
    }
    return file;
}

SoundSource open_by_content(Import& import, Bytes source) {
    const Bytes file = without_id3_tags(source);
    const std::string_view text = text_of(file);
    if (is_wav(text)) return open_wav(import, file);
    if (text.starts_with("OggS")) return open_ogg(import, file);
    if (text.starts_with("fLaC")) return open_flac(import, file);
    // MP3 has no signature. It starts with a tag, a packet or padding.
    const bool has_packet = text.substr(std::min(text.find_first_not_of('\0'), text.size())).starts_with('\xff');
    if (file.size < source.size || has_packet) return open_mp3(import, file);
    refuse("it is not a WAV, Ogg, FLAC or MP3 sound, or it is cut short; export it as one of those");
}

SoundSource open_sound(Import& import, Bytes file) {
    SoundSource source = open_by_content(import, file);
    if (source.sample_rate < 1 || source.sample_rate > max_sample_rate) {
        refuse("its sample rate is %lld Hz; export it at 1 to %d Hz", static_cast<long long>(source.sample_rate),
               max_sample_rate);
    }
    if (source.channels < 1 || source.channels > max_source_channels) {
        refuse("it has %d channels; export it with 1 to %d", source.channels, max_source_channels);
    }
    return source;
}

/// What only decoding all of it can tell.
struct Survey {
    int64_t frames = 0;
    double energy = 0;  ///< Of the source.
    float peak = 0;     ///< Of the downmix.
};

Survey survey_sound(const SoundSource& source, const Downmix& downmix) {
    Survey survey;
    source.decode([&](std::span<const float> samples) {
        survey.frames += std::ssize(samples) / source.channels;
        if (survey.frames > max_sound_frames) refuse("it has more than %d frames; split it", max_sound_frames);
        for (const double sample : samples) survey.energy += std::isfinite(sample) ? sample * sample : 0;
        for (const float sample : mix_down(downmix, samples)) survey.peak = std::max(survey.peak, std::abs(sample));
    });
    if (survey.frames == 0) refuse("it holds no sound; export it again");
    return survey;
}

SoundInfo describe(Import& import, const SoundSource& source, int frames) {
    SoundInfo info = {.sample_rate = static_cast<int>(source.sample_rate),
                      .channels = std::min(source.channels, 2),
                      .frames = frames,
                      .loop_end = frames};
    if (!source.loop) return info;
    // Tools disagree on whether the end is a loop's last frame or the one after, so one too many is no fault.
    const int64_t end = source.loop->end.value_or(frames);
    if (end > frames + 1 || source.loop->start >= std::min<int64_t>(end, frames)) {
        warn(import, "its loop points lie outside it or in the wrong order, so it loops whole");
        return info;
    }
    info.loop_start = static_cast<int>(source.loop->start);
    info.loop_end = static_cast<int>(std::min<int64_t>(end, frames));
    return info;
}

std::vector<int16_t> decode_to_pcm(const SoundSource& source, const Downmix& downmix, const SoundInfo& info) {
    const size_t count = static_cast<size_t>(info.frames) * info.channels;
    if (count * sizeof(int16_t) > max_sound_size) refuse("it is too long to keep in memory; stream it or split it");
    std::vector<int16_t> pcm;
    pcm.reserve(count);
    source.decode([&](std::span<const float> samples) {
        for (const float sample : mix_down(downmix, samples)) {
            pcm.push_back(static_cast<int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0f, 32767.0f))));
        }
    });
    return pcm;
}

/// Tries the game's decoder on the source's own bytes. It lacks the oldest kind of Vorbis, has only so much
/// memory, and counts frames wrongly in a stream that was cut from a longer one.
bool plays_as_it_is(const SoundSource& source, const SoundInfo& info) {
    WorkArena memory(vorbis_stream_memory);
    VorbisStream stream;
    Error ignored;
    if (source.vorbis.empty() || source.channels != info.channels ||
        !open_vorbis_stream(stream, {.info = info, .vorbis = view_of(source.vorbis)},
                            push_bytes(memory, vorbis_stream_memory, 16), ignored)) {
        return false;
    }
    bool agrees = true;
    uint32_t blocks = 0;
    std::vector<float> played;
    source.decode([&](std::span<const float> samples) {
        if (!agrees) return;
        if (++blocks < 16 || std::has_single_bit(blocks)) seek_vorbis_stream(stream, stream.position);
        played.resize(samples.size());
        const int frames = read_vorbis_stream(stream, {played.data(), static_cast<int>(played.size())});
        agrees = frames * info.channels == std::ssize(samples) &&
                 std::equal(played.begin(), played.end(), samples.begin(),
                            [](float a, float b) { return std::abs(a - b) < 1e-4f; });
    });
    return agrees;
}

/// Empty if Vorbis cannot hold the sound.
Buffer make_stream(const SoundSource& source, const Downmix& downmix, const SoundInfo& info) {
    if (plays_as_it_is(source, info)) return source.vorbis;
    return encode_vorbis(info.sample_rate, info.channels, [&](const SampleSink& sink) {
        source.decode([&](std::span<const float> samples) { sink(mix_down(downmix, samples)); });
    });
}

void add_facts(Import& import, const SoundSource& source, const Survey& survey, const SoundInfo& info) {
    const auto frames = static_cast<double>(info.frames);
    import.facts.insert(import.facts.end(), {{"format", source.format},
                                             {"channels", source.channels},
                                             {"sample_rate", info.sample_rate},
                                             {"frames", info.frames},
                                             {"seconds", frames / info.sample_rate},
                                             {"rms", std::sqrt(survey.energy / frames / source.channels)},
                                             {"loop_start", info.loop_start},
                                             {"loop_end", info.loop_end},
                                             { "streamed",
                                               info.encoding == SoundEncoding::Vorbis }});
}

}  // namespace

bool is_sound(Bytes source) {
    const std::string_view text = text_of(source);
    const bool has_id3_tag = text.starts_with("ID3") && source.size > 3 && source.data[3] <= 4;
    return is_wav(text) || text.starts_with("OggS") || text.starts_with("fLaC") || has_id3_tag ||
           starts_like_mp3(source);
}

Buffer cook_sound(Import& import, Bytes file) {
    const SoundSource source = open_sound(import, file);
    Downmix downmix = plan_downmix(source.channels, source.speakers);
    const Survey survey = survey_sound(source, downmix);
    // Lossy formats overshoot a little, which is clipped. Beyond that, and in a sum, it would be heard.
    if (survey.peak > (source.channels > 2 ? 1 : 2)) {
        downmix.gain = 1 / survey.peak;
        if (source.channels <= 2) warn(import, "it peaks at %g times full scale, and is turned down", survey.peak);
    }

    SoundData sound = {describe(import, source, static_cast<int>(survey.frames))};
    const Choice choice = import.settings.stream;
    const bool is_long = survey.frames > longest_unstreamed_seconds * source.sample_rate;
    Buffer stream;
    std::vector<int16_t> pcm;
    if (choice == Choice::Yes || (choice == Choice::Auto && is_long)) {
        stream = make_stream(source, downmix, sound.info);
        if (stream.empty()) warn(import, "Vorbis cannot hold its sample rate, so it is not streamed");
        if (stream.size() > max_sound_size) refuse("it is too long; split it");
    }
    if (stream.empty()) pcm = decode_to_pcm(source, downmix, sound.info);
    sound.info.encoding = stream.empty() ? SoundEncoding::Pcm16 : SoundEncoding::Vorbis;
    sound.samples = {pcm.data(), static_cast<int>(pcm.size())};
    sound.vorbis = view_of(stream);

    add_facts(import, source, survey, sound.info);
    WorkArena arena;
    return copy_of(write_sound_file(arena, sound));
}

}  // namespace rondo

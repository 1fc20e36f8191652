#include <sndfile.h>

#include <cmath>
#include <numbers>

#include "formats/vorbis_stream.h"
#include "importing.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using Samples = std::vector<float>;

constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr int wav16 = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

/// A tone that rises, and is higher in each further channel, so that no part of it is like another.
Samples sweep(int frames, int channels = 1) {
    Samples samples;
    for (int frame = 0; frame < frames; ++frame) {
        for (int channel = 1; channel <= channels; ++channel) {
            const double turns = frame * (0.004 * channel + 0.004 * frame / frames);
            samples.push_back(static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * turns)));
        }
    }
    return samples;
}

double mean_error(const Samples& a, const Samples& b) {
    if (a.size() != b.size()) return 1;
    double sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b[i]);
    return sum / static_cast<double>(a.size());
}

std::string chunk(const std::string& name, const std::string& content) {
    return name + little(content.size(), 4) + content + std::string(content.size() % 2, '\0');
}

std::string format_chunk(int channels = 1, int rate = 8000, int tag = 1, int bits = 16, const std::string& more = "") {
    const int frame_size = channels * ((bits + 7) / 8);
    return chunk("fmt ", little(tag, 2) + little(channels, 2) + little(rate, 4) + little(0, 4) + little(frame_size, 2) +
                             little(bits, 2) + more);
}

std::string data_chunk(std::initializer_list<int> samples) {
    std::string data;
    for (const int sample : samples) data += little(sample, 2);
    return chunk("data", data);
}

std::string loop_chunk(int first, int last) {
    return chunk("smpl", std::string(28, '\0') + little(1, 8) + little(0, 8) + little(first, 4) + little(last, 4) +
                             little(0, 8));
}

std::string wav(const std::string& chunks) { return chunk("RIFF", "WAVE" + chunks); }

struct SoundImport : Importing {
    void* memory = push_bytes(arena, vorbis_stream_memory, 16);

    /// A file as libsndfile writes it. It has no tags for loops, so a `title` stands in and is renamed.
    std::string encoded(int format, const Samples& samples, int channels = 1, int rate = 44100,
                        const char* title = "") {
        SF_INFO info = {0, rate, channels, format, 0, 0};
        SNDFILE* file = sf_open((folder.path / "made").c_str(), SFM_WRITE, &info);
        EXPECT_TRUE(file) << sf_strerror(nullptr);
        if (*title) sf_set_string(file, SF_STR_TITLE, title);
        sf_write_float(file, samples.data(), std::ssize(samples));
        sf_close(file);
        return read_all(folder.path / "made");
    }

    SoundData sound(std::string_view content) {
        SoundData data;
        EXPECT_TRUE(read_sound_file(cook("sound.wav", content), arena, data, error)) << error.message;
        return data;
    }

    VorbisStream stream_of(const SoundData& data) {
        VorbisStream stream;
        if (!open_vorbis_stream(stream, data, memory, error)) throw std::logic_error(error.message);
        return stream;
    }

    static Samples read(VorbisStream& stream, int frames) {
        Samples samples(static_cast<size_t>(frames) * stream.channels);
        samples.resize(read_vorbis_stream(stream, {samples.data(), frames * stream.channels}) * stream.channels);
        return samples;
    }

    Samples played(const SoundData& data) {
        if (data.info.encoding == SoundEncoding::Vorbis) {
            VorbisStream stream = stream_of(data);
            return read(stream, data.info.frames + 100);
        }
        Samples samples;
        for (const int16_t sample : data.samples) samples.push_back(sample / 32768.0f);
        return samples;
    }
};

TEST_F(SoundImport, EveryFormatGivesTheSameSoundAtItsExactLength) {
    const Samples original = sweep(5001, 2);
    const std::pair<int, double> formats[] = {{wav16, 1e-4},
                                              {wav16 | SF_ENDIAN_BIG, 1e-4},
                                              {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 0.006},
                                              {SF_FORMAT_WAV | SF_FORMAT_PCM_24 | SF_ENDIAN_BIG, 1e-4},
                                              {SF_FORMAT_WAVEX | SF_FORMAT_PCM_32, 1e-4},
                                              {SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 1e-4},
                                              {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 1e-4},
                                              {SF_FORMAT_WAV | SF_FORMAT_ALAW, 0.006},
                                              {SF_FORMAT_WAV | SF_FORMAT_ULAW, 0.006},
                                              {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 0.006},
                                              {SF_FORMAT_RF64 | SF_FORMAT_PCM_24, 1e-4},
                                              {flac, 1e-4},
                                              {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 1e-4},
                                              {vorbis, 0.01},
                                              {SF_FORMAT_OGG | SF_FORMAT_OPUS, 0.01},
                                              {mp3, 0.01}};
    for (const auto& [format, tolerance] : formats) {
        SCOPED_TRACE(testing::Message() << std::hex << format);
        const SoundData data = sound(encoded(format, original, 2, 48000));
        EXPECT_EQ(data.info, (SoundInfo{48000, 2, 5001, 0, 5001, SoundEncoding::Pcm16}));
        EXPECT_LT(mean_error(played(data), original), tolerance);
        EXPECT_NEAR(fact<double>("rms"), 0.5 / std::sqrt(2), 0.01);
        EXPECT_THAT(import.warnings, testing::IsEmpty());
    }
}

TEST_F(SoundImport, AdpcmEndsWhereItsFactChunkSays) {
    std::string file = encoded(SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, sweep(5001));
    file.replace(file.find("fact") + 8, 4, little(5001, 4));
    EXPECT_LT(mean_error(played(sound(file)), sweep(5001)), 0.006);
}

TEST_F(SoundImport, SixteenBitSamplesStayExactUnderSloppyHeaders) {
    const std::string data = data_chunk({-32768, -1, 0, 32767});
    const auto piped = [&](uint32_t riff_size, uint32_t data_size) {
        return "RIFF" + little(riff_size, 4) + "WAVE" + format_chunk() + "data" + little(data_size, 4) + data.substr(8);
    };
    const std::string id3_tag = "ID3\3" + std::string(5, '\0') + "\2xx";
    const std::string files[] = {wav(format_chunk() + data),
                                 wav(chunk("odd ", "x") + format_chunk() + data),
                                 wav(data + format_chunk()),
                                 wav("odd " + little(1, 4) + "x" + format_chunk() + data),
                                 wav(format_chunk() + data) + "TAG and so on",
                                 id3_tag + wav(format_chunk() + data),
                                 piped(0xffffffff, 0xffffffff),
                                 piped(0x7ffff024, 0x7ffff000),
                                 piped(0, 0),
                                 piped(36, 0),
                                 piped(52, 8),
                                 piped(0, 8)};
    for (const std::string& file : files) {
        const Span<const int16_t> samples = sound(file).samples;
        EXPECT_THAT(std::vector(samples.begin(), samples.end()), ElementsAre(-32768, -1, 0, 32767));
    }
}

TEST_F(SoundImport, OddSampleSizesKeepTheirLevel) {
    const auto level_of = [&](int bits, int frame_size, const std::string& sample) {
        std::string format = format_chunk(1, 8000, 1, bits);
        return played(sound(wav(format.replace(20, 2, little(frame_size, 2)) + chunk("data", sample))));
    };
    EXPECT_THAT(level_of(12, 2, little(0xc000, 2)), ElementsAre(-0.5f));
    EXPECT_THAT(level_of(16, 4, little(0xc000, 2)), ElementsAre(-0.5f));
    EXPECT_THAT(level_of(24, 4, little(0xc0000000, 4)), ElementsAre(-0.5f));
    EXPECT_THAT(level_of(24, 4, little(0x00c00001, 4)), ElementsAre(-0.5f));
    EXPECT_THAT(level_of(45, 6, little(0xc00000000000, 6)), ElementsAre(-0.5f));
}

TEST_F(SoundImport, SurroundIsMixedDownBySpeaker) {
    // Front left, front right, centre, effects, back left, back right.
    const SoundData data = sound(wav(format_chunk(6) + data_chunk({1000, 2000, 100, 30000, 10, 20})));
    EXPECT_EQ(fact("channels"), 6);
    EXPECT_THAT(std::vector(data.samples.begin(), data.samples.end()), ElementsAre(1078, 2085));

    // This mask makes the third channel the effects, which are left out.
    const std::string mask = little(22, 2) + little(16, 2) + little(0b1011, 4) + little(1, 8) + little(0, 8);
    EXPECT_THAT(played(sound(wav(format_chunk(3, 8000, 0xfffe, 16, mask) + data_chunk({8192, 0, 30000})))),
                ElementsAre(0.25f, 0));

    // A sum beyond full scale is turned down as a whole, not clipped.
    EXPECT_THAT(played(sound(wav(format_chunk(3) + data_chunk({30000, 0, 30000})))),
                Pointwise(FloatNear(1e-3f), Samples{1, 0.7071f / 1.7071f}));

    // Vorbis has the centre second.
    Samples centre_only;
    Samples both;
    for (const float sample : sweep(4000)) {
        centre_only.insert(centre_only.end(), {0, sample, 0});
        both.insert(both.end(), 2, sample * 0.7071f);
    }
    EXPECT_LT(mean_error(played(sound(encoded(vorbis, centre_only, 3))), both), 0.01);
}

TEST_F(SoundImport, FloatsOutOfRangeAreTamed) {
    const std::string data = little(0x7fc00000, 4) + little(0x40800000, 4) + little(0xc0000000, 4);  // NaN, 4, -2
    EXPECT_THAT(played(sound(wav(format_chunk(1, 8000, 3, 32) + chunk("data", data)))),
                Pointwise(FloatNear(1e-4f), Samples{0, 1, -0.5f}));
    EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("4 times full scale")));
}

TEST_F(SoundImport, LoopPointsComeFromTheSamplerChunkOrFromComments) {
    const auto loop_of = [&](const std::string& file) {
        const SoundInfo info = sound(file).info;
        return std::pair(info.loop_start, info.loop_end);
    };
    const std::string chunks = format_chunk() + data_chunk({1, 2, 3, 4, 5});
    EXPECT_EQ(loop_of(wav(chunks + loop_chunk(1, 3))), std::pair(1, 4));
    EXPECT_EQ(loop_of(wav(loop_chunk(2, 5) + chunks)), std::pair(2, 5));
    EXPECT_EQ(loop_of(wav(chunks + loop_chunk(2, 50))), std::pair(0, 5));
    EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("loops whole")));

    const auto tagged = [&](const std::string& tag) {
        const std::string title(tag.size() - 6, '?');
        return replaced(encoded(flac, sweep(900), 1, 1000, title.c_str()), "title=" + title, tag);
    };
    EXPECT_EQ(loop_of(tagged("LOOPSTART=250")), std::pair(250, 900));
    EXPECT_EQ(loop_of(tagged("Loop_Length=700")), std::pair(0, 700));
    EXPECT_EQ(loop_of(tagged("LOOP_END=0:00.5")), std::pair(0, 500));
    EXPECT_EQ(loop_of(tagged("LOOPSTART=soon")), std::pair(0, 900));
    EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("loopstart")));
}

TEST_F(SoundImport, OverTenSecondsIsStreamedUnlessTheSettingSaysOtherwise) {
    EXPECT_EQ(sound(encoded(wav16, sweep(80000), 1, 8000)).info.encoding, SoundEncoding::Pcm16);
    const std::string longer = encoded(wav16, sweep(80001), 1, 8000);
    EXPECT_EQ(sound(longer).info.encoding, SoundEncoding::Vorbis);
    settings.stream = Choice::No;
    EXPECT_EQ(sound(longer).info.encoding, SoundEncoding::Pcm16);
    settings.stream = Choice::Yes;
    EXPECT_EQ(sound(encoded(wav16, sweep(100), 1, 384'000)).info.encoding, SoundEncoding::Pcm16);
    EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("not streamed")));
}

TEST_F(SoundImport, StreamIsExactInLengthRepeatableAndReadWhereItLies) {
    settings.stream = Choice::Yes;
    for (const auto& [frames, rate] :
         {std::pair(1, 44100), {700, 1000}, {4096, 22050}, {9001, 48000}, {9001, 192'000}}) {
        SCOPED_TRACE(testing::Message() << frames << " frames at " << rate);
        const std::string source = encoded(wav16, sweep(frames, 2), 2, rate);
        const Bytes file = cook("sound.wav", source);
        EXPECT_EQ(string_of(file), string_of(cook("sound.wav", source)));
        TemporaryArena unused;
        SoundData data;
        ASSERT_TRUE(read_sound_file(file, unused, data, error));
        EXPECT_EQ(unused.used, 0u);
        EXPECT_EQ(data.vorbis.data + data.vorbis.size, file.data + file.size);
        EXPECT_LT(mean_error(played(data), sweep(frames, 2)), 0.01);
    }
}

TEST_F(SoundImport, VorbisSourceKeepsItsOwnPacketsButNotItsTags) {
    settings.stream = Choice::Yes;
    const std::string source = encoded(vorbis, sweep(30000, 2), 2, 44100, "A long title");
    const std::string kept = string_of(sound(source).vorbis);
    EXPECT_TRUE(kept.ends_with(source.substr(source.size() - 100)));
    EXPECT_THAT(kept, testing::Not(HasSubstr("A long title")));
    EXPECT_EQ(kept, string_of(sound(encoded(vorbis, sweep(30000, 2), 2)).vorbis));
}

TEST_F(SoundImport, SeekingGivesWhatReadingFromTheStartGives) {
    // Bursts of noise make the encoder switch between its block sizes, and fill many pages.
    constexpr int frames = 300'000;
    Samples original = sweep(frames, 2);
    Random random = seeded_random(1);
    for (size_t i = 0; i < original.size(); ++i) original[i] += i % 9000 < 5000 ? next_fraction(random) * 0.4f : 0;
    settings.stream = Choice::Yes;
    const SoundData data = sound(encoded(wav16, original, 2));
    const Samples whole = played(data);
    ASSERT_EQ(whole.size(), original.size());

    std::vector<int> targets = {0, 1, 0, frames - 1, frames, 0};
    for (int i = 0; i < 300; ++i) {
        const auto anywhere = static_cast<int>(next_below(random, frames));
        targets.insert(targets.end(), {anywhere, anywhere / 64 * 64, anywhere % 3000, frames - anywhere % 3000});
    }
    VorbisStream stream = stream_of(data);
    for (const int target : targets) {
        seek_vorbis_stream(stream, target);
        const Samples expected(whole.begin() + 2 * target, whole.begin() + 2 * std::min(target + 1200, frames));
        ASSERT_TRUE(read(stream, 1200) == expected) << target;
    }
}

TEST_F(SoundImport, EveryCutIsRefused) {
    expect_every_cut_refused("a.wav", wav(format_chunk() + loop_chunk(0, 1) + data_chunk({1, 2, 3, 4})));
    expect_every_cut_refused("a.wav", encoded(SF_FORMAT_RF64 | SF_FORMAT_PCM_16, sweep(20)));
    expect_every_cut_refused("a.wav", encoded(SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, sweep(20), 1, 8000));
    expect_every_cut_refused("a.ogg", encoded(vorbis, sweep(2000), 1, 8000));
    expect_every_cut_refused("a.mp3", encoded(mp3, sweep(2000)));
    expect_every_cut_refused("a.flac", encoded(flac, sweep(5000)), 5);

    std::string of_unknown_length = encoded(flac, sweep(300));
    of_unknown_length.replace(22, 20, std::string(20, '\0'));
    expect_every_cut_refused("a.flac", of_unknown_length);
}

TEST_F(SoundImport, RefusalsNameTheCause) {
    const std::string ogg = encoded(vorbis, sweep(2000));
    EXPECT_THAT(refusal("a.ogg", ogg + ogg), HasSubstr("more than one stream"));
    EXPECT_THAT(refusal("a.ogg", replaced(ogg, "\5vorbis", "\5vorbiz")), HasSubstr("damaged at byte 58"));
    EXPECT_THAT(refusal("a.wav", "not a sound at all"), HasSubstr("not a WAV, Ogg, FLAC or MP3"));
    EXPECT_THAT(refusal("a.wav", wav(format_chunk() + data_chunk({}))), HasSubstr("holds no sound"));
    EXPECT_THAT(refusal("a.wav", wav(format_chunk(1, 8000, 0x161) + data_chunk({1}))), HasSubstr("format 0x161"));
    EXPECT_THAT(refusal("a.wav", wav(format_chunk(1, 0) + data_chunk({1}))), HasSubstr("0 Hz"));
    EXPECT_THAT(refusal("a.wav", wav(format_chunk(300) + data_chunk({1}))), HasSubstr("300 channels"));
    std::string endless = encoded(flac, sweep(300));
    endless.replace(22, 4, "\xff\xff\xff\xff");
    EXPECT_THAT(refusal("a.flac", endless), HasSubstr("claims more than"));
}

TEST_F(SoundImport, SurvivesRandomDamage) {
    expect_damage_survived("a.wav", wav(format_chunk() + data_chunk({1, 2, 3, 4}) + loop_chunk(0, 1)), read_sound_file);
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, SF_FORMAT_RF64 | SF_FORMAT_FLOAT, flac, vorbis, mp3}) {
        expect_damage_survived("a.wav", encoded(format, sweep(40), 1, 8000), read_sound_file);
    }
}

}  // namespace
}  // namespace rondo::test

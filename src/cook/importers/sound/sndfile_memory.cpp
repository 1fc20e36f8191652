#include "cook/importers/sound/sndfile_memory.h"

#include <algorithm>
#include <memory>
#include <mutex>

namespace rondo {
namespace {

constexpr int64_t frames_in_a_block = 4096;
constexpr double vorbis_quality = 0.6;  // About 190 kbit/s for stereo at 44.1 kHz.
constexpr int highest_vorbis_rate = 200'000;

struct MemoryFile {
    Bytes bytes = {};
    sf_count_t offset = 0;
    Buffer written = {};
};

MemoryFile& file_of(void* user) { return *static_cast<MemoryFile*>(user); }
sf_count_t length_of(void* user) { return static_cast<sf_count_t>(file_of(user).bytes.size); }
sf_count_t offset_in(void* user) { return file_of(user).offset; }

sf_count_t seek_in(sf_count_t distance, int origin, void* user) {
    const sf_count_t start = origin == SF_SEEK_SET ? 0 : origin == SF_SEEK_CUR ? offset_in(user) : length_of(user);
    if (distance < -start || distance > SF_COUNT_MAX - start) return -1;
    return file_of(user).offset = start + distance;
}

sf_count_t read_from(void* bytes, sf_count_t size, void* user) {
    MemoryFile& file = file_of(user);
    const sf_count_t count = std::min(size, length_of(user) - file.offset);
    if (count <= 0) return 0;
    std::copy_n(file.bytes.data + file.offset, count, static_cast<uint8_t*>(bytes));
    file.offset += count;
    return count;
}

// Ogg is written from front to back, with no seeking.
sf_count_t append_to(const void* bytes, sf_count_t size, void* user) {
    Buffer& written = file_of(user).written;
    written.insert(written.end(), static_cast<const uint8_t*>(bytes), static_cast<const uint8_t*>(bytes) + size);
    return size;
}

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// libsndfile keeps the cause of a failed opening, and the generator of Ogg serial numbers, in globals.
std::mutex library_globals;

SoundFile open_in_memory(MemoryFile& file, int mode, SF_INFO& info) {
    const std::lock_guard lock(library_globals);
    SF_VIRTUAL_IO functions = {length_of, seek_in, read_from, append_to, offset_in};
    SoundFile opened(sf_open_virtual(&functions, mode, &info, &file), sf_close);
    if (!opened) refuse("it is damaged or unusual (%s); export it again", sf_strerror(nullptr));
    return opened;
}

}  // namespace

SF_INFO describe_with_sndfile(Bytes file) {
    MemoryFile memory = {file};
    SF_INFO info = {};
    open_in_memory(memory, SFM_READ, info);
    return info;
}

void decode_with_sndfile(Bytes file, SF_INFO info, int64_t most_frames, const SampleSink& sink) {
    MemoryFile memory = {file};
    const SoundFile sound = open_in_memory(memory, SFM_READ, info);
    std::vector<float> block(frames_in_a_block * info.channels);
    while (most_frames > 0) {
        const sf_count_t frames = sf_readf_float(sound.get(), block.data(), std::min(most_frames, frames_in_a_block));
        if (sf_error(sound.get())) refuse("it is damaged (%s); export it again", sf_strerror(sound.get()));
        if (frames <= 0) return;
        sink(std::span(block).first(frames * info.channels));
        most_frames -= frames;
    }
}

Buffer encode_vorbis(int sample_rate, int channels, const std::function<void(const SampleSink&)>& produce) {
    if (sample_rate > highest_vorbis_rate) return {};
    MemoryFile memory;
    SF_INFO info = {};
    info.samplerate = sample_rate;
    info.channels = channels;
    info.format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    SoundFile sound = open_in_memory(memory, SFM_WRITE, info);
    double quality = vorbis_quality;
    sf_command(sound.get(), SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);

    // The first write makes the header, and draws its serial number.
    std::unique_lock lock(library_globals, std::defer_lock);
    bool failed = false;
    produce([&](std::span<const float> samples) {
        stop_if_cancelled();
        if (memory.written.empty()) lock.lock();
        failed = failed || sf_write_float(sound.get(), samples.data(), std::ssize(samples)) != std::ssize(samples);
        if (lock) lock.unlock();
    });
    sound.reset();
    return failed ? Buffer{} : tidy_vorbis(view_of(memory.written));
}

}  // namespace rondo

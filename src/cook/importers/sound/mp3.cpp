// This calls mpg123 itself, because libsndfile stops at an estimated length and lets it print to the terminal.
// An MP3 "frame" is called a packet here, to keep it apart from a frame of samples.
#include <mpg123.h>

#include <memory>

#include "cook/importers/sound/source.h"

namespace rondo {
namespace {

constexpr size_t header_size = 4;

struct Packet {
    size_t size = 0;  ///< 0 if there is no packet.
    int sample_rate = 0;
    int channels = 0;
    size_t side_size = 0;  ///< Of what lies between the header and the data.
};

Packet packet_at(Bytes file, size_t offset) {
    if (offset + header_size > file.size) return {};
    const uint8_t* header = file.data + offset;
    const int version = header[1] >> 3 & 3;
    const int speed = header[2] >> 4;
    const int rate = header[2] >> 2 & 3;
    const bool is_layer_3 = header[0] == 0xff && (header[1] & 0xe6) == 0xe2;
    if (!is_layer_3 || version == 1 || speed == 0 || speed == 15 || rate == 3) return {};

    constexpr int rates[] = {44100, 48000, 32000};
    constexpr int kilobits[2][15] = {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
                                     {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    const bool is_mpeg_1 = version == 3;
    const bool is_mono = header[3] >> 6 == 3;
    const int sample_rate = rates[rate] / (is_mpeg_1 ? 1 : version == 2 ? 2 : 4);
    const int size = (is_mpeg_1 ? 144'000 : 72'000) * kilobits[is_mpeg_1][speed] / sample_rate + (header[2] >> 1 & 1);
    return {static_cast<size_t>(size), sample_rate, is_mono ? 1 : 2,
            is_mpeg_1 ? (is_mono ? 17u : 32u) : (is_mono ? 9u : 17u)};
}

/// Eleven set bits turn up anywhere, so a packet is believed only if others of its rate follow it.
bool starts_a_run(Bytes file, size_t offset) {
    const int sample_rate = packet_at(file, offset).sample_rate;
    for (int count = 0; count < 3 && (count == 0 || offset != file.size); ++count) {
        const Packet packet = packet_at(file, offset);
        if (packet.size == 0 || packet.sample_rate != sample_rate) return false;
        offset += packet.size;
    }
    return true;
}

size_t find_run(Bytes file, size_t offset) {
    while (offset < file.size && !starts_a_run(file, offset)) ++offset;
    return offset;
}

/// Encoders leave a silent first packet that counts the others. 0 if there is none.
size_t promised_packets(Bytes first) {
    const auto number_at = [&](size_t offset) {
        ByteReader reader = {first};
        read_bytes(reader, offset);
        return __builtin_bswap32(read_number<uint32_t>(reader));
    };
    const auto has_name_at = [&](size_t offset, const char* name) {
        return offset <= first.size && text_of(bytes_from(first, offset)).starts_with(name);
    };
    const size_t xing = header_size + packet_at(first, 0).side_size;
    if (has_name_at(xing, "Xing") || has_name_at(xing, "Info"))
        return number_at(xing + 4) & 1 ? number_at(xing + 8) : 0;
    return has_name_at(36, "VBRI") ? number_at(50) : 0;
}

/// Without the tags and any other bytes between them.
std::vector<Bytes> find_packets(Import& import, Bytes file) {
    std::vector<Bytes> packets;
    size_t offset = packet_at(file, 0).size > 0 ? 0 : find_run(file, 0);
    while (offset < file.size) {
        const size_t size = packet_at(file, offset).size;
        const size_t left = file.size - offset;
        if (size > left || (left < header_size && file.data[offset] == 0xff)) refuse_cut_short();
        if (size > 0) {
            packets.push_back({file.data + offset, size});
            offset += size;
        } else {
            const size_t next = find_run(file, offset);
            if (next < file.size)
                warn(import, "%zu bytes among its samples are not sound, and are skipped", next - offset);
            offset = next;
        }
    }
    if (packets.empty()) refuse("it is cut short, or holds no MP3 sound of a standard bit rate; export it again");
    if (packets.size() < promised_packets(packets[0])) refuse_cut_short();
    // Some encoders count the first packet and some do not, but LAME's own tag goes with the second way.
    const bool is_exact = text_of(packets[0]).find("LAME") != std::string_view::npos ||
                          text_of(packets[0]).find("Lav") != std::string_view::npos;
    if (is_exact && packets.size() == promised_packets(packets[0])) refuse_cut_short();
    return packets;
}

void decode_mp3(const std::vector<Bytes>& packets, const Packet& format, const SampleSink& sink) {
    const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> decoder(mpg123_new(nullptr, nullptr), mpg123_delete);
    mpg123_handle* handle = decoder.get();
    // Those for particular processors round differently, and cooking must give the same bytes everywhere.
    mpg123_decoder(handle, "generic");
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_NO_READAHEAD, 0);
    mpg123_format_none(handle);
    mpg123_format(handle, format.sample_rate, format.channels == 1 ? MPG123_MONO : MPG123_STEREO, MPG123_ENC_FLOAT_32);
    mpg123_open_feed(handle);

    std::vector<float> block(4096);
    for (const Bytes packet : packets) {
        int status = mpg123_feed(handle, packet.data, packet.size);
        while (status == MPG123_OK || status == MPG123_NEW_FORMAT) {
            size_t size = 0;
            status = mpg123_read(handle, block.data(), block.size() * sizeof(float), &size);
            if (size > 0) sink(std::span(block).first(size / sizeof(float)));
        }
        if (status == MPG123_ERR) refuse("it is damaged (%s); export it again", mpg123_strerror(handle));
    }
}

}  // namespace

bool starts_like_mp3(Bytes file) { return starts_a_run(file, 0); }

SoundSource open_mp3(Import& import, Bytes file) {
    const std::vector<Bytes> packets = find_packets(import, file);
    const Packet format = packet_at(packets.back(), 0);
    return {.format = "mp3",
            .sample_rate = format.sample_rate,
            .channels = format.channels,
            .decode = [packets, format](const SampleSink& sink) { decode_mp3(packets, format, sink); }};
}

}  // namespace rondo

// Vorbis comments, which have no standard for loops. These are the spellings that engines and tools use.
#include <charconv>
#include <cmath>

#include "cook/importers/sound/downmix.h"
#include "cook/importers/sound/source.h"

namespace rondo {
namespace {

/// By name, in lower case and without `_` and `-`.
std::map<std::string, std::string_view> read_tags(Bytes comments) {
    ByteReader reader = {comments};
    read_bytes(reader, read_number<uint32_t>(reader));  // The encoder's name.
    std::map<std::string, std::string_view> tags;
    for (uint32_t left = read_number<uint32_t>(reader); left > 0 && !reader.failed; --left) {
        const std::string_view tag = text_of(read_bytes(reader, read_number<uint32_t>(reader)));
        const size_t equals = tag.find('=');
        if (equals == tag.npos) continue;
        std::string name = lower_case(tag.substr(0, equals));
        std::erase_if(name, [](char letter) { return letter == '_' || letter == '-'; });
        tags[name] = tag.substr(equals + 1);
    }
    return tags;
}

/// A whole number counts frames, and anything else is a time: `2.5`, or `1:02.5`.
std::optional<int64_t> frames_in(std::string_view text, int64_t sample_rate) {
    const size_t first = text.find_first_not_of(" \t");
    if (first == text.npos) return {};
    text = text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
    double total = 0;
    for (const char *next = text.data(), *end = next + text.size();; ++next) {
        double part = 0;
        const auto [stop, error] = std::from_chars(next, end, part, std::chars_format::fixed);
        if (error != std::errc() || !(part >= 0) || (stop != end && *stop != ':')) return {};
        total = total * 60 + part;
        if (stop == end) break;
        next = stop;
    }
    if (text.find_first_of(":.") != text.npos) total *= static_cast<double>(sample_rate);
    return total < 1e15 ? std::optional(std::llround(total)) : std::nullopt;
}

}  // namespace

void read_vorbis_comments(Import& import, Bytes comments, SoundSource& source) {
    std::map<std::string, std::string_view> tags = read_tags(comments);
    const auto frames = [&](const char* name) -> std::optional<int64_t> {
        if (!tags.contains(name)) return {};
        const std::optional<int64_t> value = frames_in(tags[name], source.sample_rate);
        if (!value) warn(import, "its tag %s is neither a number of frames nor a time, and is ignored", name);
        return value;
    };
    const std::optional<int64_t> start = frames("loopstart");
    const std::optional<int64_t> length = frames("looplength");
    const std::optional<int64_t> end = length ? start.value_or(0) + *length : frames("loopend");
    // Some tools write an end or a length of 0 for "up to the end".
    if (start || end) source.loop = {start.value_or(0), end == 0 || length == 0 ? std::nullopt : end};

    if (const std::string_view text = tags["waveformatextensiblechannelmask"]; text.size() > 2) {
        uint32_t mask = 0;
        std::from_chars(text.data() + 2, text.data() + text.size(), mask, 16);
        if (source.speakers.empty()) source.speakers = speakers_of_mask(mask, source.channels);
    }
}

}  // namespace rondo

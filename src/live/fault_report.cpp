// A fault in words: where, why, and the calls that led there.
#include <algorithm>

#include "compile/debug_info/debug_info.h"
#include "live/game_library.h"

namespace rondo {

static std::vector<SourceFrame> game_frames(const GameLibrary& game, const Fault& fault) {
    std::vector<uint64_t> offsets;
    for (const uintptr_t address : fault.stack) {
        if (contains(game.library.code, reinterpret_cast<const void*>(address)))
            offsets.push_back(address - game.library.base);
    }
    std::vector<SourceFrame> frames;
    for (const std::vector<SourceFrame>& inlined : describe_addresses(game.copy.c_str(), offsets)) {
        std::copy_if(inlined.begin(), inlined.end(), std::back_inserter(frames),
                     [](const SourceFrame& frame) { return !frame.file.empty(); });
    }
    // Calls inside Rondo's and the system's headers are not where the game went wrong.
    const auto own = std::find_if(frames.begin(), frames.end(),
                                  [](const SourceFrame& frame) { return fs::path(frame.file).is_relative(); });
    if (own != frames.end()) frames.erase(frames.begin(), own);
    return frames;
}

static std::string place_of(const SourceFrame& frame) { return frame.file + ":" + std::to_string(frame.line); }

Trouble describe_fault(const GameLibrary& game, const Fault& fault, const char* during) {
    constexpr int most_lines = 16;
    const std::vector<SourceFrame> frames = game_frames(game, fault);
    std::string message = fault.cause.message;
    if (!frames.empty() && !message.starts_with(frames[0].file + ":")) message = place_of(frames[0]) + ": " + message;
    message += std::string(", ") + during;

    auto frame = frames.begin();
    for (int lines = 0; frame != frames.end() && lines < most_lines; ++lines) {
        const auto next = std::find_if(frame, frames.end(),
                                       [&](const SourceFrame& other) { return place_of(other) != place_of(*frame); });
        message += "\n    at " + frame->function + " (" + place_of(*frame) + ")";
        if (next - frame > 1) message += ", " + std::to_string(next - frame) + " times";
        frame = next;
    }
    if (frame != frames.end() || is_full(fault.stack)) message += "\n    and more";
    return {Trouble::Kind::Fault, message};
}

}  // namespace rondo

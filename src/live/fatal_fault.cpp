#include "live/fatal_fault.h"

#include <rondo/log.h>

#include <cstdlib>
#include <cstring>

#include "live/game_library.h"

namespace rondo {

static std::function<void(const char*)> last_words;

void set_last_words(std::function<void(const char* message)> tell) { last_words = std::move(tell); }

/// Finding the file and line takes the heap, so another thread tries it.
static Error describe_without_heap(const GameLibrary* game, const Fault& fault, const char* during) {
    // The errand may outlive this call.
    static struct Errand {
        const GameLibrary* game;
        const Fault* fault;
        const char* during;
        Error words;
    } errand;
    errand = {game, &fault, during, {}};
    const auto describe = [](void*) {
        if (!errand.game) return;
        fail(errand.words, "%s", describe_fault(*errand.game, *errand.fault, errand.during).message.c_str());
    };
    if (run_last_errand(describe, nullptr) && game) return errand.words;
    Error bare;
    fail(bare, "%s, %s", fault.cause.message, during);
    return bare;
}

void end_with_fault(const GameLibrary* game, const Fault& fault, const char* during) {
    Error words = describe_without_heap(game, fault, during);
    const bool has_game_frames = std::strchr(words.message, '\n') != nullptr;
    const char* advice = "Rondo cannot go on. Unless the game has damaged memory, the fault is Rondo's own.";
    if (fault.has_broken_heap) {
        advice =
            "The heap is damaged, so Rondo cannot go on. Look for a write past the end of heap memory, or for "
            "memory that is used or freed after it was freed.";
    } else if (has_game_frames) {
        advice = "Rondo cannot go on, as it recovers only from faults on the thread that calls the game.";
    }
    fail(words, "%.1800s\n%s", words.message, advice);

    if (last_words) last_words(words.message);
    if (!last_words) log_error("%s", words.message);
    if (!has_game_frames) print_raw_stack(fault);
    std::_Exit(1);
}

}  // namespace rondo

// 100,000 moving tinted sprites, beside SDL2 and SFML. sprites/scene.h has the scene and the stopwatch.
#include <cstdlib>

#include "harness.h"
#include "sprites/scene.h"

namespace rondo::bench {
namespace {

struct Contender {
    const char* program;
    const char* mode;
    int submit_frames;  ///< Enough for about a fifth of a second.
};

constexpr Contender rondo_each = {"sprites_with_rondo", "each", 400};
constexpr Contender rondo_mixed = {"sprites_with_rondo", "mixed", 400};
constexpr Contender rondo_bulk = {"sprites_with_rondo", "bulk", 400};
constexpr Contender sdl_each = {"sprites_with_sdl2", "each", 30};
constexpr Contender sdl_mixed = {"sprites_with_sdl2", "mixed", 30};
constexpr Contender sfml_bulk = {"sprites_with_sfml", "bulk", 400};

constexpr const char* sdl_name = "SDL2 renderer";
constexpr const char* sfml_name = "SFML vertex array";

struct Stage {
    Bench& bench;
    VirtualDisplay display{bench};
};

/// Runs a contender, and returns the mean seconds of a frame.
double run_frames(Stage& stage, const Contender& contender, int frames, bool rasterise, const fs::path& picture = {}) {
    Words command = {bench_program(contender.program), contender.mode, std::to_string(frames)};
    if (!picture.empty()) command.push_back(picture);
    const Words environment = {stage.display.variable, "SDL_VIDEODRIVER=x11", "TMPDIR=" + stage.bench.folder.string(),
                               rasterise ? "GALLIUM_NOOP" : "GALLIUM_NOOP=1",
                               rasterise ? "GALLIUM_THREAD" : "GALLIUM_THREAD=0"};
    return std::stod(run(stage.bench, command, environment));
}

std::string picture_from(Stage& stage, const Contender& contender) {
    const fs::path path = stage.bench.folder / (std::string(contender.program) + "-" + contender.mode);
    if (!fs::exists(path)) run_frames(stage, contender, 1, true, path);
    return read_all(path);
}

// Rondo filters premultiplied pixels and the peers straight ones, so soft edges may differ a little.
void check_agreement(Stage& stage, const Contender& ours, const Contender& peer) {
    const std::string a = picture_from(stage, ours);
    const std::string b = picture_from(stage, peer);
    double difference = 0;
    double brightness = 0;
    for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
        if (i % 4 == 3) continue;
        difference += std::abs(static_cast<uint8_t>(a[i]) - static_cast<uint8_t>(b[i]));
        brightness += static_cast<uint8_t>(a[i]);
    }
    if (a.size() != b.size() || !(difference < 0.01 * brightness)) {
        give_up(std::string("Rondo's picture in the mode ") + ours.mode + " is not that of " + peer.program);
    }
}

void measure_submit(Stage& stage, const char* name, const Contender& ours, const Contender& peer,
                    const Contender& same_picture, const char* peer_name) {
    if (!wants(stage.bench, name)) return;
    check_agreement(stage, ours, same_picture);
    const auto nanoseconds_a_sprite = [&](const Contender& contender) {
        return [&] { return 1e9 * run_frames(stage, contender, contender.submit_frames, false) / scene::sprite_count; };
    };
    const std::vector<double> best = best_of(7, {nanoseconds_a_sprite(ours), nanoseconds_a_sprite(peer)});
    report(stage.bench, {name, best[0], best[1], peer_name, "ns/sprite"});
}

void measure_whole_frame(Stage& stage, const char* name) {
    if (!wants(stage.bench, name)) return;
    check_agreement(stage, rondo_each, sdl_each);
    check_agreement(stage, rondo_each, sfml_bulk);
    const auto milliseconds = [&](const Contender& contender) {
        return [&] { return 1e3 * run_frames(stage, contender, 8, true); };
    };
    const std::vector<double> best =
        best_of(5, {milliseconds(rondo_each), milliseconds(sdl_each), milliseconds(sfml_bulk)});
    const bool sdl_wins = best[1] < best[2];
    report(stage.bench, {name, best[0], best[sdl_wins ? 1 : 2], sdl_wins ? sdl_name : sfml_name, "ms/frame"});
}

}  // namespace

void measure_sprites(Bench& bench) {
    Stage stage = {bench};
    measure_submit(stage, "sprites/submit-vs-sdl", rondo_each, sdl_each, sdl_each, sdl_name);
    measure_submit(stage, "sprites/mixed-vs-sdl", rondo_mixed, sdl_each, sdl_mixed, sdl_name);
    measure_submit(stage, "sprites/bulk-vs-sfml", rondo_bulk, sfml_bulk, sfml_bulk, sfml_name);
    measure_whole_frame(stage, "sprites/frame-vs-best");
}

}  // namespace rondo::bench

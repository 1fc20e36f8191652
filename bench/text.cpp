// 1,000 labels of which a tenth change each frame, beside SFML. text/scene.h has the scene and the stopwatch.
#include <cmath>

#include "harness.h"
#include "text/scene.h"

namespace rondo::bench {
namespace {

constexpr const char* rondo_program = "text_with_rondo";
constexpr const char* sfml_program = "text_with_sfml";

/// Returns the mean seconds of a frame. Only a run that writes a picture rasterises.
double run_frames(Bench& bench, const VirtualDisplay& display, const char* program, int frames,
                  const fs::path& picture = {}) {
    Words command = {bench_program(program), std::to_string(frames)};
    if (!picture.empty()) command.push_back(picture);
    const Words environment = {display.variable, "SDL_VIDEODRIVER=x11",
                               picture.empty() ? "GALLIUM_NOOP=1" : "GALLIUM_NOOP",
                               picture.empty() ? "GALLIUM_THREAD=0" : "GALLIUM_THREAD"};
    return std::stod(run(bench, command, environment));
}

std::vector<double> ink_of_labels(Bench& bench, const VirtualDisplay& display, const char* program) {
    const fs::path path = bench.folder / program;
    run_frames(bench, display, program, 1, path);
    const std::string pixels = read_all(path);
    std::vector<double> ink(size_t{labels::columns} * labels::rows);
    for (size_t i = 0; i < pixels.size() / 4; ++i) {
        const size_t row = i / labels::width / labels::cell_height;
        ink.at(row * labels::columns + i % labels::width / labels::cell_width) += static_cast<uint8_t>(pixels[4 * i]);
    }
    return ink;
}

// SFML hints its advances and does not shape, so glyphs lie a little apart. Each label must have as much ink.
void check_agreement(Bench& bench, const VirtualDisplay& display) {
    const std::vector<double> ours = ink_of_labels(bench, display, rondo_program);
    const std::vector<double> peer = ink_of_labels(bench, display, sfml_program);
    for (size_t i = 0; i < ours.size(); ++i) {
        if (!(std::abs(ours[i] - peer[i]) < 0.1 * peer[i])) {
            give_up("Rondo's label " + std::to_string(i) + " has " + std::to_string(ours[i] / peer[i]) +
                    " times the ink of SFML's");
        }
    }
}

}  // namespace

void measure_text(Bench& bench) {
    const char* const name = "text/draw-vs-sfml";
    if (!wants(bench, name)) return;
    const VirtualDisplay display(bench);
    check_agreement(bench, display);
    // Enough frames for Rondo's cache of shaped text to turn over several times.
    const auto milliseconds = [&](const char* program) {
        return [&, program] { return 1e3 * run_frames(bench, display, program, 500); };
    };
    const std::vector<double> best = best_of(5, {milliseconds(rondo_program), milliseconds(sfml_program)});
    report(bench, {name, best[0], best[1], "SFML sf::Text", "ms/frame"});
}

}  // namespace rondo::bench

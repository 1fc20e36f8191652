// The labels and the stopwatch that Rondo and SFML share. Each is a program of its own:
//
//     PROGRAM FRAMES [PICTURE]
//
// prints the mean seconds of a frame, and writes the last frame as rows of RGBA from the top.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace labels {

inline constexpr int columns = 20;
inline constexpr int rows = 50;
inline constexpr int cell_width = 96;
inline constexpr int cell_height = 21;
inline constexpr int width = columns * cell_width;
inline constexpr int height = rows * cell_height;
inline constexpr int size = 12;

struct Label {
    char text[32];
    float x;
    float y;
    bool has_changed;
};

[[noreturn]] inline void give_up(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::exit(1);
}

/// A tenth of the labels get a text that none has had before, so no cache can know it.
inline void change_labels(std::vector<Label>& labels, int frame) {
    static constexpr const char* names[] = {"Orc", "Wolf", "Mage", "Troll", "Yeti", "Bat", "Imp"};
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        Label& label = labels[i];
        label.x = i % columns * cell_width + 2.0f;
        label.y = row * cell_height + 2.0f;
        label.has_changed = frame == 0 || (i + frame) % 10 == 0;
        if (label.has_changed) std::snprintf(label.text, sizeof label.text, "%s %d: %d", names[i % 7], i, frame);
    }
}

/// `draw` clears, draws the labels, and waits until the driver has finished. Printing them is the same for
/// everybody, so it is not timed; nor are the first frames, in which glyphs are rasterised.
template <class Draw>
void time_frames(int argc, char** argv, Draw draw) {
    constexpr int warm_up_frames = 20;
    if (argc < 2) give_up("rondo_bench runs this program, with FRAMES [PICTURE]");
    const int frames = std::stoi(argv[1]);
    std::vector<Label> labels(size_t{columns} * rows);
    std::chrono::duration<double> total = {};
    for (int frame = 0; frame < warm_up_frames + frames; ++frame) {
        change_labels(labels, frame);
        const auto start = std::chrono::steady_clock::now();
        draw(labels);
        if (frame >= warm_up_frames) total += std::chrono::steady_clock::now() - start;
    }
    std::printf("%.9f\n", total.count() / frames);
}

inline void write_picture(const char* path, const void* pixels) {
    std::FILE* file = std::fopen(path, "wb");
    if (!file || std::fwrite(pixels, size_t{4} * width, height, file) != height) give_up("cannot write the picture");
    std::fclose(file);
}

}  // namespace labels

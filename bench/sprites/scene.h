// The scene and the stopwatch that Rondo, SDL2 and SFML share. Each is a program of its own, because
// SDL2 and SDL3 cannot be in one process:
//
//     PROGRAM MODE FRAMES [PICTURE]
//
// prints the mean seconds of a frame, and writes the last frame as rows of RGBA from the top.
#pragma once

#include <rondo/color.h>
#include <rondo/vector.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace scene {

inline constexpr int width = 1280;
inline constexpr int height = 720;
inline constexpr int sprite_count = 100'000;
inline constexpr int side = 16;  ///< Of an image, and of a sprite on the screen.
inline constexpr int image_count = 16;
inline constexpr int layer_count = 4;

// Plain structs, which cost the peers nothing to read.
using Rgba = rondo::Color;
using Point = rondo::Vec2;

struct Sprite {
    Point center;  ///< In pixels from the top left.
    Rgba tint;
    uint16_t image;  ///< These two are for the mode `mixed` alone.
    uint16_t layer;
};

struct Scene {
    std::vector<Sprite> sprites;
    std::vector<Point> velocities;
};

inline Scene make_scene() {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every program must get the same scene.
    const auto between = [&](float low, float high) { return low + (high - low) * (random() % 65536) / 65536; };
    const auto channel = [&] { return static_cast<uint8_t>(random()); };
    const auto below = [&](int count) { return static_cast<uint16_t>(random() % count); };
    Scene scene;
    for (int i = 0; i < sprite_count; ++i) {
        scene.sprites.push_back({{between(0, width), between(0, height)},
                                 {channel(), channel(), channel(), 255},
                                 below(image_count),
                                 below(layer_count)});
        scene.velocities.push_back({between(-2, 2), between(-2, 2)});
    }
    return scene;
}

inline void move_sprites(Scene& scene) {
    for (int i = 0; i < sprite_count; ++i) {
        Point& center = scene.sprites[i].center;
        Point& velocity = scene.velocities[i];
        center = {center.x + velocity.x, center.y + velocity.y};
        if (center.x < 0 || center.x > width) velocity.x = -velocity.x;
        if (center.y < 0 || center.y > height) velocity.y = -velocity.y;
    }
}

/// A shaded ball with a soft edge, not premultiplied. Each index has a shade of its own.
inline std::vector<Rgba> make_image(int index) {
    std::vector<Rgba> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double inside = side / 2.0 - 0.5 - std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0);
            const auto shade = [&](int fall) { return static_cast<uint8_t>(255 - 5 * y - fall); };
            const auto alpha = static_cast<uint8_t>(255 * std::fmin(std::fmax(inside / 2, 0), 1));
            pixels.push_back({shade(10 * index), shade(3 * x), shade(0), alpha});
        }
    }
    return pixels;
}

struct Request {
    std::string mode;
    int frames = 0;
    const char* picture_path = nullptr;
};

[[noreturn]] inline void give_up(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::exit(1);
}

inline Request read_request(int argc, char** argv) {
    if (argc < 3) give_up("rondo_bench runs this program, with MODE FRAMES [PICTURE]");
    return {argv[1], std::stoi(argv[2]), argc > 3 ? argv[3] : nullptr};
}

/// `draw` clears, draws the sprites, and waits until the driver has finished. Moving them is the same
/// for everybody, so it is not timed; nor are the first frames, in which shaders compile and buffers grow.
template <class Draw>
void time_frames(const Request& request, Draw draw) {
    constexpr int warm_up_frames = 2;
    Scene scene = make_scene();
    std::chrono::duration<double> total = {};
    for (int frame = -warm_up_frames; frame < request.frames; ++frame) {
        move_sprites(scene);
        const auto start = std::chrono::steady_clock::now();
        draw(scene.sprites);
        if (frame >= 0) total += std::chrono::steady_clock::now() - start;
    }
    std::printf("%.9f\n", total.count() / request.frames);
}

inline void write_picture(const Request& request, const void* pixels) {
    std::FILE* file = std::fopen(request.picture_path, "wb");
    if (!file || std::fwrite(pixels, sizeof(Rgba) * width, height, file) != height) give_up("cannot write the picture");
    std::fclose(file);
}

}  // namespace scene

// tiles_with_rondo PACK MAP FRAMES [PICTURE]
//
// The camera circles a square of 128 by 128 cells in the middle of the map, and each frame has a tick that changes a
// tile in view. It prints the mean milliseconds of a frame, after one that loads.
#include <rondo/rondo.h>

#include <cstdio>
#include <string>

#include "assets/assets.h"
#include "base/os.h"
#include "platform/files.h"
#include "platform/window.h"
#include "render/frame.h"
#include "render/renderer.h"
#include "sim/simulation.h"

using namespace rondo;

static constexpr int width = 1280;
static constexpr int height = 720;

static double play(Renderer& renderer, TileMap file, int frames) {
    const Type state = {.name = "Game", .kind = TypeKind::Opaque, .size = 1};
    const KeyedType keys[1] = {{1, &state}};
    const Layout layout = {.keys = keys};
    Simulation simulation;
    create_simulation(simulation, {});
    start_simulation(simulation, {.entry = {.state_key = 1}, .layout = &layout}, {});
    World& world = *simulation.world;
    const float skipped = 128 * round_down(map_level(world, file).size.x / 256);
    const Entity map = spawn_map(world, {file}, {-skipped, skipped});

    Canvas* canvas = create_canvas(64 * megabyte);
    const auto finish = reinterpret_cast<void (*)()>(find_gl_function("glFinish"));
    int64_t start = 0;
    for (int frame = 0; frame <= frames; ++frame) {
        const Vec2 center = Vec2{64, -64} + from_angle(frame / 40.0f) * Vec2{20, 40};
        set_camera(world, Camera2D{center, height / 16.0f});
        set_tile(world, map, 0, world_to_cell(world, map, 0, center), tile_id("tiles", frame % 64));
        step_simulation(simulation, {});
        begin_frame(*canvas, {.width = width, .height = height, .world = &world});
        render_frame(renderer, *canvas);
        finish();
        if (frame == 0) start = now_ns();
    }
    const double milliseconds = static_cast<double>(now_ns() - start) / ns_per_ms / frames;
    destroy_canvas(canvas);
    destroy_simulation(simulation);
    return milliseconds;
}

static bool write_picture(Renderer& renderer, const char* path, Error& error) {
    Arena arena = reserve_arena(16 * megabyte, "benchmark");
    RONDO_DEFER(release_arena(arena));
    return write_file(path, {&read_frame(renderer, arena).pixels->r, sizeof(Color) * width * height}, error);
}

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    Error error;
    Window window;
    Renderer* renderer = nullptr;
    if (mount_pack(argv[1], error) &&
        open_window(window, {.width = width, .height = height, .off_screen = true}, error)) {
        renderer = create_renderer({find_gl_function}, error);
    }
    if (renderer) std::printf("%f\n", play(*renderer, load_tile_map(argv[2]), std::stoi(argv[3])));
    if (!renderer || (argc > 4 && !write_picture(*renderer, argv[4], error))) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    destroy_renderer(renderer);
    close_window(window);
    unmount_pack();
}

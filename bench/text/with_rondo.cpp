// The labels through Rondo's public calls, in the built-in font.
#include <rondo/text.h>

#include "platform/window.h"
#include "render/frame.h"
#include "render/renderer.h"
#include "text/scene.h"

using namespace rondo;

int main(int argc, char** argv) {
    Error error;
    Window window;
    if (!open_window(window, {.width = labels::width, .height = labels::height}, error)) labels::give_up(error.message);
    Renderer* renderer = create_renderer({find_gl_function}, error);
    if (!renderer) labels::give_up(error.message);
    Canvas* canvas = create_canvas(64 * megabyte);

    const auto finish = reinterpret_cast<void (*)()>(find_gl_function("glFinish"));
    labels::time_frames(argc, argv, [&](const std::vector<labels::Label>& all) {
        begin_frame(*canvas, {.width = labels::width, .height = labels::height, .canvas_height = labels::height});
        set_background(*canvas, rgb(0x000000));
        begin_screen(*canvas);
        for (const labels::Label& label : all) {
            draw_text(*canvas, {.text = label.text, .position = {label.x, label.y}, .size = labels::size});
        }
        render_frame(*renderer, *canvas);
        finish();
    });

    Arena arena = reserve_arena(64 * megabyte, "benchmark");
    if (argc > 2) labels::write_picture(argv[2], read_frame(*renderer, arena).pixels);
    destroy_canvas(canvas);
    destroy_renderer(renderer);
    close_window(window);
}

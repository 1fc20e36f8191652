// The sprite scene through Rondo's public calls. Modes: `each`, `mixed` and `bulk`.
#include <rondo/draw_2d.h>

#include <filesystem>

#include "assets/assets.h"
#include "formats/pack.h"
#include "platform/files.h"
#include "platform/window.h"
#include "render/frame.h"
#include "render/renderer.h"
#include "sprites/scene.h"

using namespace rondo;
using scene::Sprite;
using Sprites = std::vector<Sprite>;

static constexpr Vec2 sprite_size = {scene::side, scene::side};
static Image images[scene::image_count];

static void load_images(Arena& arena) {
    PackItem items[scene::image_count];
    for (int i = 0; i < scene::image_count; ++i) {
        const ImageData image = prepare_image(arena, &scene::make_image(i).data()->r, scene::side, scene::side);
        items[i] = {push_text(arena, ("ball" + std::to_string(i) + ".png").c_str()), write_image_file(arena, image)};
    }
    const std::string path = std::filesystem::temp_directory_path() / "sprites.pack";
    if (Error error; !write_file(path.c_str(), write_pack(arena, Span<PackItem>(items)), error) ||
                     !mount_pack(path.c_str(), error)) {
        scene::give_up(error.message);
    }
    for (int i = 0; i < scene::image_count; ++i) images[i] = load_image(items[i].name);
}

static void draw_each(Canvas& canvas, const Sprites& sprites) {
    for (const Sprite& sprite : sprites) {
        draw_sprite(canvas, {.image = images[0], .center = sprite.center, .size = sprite_size, .color = sprite.tint});
    }
}

static void draw_mixed(Canvas& canvas, const Sprites& sprites) {
    for (const Sprite& sprite : sprites) {
        draw_sprite(canvas, {.image = images[sprite.image],
                             .center = sprite.center,
                             .size = sprite_size,
                             .color = sprite.tint,
                             .layer = sprite.layer});
    }
}

static void draw_bulk(Canvas& canvas, const Sprites& sprites) {
    draw_sprites(canvas, {.image = images[0], .size = sprite_size},
                 {.count = scene::sprite_count,
                  .centers = {sprites.data(), &Sprite::center},
                  .colors = {sprites.data(), &Sprite::tint}});
}

int main(int argc, char** argv) {
    const scene::Request request = scene::read_request(argc, argv);
    Error error;
    Window window;
    if (!open_window(window, {.width = scene::width, .height = scene::height}, error)) scene::give_up(error.message);
    Renderer* renderer = create_renderer({find_gl_function}, error);
    if (!renderer) scene::give_up(error.message);
    Canvas* canvas = create_canvas(64 * megabyte);
    Arena arena = reserve_arena(64 * megabyte, "benchmark");
    load_images(arena);

    const auto draw = request.mode == "bulk" ? draw_bulk : request.mode == "mixed" ? draw_mixed : draw_each;
    const auto finish = reinterpret_cast<void (*)()>(find_gl_function("glFinish"));
    scene::time_frames(request, [&](const Sprites& sprites) {
        begin_frame(*canvas, {.width = scene::width, .height = scene::height, .canvas_height = scene::height});
        set_background(*canvas, rgb(0x000000));
        begin_screen(*canvas);
        draw(*canvas, sprites);
        render_frame(*renderer, *canvas);
        finish();
    });

    if (request.picture_path) scene::write_picture(request, read_frame(*renderer, arena).pixels);
    destroy_canvas(canvas);
    destroy_renderer(renderer);
    close_window(window);
}

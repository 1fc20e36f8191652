// The sprite scene through SDL2's batching OpenGL renderer. Modes: `each`, and `mixed`, which is
// there to check Rondo's picture and is never timed.
#include <GL/gl.h>
#include <SDL2/SDL.h>

#include "sprites/scene.h"

using namespace scene;

static SDL_Texture* make_texture(SDL_Renderer* renderer, int index) {
    std::vector<Rgba> pixels = make_image(index);
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, side * sizeof(Rgba), SDL_PIXELFORMAT_RGBA32);
    SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, surface);
    if (!texture) give_up(SDL_GetError());
    SDL_FreeSurface(surface);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

static void draw(SDL_Renderer* renderer, SDL_Texture* texture, const Sprite& sprite) {
    const SDL_FRect place = {sprite.center.x - side / 2.0f, sprite.center.y - side / 2.0f, side, side};
    SDL_SetTextureColorMod(texture, sprite.tint.r, sprite.tint.g, sprite.tint.b);
    SDL_RenderCopyF(renderer, texture, nullptr, &place);
}

int main(int argc, char** argv) {
    const Request request = read_request(argc, argv);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    // Naming a driver turns batching off, unless it is asked for.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) give_up(SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("SDL2", 0, 0, width, height, SDL_WINDOW_OPENGL);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (!renderer) give_up(SDL_GetError());
    SDL_Texture* textures[image_count];
    for (int i = 0; i < image_count; ++i) textures[i] = make_texture(renderer, i);

    const bool mixed = request.mode == "mixed";
    time_frames(request, [&](const std::vector<Sprite>& sprites) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        if (mixed) {
            for (int layer = 0; layer < layer_count; ++layer) {
                for (const Sprite& sprite : sprites) {
                    if (sprite.layer == layer) draw(renderer, textures[sprite.image], sprite);
                }
            }
        } else {
            for (const Sprite& sprite : sprites) draw(renderer, textures[0], sprite);
        }
        SDL_RenderFlush(renderer);
        glFinish();
    });

    if (request.picture_path) {
        std::vector<Rgba> pixels(width * height);
        SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data(), width * sizeof(Rgba));
        write_picture(request, pixels.data());
    }
    SDL_Quit();
}

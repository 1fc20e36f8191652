// The sprite scene as one SFML vertex array, which its manual recommends for many sprites. Mode: `bulk`.
#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include "sprites/scene.h"

using namespace scene;

// SFML's constructors are calls into its library, so setting the members is the fastest way.
static void fill(sf::Vertex& vertex, float x, float y, float u, float v, Rgba tint) {
    vertex.position = {x, y};
    vertex.color.r = tint.r;
    vertex.color.g = tint.g;
    vertex.color.b = tint.b;
    vertex.color.a = tint.a;
    vertex.texCoords = {u, v};
}

int main(int argc, char** argv) {
    const Request request = read_request(argc, argv);
    sf::RenderWindow window(sf::VideoMode(width, height), "SFML");
    sf::Texture texture;
    if (!texture.create(side, side)) give_up("SFML cannot make a texture");
    texture.update(&make_image(0).data()->r);
    texture.setSmooth(true);

    sf::VertexArray vertices(sf::Quads, 4 * sprite_count);
    time_frames(request, [&](const std::vector<Sprite>& sprites) {
        sf::Vertex* corner = &vertices[0];
        for (const Sprite sprite : sprites) {
            const float left = sprite.center.x - side / 2.0f;
            const float top = sprite.center.y - side / 2.0f;
            fill(*corner++, left, top, 0, 0, sprite.tint);
            fill(*corner++, left + side, top, side, 0, sprite.tint);
            fill(*corner++, left + side, top + side, side, side, sprite.tint);
            fill(*corner++, left, top + side, 0, side, sprite.tint);
        }
        window.clear();
        window.draw(vertices, &texture);
        glFinish();
    });

    if (request.picture_path) {
        sf::Texture copy;
        copy.create(width, height);
        copy.update(window);
        write_picture(request, copy.copyToImage().getPixelsPtr());
    }
}

// The labels as sf::Text objects that are kept, so that SFML builds again only those whose string is set.
#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include "text/scene.h"

using namespace labels;

int main(int argc, char** argv) {
    sf::RenderWindow window(sf::VideoMode(width, height), "SFML");
    sf::Font font;
    if (!font.loadFromFile(RONDO_FONT)) give_up("SFML cannot read the font");

    std::vector<sf::Text> texts(size_t{columns} * rows, sf::Text("", font, size));
    time_frames(argc, argv, [&](const std::vector<Label>& all) {
        window.clear();
        for (size_t i = 0; i < all.size(); ++i) {
            if (all[i].has_changed) {
                texts[i].setString(all[i].text);
                texts[i].setPosition(all[i].x, all[i].y);
            }
            window.draw(texts[i]);
        }
        glFinish();
    });

    if (argc > 2) {
        sf::Texture copy;
        copy.create(width, height);
        copy.update(window);
        write_picture(argv[2], copy.copyToImage().getPixelsPtr());
    }
}

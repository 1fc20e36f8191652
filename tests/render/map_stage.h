// A stage whose maps a test writes as Tiled would. A pixel of a map is a sixteenth of a unit.
#pragma once

#include "assets/assets.h"
#include "cook/cook.h"
#include "render/stage.h"

namespace rondo::test {

inline constexpr Color yellow = rgb(0xffff00);
inline constexpr Color tile_colors[] = {red, green, blue, yellow};

struct MapStage : Stage {
    TestPack pack;

    /// It starts with "colors.tsx": the four `tile_colors`, in squares of 16 pixels.
    MapStage();

    using Stage::save;
    void save(const std::string& name, const std::string& text) const;
    /// One whose name starts with "smooth" gets the linear filter, and any other the nearest.
    void save_image(const std::string& name, int width, int height, const std::function<Color(int, int)>& at) const;
    void cook();

    /// Saves "map.tmx", cooks it, and spawns it at the origin.
    Entity spawn_tmx(const std::string& attributes, const std::string& content);

    /// With this pixel of a map at the top left of the screen.
    Picture show_from(Screen& screen, Vec2 corner, float zoom = 1, float rotation = 0);
};

inline constexpr const char* color_tileset = R"(<tileset firstgid="1" source="colors.tsx"/>)";

std::string tmx(const std::string& attributes, const std::string& content);
std::string grid_of(const char* orientation, int columns, int rows, int width = 16, int height = 16);
std::string tileset_of(const std::string& image, int width, int height, int count, const std::string& content = "");
std::string tile_layer(const std::string& name, int columns, int rows, const std::function<uint32_t(int, int)>& at,
                       const std::string& attributes = "");

}  // namespace rondo::test

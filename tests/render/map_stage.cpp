#include "render/map_stage.h"

namespace rondo::test {

using std::to_string;

static std::string attribute(const char* name, int value) {
    return " " + std::string(name) + "=\"" + to_string(value) + "\"";
}

std::string tmx(const std::string& attributes, const std::string& content) {
    return "<map " + attributes + ">" + content + "</map>";
}

std::string grid_of(const char* orientation, int columns, int rows, int width, int height) {
    return "orientation=\"" + std::string(orientation) + "\"" + attribute("width", columns) +
           attribute("height", rows) + attribute("tilewidth", width) + attribute("tileheight", height) + " ";
}

std::string tileset_of(const std::string& image, int width, int height, int count, const std::string& content) {
    return R"(<tileset firstgid="1" name=")" + image + "\"" + attribute("tilewidth", width) +
           attribute("tileheight", height) + "><image source=\"" + image + ".tga\"" +
           attribute("width", width * count) + attribute("height", height) + "/>" + content + "</tileset>";
}

std::string tile_layer(const std::string& name, int columns, int rows, const std::function<uint32_t(int, int)>& at,
                       const std::string& attributes) {
    std::string text = "<layer name=\"" + name + "\" " + attributes + attribute("width", columns) +
                       attribute("height", rows) + R"(><data encoding="csv">)";
    for (int i = 0; i < columns * rows; ++i) text.append(i ? "," : "").append(to_string(at(i % columns, i / columns)));
    return text + "</data></layer>";
}

MapStage::MapStage() {
    save_image("colors", 64, 16, [](int x, int) { return tile_colors[x / 16]; });
    const char* const lava = R"(<tile id="0" type="lava"><properties><property name="heat" type="int" value="7"/>
        </properties><objectgroup><object x="0" y="0" width="4" height="16"/></objectgroup></tile>)";
    save("colors.tsx", tileset_of("colors", 16, 16, 4, lava));
}

void MapStage::save(const std::string& name, const std::string& text) const {
    write_all(pack.folder.path / "assets" / name, text);
}

void MapStage::save_image(const std::string& name, int width, int height,
                          const std::function<Color(int, int)>& at) const {
    std::string file(12, 0);
    file[2] = 2;
    for (const int byte : {width, width >> 8, height, height >> 8, 32, 0x28}) file += static_cast<char>(byte);
    for (int i = 0; i < width * height; ++i) {
        const Color color = at(i % width, i / width);
        for (const uint8_t byte : {color.b, color.g, color.r, color.a}) file += static_cast<char>(byte);
    }
    save(name + ".tga", file);
}

void MapStage::cook() {
    const ImportRule rules[] = {{"*.tga", {.filter = FilterChoice::Nearest}, {.filter = true}},
                                {"smooth*", {.filter = FilterChoice::Linear}, {.filter = true}}};
    const fs::path& folder = pack.folder.path;
    const CookDesc desc = {folder / "assets", folder / "cache", folder / "maps.pack", rules};
    ASSERT_THAT(cook_project(desc).errors, testing::IsEmpty());
    Error error;
    ASSERT_TRUE(mount_pack(desc.pack_path.c_str(), error)) << error.message;
}

Entity MapStage::spawn_tmx(const std::string& attributes, const std::string& content) {
    save("map.tmx", tmx(attributes, content));
    cook();
    return spawn_map(world(), {load_tile_map("map.tmx")});
}

Picture MapStage::show_from(Screen& screen, Vec2 corner, float zoom, float rotation) {
    const Vec2 center = (corner + Screen::middle / zoom) / Vec2{16, -16};
    set_camera(world(), Camera2D{center, Screen::height / zoom / 16, rotation});
    return show(screen);
}

}  // namespace rondo::test

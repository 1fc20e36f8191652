// A world with a small sprite sheet, cooked from a picture and a project's settings as a game's would be.
#pragma once

#include "assets/assets.h"
#include "cook/cook.h"
#include "formats/png.h"
#include "formats/project_file.h"
#include "render/stage.h"

namespace rondo::test {

inline constexpr SpriteSheet hero_sheet = {detail::hash_name("hero.png")};

/// Each cell of the sheet is one colour.
constexpr Color cell_color(int frame) { return {static_cast<uint8_t>(30 + 30 * frame), 200, 90, 255}; }

struct SheetStage : testing::Test, Stage {
    TestPack pack;
    Error error;

    /// Two rows of four cells of 4 x 8 pixels, of which the last is empty. It gives the first error, if any.
    std::string cook(const std::string& settings, int margin = 0, int spacing = 0) {
        const int width = 2 * margin + 16 + 3 * spacing;
        const int height = 2 * margin + 16 + spacing;
        const Span<Color> pixels = push_array<Color>(pack.arena, width * height);
        for (int i = 0; i < 7 * 32; ++i) {
            const int frame = i / 32;
            const int y = margin + frame / 4 * (8 + spacing) + i % 32 / 4;
            pixels[y * width + margin + frame % 4 * (4 + spacing) + i % 4] = cell_color(frame);
        }
        for (int i = 0; i < 32; ++i)
            pixels[(height - margin - 1 - i / 4) * width + width - margin - 1 - i % 4] = rgba(0);
        const fs::path& folder = pack.folder.path;
        fs::create_directories(folder / "assets");
        write_all(folder / "assets/hero.png", string_of(encode_png({width, height, pixels.items}, pack.arena)));

        const std::string text = "[[import]]\nmatch = 'hero.png'\nfilter = 'nearest'\n" + settings;
        ProjectSettings project;
        if (!parse_project_file(bytes_of(text), "rondo.toml", pack.arena, project, error)) return error.message;
        const CookDesc desc = {folder / "assets", folder / "cache", folder / "game.pack", project.imports};
        const auto errors = cook_project(desc).errors;
        if (!errors.empty()) return errors[0];
        return mount_pack(desc.pack_path.c_str(), error) ? "" : error.message;
    }

    Entity add_sprite(const EntitySprite& sprite, const EntityDesc& desc = {}) const {
        const Entity entity = spawn(world(), desc);
        add_component(world(), entity, sprite);
        return entity;
    }
};

}  // namespace rondo::test

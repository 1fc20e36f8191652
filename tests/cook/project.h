// A project to cook, and source files to put in it.
#pragma once

#include <gmock/gmock.h>

#include "cook/cook.h"
#include "formats/model_data.h"
#include "formats/pack.h"
#include "support/files.h"

namespace rondo::test {

using Pixels = std::vector<uint8_t>;

struct PngDesc {
    uint32_t width = 1;
    uint32_t height = 1;
    int depth = 8;
    int color_type = 6;
    Pixels rows = {0, 255, 255, 255, 255};  ///< Each starts with its filter byte.
    Pixels palette = {};
    Pixels transparency = {};
};

std::string png(const PngDesc& desc);

inline std::string png_of_red(uint8_t red) { return png({.rows = {0, red, 0, 0, 255}}); }

struct CookedProject : testing::Test {
    TemporaryFolder folder;
    TemporaryArena arena;
    CookDesc desc = {folder.path / "assets", folder.path / "out/cache", folder.path / "out/game.pack"};

    void save(const std::string& name, std::string_view content) const {
        write_all(desc.assets_folder / name, content);
    }

    /// These read the pack as it is on disk now. It is a test failure if they cannot.
    Pack pack();
    ImageData image(uint64_t id);
    ImageData image(const char* name) { return image(detail::hash_name(name)); }
    ModelData model(const char* name);
};

inline Pixels top_level(const ImageData& image) {
    return {image.levels[0].data, image.levels[0].data + image.levels[0].size};
}

}  // namespace rondo::test

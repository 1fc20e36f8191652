// Fonts of the distribution, for the scripts that the built-in one lacks.
#pragma once

#include <gtest/gtest.h>

#include "assets/assets.h"
#include "formats/pack.h"
#include "support/files.h"

namespace rondo::test {

/// It has Latin, Arabic and Hebrew.
inline constexpr const char* dejavu_path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
inline constexpr const char* devanagari_path = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
inline constexpr const char* cjk_path = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

/// Mounts a pack of font files. Each has an em of 1000, an ascent of 900, a descent of 250 and a line gap of 50.
struct TestFonts {
    std::vector<Font> fonts;

    explicit TestFonts(const std::vector<std::string>& paths) {
        TemporaryArena arena;
        std::vector<PackItem> items;
        for (const std::string& path : paths) {
            const std::string file = read_all(path);
            EXPECT_FALSE(file.empty()) << path << " is missing; tools/packages.sh lists the packages of the tests";
            const char* name = push_text(arena, fs::path(path).filename().c_str());
            items.push_back({name, write_font_file(arena, {bytes_of(file), 0, 1000, 900, 250, 50})});
        }
        const fs::path pack = folder.path / "fonts.pack";
        write_all(pack, string_of(write_pack(arena, Span(items.data(), static_cast<int>(items.size())))));
        Error error;
        EXPECT_TRUE(mount_pack(pack.c_str(), error)) << error.message;
        for (const std::string& path : paths) fonts.push_back(load_font(fs::path(path).filename().c_str()));
    }
    TestFonts(const TestFonts&) = delete;
    ~TestFonts() { unmount_pack(); }

    Font operator[](size_t index) const { return fonts.at(index); }

    TemporaryFolder folder;
};

}  // namespace rondo::test

#include <stb/stb_image_write.h>

#include <cmath>
#include <functional>
#include <set>

#include "base/random.h"
#include "cook/importers/image.h"
#include "formats/png.h"
#include "project.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Bitmap painted(int width, int height, const std::function<Color(int x, int y)>& color_at) {
    Bitmap bitmap = blank_bitmap(width, height);
    for (int i = 0; i < width * height; ++i) bitmap.pixels[i] = color_at(i % width, i / width);
    return bitmap;
}

Bitmap noise(int width, int height, unsigned seed) {
    Random random = seeded_random(seed);
    return painted(width, height, [&](int, int) { return rgb(next_bits(random) & 0xffffff); });
}

Color gradient(int x, int y) { return mix(rgb(0x203060), rgb(0xe0b070), 0.5f + std::sin((x + y) / 40.0f) / 2); }
Color checks(int x, int y) { return (x + y) % 2 ? rgb(0xff8800) : rgb(0x202040); }
Color soft_disc(int x, int y) { return fade(rgb(0xffffff), clamp(14 - std::hypot(x - 15.3f, y - 15.6f), 0.0f, 1.0f)); }

Bitmap pixels_of(const ImageData& image, PixelBox box, int level = 0) {
    Bitmap bitmap = blank_bitmap(box.width, box.height);
    read_pixels(image, level, box, bitmap.pixels.data(), box.width);
    return bitmap;
}

Bitmap pixels_of(const ImageData& image) { return pixels_of(image, {0, 0, image.width, image.height}); }

int largest_difference(const Bitmap& first, const Bitmap& second) {
    int largest = 0;
    for (size_t i = 0; i < first.pixels.size(); ++i) {
        const Color a = first.pixels[i];
        const Color b = second.pixels.at(i);
        largest =
            std::max({largest, absolute(a.r - b.r), absolute(a.g - b.g), absolute(a.b - b.b), absolute(a.a - b.a)});
    }
    return largest;
}

/// Checks the picture and `gutter` pixels of its repeated edge.
void expect_in_page(const ImageData& page, int x, int y, const Bitmap& bitmap, int gutter) {
    const Bitmap expected = painted(bitmap.width + 2 * gutter, bitmap.height + 2 * gutter, [&](int i, int j) {
        return bitmap
            .pixels[clamp(j - gutter, 0, bitmap.height - 1) * bitmap.width + clamp(i - gutter, 0, bitmap.width - 1)];
    });
    EXPECT_TRUE(pixels_of(page, {x - gutter, y - gutter, expected.width, expected.height}) == expected);
}

struct ImageCooking : CookedProject {
    Import import = {{}, "a.png"};

    std::string as_png(Bitmap bitmap) {
        return string_of(encode_png({bitmap.width, bitmap.height, bitmap.pixels.data()}, arena));
    }

    ImageData read(const Buffer& file) {
        ImageData result;
        Error error;
        // The pixels may stay in the file.
        ByteWriter kept = {arena};
        write_bytes(kept, file.data(), file.size());
        EXPECT_TRUE(read_image_file(written_bytes(kept), arena, result, error)) << error.message;
        return result;
    }

    ImageData cooked(const Bitmap& bitmap, const ImportSettings& settings = {}) {
        import.settings = settings;
        return read(cook_image(import, bytes_of(as_png(bitmap))));
    }

    ImageData extra(Image handle) {
        for (const auto& [name, file] : import.extras) {
            if (detail::hash_name(name.c_str()) == handle.id) return read(file);
        }
        throw std::runtime_error("no such image");
    }

    ImageData texture(const Bitmap& bitmap, TextureDesc use = {}) { return extra(cook_texture(import, bitmap, use)); }
};

TEST_F(ImageCooking, PixelArtIsExactAndSharpWithoutBeingAsked) {
    const Bitmap art = painted(16, 16, [](int x, int y) { return x > y ? rgba(0) : checks(x / 2, y); });
    const ImageData image = cooked(art);
    EXPECT_EQ(image.filter, ImageFilter::Nearest);
    EXPECT_EQ(image.level_count, 1);
    EXPECT_EQ(pixels_of(image), art);
    EXPECT_EQ(cooked(art, {.filter = FilterChoice::Linear}).level_count, 5);
    EXPECT_EQ(cooked(art, {.mipmaps = Choice::Yes}).level_count, 5);
}

TEST_F(ImageCooking, OtherPicturesAreSmoothAndLossless) {
    const auto plain = [](int, int) { return rgb(0x123456); };
    for (const Bitmap& bitmap : {painted(4, 50, gradient), painted(32, 32, soft_disc), noise(32, 32, 1),
                                 painted(1025, 2, checks), painted(8, 8, plain)}) {
        const ImageData image = cooked(bitmap);
        EXPECT_EQ(image.filter, ImageFilter::Linear) << bitmap.width;
        EXPECT_EQ(image.format, PixelFormat::Rgba8);
        EXPECT_EQ(max(image.width, image.height) >> (image.level_count - 1), 1);
    }
    EXPECT_EQ(cooked(noise(8, 8, 1), {.filter = FilterChoice::Linear, .mipmaps = Choice::No}).level_count, 1);
}

TEST_F(ImageCooking, BlocksOfAnySizeStayCloseAtEveryLevel) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 7}, {37, 21}, {64, 64}}) {
        const Bitmap opaque = painted(width, height, gradient);
        const Bitmap faded =
            painted(width, height, [](int x, int y) { return fade(gradient(x, y), (x + 30) / 99.0f); });
        for (const auto& [bitmap, format] : {std::pair{opaque, PixelFormat::Bc1}, {faded, PixelFormat::Bc3}}) {
            const ImageData exact = cooked(bitmap);
            const ImageData blocks = cooked(bitmap, {.compression = CompressionChoice::Bc});
            EXPECT_EQ(blocks.format, format);
            for (int level = 0; level < exact.level_count; ++level) {
                const PixelBox box = {0, 0, mip_side(width, level), mip_side(height, level)};
                EXPECT_LE(largest_difference(pixels_of(exact, box, level), pixels_of(blocks, box, level)),
                          8 + 4 * level);
            }
        }
    }
}

TEST_F(ImageCooking, TransparentPixelsStayEmptyInBlocks) {
    Bitmap bitmap = noise(32, 32, 1);
    for (int i = 0; i < 32 * 32; ++i) bitmap.pixels[i].a = soft_disc(i % 32, i / 32).a;
    const Bitmap bc3 = pixels_of(cooked(bitmap, {.compression = CompressionChoice::Bc3}));
    EXPECT_THAT(import.warnings, IsEmpty());
    const Bitmap bc1 = pixels_of(cooked(bitmap, {.compression = CompressionChoice::Bc1}));
    EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("either opaque or transparent")));
    for (int i = 0; i < 32 * 32; ++i) {
        EXPECT_TRUE(bitmap.pixels[i].a > 0 || bc3.pixels[i] == rgba(0)) << i;
        EXPECT_EQ(bc1.pixels[i] == rgba(0), bitmap.pixels[i].a < 128) << i;
    }
}

TEST_F(ImageCooking, ModelTextureIsCompressedOnlyIfLargeAndUnharmed) {
    const Bitmap large = painted(1024, 260, gradient);
    EXPECT_EQ(texture(large).format, PixelFormat::Bc1);
    EXPECT_EQ(texture(large, {.usage = ImageUsage::Normal}).format, PixelFormat::Rgba8);
    EXPECT_EQ(texture(large, {.filter = ImageFilter::Nearest}).format, PixelFormat::Rgba8);
    EXPECT_EQ(texture(painted(1024, 256, gradient)).format, PixelFormat::Rgba8);
    EXPECT_EQ(texture(noise(1024, 260, 1)).format, PixelFormat::Rgba8);
    import.settings.compression = CompressionChoice::None;
    EXPECT_EQ(texture(large).format, PixelFormat::Rgba8);
}

TEST_F(ImageCooking, LargeJpegIsCompressedUnlessTheSettingsForbidIt) {
    const Bitmap large = painted(1024, 260, gradient);
    std::string jpeg;
    const auto append = [](void* file, void* bytes, int size) {
        static_cast<std::string*>(file)->append(static_cast<char*>(bytes), static_cast<size_t>(size));
    };
    stbi_write_jpg_to_func(append, &jpeg, large.width, large.height, 4, large.pixels.data(), 90);
    EXPECT_EQ(read(cook_image(import, bytes_of(jpeg))).format, PixelFormat::Bc1);
    import.settings.compression = CompressionChoice::None;
    EXPECT_EQ(read(cook_image(import, bytes_of(jpeg))).format, PixelFormat::Rgba8);
}

TEST_F(ImageCooking, UsageDecidesHowTexelsAreAveraged) {
    const auto average = [&](Color left, Color right, TextureDesc use) {
        return pixels_of(texture({2, 1, {left, right}}, use), {0, 0, 1, 1}, 1).pixels[0];
    };
    const Color hidden = {200, 0, 0, 0};
    const Color green = rgb(0x00ff00);
    EXPECT_EQ(average(hidden, green, {}), (Color{0, 128, 0, 128}));
    EXPECT_EQ(average(hidden, green, {.opaque = true}), (Color{146, 188, 0, 255}));
    EXPECT_EQ(average(hidden, green, {.usage = ImageUsage::Data}), (Color{100, 128, 0, 128}));
    // Halfway between +X and +Z, each part is the root of a half.
    EXPECT_EQ(average({255, 128, 128}, {128, 127, 255}, {.usage = ImageUsage::Normal}), (Color{218, 128, 218}));
}

TEST_F(ImageCooking, PackedPicturesAreWholeExtrudedAndShared) {
    Random random = seeded_random(7);
    std::vector<Bitmap> bitmaps;
    for (unsigned i = 0; i < 60; ++i) {
        const int width = 1 + next_bits(random) % 40;
        bitmaps.push_back(noise(width, 1 + next_bits(random) % 40, i));
    }
    bitmaps.push_back(bitmaps[3]);
    for (const ImageFilter filter : {ImageFilter::Nearest, ImageFilter::Linear}) {
        const std::vector<AtlasPlace> places = pack_atlas(import, bitmaps, filter);
        const ImageData page = extra(places[0].page);
        EXPECT_EQ(page.filter, filter);
        for (size_t i = 0; i < bitmaps.size(); ++i) {
            ASSERT_EQ(places[i].page, places[0].page);
            expect_in_page(page, places[i].x, places[i].y, bitmaps[i], filter == ImageFilter::Linear ? 8 : 1);
        }
        EXPECT_EQ(std::pair(places[3].x, places[3].y), std::pair(places[60].x, places[60].y));
    }
}

TEST_F(ImageCooking, WhatOnePageCannotHoldGoesToOthers) {
    const Bitmap bitmaps[] = {noise(4064, 1, 1), noise(33, 4064, 2), noise(5000, 2, 3), noise(4064, 40, 4)};
    const std::vector<AtlasPlace> places = pack_atlas(import, bitmaps, ImageFilter::Nearest);
    EXPECT_EQ(import.extras.size(), 3u);
    for (int i = 0; i < 4; ++i) expect_in_page(extra(places[i].page), places[i].x, places[i].y, bitmaps[i], i != 2);
}

struct Atlas : ImageCooking {
    ImportRule rules[2] = {{"ui/", {.atlas = "ui"}, {.atlas = true}}, {"fx/", {.atlas = "fx"}, {.atlas = true}}};
    std::map<std::string, Bitmap> sources = {
        {"ui/a.png", noise(300, 20, 1)}, {"ui/b.png", noise(9, 50, 2)}, {"fx/c.png", noise(20, 20, 3)}};

    void cook() {
        desc.imports = rules;
        for (const auto& [name, bitmap] : sources) save(name, as_png(bitmap));
        EXPECT_THAT(cook_project(desc).errors, IsEmpty());
    }

    void expect_members() {
        for (const auto& [name, bitmap] : sources) {
            const ImageData member = image(name.c_str());
            ASSERT_TRUE(member.page) << name;
            EXPECT_EQ(std::pair(member.width, member.height), std::pair(bitmap.width, bitmap.height));
            expect_in_page(image(member.page.id), member.page_x, member.page_y, bitmap, 8);
        }
    }

    std::set<std::pair<fs::path, fs::file_time_type>> cached_atlases() const {
        std::set<std::pair<fs::path, fs::file_time_type>> found;
        for (const fs::path& path : fs::directory_iterator(desc.cache_folder)) {
            if (path.extension() == ".atlas") found.emplace(path, fs::last_write_time(path));
        }
        return found;
    }
};

TEST_F(Atlas, MembersShareAPageWithAWhiteCorner) {
    cook();
    expect_members();
    const Image page = image("ui/a.png").page;
    EXPECT_EQ(image("ui/b.png").page, page);
    EXPECT_NE(image("fx/c.png").page, page);
    EXPECT_THAT(pixels_of(image(page.id), {0, 0, 2, 2}, 3).pixels, testing::Each(rgb(0xffffff)));
}

TEST_F(Atlas, OnlyTheOneThatChangedIsPackedAgain) {
    cook();
    const auto before = cached_atlases();
    sources["ui/b.png"] = noise(60, 60, 4);
    cook();
    expect_members();
    const auto after = cached_atlases();
    EXPECT_EQ(after.size(), 2u);
    EXPECT_EQ(before.count(*after.begin()) + before.count(*after.rbegin()), 1u);
    EXPECT_EQ(pack().entries.count, 5);
}

TEST_F(Atlas, DamagedCacheGivesTheSamePack) {
    cook();
    const std::string intact = read_all(desc.pack_path);
    for (const auto& [path, time] : cached_atlases()) {
        std::string content = read_all(path);
        content[content.size() / 2] ^= 1;
        write_all(path, content);
    }
    fs::remove(desc.pack_path);
    cook();
    EXPECT_TRUE(read_all(desc.pack_path) == intact);
}

TEST_F(Atlas, PagesFollowTheSettingsAndLeaveOutWhatIsTooLarge) {
    rules[0].settings.compression = CompressionChoice::Bc;
    rules[0].given.compression = true;
    sources["fx/art.png"] = painted(8, 8, checks);
    sources["fx/wide.png"] = noise(4065, 1, 5);
    cook();
    EXPECT_EQ(image(image("ui/a.png").page.id).format, PixelFormat::Bc1);
    EXPECT_EQ(image(image("fx/art.png").page.id).filter, ImageFilter::Nearest);
    EXPECT_EQ(image(image("fx/c.png").page.id).filter, ImageFilter::Linear);
    EXPECT_EQ(image("fx/wide.png").level_count, 12);
    EXPECT_THAT(cook_project(desc).warnings, ElementsAre(HasSubstr("fx/wide.png: it is left out of the atlas \"fx\"")));
}

}  // namespace
}  // namespace rondo::test

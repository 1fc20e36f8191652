#include "formats/pack.h"

#include <gmock/gmock.h>

#include <cmath>

#include "formats/image_data.h"
#include "formats/model_data.h"
#include "formats/srgb.h"
#include "formats/suggestion.h"
#include "support/files.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;
using Pixels = std::vector<uint8_t>;

Pixels pixels_of(Bytes bytes) { return {bytes.data, bytes.data + bytes.size}; }

Pixels halved(const Pixels& pixels, int width, int height) {
    Pixels result(static_cast<size_t>(mip_side(width, 1) * mip_side(height, 1) * 4));
    halve_pixels(pixels.data(), width, height, result.data());
    return result;
}

TEST(Srgb, FollowsTheStandardAndRoundTrips) {
    for (int channel = 0; channel < 256; ++channel) {
        const double value = channel / 255.0;
        const double linear = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        EXPECT_NEAR(srgb_tables().decoded[channel], linear, 1e-6);
        EXPECT_EQ(encode_srgb(srgb_tables(), static_cast<float>(linear)), channel);
    }
}

// Half of white's light is 188 in sRGB, and a third is 156.
TEST(Mips, AverageLightAndNotItsEncoding) {
    EXPECT_EQ(halved({0, 0, 0, 255, 255, 255, 255, 255}, 2, 1), (Pixels{188, 188, 188, 255}));
}

TEST(Mips, LeaveNoPixelOfAnOddSideOut) {
    EXPECT_EQ(halved({0, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255}, 1, 3), (Pixels{156, 0, 0, 255}));
}

TEST(Mips, TransparentPixelsDoNotDarkenTheirNeighbours) {
    EXPECT_EQ(halved({255, 0, 0, 255, 0, 0, 0, 0}, 2, 1), (Pixels{128, 0, 0, 128}));
}

TEST(AssetPath, ForgivesBackslashesAndDots) {
    const std::pair<const char*, const char*> paths[] = {{"./a\\b.png", "a/b.png"},
                                                         {"/a//./b.png", "a/b.png"},
                                                         {"a/c/../../b", "b"},
                                                         {"../../a/../b", "../../b"},
                                                         {"", ""}};
    for (const auto& [path, expected] : paths) {
        char name[32];
        EXPECT_EQ(normalize_asset_path(path, name), detail::hash_name(expected));
        EXPECT_STREQ(name, expected);
    }
}

TEST(Suggestion, OffersOnlyNearMisses) {
    const auto suggest = [](const char* typed) {
        Suggestion suggestion = {typed};
        for (const char* name : {"art/hero.png", "art/heron.png", "art/tree.png"}) consider(suggestion, name);
        return suggestion.best;
    };
    for (const char* typed : {"art/HERO.png", "art/hreo.png", "hero.png", "assets/art/hero.png", "art/hero"}) {
        EXPECT_STREQ(suggest(typed), "art/hero.png") << typed;
    }
    EXPECT_EQ(suggest("art/moon.png"), nullptr);
}

constexpr uint8_t flag_pixels[] = {255, 0, 0, 255, 200, 100, 50, 128};
constexpr MeshVertex corners[] = {{{0, 0, 0}, {0, 0, 1}, {0, 1}, {1, 2, 3, 4}},
                                  {{2, 0, 0}, {0, 0, 1}, {1, 1}, {}},
                                  {{0, 3, 0}, {0, 0, 1}, {0, 0}, {}}};

struct PackFile : testing::Test {
    TemporaryArena arena;
    Error error;
    Pack pack;
    uint32_t indices[3] = {0, 1, 2};
    MaterialData material = {.color = {0.5f, 1, 1, 0.25f}, .color_texture = {{detail::hash_name("ui/flag.png")}}};
    MeshData mesh = {corners, indices, 0, {0, 0, 0}, {2, 3, 0}};
    ModelPart part = {0, transform_matrix({5, 0, 0})};

    Bytes model_file() {
        return write_model_file(arena, {{&material, 1}, {&mesh, 1}, {&part, 1}, {5, 0, 0}, {7, 3, 0}});
    }

    std::string written(bool reversed = false) {
        PackItem items[] = {{"ui/flag.png", write_image_file(arena, prepare_image(arena, flag_pixels, 2, 1))},
                            {"sail.glb", model_file()},
                            {"torn.png", write_failure_file(arena, "it is torn")}};
        if (reversed) std::swap(items[0], items[2]);
        return string_of(write_pack(arena, items));
    }

    Bytes file_named(const char* name) {
        const PackEntry* entry = find_entry(pack, detail::hash_name(name));
        return entry ? entry->file : Bytes{};
    }

    /// Whether it reads as what `written` wrote.
    bool reads_back(const std::string& bytes, ImageData& image, ModelData& model) {
        if (!read_pack(bytes_of(bytes), "game.pack", arena, pack, error)) return false;
        read_failure_file(file_named("torn.png"), arena, error);
        return error.message == std::string("it is torn") &&
               read_image_file(file_named("ui/flag.png"), arena, image, error) &&
               read_model_file(file_named("sail.glb"), arena, model, error);
    }
};

TEST_F(PackFile, SampleOfVersion1AndANewPackHoldTheSame) {
    for (const std::string& bytes : {read_all(source_dir / "tests/formats/samples/pack_1.pack"), written()}) {
        ImageData image;
        ModelData model;
        ASSERT_TRUE(reads_back(bytes, image, model)) << error.message;
        EXPECT_EQ(image.width, 2);
        EXPECT_EQ(image.level_count, 2);
        EXPECT_EQ(pixels_of(image.levels[0]), (Pixels{255, 0, 0, 255, 100, 50, 25, 128}));
        EXPECT_EQ(model.materials[0].color, material.color);
        EXPECT_EQ(model.materials[0].color_texture, material.color_texture);
        EXPECT_EQ(model.meshes[0].vertices[0].color, corners[0].color);
        EXPECT_EQ(model.meshes[0].vertices[2].position, corners[2].position);
        EXPECT_EQ(model.meshes[0].indices[2], 2u);
        EXPECT_EQ(model.meshes[0].bounds_max, mesh.bounds_max);
        EXPECT_EQ(model.parts[0].transform.columns[3], (Vec4{5, 0, 0, 1}));
        EXPECT_EQ(model.bounds_max, (Vec3{7, 3, 0}));
        EXPECT_EQ(find_entry(pack, 1), nullptr);
    }
}

TEST_F(PackFile, OrderOfItemsDoesNotMatter) { EXPECT_EQ(written(), written(true)); }

TEST_F(PackFile, EveryTruncationIsRefused) {
    const std::string bytes = written();
    for (size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(read_pack(bytes_of(bytes.substr(0, size)), "game.pack", arena, pack, error));
        EXPECT_THAT(error.message, testing::AllOf(testing::StartsWith("game.pack: "), HasSubstr("cut short")));
    }
}

TEST_F(PackFile, ADamagedByteIsNoticedOrHarmless) {
    const std::string intact = written();
    for (size_t i = 0; i < intact.size(); ++i) {
        std::string bytes = intact;
        bytes[i] = static_cast<char>(~bytes[i]);
        ImageData image;
        ModelData model;
        // LZ4 has more than one way to spell the same bytes.
        if (reads_back(bytes, image, model)) {
            EXPECT_EQ(string_of(write_model_file(arena, model)), string_of(model_file())) << i;
            EXPECT_EQ(image.levels[0].data[4], 100) << i;
        }
    }
}

TEST_F(PackFile, IndicesOutOfRangeAreRefusedDespiteAGoodChecksum) {
    ModelData model;
    for (int* index : {&part.mesh, &mesh.material, reinterpret_cast<int*>(&indices[1])}) {
        *index = 3;
        EXPECT_FALSE(read_model_file(model_file(), arena, model, error));
        *index = 0;
        EXPECT_TRUE(read_model_file(model_file(), arena, model, error));
    }
}

TEST_F(PackFile, ShortOrInflatedPayloadsAreRefusedDespiteAGoodChecksum) {
    Bytes payload;
    ASSERT_TRUE(read_payload(model_file(), CookedKind::Model, 1, arena, payload, error));
    for (size_t size = 0; size < payload.size; ++size) {
        for (const CookedKind kind : {CookedKind::Model, CookedKind::Image, CookedKind::Index}) {
            ByteWriter writer = {arena};
            write_bytes(writer, payload.data, size);
            const Bytes file = finish_cooked_file(writer, kind, 1);
            ModelData model;
            ImageData image;
            EXPECT_FALSE(read_model_file(file, arena, model, error) || read_image_file(file, arena, image, error) ||
                         read_pack(file, "", arena, pack, error));
        }
    }
}

TEST_F(PackFile, ANewerKindOrVersionSpoilsOnlyItsOwnEntry) {
    ByteWriter novelty = {arena};
    const Bytes sound = finish_cooked_file(novelty, static_cast<CookedKind>(999), 1);
    ByteWriter newer = {arena};
    const PackItem items[] = {{"a.wav", sound}, {"b.png", finish_cooked_file(newer, CookedKind::Image, 999)}};
    ASSERT_TRUE(read_pack(write_pack(arena, items), "", arena, pack, error));
    ImageData image;
    EXPECT_FALSE(read_image_file(file_named("b.png"), arena, image, error));
    EXPECT_THAT(error.message, HasSubstr("newer version of Rondo"));
}

}  // namespace
}  // namespace rondo::test

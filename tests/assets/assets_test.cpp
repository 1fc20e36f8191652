#include "assets/assets.h"

#include <gmock/gmock.h>
#include <malloc.h>

#include "formats/pack.h"
#include "platform/files.h"
#include "support/files.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

const Image early_image = load_image("early.png");
constexpr Vec2 placeholder_size = {64, 64};

// Messages come once a process, so each test has names of its own.
struct Assets : testing::Test {
    TemporaryFolder folder;
    TemporaryArena arena;
    const fs::path path = folder.path / "game.pack";
    Error error;

    ~Assets() override { unmount_pack(); }

    PackItem image(const char* name, int width) {
        const std::vector<uint8_t> pixels(static_cast<size_t>(width) * 4, 255);
        return {name, write_image_file(arena, prepare_image(arena, pixels.data(), width, 1))};
    }

    std::string pack_of(std::vector<PackItem> items) {
        items.push_back(image("early.png", 7));
        return string_of(write_pack(arena, {items.data(), static_cast<int>(items.size())}));
    }

    bool mount(const std::string& pack) {
        return write_file(path.c_str(), bytes_of(pack), error) && mount_pack(path.c_str(), error);
    }
};

std::string messages_of(auto action) {
    testing::internal::CaptureStderr();
    action();
    return testing::internal::GetCapturedStderr();
}

TEST_F(Assets, HandleFromAStaticInitialiserWorksOnceAPackIsMounted) {
    ASSERT_TRUE(mount(pack_of({})));
    EXPECT_EQ(image_size(early_image), (Vec2{7, 1}));
}

TEST_F(Assets, SpellingsOfOnePathGiveOneHandle) {
    ASSERT_TRUE(mount(pack_of({image("a/b.png", 1)})));
    EXPECT_EQ(load_image(".\\a\\b.png").id, detail::hash_name("a/b.png"));
    EXPECT_FALSE(load_image(nullptr));
    EXPECT_EQ(image_size({}), Vec2{});
}

TEST_F(Assets, MissingImageGivesAPlaceholderAndOneMessageThenRecovers) {
    Image hero;
    const std::string messages = messages_of([&] {
        std::string name = "Hero.png";
        std::string file = "src/game.cpp";
        hero = load_image(name.c_str(), {file.c_str(), 41});
        name[0] = file[0] = '?';
        for (int width = 1; width < 4; ++width) {
            mount(pack_of({image("hero.png", width)}));
            EXPECT_EQ(image_size(hero), placeholder_size);
            load_image("Hero.png");
        }
    });
    EXPECT_THAT(messages, HasSubstr("src/game.cpp:41: image \"Hero.png\" not found; did you mean \"hero.png\"?\n"));
    EXPECT_EQ(messages.find("Hero.png"), messages.rfind("Hero.png"));

    mount(pack_of({image("Hero.png", 5)}));
    EXPECT_EQ(image_size(hero), (Vec2{5, 1}));
    mount(pack_of({}));
    EXPECT_THAT(messages_of([&] { image_data(hero); }), HasSubstr("\"Hero.png\" not found"));
}

TEST_F(Assets, WrongKindAndFailedCookSayWhatIsWrong) {
    ASSERT_TRUE(mount(pack_of({image("flat.png", 2), {"torn.png", write_failure_file(arena, "it is torn")}})));
    EXPECT_THAT(messages_of([] { EXPECT_TRUE(model_data(load_model("flat.png")).materials[0].unlit); }),
                HasSubstr("model \"flat.png\" is another kind of asset; use load_image"));
    EXPECT_EQ(image_size(load_image("flat.png")), (Vec2{2, 1}));
    EXPECT_THAT(messages_of([] { load_image("torn.png"); }), HasSubstr("could not be cooked: it is torn"));
}

TEST_F(Assets, DamagedEntryRecoversWhenAGoodCopyOfThePackIsMounted) {
    const PackItem item = image("scratched.png", 9);
    const std::string intact = pack_of({item});
    std::string damaged = intact;
    damaged[intact.find(string_of(item.file)) + item.file.size - 1] ^= 1;
    ASSERT_TRUE(mount(damaged));
    EXPECT_THAT(messages_of([] { EXPECT_EQ(image_size(load_image("scratched.png")), placeholder_size); }),
                HasSubstr("damaged"));
    ASSERT_TRUE(mount(intact));
    EXPECT_EQ(image_size(load_image("scratched.png")), (Vec2{9, 1}));
}

TEST_F(Assets, SameContentOrABadPackChangesNothing) {
    ASSERT_TRUE(mount(pack_of({})));
    const ImageData* data = &image_data(early_image);
    const uint32_t version = assets_version();
    const uint64_t hash = content_hash();
    EXPECT_TRUE(mount(pack_of({})));
    EXPECT_FALSE(mount("not a pack"));
    EXPECT_THAT(error.message, HasSubstr("game.pack: "));
    EXPECT_FALSE(mount(""));
    EXPECT_EQ(&image_data(early_image), data);
    EXPECT_EQ(assets_version(), version);

    EXPECT_TRUE(mount(pack_of({image("more.png", 1)})));
    EXPECT_NE(assets_version(), version);
    EXPECT_NE(content_hash(), hash);
    unmount_pack();
    EXPECT_EQ(content_hash(), 0u);
}

TEST_F(Assets, RemountingLeavesMemoryFlat) {
    const std::string packs[] = {pack_of({image("wide.png", 9000)}), pack_of({image("wide.png", 9001)})};
    const auto pages_after = [&](int mounts) {
        for (int i = 0; i < mounts; ++i) {
            mount(packs[i % 2]);
            EXPECT_EQ(image_data(load_image("wide.png")).width, 9000 + i % 2);
        }
        return std::stoll(read_all("/proc/self/statm"));
    };
    const long long before = pages_after(10);
    EXPECT_LT(pages_after(400) - before, 200);
}

TEST_F(Assets, ManyNamesStayApartAndTakeNothingFromTheHeap) {
    std::vector<std::string> names(2000);
    std::vector<PackItem> items(names.size());
    for (size_t i = 0; i < names.size(); ++i) {
        names[i] = "many/" + std::to_string(i) + ".png";
        items[i] = image(names[i].c_str(), static_cast<int>(i % 50) + 1);
    }
    ASSERT_TRUE(mount(pack_of(items)));
    const size_t heap = mallinfo2().uordblks;
    size_t right = 0;
    for (size_t i = 0; i < names.size(); ++i)
        right += image_data(load_image(names[i].c_str())).width == static_cast<int>(i % 50) + 1;
    EXPECT_EQ(mallinfo2().uordblks, heap);
    EXPECT_EQ(right, names.size());
}

TEST(BuiltInModels, HaveTheAreaOfTheirShapeAndFaceOutward) {
    const std::pair<Model, float> areas[] = {
        {cube_model, 6}, {sphere_model, pi}, {cylinder_model, 1.5f * pi}, {plane_model, 1}};
    for (const auto& [model, expected_area] : areas) {
        const ModelData& data = model_data(model);
        const MeshData& mesh = data.meshes[data.parts[0].mesh];
        EXPECT_LT(distance(data.bounds_max, {0.5f, model == plane_model ? 0 : 0.5f, 0.5f}), 1e-6);
        EXPECT_LT(length(data.bounds_min + data.bounds_max), 1e-6);
        float area = 0;
        for (int i = 0; i < mesh.indices.count; i += 3) {
            const auto corner = [&](int n) { return mesh.vertices[static_cast<int>(mesh.indices[i + n])]; };
            const Vec3 face = cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
            area += length(face) / 2;
            EXPECT_GT(dot(normalize(face), corner(0).normal), 0.98f);
            EXPECT_GE(dot(face, corner(0).position), 0);
            // An image's rows run down, so one that is not mirrored winds the other way.
            EXPECT_LT(cross(corner(1).uv - corner(0).uv, corner(2).uv - corner(0).uv), 0);
        }
        EXPECT_NEAR(area, expected_area, 0.01f * expected_area);
    }
}

}  // namespace
}  // namespace rondo::test

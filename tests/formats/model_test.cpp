#include <gtest/gtest.h>

#include "formats/cooked_file.h"
#include "formats/model_pose.h"
#include "support/files.h"

namespace rondo::test {
namespace {

/// A model with something of every kind in it.
struct Puppet {
    MaterialData materials[1] = {
        {.name = "felt",
         .color = {0.5f, 1, 1, 0.25f},
         .metallic = 0.125f,
         .roughness = 0.375f,
         .normal_scale = 2,
         .occlusion_strength = 0.625f,
         .emission = {1, 2, 3},
         .color_texture = {{7}},
         .occlusion_texture = {{9}, {{2, 3}, {4, 5}, {6, 7}}, true, false, TextureWrap::Clamp, TextureWrap::Mirror},
         .double_sided = true,
         .alpha_mode = AlphaMode::Mask,
         .alpha_cutoff = 0.75f}};
    MeshVertex vertices[3] = {{{0, 0, 0}, {0, 0, 1}, {0, 1}, {1, 2, 3, 4}},
                              {{2, 0, 0}, {0, 0, 1}, {1, 1}, {}},
                              {{0, 3, 0}, {0, 0, 1}, {0, 0}, {}}};
    uint32_t indices[9] = {0, 1, 2, 0, 2, 1, 1, 2, 0};
    Vec2 second_uvs[3] = {{}, {}, {8, 9}};
    VertexTangent tangents[3] = {{}, {}, {32767, 0, 0, -32767}};
    VertexJoints joints[3] = {{{0}, {65535}}, {{0}, {65535}}, {{1}, {65535}}};
    PointBounds joint_bounds[2] = {{{}, {2, 0, 0}}, {{0, 3, 0}, {0, 3, 0}}};
    Vec3 offsets[3] = {{}, {}, {0, 0, 4}};
    MorphTarget targets[1] = {{"smile", offsets, {}, {{}, {0, 0, 4}}}};
    MeshData meshes[1] = {{vertices, indices, 0, {}, {2, 3, 0}, second_uvs, tangents, joints, joint_bounds, targets}};
    float weights[1] = {0.5f};
    ModelNode nodes[2] = {{"hips", -1, {{5, 0, 0}}, 0, 1}, {"head", 0, {.scale = {1, 2, 1}, .shear = {1, 0, 0}}}};
    SkinJoint skin_joints[2] = {{0}, {1, transform_matrix({0, -2, 0})}};
    SkinData skins[1] = {{skin_joints}};
    ModelPart parts[1] = {{0, transform_matrix({5, 0, 0}), 0, 0}};
    float times[2] = {0, 2};
    float positions[6] = {0, 0, 0, 20, 0, 0};
    float smiles[2] = {1, 0};
    AnimationChannel channels[2] = {{0, AnimatedProperty::Position, Interpolation::Linear, times, positions},
                                    {0, AnimatedProperty::Weights, Interpolation::Step, times, smiles}};
    AnimationData animations[1] = {{"nod", 2, channels}};
    ModelData model = {materials, meshes, parts, {5, 0, 0}, {7, 2, 2}, nodes, weights, skins, animations};
};

struct ModelFile : testing::Test {
    TemporaryArena arena;
    Error error;
    ModelData model;

    std::string payload_of(Bytes file) {
        Bytes payload;
        EXPECT_TRUE(read_payload(file, CookedKind::Model, 1, arena, payload, error)) << error.message;
        return string_of(payload);
    }

    /// With a good checksum, and no more memory than a loader gives it.
    bool reads(const std::string& payload) {
        ByteWriter writer = {arena};
        write_bytes(writer, payload.data(), payload.size());
        const Bytes file = finish_cooked_file(writer, CookedKind::Model, 1);
        const size_t before = arena.used;
        const bool read = read_model_file(file, arena, model, error);
        EXPECT_LE(arena.used - before, 4 * kilobyte + 16 * payload.size());
        return read;
    }

    Span<MeshVertex> posed(float seconds) {
        ModelPose pose = rest_pose(arena, model);
        for (const AnimationData& animation : model.animations) apply_animation(model, animation, seconds, pose);
        if (model.parts.count == 0) return {};
        return pose_vertices(arena, model, model.parts[0], place_pose(arena, model, pose));
    }
};

TEST_F(ModelFile, SampleOfVersion1HoldsThePuppet) {
    const Puppet puppet;
    const std::string sample = read_all(source_dir / "tests/formats/samples/model_1.cooked");
    ASSERT_TRUE(read_model_file(bytes_of(sample), arena, model, error)) << error.message;
    EXPECT_EQ(payload_of(write_model_file(arena, puppet.model)), payload_of(bytes_of(sample)));
    EXPECT_EQ(payload_of(write_model_file(arena, model)), payload_of(bytes_of(sample)));

    EXPECT_STREQ(model.materials[0].name, "felt");
    EXPECT_EQ(model.materials[0].roughness, 0.375f);
    EXPECT_EQ(model.materials[0].occlusion_texture, puppet.materials[0].occlusion_texture);
    EXPECT_EQ(model.meshes[0].second_uvs[2], (Vec2{8, 9}));
    EXPECT_STREQ(model.meshes[0].targets[0].name, "smile");
    EXPECT_STREQ(model.animations[0].name, "nod");
    // Morphed to (0, 3, 4), bound at (0, 1, 4), sheared and stretched to (1, 2, 4), and carried 10 along X.
    EXPECT_EQ(posed(1)[2].position, (Vec3{11, 2, 4}));
}

TEST_F(ModelFile, WhateverAUserWouldHaveToCheckIsRefused) {
    void (*const faults[])(Puppet&) = {
        [](Puppet& p) { p.materials[0].alpha_mode = AlphaMode{3}; },
        [](Puppet& p) { p.materials[0].color_texture.wrap_v = TextureWrap{3}; },
        [](Puppet& p) { p.meshes[0].material = 1; },
        [](Puppet& p) { p.indices[3] = 3; },
        [](Puppet& p) { p.indices[8] = 3; },
        [](Puppet& p) { p.meshes[0].indices.count = 8; },
        [](Puppet& p) { p.meshes[0].second_uvs = {}; },
        [](Puppet& p) { p.meshes[0].tangents.count = 2; },
        [](Puppet& p) { p.meshes[0].joints = {}; },
        [](Puppet& p) { p.joints[1].joints[3] = 2; },
        [](Puppet& p) { p.targets[0].positions.count = 1; },
        [](Puppet& p) { p.nodes[1].parent = 1; },
        [](Puppet& p) { p.nodes[0].first_weight = 1; },
        [](Puppet& p) { p.skin_joints[1].node = 2; },
        [](Puppet& p) { p.skins[0].joints.count = 1; },
        [](Puppet& p) { p.parts[0].mesh = 1; },
        [](Puppet& p) { p.parts[0].node = 1; },
        [](Puppet& p) { p.parts[0].skin = 1; },
        [](Puppet& p) { p.times[0] = 3; },
        [](Puppet& p) { p.channels[0].times = {}; },
        [](Puppet& p) { p.channels[0].node = 2; },
        [](Puppet& p) { p.channels[1].interpolation = Interpolation::Cubic; },
        [](Puppet& p) { p.animations[0].duration = -1; },
    };
    for (const auto& spoil : faults) {
        Puppet puppet;
        spoil(puppet);
        EXPECT_FALSE(read_model_file(write_model_file(arena, puppet.model), arena, model, error)) << &spoil - faults;
    }
}

TEST_F(ModelFile, ADamagedPayloadIsRefusedOrCanBePosed) {
    const std::string intact = payload_of(write_model_file(arena, Puppet().model));
    int accepted = 0;
    for (size_t i = 0; i < intact.size(); ++i) {
        EXPECT_FALSE(reads(intact.substr(0, i))) << i;
        for (const int change : {1, 2, 0x80, 0xff}) {
            std::string payload = intact;
            payload[i] = static_cast<char>(payload[i] ^ change);
            if (reads(payload)) accepted += posed(1).count > 0;
        }
    }
    EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace rondo::test

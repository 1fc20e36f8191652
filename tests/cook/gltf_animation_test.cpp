#include <cmath>

#include "gltf_source.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const float root_half = std::sqrt(0.5f);

/// Accessor 0 is a triangle whose corners are the origin, X and Y.
struct GltfMotion : GltfProject, GltfSource {
    const std::string triangle = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])";

    GltfMotion() { add(3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    /// Times from accessor 1 and values from accessor 2.
    static std::string animating(const std::string& path, const std::string& interpolation, int node = 0) {
        return R"(, "animations": [{"channels": [{"sampler": 0, "target": {"node": )" + std::to_string(node) +
               R"(, "path": ")" + path + R"("}}], "samplers": [{"input": 1, "output": 2, "interpolation": ")" +
               interpolation + R"("}]}])";
    }

    ModelData moving(const std::string& path, const std::string& interpolation) {
        return cooked(file(triangle + R"(, "nodes": [{"mesh": 0}])" + animating(path, interpolation)));
    }

    /// An arm along X, with its elbow at 1. The last corner follows both joints alike. The joints are not in the scene.
    std::string arm() {
        add(1, {0, 2});
        add(4, {0, 0, 0, 1, 0, 0, 1, 0});
        add(3, {0, 0, 0, 2, 0, 0, 1, 1, 0});
        add<uint8_t>(4, {1, 9, 9, 9, 0, 0, 0, 0, 0, 1, 0, 0});
        add<uint8_t>(4, {255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0}, true);
        add(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
        return R"("meshes": [{"primitives": [{"attributes": {"POSITION": 3, "JOINTS_0": 4, "WEIGHTS_0": 5}}]}],
            "scenes": [{"nodes": [0]}], "skins": [{"joints": [1, 2], "inverseBindMatrices": 6}],
            "nodes": [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"name": "elbow", "translation": [1, 0, 0]},
                      {"name": "shoulder", "children": [1], "translation": [0, 0, 5]}])" +
               animating("rotation", "LINEAR", 1);
    }

    std::string morphing() {
        add(1, {0, 1});
        add<uint8_t>(1, {0, 0, 255, 51}, true);
        add(3, {0, 0, 0, 0, 0, 1, 0, 0, 0});
        add(3, {0, 0, 0, 0, 0, 0, 0, 5, 0});
        return R"("meshes": [{"weights": [0, 1], "extras": {"targetNames": ["bent", "tall"]},
                "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 3}, {"POSITION": 4}]}]}],
            "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [1, 0]}])" +
               animating("weights", "LINEAR");
    }
};

TEST_F(GltfMotion, NodesKeepNamesAndComeAfterTheirParents) {
    const ModelData model = cooked(file(triangle + R"(, "nodes": [{"name": "hand", "mesh": 0, "scale": [2, 2, 2]},
        {"name": "body", "children": [2], "translation": [1, 2, 3]}, {"name": "arm", "children": [0]}])"));
    ASSERT_EQ(model.nodes.count, 3);
    for (const int i : {0, 1, 2}) {
        EXPECT_STREQ(model.nodes[i].name, i == 0 ? "body" : i == 1 ? "arm" : "hand");
        EXPECT_EQ(model.nodes[i].parent, i - 1);
    }
    EXPECT_EQ(model.parts[0].node, 2);
    EXPECT_EQ(model.nodes[2].rest.scale, (Vec3{2, 2, 2}));
    EXPECT_EQ(transform_point(model.parts[0].transform, {1, 0, 0}), (Vec3{3, 2, 3}));
}

// Small whole numbers make many that are mirrored, sheared or flat.
TEST_F(GltfMotion, AnyMatrixSurvivesBeingTakenApart) {
    std::mt19937 random(1);
    std::vector<Mat4> matrices(300);
    std::string nodes;
    for (Mat4& matrix : matrices) {
        nodes += R"(,{"mesh": 0, "matrix": [)";
        for (Vec4& column : matrix.columns) {
            for (float* number : {&column.x, &column.y, &column.z}) {
                *number = static_cast<float>(random() % 5) - 2;
                nodes += std::to_string(static_cast<int>(*number)) + ",";
            }
            nodes += column.w == 0 ? "0," : "1]}";
        }
    }
    const ModelData model = cooked(file(triangle + R"(, "nodes": [)" + nodes.substr(1) + "]"));
    ASSERT_EQ(model.parts.count, std::ssize(matrices));
    for (int i = 0; i < model.parts.count; ++i) {
        for (const Vec3 point : {Vec3{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
            EXPECT_TRUE(is_near(transform_point(model.parts[i].transform, point), transform_point(matrices[i], point)));
        }
    }
}

TEST_F(GltfMotion, InstancesBecomeParts) {
    add(3, {10, 0, 0, 20, 0, 0});
    const ModelData model = cooked(file(triangle + R"(, "nodes": [{"mesh": 0, "scale": [2, 2, 2],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])"));
    EXPECT_EQ(model.parts.count, 2);
    EXPECT_EQ(model.bounds_min, (Vec3{20, 0, 0}));
    EXPECT_EQ(model.bounds_max, (Vec3{42, 2, 0}));
}

TEST_F(GltfMotion, StepsAndLinesHoldStillAtTheirEnds) {
    add(1, {1, 2, 4});
    add(3, {1, 0, 0, 3, 0, 0, 3, 8, 0});
    const ModelData steps = moving("translation", "STEP");
    const ModelData lines = moving("translation", "LINEAR");
    EXPECT_STREQ(lines.animations[0].name, "0");
    EXPECT_EQ(lines.animations[0].duration, 4);
    const std::tuple<float, Vec3, Vec3> moments[] = {{0, {1, 0, 0}, {1, 0, 0}},
                                                     {1.25f, {1, 0, 0}, {1.5f, 0, 0}},
                                                     {2, {3, 0, 0}, {3, 0, 0}},
                                                     {3.5f, {3, 0, 0}, {3, 6, 0}},
                                                     {9, {3, 8, 0}, {3, 8, 0}}};
    for (const auto& [seconds, stepped, straight] : moments) {
        EXPECT_EQ(corners(steps, seconds)[0].position, stepped) << seconds;
        EXPECT_EQ(corners(lines, seconds)[0].position, straight) << seconds;
    }
}

// A cubic spline reproduces a cubic, here t^3, from its values and slopes.
TEST_F(GltfMotion, CubicKeysFollowTheirSlopes) {
    add(1, {1, 3});
    add(3, {99, 0, 0, 1, 1, 1, 3, 0, 0, 27, 0, 0, 27, 1, 1, 99, 0, 0});
    const ModelData model = moving("scale", "CUBICSPLINE");
    for (const float t : {1.0f, 1.3f, 2.0f, 2.9f, 3.0f}) {
        EXPECT_TRUE(is_near(corners(model, t)[1].position, {t * t * t, 0, 0})) << t;
    }
}

TEST_F(GltfMotion, IntegerRotationsTurnSteadilyTheShortWay) {
    add(1, {0, 1});
    add<int8_t>(4, {0, 0, 0, 127, 0, 0, -90, -90}, true);
    const ModelData model = moving("rotation", "LINEAR");
    for (const float t : {0.0f, 0.2f, 0.5f, 1.0f}) {
        EXPECT_TRUE(is_near(corners(model, t)[1].position, {std::cos(t * pi / 2), std::sin(t * pi / 2), 0})) << t;
    }
}

TEST_F(GltfMotion, ChannelsShareTimesAndConstantOnesKeepOneKey) {
    add(1, {0, 1, 2});
    add(3, {0, 0, 0, 1, 0, 0, 2, 0, 0});
    add(3, {2, 2, 2, 2, 2, 2, 2, 2, 2});
    add(1, {0, 1, 2});
    const ModelData model = cooked(file(triangle + R"(, "nodes": [{"mesh": 0}, {}], "animations": [{"name": "walk",
        "samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 3}, {"input": 4, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                     {"sampler": 1, "target": {"node": 0, "path": "scale"}},
                     {"sampler": 2, "target": {"node": 1, "path": "translation"}},
                     {"sampler": 2, "target": {"path": "pointer"}}]}])"));
    const AnimationData& walk = model.animations[0];
    EXPECT_STREQ(walk.name, "walk");
    ASSERT_EQ(walk.channels.count, 3);
    EXPECT_EQ(walk.channels[0].times.count, 1);
    EXPECT_EQ(walk.channels[1].times.items, walk.channels[2].times.items);
    EXPECT_EQ(corners(model, 1.5f)[1].position, (Vec3{3.5f, 0, 0}));
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("anything but transforms")));
}

TEST_F(GltfMotion, SkinFollowsItsJointsAndNotItsNode) {
    const ModelData model = cooked(file(arm()));
    EXPECT_STREQ(model.nodes[model.skins[0].joints[0].node].name, "elbow");
    EXPECT_TRUE(is_near(model.bounds_max, {2, 1, 5}));
    EXPECT_EQ(transform_point(model.parts[0].transform, {2, 0, 0}), (Vec3{2, 0, 5}));
    EXPECT_EQ(model.meshes[0].joint_bounds[0].low, (Vec3{1, 0, 0}));
    EXPECT_EQ(model.meshes[0].joint_bounds[1].high, (Vec3{1, 1, 0}));

    // The elbow has turned a quarter, which alone would take (1, 1) to (0, 0).
    const std::vector<MeshVertex> bent = corners(model, 1.0f);
    EXPECT_TRUE(is_near(bent[0].position, {0, 0, 5}));
    EXPECT_TRUE(is_near(bent[1].position, {1, 1, 5}));
    EXPECT_TRUE(is_near(bent[2].position, {0.5f, 0.5f, 5}));
    EXPECT_TRUE(is_near(bent[1].normal, {0, 0, 1}));
}

TEST_F(GltfMotion, BoundsAreThoseOfTheRestPoseAndNotTheBindPose) {
    const ModelData model = cooked(file(replaced(arm(), R"("elbow",)", R"("elbow", "rotation": [0, 0, 1, 0],)")));
    EXPECT_TRUE(is_near(model.bounds_max, {1, 0, 5}));
}

TEST_F(GltfMotion, TheFourHeaviestJointsAreKept) {
    add<uint16_t>(4, {0, 1, 2, 3, 0, 0, 1, 0, 0, 0, 0, 0});
    add(4, {0.05f, 0.2f, 0.1f, 0.15f, 0.3f, 0.3f, 0.2f, 0, 0, 0, 0, 0});
    add<uint16_t>(4, {4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    add(4, {0.05f, 0.45f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const ModelData model = cooked(file(R"("meshes": [{"primitives": [{"attributes":
        {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4}}]}],
        "skins": [{"joints": [1, 2, 3, 4, 5, 6]}], "nodes": [{"mesh": 0, "skin": 0}, {}, {}, {}, {}, {}, {}])"));
    const Span<const VertexJoints> vertices = model.meshes[0].joints;
    EXPECT_THAT(vertices[0].joints, ElementsAre(5, 1, 3, 2));
    const double shares[] = {0.45 / 0.9, 0.2 / 0.9, 0.15 / 0.9, 0.1 / 0.9};
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(vertices[0].weights[i], shares[i] * 65535, 3);
    EXPECT_NEAR(vertices[1].weights[0], 0.75 * 65535, 3) << "a joint that is named twice counts once";
    for (const VertexJoints& vertex : vertices) {
        EXPECT_EQ(vertex.weights[0] + vertex.weights[1] + vertex.weights[2] + vertex.weights[3], 65535);
    }
}

TEST_F(GltfMotion, MorphWeightsComeFromTheMeshTheNodeOrAnAnimation) {
    const ModelData model = cooked(file(morphing()));
    EXPECT_EQ(model.meshes.count, 1);
    EXPECT_STREQ(model.meshes[0].targets[1].name, "tall");
    EXPECT_EQ(model.meshes[0].targets[1].reach.high, (Vec3{0, 5, 0}));
    EXPECT_EQ(model.meshes[0].targets[1].normals.count, 0);
    EXPECT_EQ(model.bounds_max, (Vec3{1, 6, 1}));
    EXPECT_EQ(corners(model)[2].position, (Vec3{0, 6, 0}));
    EXPECT_TRUE(is_near(corners(model, {}, 1)[1].normal, {-root_half, 0, root_half}));
    EXPECT_TRUE(is_near(corners(model, 0.5f)[1].position, {1, 0, 0.5f}));
    EXPECT_TRUE(is_near(corners(model, 0.5f)[2].position, {0, 1.5f, 0}));
}

TEST_F(GltfMotion, VerticesMergeOnlyIfEqualInEveryTarget) {
    add(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0});
    add(3, {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    add(3, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 0});
    std::string targets;
    for (int i = 0; i < 20; ++i) targets += R"({"POSITION": 2},)";
    const ModelData model = cooked(file(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 1, "NORMAL": 2},
        "targets": [)" + targets + R"({"NORMAL": 3}]}]}])"));
    EXPECT_EQ(model.meshes[0].vertices.count, 4);
    for (int i = 0; i < 4; ++i) {
        EXPECT_TRUE(model.meshes[0].targets[20].normals[i].y == 0 || model.meshes[0].vertices[i].position.y == 1);
    }
}

TEST_F(GltfMotion, FaultsAreNamed) {
    const std::string members = arm();
    add(1, {2, 0});
    const std::tuple<std::string, std::string, std::string> faults[] = {
        {"[1, 2]", "[1]", "follows joint 1 of only 1"},
        {"[1, 2]", "[1, 7]", "refers to node 7"},
        {"[1, 2]", "[1, 2, 0]", "lacks an inverse bind matrix"},
        {R"("WEIGHTS_0": 5)", R"("WEIGHTS_0": 2)", "has 3 vertices, but only 2 of WEIGHTS_0"},
        {R"("input": 1)", R"("input": 7)", "animation \"0\" has keys out of order"},
        {R"("output": 2)", R"("output": 3)", "values do not match its times"},
        {R"("sampler": 0)", R"("sampler": 1)", "refers to sampler 1"},
        {R"("sampler": 0,)", "", "animations[0].channels[0].sampler is missing"},
        {R"("skin": 0)", R"("children": [1])", "node 1 has two parents"},
    };
    for (const auto& [from, to, message] : faults) {
        EXPECT_THAT(errors_for(file(replaced(members, from, to))), ElementsAre(HasSubstr(message)));
    }
}

TEST_F(GltfMotion, DamagedFilesAreRefusedOrCanBePosed) {
    const std::string skinned = file(arm());
    static_cast<GltfSource&>(*this) = {};
    add(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    const std::string sources[] = {skinned, file(morphing())};
    std::mt19937 random(2);
    for (int i = 0; i < 600; ++i) save(std::to_string(i) + ".glb", damaged(sources[i % 2], random));
    result = cook_project(desc);
    int posed = 0;
    for (const PackEntry& entry : pack().entries) {
        ModelData model;
        Error error;
        if (!read_model_file(entry.file, arena, model, error)) continue;
        ++posed;
        if (model.animations.count > 0 && model.parts.count > 0) corners(model, 0.5f);
    }
    EXPECT_EQ(posed, result.cooked);
    EXPECT_GT(result.cooked, 60);
    EXPECT_GT(result.failed, 60);
}

}  // namespace
}  // namespace rondo::test

#include <random>

#include "project.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class T>
std::string raw(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

// A unit square in the order of a strip, with positions and UVs interleaved; then indices, colours, and one
// more position.
const std::string square_data = raw<float>({0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0}) +
                                raw<uint16_t>({0, 1, 3, 0, 3, 2}) + raw<uint8_t>(Pixels(16, 128)) +
                                raw<float>({5, 0, 0});

const std::string square = R"({"asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{"name": "plain"}], "textures": [{"source": 0}], "samplers": [{"magFilter": 9728}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
                  {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
                  {"bufferView": 2, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}, {"buffer": 0, "byteOffset": 80, "byteLength": 12},
                    {"buffer": 0, "byteOffset": 92, "byteLength": 16}, {"buffer": 0, "byteOffset": 108, "byteLength": 12}],
    "images": [{"uri": "..\\art\\a+b.png"}], "buffers": [{"byteLength": 120, "uri": "the%20square.bin"}]})";

const std::string textured =
    replaced(square, R"("name": "plain")", R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");

std::string glb(std::string json, std::string data) {
    json.resize(align_up(json.size(), 4), ' ');
    data.resize(align_up(data.size(), 4));
    const auto size = [](const std::string& text) { return raw<uint32_t>({static_cast<uint32_t>(text.size())}); };
    const std::string chunks = size(json) + "JSON" + json + size(data) + std::string("BIN\0", 4) + data;
    return "glTF" + raw<uint32_t>({2, static_cast<uint32_t>(chunks.size() + 12)}) + chunks;
}

std::string square_glb() {
    const std::string picture = png_of_red(77);
    std::string json = replaced(textured, R"(120, "uri": "the%20square.bin")", std::to_string(120 + picture.size()));
    json = replaced(json, R"("uri": "..\\art\\a+b.png")", R"("bufferView": 4, "mimeType": "image/png")");
    json = replaced(json, "12}],",
                    R"(12}, {"buffer": 0, "byteOffset": 120, "byteLength": )" + std::to_string(picture.size()) + "}],");
    return glb(json, square_data + picture);
}

struct Gltf : CookedProject {
    Gltf() { save("models/the square.bin", square_data); }

    std::vector<std::string> errors_for(const std::string& file) {
        save("models/square.gltf", file);
        return cook_project(desc).errors;
    }

    ModelData cooked(const std::string& file) {
        EXPECT_THAT(errors_for(file), IsEmpty());
        return model("models/square.gltf");
    }
};

// Twice the area, in the direction that the triangles face.
Vec3 facing(const ModelData& model) {
    Vec3 sum;
    for (const ModelPart& part : model.parts) {
        const MeshData& mesh = model.meshes[part.mesh];
        const auto corner = [&](int i) {
            return transform_point(part.transform, mesh.vertices[static_cast<int>(mesh.indices[i])].position);
        };
        for (int i = 0; i < mesh.indices.count; i += 3)
            sum += cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
    }
    return sum;
}

TEST_F(Gltf, ReadsInterleavedVerticesAndMakesMissingNormals) {
    const ModelData data = cooked("\xef\xbb\xbf" + square);
    EXPECT_EQ(facing(data), (Vec3{0, 0, 2}));
    for (const MeshVertex& vertex : data.meshes[0].vertices) {
        EXPECT_EQ(vertex.normal, (Vec3{0, 0, 1}));
        EXPECT_EQ(vertex.uv, (Vec2{vertex.position.x, 1 - vertex.position.y}));
        EXPECT_EQ(vertex.color, Color{});
    }
}

TEST_F(Gltf, StripsAndFansBecomeTrianglesAndLinesAreLeftOut) {
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("mode": 5)"))), (Vec3{0, 0, 2}));
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("indices": 2, "mode": 6)"))), (Vec3{0, 0, 2}));
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("mode": 4)"))), (Vec3{0, 0, 1}));
    EXPECT_EQ(cooked(replaced(square, R"("indices": 2)", R"("mode": 1)")).parts.count, 0);
}

TEST_F(Gltf, SparseValuesReplaceDenseOnes) {
    const ModelData data =
        cooked(replaced(square, R"("VEC3")", R"("VEC3", "sparse": {"count": 1, "values": {"bufferView": 3},
        "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}})"));
    EXPECT_EQ(data.bounds_max, (Vec3{5, 1, 0}));
}

TEST_F(Gltf, NodesShareAMeshAndGiveTheBounds) {
    const ModelData data = cooked(replaced(square, R"([{"mesh": 0}])", R"([
        {"mesh": 0, "children": [1], "translation": [10, 0, 0], "scale": [2, 2, 2]},
        {"mesh": 0, "rotation": [0, 0, 1, 0]}, {"mesh": 0, "name": "not in the scene"}])"));
    EXPECT_EQ(data.meshes.count, 1);
    EXPECT_EQ(data.parts.count, 2);
    EXPECT_EQ(data.bounds_min, (Vec3{8, -2, 0}));
    EXPECT_EQ(data.bounds_max, (Vec3{12, 2, 0}));
}

TEST_F(Gltf, MirroredNodeKeepsItsFrontInFront) {
    const ModelData data = cooked(replaced(square, R"("mesh": 0)", R"("mesh": 0, "scale": [1, -1, 1])"));
    EXPECT_EQ(facing(data), (Vec3{0, 0, 2}));
    EXPECT_EQ(data.bounds_min, (Vec3{0, -1, 0}));
}

TEST_F(Gltf, KeepsMaterialsAndEncodesVertexColours) {
    const std::string colored = replaced(square, R"("TEXCOORD_0": 1)", R"("COLOR_0": 3)");
    EXPECT_EQ(cooked(colored).meshes[0].vertices[0].color, (Color{188, 188, 188, 255}));
    const ModelData data = cooked(replaced(colored, R"("name": "plain")", R"("alphaMode": "BLEND", "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.25]}, "emissiveFactor": [1, 0, 0],
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 3}})"));
    EXPECT_THAT(data.materials[0], testing::FieldsAre(Vec4{0.5f, 1, 0, 0.25f}, Image{}, Vec3{3, 0, 0}, true, true,
                                                      AlphaMode::Blend, 0.5f));
    EXPECT_EQ(data.meshes[0].vertices[0].color.a, 128);
}

TEST_F(Gltf, TextureTransformMovesTheUvs) {
    save("art/a+b.png", png({}));
    const ModelData data = cooked(replaced(textured, R"({"index": 0})", R"({"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [10, 20], "scale": [2, 3], "rotation": 1.57079633}}})"));
    EXPECT_LT(distance(data.meshes[0].vertices[1].uv, {13, 18}), 1e-5) << "(1, 1) is scaled to (2, 3), then turned";
}

TEST_F(Gltf, ReferredFilesCookItAgainWhenTheyAppearOrChange) {
    EXPECT_THAT(errors_for(textured), ElementsAre(HasSubstr("a+b.png\", which is missing")));
    for (const uint8_t red : Pixels{10, 20}) {
        save("art/a+b.png", png({.rows = {0, red, 0, 0, 0}}));
        EXPECT_THAT(cook_project(desc).errors, IsEmpty());
        EXPECT_EQ(top_level(image(model("models/square.gltf").materials[0].image.id)), (Pixels{red, 0, 0, 255}))
            << "an opaque material ignores alpha";
    }
    save("models/the square.bin", raw<float>({-4}) + square_data.substr(4));
    EXPECT_EQ(cook_project(desc).cooked, 1);
    EXPECT_EQ(model("models/square.gltf").bounds_min.x, -4);
}

TEST_F(Gltf, SamplerChoosesTheFilter) {
    save("art/a+b.png", png({}));
    const ModelData data = cooked(replaced(textured, R"("source": 0)", R"("source": 0, "sampler": 0)"));
    EXPECT_EQ(image(data.materials[0].image.id).filter, ImageFilter::Nearest);
}

TEST_F(Gltf, BinaryFilesShareAnEmbeddedTextureUnderEitherExtension) {
    save("other.glb", square_glb());
    EXPECT_EQ(top_level(image(cooked(square_glb()).materials[0].image.id)).at(0), 77);
    EXPECT_EQ(facing(model("other.glb")), (Vec3{0, 0, 2}));
    EXPECT_EQ(pack().entries.count, 3);
}

TEST_F(Gltf, FaultsAreNamed) {
    const std::tuple<std::string, std::string, std::string> faults[] = {
        {R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")",
         "assets/models/square.gltf: needs the extension KHR_draco_mesh_compression; export it without compression"},
        {"the%20square", "gone", "needs the file \"gone.bin\", which is missing"},
        {R"("2.0")", R"("1.0")", "export it as glTF 2.0"},
        {R"("mesh": 0)", R"("mesh": 7)", "refers to mesh 7"},
        {R"("mesh": 0)", R"("children": [0])", "inside itself"},
        {R"("mesh": 0)", R"("mesh": 0, "scale": [1e300, 1, 1])", "not finite"},
        {R"("count": 4)", R"("count": 3)", "uses vertex 3 of only 3"},
        {R"("count": 4)", R"("count": 4000000000000)", "runs past the end of buffer view 0"},
        {R"("byteLength": 80)", R"("byteLength": 800)", "runs past the end of its buffer"},
        {R"("plain")", std::string(5000, '[') + std::string(5000, ']'), "nested"},
        {R"("nodes": [0]})", R"("nodes": [0})", "not valid glTF (parse error at line 2"},
    };
    for (const auto& [from, to, message] : faults) {
        EXPECT_THAT(errors_for(replaced(square, from, to)), ElementsAre(HasSubstr(message)));
    }
    EXPECT_THAT(errors_for(square_glb().substr(0, 300)), ElementsAre(HasSubstr("cut short")));
}

TEST_F(Gltf, DamagedFilesAreRefusedOrLoadBack) {
    std::mt19937 random(1);
    for (int i = 0; i < 1000; ++i) {
        std::string file = square_glb();
        const size_t place = random() % file.size();
        const size_t digit = file.find_first_of("0123456789", place);
        if (i % 2 && digit != file.npos) {
            file[digit] = static_cast<char>('0' + random() % 10);
        } else {
            file[place] = static_cast<char>(random());
        }
        save(std::to_string(i) + ".glb", file);
    }
    const CookResult result = cook_project(desc);
    int loaded = 0;
    for (const PackEntry& entry : pack().entries) {
        ModelData data;
        Error error;
        loaded += read_model_file(entry.file, arena, data, error);
    }
    EXPECT_EQ(loaded, result.cooked);
    EXPECT_GT(result.cooked, 100);
    EXPECT_GT(result.failed, 100);
}

}  // namespace
}  // namespace rondo::test

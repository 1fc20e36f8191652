#include "cook/importers/gltf/gltf.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "gltf_source.h"

namespace rondo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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

std::string square_glb() {
    const std::string picture = png_of_red(77);
    std::string json = replaced(textured, R"(120, "uri": "the%20square.bin")", std::to_string(120 + picture.size()));
    json = replaced(json, R"("uri": "..\\art\\a+b.png")", R"("bufferView": 4, "mimeType": "image/png")");
    json = replaced(json, "12}],",
                    R"(12}, {"buffer": 0, "byteOffset": 120, "byteLength": )" + std::to_string(picture.size()) + "}],");
    return glb(json, square_data + picture);
}

struct Gltf : GltfProject {
    Gltf() { save("models/the square.bin", square_data); }

    MaterialData material_of(const std::string& members) {
        return cooked(replaced(square, R"("name": "plain")", members)).materials[0];
    }

    Pixels pixels_of(const MaterialTexture& texture) { return top_level(image(texture.image.id)); }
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

TEST_F(Gltf, StripsAndFansBecomeTriangles) {
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("mode": 5)"))), (Vec3{0, 0, 2}));
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("indices": 2, "mode": 6)"))), (Vec3{0, 0, 2}));
    EXPECT_EQ(facing(cooked(replaced(square, R"("indices": 2)", R"("mode": 4)"))), (Vec3{0, 0, 1}));
}

TEST_F(Gltf, PointsAndLinesBecomeLists) {
    const std::vector<uint32_t> lists[] = {{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 2, 2, 3}};
    for (int mode = 0; mode < 4; ++mode) {
        const MeshData mesh =
            cooked(replaced(square, R"("indices": 2)", R"("mode": )" + std::to_string(mode))).meshes[0];
        EXPECT_EQ(mesh.primitive, mode == 0 ? MeshPrimitive::Points : MeshPrimitive::Lines);
        EXPECT_EQ(std::vector(mesh.indices.begin(), mesh.indices.end()), lists[mode]) << "in mode " << mode;
    }
}

TEST_F(Gltf, IntegersMayHaveAPoint) {
    const ModelData data =
        cooked(replaced(square, R"("mesh": 0)", R"("name": "\" 1.0 ", "mesh": 0.00, "scale": [2.05, 1.0e1, 1.0])"));
    EXPECT_EQ(data.bounds_max, (Vec3{2.05f, 10, 0}));
    EXPECT_STREQ(data.nodes[0].name, "\" 1.0 ");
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

TEST_F(Gltf, MirroredNodeKeepsItsNormals) {
    const ModelData data = cooked(replaced(square, R"("mesh": 0)", R"("mesh": 0, "scale": [1, -1, 1])"));
    EXPECT_TRUE(is_mirroring(data.parts[0].transform));
    EXPECT_EQ(corners(data)[0].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(data.bounds_min, (Vec3{0, -1, 0}));
}

TEST_F(Gltf, KeepsMaterialsAndEncodesVertexColours) {
    const std::string colored = replaced(square, R"("TEXCOORD_0": 1)", R"("COLOR_0": 3)");
    EXPECT_EQ(cooked(colored).meshes[0].vertices[0].color, (Color{188, 188, 188, 255}));
    const ModelData data = cooked(replaced(colored, R"("name": "plain")", R"("alphaMode": "BLEND", "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.25]}, "extensions": {"KHR_materials_unlit": {}})"));
    const MaterialData& material = data.materials[0];
    EXPECT_EQ(material.color, (Vec4{0.5f, 1, 0, 0.25f}));
    EXPECT_EQ(material.alpha_mode, AlphaMode::Blend);
    EXPECT_TRUE(material.unlit && material.double_sided);
    EXPECT_EQ(data.meshes[0].vertices[0].color.a, 128);
}

TEST_F(Gltf, EachTextureIsCookedForItsUse) {
    save("art/a+b.png", png_of_red(77));
    const MaterialData material = material_of(R"("name": "steel", "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.75},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}})");
    EXPECT_STREQ(material.name, "steel");
    EXPECT_THAT((std::array{material.alpha_cutoff, material.metallic, material.roughness, material.normal_scale,
                            material.occlusion_strength, material.emission.x}),
                ElementsAre(0.25f, 1, 0.5f, 2, 0.75f, 3));
    EXPECT_FALSE(material.color_texture.image);
    EXPECT_EQ(material.occlusion_texture.image, material.metallic_roughness_texture.image);
    EXPECT_EQ(image(material.occlusion_texture.image.id).usage, ImageUsage::Data);
    EXPECT_EQ(image(material.normal_texture.image.id).usage, ImageUsage::Normal);
    EXPECT_EQ(image(material.emission_texture.image.id).usage, ImageUsage::Color);
}

TEST_F(Gltf, TextureTransformScalesThenTurnsThenMoves) {
    save("art/a+b.png", png({}));
    const ModelData data = cooked(replaced(textured, R"({"index": 0})", R"({"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [10, 20], "scale": [2, 3], "rotation": 1.57079633}}})"));
    const UvTransform& transform = data.materials[0].color_texture.transform;
    EXPECT_LT(distance(transform.u_axis, {0, -2}) + distance(transform.v_axis, {3, 0}), 1e-5);
    EXPECT_EQ(transform.offset, (Vec2{10, 20}));
}

TEST_F(Gltf, OnlyTheUvSetsInUseAreKeptAndTheColoursComesFirst) {
    save("art/a+b.png", png({}));
    const std::string two_sets = replaced(textured, R"("TEXCOORD_0": 1)", R"("TEXCOORD_0": 1, "TEXCOORD_1": 0)");
    EXPECT_EQ(cooked(two_sets).meshes[0].second_uvs.count, 0);
    const ModelData data = cooked(
        replaced(two_sets, R"({"index": 0}})", R"({"index": 0, "texCoord": 1}}, "occlusionTexture": {"index": 0})"));
    EXPECT_TRUE(data.materials[0].occlusion_texture.second_uvs);
    for (int i = 0; i < 4; ++i) {
        const MeshVertex& vertex = data.meshes[0].vertices[i];
        EXPECT_EQ(vertex.uv, (Vec2{vertex.position.x, vertex.position.y}));
        EXPECT_EQ(data.meshes[0].second_uvs[i], (Vec2{vertex.position.x, 1 - vertex.position.y}));
    }
}

// A metal reflects its own colour. Anything else reflects 4%, and spreads the rest.
TEST_F(Gltf, SpecularGlossinessBecomesMetallicRoughness) {
    const auto converted = [&](const std::string& members) {
        return material_of(R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + members + "}}");
    };
    const auto color_of = [](const MaterialData& made) { return Vec3{made.color.x, made.color.y, made.color.z}; };
    const MaterialData gold =
        converted(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.8, 0.3], "glossinessFactor": 0.75)");
    EXPECT_TRUE(is_near(color_of(gold), {1, 0.8f, 0.3f}));
    EXPECT_TRUE(is_near({gold.metallic, gold.roughness}, {1, 0.25f}));
    const MaterialData paint = converted(R"("diffuseFactor": [0.5, 0.2, 0, 1], "specularFactor": [0.04, 0.04, 0.04])");
    EXPECT_TRUE(is_near(color_of(paint), {0.5f, 0.2f, 0}));
    EXPECT_NEAR(paint.metallic, 0, 1e-4);

    save("art/a+b.png", png({.width = 2, .rows = {0, 255, 200, 100, 255, 0, 0, 0, 55}}));
    const MaterialData mixed = converted(R"("diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": {"index": 0})");
    EXPECT_EQ(pixels_of(mixed.color_texture), (Pixels{255, 200, 100, 255, 0, 0, 0, 255}));
    EXPECT_EQ(pixels_of(mixed.metallic_roughness_texture), (Pixels{255, 0, 255, 255, 255, 200, 0, 255}));
}

TEST_F(Gltf, ABadPictureWarnsAndLeavesTheModel) {
    save("art/a+b.png", png({}).substr(0, 40));
    const ImportRule only_as_texture[] = {{"*.png", {.ignore = true}, {.ignore = true}}};
    desc.imports = only_as_texture;
    const MaterialData material = material_of(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "normalTexture": {"index": 0}, "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1])");
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("a+b.png\" is left out")));
    EXPECT_EQ(string_of(image(material.color_texture.image.id).levels[0]).substr(0, 4),
              raw<uint8_t>({255, 0, 255, 255}));
    EXPECT_FALSE(material.normal_texture.image);
    EXPECT_EQ(material.emission, Vec3{});
}

TEST_F(Gltf, ReferredFilesCookItAgainWhenTheyAppearOrChange) {
    cooked(textured);
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("a+b.png\", which is missing")));
    for (const uint8_t red : Pixels{10, 20}) {
        save("art/a+b.png", png({.rows = {0, red, 0, 0, 0}}));
        EXPECT_THAT(cook_project(desc).errors, IsEmpty());
        EXPECT_EQ(top_level(image(model("models/square.gltf").materials[0].color_texture.image.id)),
                  (Pixels{red, 0, 0, 255}))
            << "an opaque material ignores alpha";
    }
    save("models/the square.bin", raw<float>({-4}) + square_data.substr(4));
    EXPECT_EQ(cook_project(desc).cooked, 1);
    EXPECT_EQ(model("models/square.gltf").bounds_min.x, -4);
}

TEST_F(Gltf, SamplerChoosesTheFilterAndTheWrapping) {
    save("art/a+b.png", png({}));
    const std::string sampled = replaced(textured, R"("source": 0)", R"("source": 0, "sampler": 0)");
    const MaterialTexture texture =
        cooked(replaced(sampled, "9728", R"(9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648)"))
            .materials[0]
            .color_texture;
    EXPECT_EQ(image(texture.image.id).filter, ImageFilter::Nearest);
    EXPECT_FALSE(texture.mipmaps);
    EXPECT_EQ(texture.wrap_u, TextureWrap::Clamp);
    EXPECT_EQ(texture.wrap_v, TextureWrap::Mirror);
}

TEST_F(Gltf, BuffersMayBePaddedOrEmbedded) {
    save("models/the square.bin", square_data + "padding");
    EXPECT_EQ(facing(cooked(square)), (Vec3{0, 0, 2}));
    // The Base64 is of the floats 0 0 0, 1 0 0 and 0 2 0. Content, and not the name, says that it is glTF.
    save("triangle.png", R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "cameras": [{"type": "unheard of"}],
        "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA"}]})");
    EXPECT_THAT(cook_project(desc).errors, IsEmpty());
    EXPECT_EQ(model("triangle.png").bounds_max, (Vec3{1, 2, 0}));
}

TEST_F(Gltf, TangentsAreKeptBesideNormals) {
    GltfSource source;
    source.add(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    source.add<int8_t>(4, {0, -127, 0, -127, 0, -127, 0, -127, 0, -127, 0, -127}, true);
    const std::string mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TANGENT": 1}}]}])";
    EXPECT_EQ(cooked(source.file(mesh)).meshes[0].tangents.count, 0);
    const ModelData data = cooked(source.file(replaced(mesh, "1}", R"(1, "NORMAL": 0})")));
    EXPECT_THAT(data.meshes[0].tangents[2], testing::FieldsAre(0, -32767, 0, -32767));
}

TEST_F(Gltf, LooseTrianglesInAnyOrderAreJoinedAndOrderedForTheCache) {
    // Past 65,536 vertices, so that its indices take 32 bits.
    constexpr int side = 256;
    std::vector<int> cells(side * side);
    std::iota(cells.begin(), cells.end(), 0);
    std::shuffle(cells.begin(), cells.end(), std::mt19937(1));
    std::vector<float> positions;
    for (const int cell : cells) {
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            for (const int number : {cell % side + corner % 2, cell / side + corner / 2, 0})
                positions.push_back(number);
        }
    }
    GltfSource source;
    source.add(3, positions);
    const ModelData data = cooked(source.file(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])"));
    const MeshData& mesh = data.meshes[0];
    EXPECT_EQ(mesh.vertices.count, (side + 1) * (side + 1));
    EXPECT_EQ(facing(data), (Vec3{0, 0, 2 * side * side}));
    EXPECT_LT(meshopt_analyzeVertexCache(mesh.indices.items, mesh.indices.count, mesh.vertices.count, 16, 0, 0).acmr,
              0.8f);
    uint32_t unseen = 0;
    for (const uint32_t index : mesh.indices) unseen += index == unseen;
    EXPECT_EQ(unseen, mesh.vertices.count) << "vertices lie in the order of their first use";
}

TEST_F(Gltf, MeshoptCompressionIsUnpacked) {
    float positions[] = {0, 0, 0, 3, 0, 0, 0, 2, 0};
    const uint32_t indices[] = {0, 1, 2};
    uint8_t packed[2][500] = {};
    meshopt_encodeFilterExp(positions, 3, 12, 15, std::vector(positions, positions + 9).data());
    const std::string vertex_size = std::to_string(meshopt_encodeVertexBuffer(packed[0], 500, positions, 3, 12));
    const std::string index_size = std::to_string(meshopt_encodeIndexBuffer(packed[1], 500, indices, 3));
    const std::string json = R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}],
        "buffers": [{"byteLength": 1000}, {"byteLength": 44, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}],
        "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression": {"buffer": 0,
            "count": 3, "byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteLength": )" +
                             vertex_size + R"(}}},
            {"buffer": 1, "byteOffset": 36, "byteLength": 6, "extensions": {"EXT_meshopt_compression": {"buffer": 0,
            "count": 3, "byteStride": 2, "mode": "TRIANGLES", "byteOffset": 500, "byteLength": )" +
                             index_size + "}}}]}";
    const std::string data = string_of({packed[0], 500}) + string_of({packed[1], 500});
    EXPECT_EQ(facing(cooked(glb(json, data))), (Vec3{0, 0, 6}));
    EXPECT_THAT(errors_for(glb(json, "x" + data)), ElementsAre(HasSubstr("EXT_meshopt_compression is damaged")));
    EXPECT_THAT(errors_for(glb(replaced(json, "12,", "13,"), data)), ElementsAre(HasSubstr("is damaged")));
}

TEST_F(Gltf, BinaryFilesShareAnEmbeddedTextureUnderEitherExtension) {
    save("other.glb", square_glb());
    EXPECT_EQ(top_level(image(cooked(square_glb()).materials[0].color_texture.image.id)).at(0), 77);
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
        {R"("byteLength": 80)", R"("byteLength": 800)", "runs past the end of buffer 0"},
        {R"("byteLength": 120)", R"("byteLength": 121)", "is cut short, with 120 of 121 bytes"},
        {"the%20square.bin", "data:;base64,*", "not valid Base64"},
        {R"("attributes")", R"("other")", "meshes[0] has a primitive that is not valid"},
        {R"("name": "plain")", R"("alphaCutoff": "low")", "materials[0].alphaCutoff must be a number"},
        {R"("plain")", std::string(5000, '[') + std::string(5000, ']'), "nested"},
        {R"("nodes": [0]})", R"("nodes": [0})", "line 2 is not valid JSON"},
    };
    for (const auto& [from, to, message] : faults) {
        EXPECT_THAT(errors_for(replaced(square, from, to)), ElementsAre(HasSubstr(message)));
    }
}

TEST_F(Gltf, EveryTruncationIsRefused) {
    for (const std::string& file : {square_glb(), square}) {
        for (size_t size = 0; size < file.size(); ++size) {
            Import import = {desc.assets_folder, "models/cut.gltf"};
            EXPECT_THROW(cook_gltf(import, bytes_of(file.substr(0, size))), std::runtime_error) << size;
        }
    }
}

TEST_F(Gltf, DamagedFilesAreRefusedOrLoadBack) {
    std::mt19937 random(1);
    const std::string file = square_glb();
    for (int i = 0; i < 600; ++i) save(std::to_string(i) + ".glb", damaged(file, random));
    result = cook_project(desc);
    int loaded = 0;
    for (const PackEntry& entry : pack().entries) {
        ModelData data;
        Error error;
        loaded += read_model_file(entry.file, arena, data, error);
    }
    EXPECT_EQ(loaded, result.cooked);
    EXPECT_GT(result.cooked, 60);
    EXPECT_GT(result.failed, 60);
}

}  // namespace
}  // namespace rondo::test

// glTF files for tests, put together from JSON and arrays of numbers.
#pragma once

#include <random>

#include "formats/model_pose.h"
#include "project.h"

namespace rondo::test {

template <class T>
std::string raw(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

inline std::string glb(std::string json, std::string data) {
    json.resize(align_up(json.size(), 4), ' ');
    data.resize(align_up(data.size(), 4));
    const auto size = [](const std::string& text) { return raw<uint32_t>({static_cast<uint32_t>(text.size())}); };
    const std::string chunks = size(json) + "JSON" + json + size(data) + std::string("BIN\0", 4) + data;
    return "glTF" + raw<uint32_t>({2, static_cast<uint32_t>(chunks.size() + 12)}) + chunks;
}

/// Changes a byte, or as often a digit, which leaves the JSON whole and so gets further.
inline std::string damaged(std::string file, std::mt19937& random) {
    const size_t place = random() % file.size();
    const size_t digit = file.find_first_of("0123456789", place);
    if (random() % 2 && digit != file.npos) {
        file[digit] = static_cast<char>('0' + random() % 10);
    } else {
        file[place] = static_cast<char>(random());
    }
    return file;
}

/// Accessors are numbered in the order of adding. Give `width` as 1 to 4, or as 16 for matrices.
struct GltfSource {
    std::string data;
    std::string views;
    std::string accessors;
    int count = 0;

    template <class T = float>
    void add(size_t width, const std::vector<std::type_identity_t<T>>& numbers, bool normalized = false) {
        const int type = sizeof(T) == 4 ? 5126 : 5118 + 2 * static_cast<int>(sizeof(T)) + std::is_unsigned_v<T>;
        const std::string shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
        const std::string comma = count > 0 ? "," : "";
        views += comma + R"({"buffer": 0, "byteOffset": )" + std::to_string(data.size()) + R"(, "byteLength": )" +
                 std::to_string(raw(numbers).size()) + "}";
        accessors += comma + R"({"bufferView": )" + std::to_string(count++) + R"(, "componentType": )" +
                     std::to_string(type) + R"(, "count": )" + std::to_string(numbers.size() / width) +
                     R"(, "type": ")" + shape + R"(", "normalized": )" + (normalized ? "true}" : "false}");
        data += raw(numbers);
        data.resize(align_up(data.size(), 4));
    }

    std::string file(const std::string& members) const {
        return glb(R"({"asset": {"version": "2.0"}, )" + members + R"(, "accessors": [)" + accessors +
                       R"(], "bufferViews": [)" + views + R"(], "buffers": [{"byteLength": )" +
                       std::to_string(data.size()) + "}]}",
                   data);
    }
};

struct GltfProject : CookedProject {
    CookResult result;

    std::vector<std::string> errors_for(const std::string& file) {
        save("models/square.gltf", file);
        return (result = cook_project(desc)).errors;
    }

    ModelData cooked(const std::string& file) {
        EXPECT_THAT(errors_for(file), testing::IsEmpty());
        return model("models/square.gltf");
    }

    /// A part's corners, three for each triangle: at rest, or at a time in the first animation.
    std::vector<MeshVertex> corners(const ModelData& data, std::optional<float> seconds = {}, int part = 0) {
        ModelPose pose = rest_pose(arena, data);
        if (seconds) apply_animation(data, data.animations[0], *seconds, pose);
        const Span<MeshVertex> vertices = pose_vertices(arena, data, data.parts[part], place_pose(arena, data, pose));
        std::vector<MeshVertex> found;
        for (const uint32_t index : data.meshes[data.parts[part].mesh].indices) {
            found.push_back(vertices[static_cast<int>(index)]);
        }
        return found;
    }
};

inline testing::AssertionResult is_near(Vec3 got, Vec3 wanted) {
    if (distance(got, wanted) < 3e-4f) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << got.x << ", " << got.y << ", " << got.z;
}

}  // namespace rondo::test

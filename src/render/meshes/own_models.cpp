#include "render/meshes/own_models.h"

namespace rondo {
namespace {

constexpr Vec3 low = {-0.5f, -0.5f, 0};
constexpr Vec3 high = {0.5f, 0.5f, 0};
constexpr Vec3 forward = {0, 0, 1};
constexpr ModelPart whole[1] = {};

constexpr MeshVertex square_vertices[] = {{low, forward, {0, 1}, {}},
                                          {{high.x, low.y, 0}, forward, {1, 1}, {}},
                                          {high, forward, {1, 0}, {}},
                                          {{low.x, high.y, 0}, forward, {0, 0}, {}}};
constexpr uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};
constexpr MeshData square[] = {{square_vertices, square_indices, 0, low, high}};
constexpr MaterialData clamped[] = {{.color_texture = {.wrap_u = TextureWrap::Clamp, .wrap_v = TextureWrap::Clamp},
                                     .unlit = true,
                                     .double_sided = true}};
constexpr ModelData billboard = {clamped, square, whole, low, high};

constexpr MaterialData blended[] = {{.unlit = true, .alpha_mode = AlphaMode::Blend}};

/// Rings whose alpha falls as that of the 2D blob does in shaders/quad.glsl.
struct Disc {
    static constexpr int rings = 8;
    static constexpr int spokes = 20;

    MeshVertex vertices[(rings + 1) * spokes];
    uint32_t indices[rings * spokes * 6] = {};
    MeshData mesh = {vertices, indices, 0, low, high};
    ModelData model = {blended, {&mesh, 1}, whole, low, high};

    Disc() {
        for (int i = 0; i < (rings + 1) * spokes; ++i) {
            const int ring = i / spokes;
            const float outward = static_cast<float>(ring) / rings;
            const Vec2 spot = from_angle(tau * (i % spokes) / spokes) * outward / 2;
            vertices[i] = {{spot.x, spot.y, 0}, forward, {}, fade({}, smooth_step(0, 1, 1 - outward * outward))};
        }
        uint32_t* index = indices;
        for (int i = 0; i < rings * spokes; ++i) {
            const int next = i - i % spokes + (i + 1) % spokes;
            const int corners[] = {i, i + spokes, next + spokes, i, next + spokes, next};
            for (const int corner : corners) *index++ = corner;
        }
    }
};

}  // namespace

const ModelData* find_own_model(Model model) {
    if (model != blob_model) return model == billboard_model ? &billboard : nullptr;
    static const Disc disc;
    return &disc.model;
}

}  // namespace rondo

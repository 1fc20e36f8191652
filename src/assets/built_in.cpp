#include "assets/built_in.h"

namespace rondo {

static constexpr int segments = 32;
static constexpr int sphere_rings = 16;
static constexpr MaterialData white[] = {{}};
static constexpr MaterialData magenta[] = {{.color = {1, 0, 1, 1}, .unlit = true}};
static constexpr ModelPart whole_mesh[] = {{}};

template <int VertexCapacity, int IndexCapacity>
struct Shape {
    MeshVertex vertices[VertexCapacity];
    uint32_t indices[IndexCapacity] = {};
    MeshData mesh;
    ModelData model;

    explicit Shape(void (*build)(Shape&)) {
        mesh.vertices.items = vertices;
        mesh.indices.items = indices;
        build(*this);
        for (const MeshVertex& vertex : mesh.vertices) {
            mesh.bounds_min = min(mesh.bounds_min, vertex.position);
            mesh.bounds_max = max(mesh.bounds_max, vertex.position);
        }
        model = {white, {&mesh, 1}, whole_mesh, mesh.bounds_min, mesh.bounds_max};
    }
};

static void add_triangle(auto& shape, int a, int b, int c) {
    const int corners[] = {a, b, c};
    for (int i = 0; i < 3; ++i) {
        // Where a grid closes to a point, as at a pole, half of its triangles have no area.
        if (shape.vertices[corners[i]].position == shape.vertices[corners[(i + 1) % 3]].position) return;
    }
    for (const int corner : corners) Span(shape.indices)[shape.mesh.indices.count++] = static_cast<uint32_t>(corner);
}

// `vertex_at` gets u from left to right and v from top to bottom, as seen from outside.
static void add_grid(auto& shape, int columns, int rows, auto vertex_at) {
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const int index = shape.mesh.vertices.count++;
            Span(shape.vertices)[index] = vertex_at(Vec2{static_cast<float>(column) / static_cast<float>(columns),
                                                         static_cast<float>(row) / static_cast<float>(rows)});
            if (row == 0 || column == 0) continue;
            const int above = index - columns - 1;
            add_triangle(shape, above - 1, index - 1, index);
            add_triangle(shape, above - 1, index, above);
        }
    }
}

static void add_square(auto& shape, Vec3 center, Vec3 normal, Vec3 up) {
    add_grid(shape, 1, 1, [&](Vec2 uv) {
        return MeshVertex{center + cross(up, normal) * (uv.x - 0.5f) + up * (0.5f - uv.y), normal, uv, {}};
    });
}

// The middle of an image faces +Z, and its edges meet exactly at the back.
static Vec3 around(float u) {
    const float angle = (u < 1 ? u : 0) * tau;
    return {-sine(angle), 0, -cosine(angle)};
}

static void build_plane(Shape<4, 6>& shape) { add_square(shape, {}, {0, 1, 0}, {0, 0, -1}); }

static void build_cube(Shape<24, 36>& shape) {
    constexpr Vec3 normals[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (const Vec3 normal : normals) {
        add_square(shape, normal / 2, normal, normal.y == 0 ? Vec3{0, 1, 0} : Vec3{0, 0, -normal.y});
    }
}

static void build_sphere(Shape<(segments + 1) * (sphere_rings + 1), segments * sphere_rings * 6>& shape) {
    add_grid(shape, segments, sphere_rings, [](Vec2 uv) {
        const float radius = sine(min(uv.y, 1 - uv.y) * pi);
        const Vec3 normal = around(uv.x) * radius + Vec3{0, cosine(uv.y * pi), 0};
        return MeshVertex{normal / 2, normal, uv, {}};
    });
}

static void build_cylinder(Shape<(segments + 1) * 6, segments * 12>& shape) {
    add_grid(shape, segments, 1, [](Vec2 uv) {
        return MeshVertex{around(uv.x) / 2 + Vec3{0, 0.5f - uv.y, 0}, around(uv.x), uv, {}};
    });
    constexpr float sides[] = {1, -1};
    for (const float side : sides) {
        add_grid(shape, segments, 1, [side](Vec2 uv) {
            const Vec3 spoke = around(uv.x) * (side > 0 ? uv.y : 1 - uv.y) / 2;
            return MeshVertex{spoke + Vec3{0, side / 2, 0}, {0, side, 0}, {0.5f + spoke.x, 0.5f + spoke.z * side}, {}};
        });
    }
}

template <auto build>
static const ModelData* model_built_by() {
    static const Shape shape(build);
    return &shape.model;
}

const ModelData* find_built_in_model(Model model) {
    if (model == cube_model) return model_built_by<build_cube>();
    if (model == sphere_model) return model_built_by<build_sphere>();
    if (model == cylinder_model) return model_built_by<build_cylinder>();
    if (model == plane_model) return model_built_by<build_plane>();
    return nullptr;
}

const ModelData& placeholder_model() {
    static const ModelData model = [] {
        ModelData cube = *find_built_in_model(cube_model);
        cube.materials = magenta;
        return cube;
    }();
    return model;
}

const ImageData& placeholder_image() {
    constexpr int side = 64;
    constexpr int square = 16;
    static uint32_t pixels[side * side];
    static const ImageData image = [] {
        for (int i = 0; i < side * side; ++i) {
            pixels[i] = (i % side / square + i / side / square) % 2 ? 0xff000000 : 0xffff00ff;
        }
        return ImageData{.width = side,
                         .height = side,
                         .filter = ImageFilter::Nearest,
                         .level_count = 1,
                         .levels = {{reinterpret_cast<const uint8_t*>(pixels), sizeof pixels}}};
    }();
    return image;
}

}  // namespace rondo

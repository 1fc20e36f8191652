// The conversion that accompanies KHR_materials_pbrSpecularGlossiness.
#include "cook/importers/gltf/materials.h"
#include "formats/srgb.h"

namespace rondo::gltf {

// How much of the light that meets it head-on a non-metal reflects.
static constexpr float dielectric = 0.04f;
static constexpr float tiny = 1e-6f;

static float brightness_of(Vec3 color) { return square_root(dot(color * color, {0.299f, 0.587f, 0.114f})); }

// Both models must reflect as much diffusely and as much specularly, which leaves a quadratic in the metallic share.
static float solve_metallic(float diffuse, float specular) {
    if (specular < dielectric) return 0;
    const float b = diffuse + specular - 2 * dielectric;
    const float discriminant = b * b - 4 * dielectric * (dielectric - specular);
    return clamp((square_root(discriminant) - b) / (2 * dielectric), 0.0f, 1.0f);
}

MetallicRoughness to_metallic_roughness(const SpecularGlossiness& point) {
    const Vec3 specular = point.specular;
    const Vec3 diffuse = xyz(point.diffuse) * ((1 - max(specular.x, max(specular.y, specular.z))) / (1 - dielectric));
    const float metallic = solve_metallic(brightness_of(diffuse), brightness_of(specular));
    const Vec3 from_diffuse = diffuse / max(1 - metallic, tiny);
    const Vec3 from_specular = (specular - Vec3{1, 1, 1} * (dielectric * (1 - metallic))) / max(metallic, tiny);
    const Vec3 color = clamp(mix(from_diffuse, from_specular, metallic * metallic), {}, {1, 1, 1});
    return {{color.x, color.y, color.z, point.diffuse.w}, metallic, 1 - point.glossiness};
}

static Vec4 linear_pixel(const Bitmap& bitmap, int x, int y, const Bitmap& scaled_to) {
    const size_t row = static_cast<size_t>(y * bitmap.height / scaled_to.height) * static_cast<size_t>(bitmap.width);
    const Color pixel = bitmap.pixels[row + static_cast<size_t>(x * bitmap.width / scaled_to.width)];
    const float* decoded = srgb_tables().decoded;
    return {decoded[pixel.r], decoded[pixel.g], decoded[pixel.b], pixel.a / 255.0f};
}

MetallicRoughnessPictures to_metallic_roughness(const SpecularGlossiness& factors, const Bitmap& diffuse,
                                                const Bitmap& specular_glossiness) {
    Bitmap color =
        blank_bitmap(max(diffuse.width, specular_glossiness.width), max(diffuse.height, specular_glossiness.height));
    Bitmap metallic_roughness = color;
    const SrgbTables& tables = srgb_tables();
    size_t i = 0;
    for (int y = 0; y < color.height; ++y) {
        for (int x = 0; x < color.width; ++x, ++i) {
            const Vec4 shine = linear_pixel(specular_glossiness, x, y, color);
            const MetallicRoughness point =
                to_metallic_roughness({factors.diffuse * linear_pixel(diffuse, x, y, color),
                                       factors.specular * xyz(shine), factors.glossiness * shine.w});
            color.pixels[i] = {encode_srgb(tables, point.color.x), encode_srgb(tables, point.color.y),
                               encode_srgb(tables, point.color.z), detail::to_channel(point.color.w * 255)};
            metallic_roughness.pixels[i] = {255, detail::to_channel(point.roughness * 255),
                                            detail::to_channel(point.metallic * 255), 255};
        }
    }
    return {std::move(color), std::move(metallic_roughness)};
}

}  // namespace rondo::gltf

// glTF's materials and their textures.
#pragma once

#include "cook/importers/gltf/file.h"
#include "cook/importers/image.h"
#include "formats/material_data.h"

namespace rondo::gltf {

/// A material, and what it asks of the vertices that use it.
struct Surface {
    MaterialData material;
    std::vector<int> uv_sets = {};  ///< Which of the file's sets become a mesh's first and second UVs.
};

struct Materials {
    explicit Materials(File& whole_file);

    File& file;
    std::vector<Json> materials, textures, samplers, images;
    std::vector<Surface> surfaces;  ///< Only those that are used.
    std::map<int, int> surface_of_material;
    std::map<std::tuple<int, ImageFilter, bool, ImageUsage>, Image> cooked_images;  ///< Materials often share one.
};

/// Returns an index into `surfaces`. Material -1 is glTF's default.
int add_surface(Materials& materials, int material);

/// One point of a surface in glTF's older model, and in its present one. Colours are linear.
struct SpecularGlossiness {
    Vec4 diffuse = {1, 1, 1, 1};
    Vec3 specular = {1, 1, 1};
    float glossiness = 1;
};

struct MetallicRoughness {
    Vec4 color;
    float metallic = 0;
    float roughness = 0;
};

MetallicRoughness to_metallic_roughness(const SpecularGlossiness& point);

struct MetallicRoughnessPictures {
    Bitmap color;
    Bitmap metallic_roughness;
};

/// Converts each pixel, at the larger of the two sizes. The factors are then part of the pictures.
MetallicRoughnessPictures to_metallic_roughness(const SpecularGlossiness& factors, const Bitmap& diffuse,
                                                const Bitmap& specular_glossiness);

}  // namespace rondo::gltf

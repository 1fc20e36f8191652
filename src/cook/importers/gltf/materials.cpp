#include "cook/importers/gltf/materials.h"

#include <algorithm>
#include <stdexcept>

namespace rondo::gltf {
namespace {

/// How a material reads a texture, before its picture is cooked.
struct TextureUse {
    int image = -1;
    int uv_set = 0;
    ImageFilter filter = ImageFilter::Linear;
    MaterialTexture texture = {};
};

float read_factor(Json number, float absent) {
    const auto factor = static_cast<float>(number.number_or(absent));
    if (!std::isfinite(factor)) number.refuse("is too large; export it again");
    return factor;
}

float read_share(Json number) { return clamp(read_factor(number, 1), 0.0f, 1.0f); }

Vec4 read_factors(Json array, Vec4 absent) {
    std::vector<double> numbers;
    for (const Json number : array.items()) numbers.push_back(read_factor(number, 0));
    return to_vec4(numbers, absent);
}

TextureWrap read_wrap(Json mode) {
    switch (mode.whole_or(0)) {
        case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return TextureWrap::Clamp;
        case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return TextureWrap::Mirror;
        default: return TextureWrap::Repeat;
    }
}

void read_sampler(Json sampler, TextureUse& use) {
    if (sampler["magFilter"].whole_or(0) == TINYGLTF_TEXTURE_FILTER_NEAREST) use.filter = ImageFilter::Nearest;
    const int shrinking = sampler["minFilter"].whole_or(0);
    use.texture.mipmaps = shrinking != TINYGLTF_TEXTURE_FILTER_NEAREST && shrinking != TINYGLTF_TEXTURE_FILTER_LINEAR;
    use.texture.wrap_u = read_wrap(sampler["wrapS"]);
    use.texture.wrap_v = read_wrap(sampler["wrapT"]);
}

UvTransform read_uv_transform(Json transform) {
    if (!transform) return {};
    const Vec4 scale = read_factors(transform["scale"], {1, 1});
    // The turn is counter-clockwise in a space whose V runs down.
    const Vec2 u_axis = from_angle(-read_factor(transform["rotation"], 0));
    return {u_axis * scale.x, perpendicular(u_axis) * scale.y, xy(read_factors(transform["offset"], {}))};
}

TextureUse read_use(Materials& materials, Json info) {
    TextureUse use;
    if (!info) return use;
    const int index = info["index"].whole();
    const Json texture = item_at(materials.textures, index, "texture");
    use.image = texture["source"].whole_or(-1, 0);
    if (use.image < 0) {
        warn(materials.file.import, "texture %d is left out; export it as PNG or JPEG", index);
        return use;
    }
    item_at(materials.images, use.image, "image");
    const Json transform = info["extensions"]["KHR_texture_transform"];
    use.uv_set = transform["texCoord"].whole_or(info["texCoord"].whole_or(0, 0), 0);
    use.texture.transform = read_uv_transform(transform);
    if (texture["sampler"]) read_sampler(item_at(materials.samplers, texture["sampler"].whole(), "sampler"), use);
    return use;
}

/// Gives `read` an image's bytes. A bad picture is no reason to lose the model, so it only warns and returns false.
bool read_image(Materials& materials, int index, auto read) {
    Import& import = materials.file.import;
    const Json image = item_at(materials.images, index, "image");
    const std::string_view uri = image["uri"].text_or("");
    const bool is_file = !uri.empty() && !uri.starts_with("data:");
    try {
        const Buffer content = uri.empty() ? Buffer() : read_uri(import, uri);
        read(uri.empty() ? read_view(materials.file, image["bufferView"].whole()) : view_of(content));
        return true;
    } catch (const std::runtime_error& problem) {
        const std::string label = is_file ? '"' + std::string(uri.substr(0, 200)) + '"' : std::to_string(index);
        warn(import, "its image %s is left out: %s", label.c_str(), problem.what());
        return false;
    }
}

Image placeholder_texture(Import& import) {
    constexpr int side = 8;
    Bitmap squares = blank_bitmap(side, side);
    for (size_t i = 0; i < squares.pixels.size(); ++i) squares.pixels[i] = rgb((i + i / side) % 2 ? 0 : 0xff00ff);
    return cook_texture(import, squares, {.filter = ImageFilter::Nearest});
}

/// The first set to be asked for becomes a mesh's main UVs, and that is the colour's.
MaterialTexture place_texture(Materials& materials, Surface& surface, TextureUse use, Image image) {
    if (!image) return {};
    std::vector<int>& sets = surface.uv_sets;
    if (std::count(sets.begin(), sets.end(), use.uv_set) == 0) {
        if (sets.size() == 2) {
            warn(materials.file.import, "a texture of material \"%.200s\" is left out; use at most two UV sets",
                 surface.material.name);
            return {};
        }
        sets.push_back(use.uv_set);
    }
    use.texture.image = image;
    use.texture.second_uvs = use.uv_set != sets[0];
    return use.texture;
}

MaterialTexture read_texture(Materials& materials, Surface& surface, Json info, TextureDesc desc) {
    const TextureUse use = read_use(materials, info);
    if (use.image < 0) return {};
    desc.filter = use.filter;
    const auto known = materials.cooked_images.try_emplace({use.image, desc.filter, desc.opaque, desc.usage});
    Image& image = known.first->second;
    if (known.second) {
        read_image(materials, use.image,
                   [&](Bytes bytes) { image = cook_texture(materials.file.import, bytes, desc); });
    }
    return place_texture(materials, surface, use, image);
}

void read_color_texture(Materials& materials, Surface& surface, Json info) {
    MaterialData& material = surface.material;
    material.color_texture =
        read_texture(materials, surface, info, {.opaque = material.alpha_mode == AlphaMode::Opaque});
    if (!info || material.color_texture.image) return;
    material.color_texture =
        place_texture(materials, surface, read_use(materials, info), placeholder_texture(materials.file.import));
}

void read_metallic_roughness(Materials& materials, Surface& surface, Json source) {
    MaterialData& material = surface.material;
    material.color = read_factors(source["baseColorFactor"], {1, 1, 1, 1});
    material.metallic = read_share(source["metallicFactor"]);
    material.roughness = read_share(source["roughnessFactor"]);
    read_color_texture(materials, surface, source["baseColorTexture"]);
    material.metallic_roughness_texture = read_texture(materials, surface, source["metallicRoughnessTexture"],
                                                       {.opaque = true, .usage = ImageUsage::Data});
}

/// The conversion mixes the colours of both pictures, so it cannot be left to the factors.
bool convert_pictures(Materials& materials, Surface& surface, Json source, const SpecularGlossiness& factors) {
    const TextureUse uses[] = {read_use(materials, source["diffuseTexture"]),
                               read_use(materials, source["specularGlossinessTexture"])};
    if (uses[0].image < 0 && uses[1].image < 0) return false;
    Bitmap pictures[] = {{1, 1, {Color{}}}, {1, 1, {Color{}}}};
    for (int i = 0; i < 2; ++i) {
        const auto decode = [&](Bytes bytes) { pictures[i] = decode_picture(bytes); };
        if (uses[i].image >= 0 && !read_image(materials, uses[i].image, decode)) return false;
    }
    const auto [color, metallic_roughness] = to_metallic_roughness(factors, pictures[0], pictures[1]);

    const TextureUse& use = uses[uses[0].image < 0];
    const auto place = [&](const Bitmap& picture, bool opaque, ImageUsage usage) {
        const Image image = cook_texture(materials.file.import, picture, {use.filter, opaque, usage});
        return place_texture(materials, surface, use, image);
    };
    MaterialData& material = surface.material;
    material.metallic = 1;
    material.color_texture = place(color, material.alpha_mode == AlphaMode::Opaque, ImageUsage::Color);
    material.metallic_roughness_texture = place(metallic_roughness, true, ImageUsage::Data);
    return true;
}

void read_specular_glossiness(Materials& materials, Surface& surface, Json source) {
    const SpecularGlossiness factors = {read_factors(source["diffuseFactor"], {1, 1, 1, 1}),
                                        clamp(xyz(read_factors(source["specularFactor"], {1, 1, 1})), {}, {1, 1, 1}),
                                        read_share(source["glossinessFactor"])};
    // Without specular light the diffuse picture serves as it is, and models can go on sharing it.
    const bool is_dull = factors.specular == Vec3{} && !source["specularGlossinessTexture"];
    if (!is_dull && convert_pictures(materials, surface, source, factors)) return;
    const MetallicRoughness point = to_metallic_roughness(factors);
    surface.material.color = point.color;
    surface.material.metallic = point.metallic;
    surface.material.roughness = point.roughness;
    read_color_texture(materials, surface, source["diffuseTexture"]);
}

void read_emission(Materials& materials, Surface& surface, Json source) {
    const Json strength = source["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"];
    const Vec3 emission = xyz(read_factors(source["emissiveFactor"], {})) * read_factor(strength, 1);
    if (emission == Vec3{}) return;
    MaterialData& material = surface.material;
    material.emission_texture = read_texture(materials, surface, source["emissiveTexture"], {.opaque = true});
    // Without its texture, a glow meant for a few spots would cover the whole surface.
    if (material.emission_texture.image || !source["emissiveTexture"]) material.emission = emission;
}

Surface read_surface(Materials& materials, Json source) {
    Surface surface;
    MaterialData& material = surface.material;
    material.name = keep(materials.file, source["name"].text_or(""));
    material.unlit = static_cast<bool>(source["extensions"]["KHR_materials_unlit"]);
    material.double_sided = source["doubleSided"].boolean_or(false);
    if (source["alphaMode"].text_or("") == "MASK") material.alpha_mode = AlphaMode::Mask;
    if (source["alphaMode"].text_or("") == "BLEND") material.alpha_mode = AlphaMode::Blend;
    material.alpha_cutoff = read_factor(source["alphaCutoff"], 0.5f);

    // A file with pictures for both models has made the conversion already.
    const Json present = source["pbrMetallicRoughness"];
    const Json older = source["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    if (older && !present["metallicRoughnessTexture"]) {
        read_specular_glossiness(materials, surface, older);
    } else {
        read_metallic_roughness(materials, surface, present);
    }
    if (material.alpha_mode == AlphaMode::Opaque) material.color.w = 1;
    if (material.unlit) return surface;

    material.normal_texture =
        read_texture(materials, surface, source["normalTexture"], {.opaque = true, .usage = ImageUsage::Normal});
    material.normal_scale = read_factor(source["normalTexture"]["scale"], 1);
    material.occlusion_texture =
        read_texture(materials, surface, source["occlusionTexture"], {.opaque = true, .usage = ImageUsage::Data});
    material.occlusion_strength = read_share(source["occlusionTexture"]["strength"]);
    read_emission(materials, surface, source);
    return surface;
}

}  // namespace

Materials::Materials(File& whole_file)
    : file(whole_file),
      materials(list_of(file, "materials")),
      textures(list_of(file, "textures")),
      samplers(list_of(file, "samplers")),
      images(list_of(file, "images")) {}

int add_surface(Materials& materials, int material) {
    const auto [known, added] = materials.surface_of_material.emplace(material, materials.surfaces.size());
    if (!added) return known->second;
    Surface surface = material < 0 ? Surface{{.metallic = 1}}
                                   : read_surface(materials, item_at(materials.materials, material, "material"));
    // A game can give an untextured model an image of its own.
    if (surface.uv_sets.empty()) surface.uv_sets = {0};
    materials.surfaces.push_back(std::move(surface));
    return known->second;
}

}  // namespace rondo::gltf

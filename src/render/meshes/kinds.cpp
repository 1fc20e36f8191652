#include "render/meshes/kinds.h"

#include "assets/assets.h"
#include "base/hash.h"
#include "render/meshes/own_models.h"

namespace rondo {
namespace {

/// Whether a number of a `Material` leaves a surface without highlights.
enum class Finish : uint8_t { FromModel, Matt, Glossy };

/// It is hashed as bytes.
struct KindKey {
    Model model;
    Image maps[map_count];
    Shader shader;
    Image extra_image;
    Transparency transparency;
    Finish metallic;
    Finish roughness;
    bool is_faded;
    bool unlit;
    bool double_sided;
    bool casts_shadow;
    bool padding = false;
};

static_assert(__has_unique_object_representations(KindKey));

Finish finish_of(float value, bool is_glossy) {
    return !(value >= 0) ? Finish::FromModel : is_glossy ? Finish::Glossy : Finish::Matt;
}

KindKey key_of(Model model, const Material& material) {
    return {.model = model,
            .maps = {material.image, material.metallic_roughness_map, material.normal_map, material.occlusion_map,
                     material.emission_map},
            .shader = material.shader,
            .extra_image = material.shader ? material.extra_image : Image{},
            .transparency = material.transparency,
            .metallic = finish_of(material.metallic, material.metallic > 0),
            .roughness = finish_of(material.roughness, material.roughness < 1),
            .is_faded = material.color.a < 255,
            .unlit = material.unlit,
            .double_sided = material.double_sided,
            .casts_shadow = material.casts_shadow};
}

bool have_arrived(const KindKey& key) {
    bool all = find_own_model(key.model) || has_arrived(key.model);
    for (const Image image : key.maps) all &= has_arrived(image);
    return has_arrived(key.extra_image) && all;
}

bool shows_target(const KindKey& key) {
    bool any = detail::is_render_target(key.extra_image);
    for (const Image image : key.maps) any |= detail::is_render_target(image);
    return any;
}

bool has_surface_hook(Shader shader) {
    const ShaderData* code = shader_data(shader);
    return code && is_defined(code->surface);
}

/// The model's own material with the game's maps in it. A new map is not dimmed by a factor meant for none.
MaterialData with_maps(MaterialData material, const KindKey& key) {
    const MaterialData own = material;
    for (int i = 0; i < map_count; ++i) {
        if (key.maps[i]) (material.*texture_slots[i]).image = key.maps[i];
    }
    if (material.metallic_roughness_texture.image && !own.metallic_roughness_texture.image) {
        material.metallic = material.roughness = 1;
    }
    if (material.emission_texture.image && !own.emission_texture.image) material.emission = {1, 1, 1};
    return material;
}

Transparency transparency_of(const MaterialData& material, const KindKey& key, bool has_holes) {
    if (key.transparency != Transparency::FromModel) return key.transparency;
    if (material.alpha_mode == AlphaMode::Blend) return Transparency::Blend;
    return material.alpha_mode == AlphaMode::Mask || has_holes ? Transparency::CutOut : Transparency::Opaque;
}

gpu::Wrap wrap_of(TextureWrap wrap) {
    return wrap == TextureWrap::Clamp    ? gpu::Wrap::Clamp
           : wrap == TextureWrap::Mirror ? gpu::Wrap::Mirror
                                         : gpu::Wrap::Repeat;
}

void bind_maps(const KindSources& sources, const MaterialData& material, Surface& surface) {
    for (int i = 0; i < map_count; ++i) {
        const MaterialTexture& map = material.*texture_slots[i];
        const ImageTexture& image = whole_texture(sources.textures, sources.device, map.image);
        surface.maps[i] = {image.texture, {image.nearest, map.mipmaps, wrap_of(map.wrap_u), wrap_of(map.wrap_v)}};
        const auto [u_axis, v_axis, offset] = map.transform;
        surface.uniforms.map_axes[i] = {u_axis.x, u_axis.y, v_axis.x, v_axis.y};
        surface.uniforms.map_offsets[i] = {offset.x, offset.y, map.second_uvs ? 1.0f : 0.0f};
        if (map.image) surface.features |= ColorMap << i;
    }
}

int lighting_features(const MaterialData& material, const MeshData& mesh, const KindKey& key, int maps) {
    if (material.unlit || key.unlit || mesh.primitive != MeshPrimitive::Triangles)
        return maps & (ColorMap | EmissionMap);
    const auto is_glossy = [](Finish finish, bool own) {
        return finish == Finish::FromModel ? own : finish == Finish::Glossy;
    };
    const bool glossy = is_glossy(key.metallic, material.metallic > 0) ||
                        is_glossy(key.roughness, material.roughness < 1) || (maps & MetallicRoughnessMap) != 0 ||
                        has_surface_hook(key.shader);
    const bool uses_tangents = (maps & NormalMap) != 0 && mesh.tangents.count > 0;
    return maps | Lit | (glossy ? Glossy : 0) | (uses_tangents ? Tangents : 0);
}

/// Its fronts never cover each other.
bool is_convex(Model model) {
    return model == cube_model || model == sphere_model || model == cylinder_model || model == plane_model;
}

Surface make_surface(const KindSources& sources, const KindKey& key, const LoadedModel& model, int index) {
    const MeshData& mesh = model.data->meshes[index];
    const MaterialData material = with_maps(model.data->materials[mesh.material], key);
    const bool has_holes = whole_texture(sources.textures, sources.device, material.color_texture.image).has_holes;
    const Transparency transparency = transparency_of(material, key, has_holes);
    const bool adds = transparency == Transparency::Add;
    const bool shows_alpha = adds || transparency == Transparency::Blend;
    const bool double_sided = material.double_sided || key.double_sided;
    const bool may_cover_itself = !find_own_model(key.model) && (double_sided || !is_convex(key.model));
    const bool has_area = mesh.primitive == MeshPrimitive::Triangles;

    Surface surface = {
        .mesh = &model.meshes[index],
        .blended = shows_alpha || key.is_faded,
        .is_faded_solid = key.is_faded && !shows_alpha && may_cover_itself,
        .double_sided = double_sided,
        .casts_shadow = key.casts_shadow && !shows_alpha && has_area,
        .is_decal = key.model == blob_model,
        .uniforms = {material.color,
                     material.emission,
                     material.alpha_cutoff,
                     material.metallic,
                     material.roughness,
                     material.normal_scale,
                     material.occlusion_strength,
                     {shows_alpha ? 1.0f : 0.0f, adds ? 0.0f : 1.0f},
                     {},
                     {}},
        .shader = key.shader,
        .extra_image = bind_extra_image(sources.textures, sources.device, key.extra_image),
    };
    bind_maps(sources, material, surface);
    surface.features = lighting_features(material, mesh, key, surface.features);
    if (transparency == Transparency::CutOut) surface.features |= CutOut;
    if (mesh.targets.count > 0) surface.features |= Morphed;
    if (mesh.primitive == MeshPrimitive::Points) surface.features |= Points;
    // Surfaces with one shader are neighbours, and those of one kind keep the order of their meshes.
    surface.order =
        (uint64_t{static_cast<uint16_t>(surface.features)} << 48 | hash_bytes(&key, sizeof key) >> 18 << 2) +
        (uint64_t{static_cast<uint32_t>(index)} << 2);
    return surface;
}

}  // namespace

const Kind* find_kind(const KindSources& sources, Model model, const Material& material) {
    KindCache& cache = sources.cache;
    const KindKey key = key_of(model, material);
    const uint64_t hash = hash_bytes(&key, sizeof key);
    if (const Kind* known = find(cache.by_key, hash)) return known;
    if (!have_arrived(key)) return nullptr;
    cache.shows_targets |= shows_target(key);

    const LoadedModel& loaded = loaded_model(cache.models, cache.tables, sources.device, model, sources.work);
    Kind kind = {&loaded, push_array<Surface>(cache.models.memory, loaded.meshes.count)};
    for (int i = 0; i < kind.surfaces.count; ++i) {
        kind.surfaces[i] = make_surface(sources, key, loaded, i);
        kind.has_faded_solid |= kind.surfaces[i].is_faded_solid;
    }
    return &insert(cache.by_key, cache.models.memory, hash, kind);
}

void forget_kinds(KindCache& cache, gpu::Device& device) {
    cache.by_key = {};
    cache.shows_targets = false;
    forget_models(cache.models, cache.tables, device);
}

}  // namespace rondo

#include "sim/entities/engine_types.h"

#include <rondo/entity_looks.h>

#include "layout/hash_value.h"
#include "sim/animation/animator.h"
#include "sim/entities/labels.h"
#include "sim/particles/emitters.h"

namespace rondo {

static Type with_traits(Type type) {
    Arena unused;  // Only a union needs one.
    type.traits = find_traits(type, unused);
    return type;
}

// Each `table_for` gives the layout of the type that its argument would point to.
#define RONDO_TABLE(Name, ...)                               \
    static const Type& table_for(const Name*) {              \
        static const Type type = with_traits({__VA_ARGS__}); \
        return type;                                         \
    }

#define RONDO_STRUCT_TABLE(Name, ...)                                                                                 \
    static const Type& table_for(const Name*) {                                                                       \
        using Owner = Name;                                                                                           \
        static const Field fields[] = {__VA_ARGS__};                                                                  \
        static const Type type =                                                                                      \
            with_traits({.name = "rondo::" #Name, .kind = TypeKind::Struct, .size = sizeof(Name), .fields = fields}); \
        return type;                                                                                                  \
    }

#define RONDO_FIELD(name) \
    Field { #name, &table_for(static_cast <decltype(Owner::name)*>(nullptr)), offsetof(Owner, name) }

RONDO_TABLE(bool, "bool", TypeKind::Bool, 1)
RONDO_TABLE(char, "char", TypeKind::Char, 1, true)
RONDO_TABLE(uint8_t, "unsigned char", TypeKind::Integer, 1)
RONDO_TABLE(int, "int", TypeKind::Integer, 4, true)
RONDO_TABLE(uint32_t, "unsigned int", TypeKind::Integer, 4)
RONDO_TABLE(uint64_t, "unsigned long", TypeKind::Integer, 8)
RONDO_TABLE(float, "float", TypeKind::Float, 4)
RONDO_TABLE(double, "double", TypeKind::Float, 8)

static const Type& table_for(const AnimationTrack*);
static const Type& table_for(const Vec4*);

template <class T, int N>
static const Type& table_for(const T (*)[N]) {
    static const Type type = with_traits({.name = "array",
                                          .kind = TypeKind::PlainArray,
                                          .size = sizeof(T[N]),
                                          .element = &table_for(static_cast<T*>(nullptr)),
                                          .capacity = N});
    return type;
}

RONDO_TABLE(EntityName, .name = "rondo::String<63>", .kind = TypeKind::String, .size = sizeof(EntityName),
            .element = &table_for(""), .capacity = EntityName::capacity, .items_offset = offsetof(EntityName, text))

static constexpr Enumerator transparencies[] = {
    {"FromModel", 0}, {"Opaque", 1}, {"CutOut", 2}, {"Blend", 3}, {"Add", 4}};
RONDO_TABLE(Transparency, .name = "rondo::Transparency", .kind = TypeKind::Enum, .size = 1,
            .enumerators = transparencies)

static constexpr Enumerator billboard_modes[] = {{"None", 0}, {"Full", 1}, {"Upright", 2}};
RONDO_TABLE(BillboardMode, .name = "rondo::BillboardMode", .kind = TypeKind::Enum, .size = 1,
            .enumerators = billboard_modes)
static constexpr Enumerator blob_grounds[] = {{"Feet", 0}, {"World", 1}};
RONDO_TABLE(BlobGround, .name = "rondo::BlobGround", .kind = TypeKind::Enum, .size = 1, .enumerators = blob_grounds)

RONDO_STRUCT_TABLE(Vec2, RONDO_FIELD(x), RONDO_FIELD(y))
RONDO_STRUCT_TABLE(Vec4, RONDO_FIELD(x), RONDO_FIELD(y), RONDO_FIELD(z), RONDO_FIELD(w))
RONDO_STRUCT_TABLE(Color, RONDO_FIELD(r), RONDO_FIELD(g), RONDO_FIELD(b), RONDO_FIELD(a))
RONDO_STRUCT_TABLE(Image, RONDO_FIELD(id))
RONDO_STRUCT_TABLE(Model, RONDO_FIELD(id))
RONDO_STRUCT_TABLE(Shader, RONDO_FIELD(id))
RONDO_STRUCT_TABLE(Material, RONDO_FIELD(image), RONDO_FIELD(color), RONDO_FIELD(emission), RONDO_FIELD(metallic),
                   RONDO_FIELD(roughness), RONDO_FIELD(normal_map), RONDO_FIELD(metallic_roughness_map),
                   RONDO_FIELD(occlusion_map), RONDO_FIELD(emission_map), RONDO_FIELD(uv_scale), RONDO_FIELD(uv_offset),
                   RONDO_FIELD(transparency), RONDO_FIELD(alpha_cutoff), RONDO_FIELD(billboard), RONDO_FIELD(unlit),
                   RONDO_FIELD(double_sided), RONDO_FIELD(casts_shadow), RONDO_FIELD(shader), RONDO_FIELD(parameters),
                   RONDO_FIELD(extra_image))
RONDO_STRUCT_TABLE(RingLinks, RONDO_FIELD(next), RONDO_FIELD(previous))

RONDO_STRUCT_TABLE(EntityLabel, RONDO_FIELD(text), RONDO_FIELD(namesakes))
RONDO_STRUCT_TABLE(EntityModel, RONDO_FIELD(model), RONDO_FIELD(material))
RONDO_STRUCT_TABLE(PointLight, RONDO_FIELD(color), RONDO_FIELD(intensity), RONDO_FIELD(range))
RONDO_STRUCT_TABLE(BlobShadow, RONDO_FIELD(radius), RONDO_FIELD(opacity), RONDO_FIELD(ground), RONDO_FIELD(height))

RONDO_STRUCT_TABLE(Vec3, RONDO_FIELD(x), RONDO_FIELD(y), RONDO_FIELD(z))
RONDO_STRUCT_TABLE(Quat, RONDO_FIELD(x), RONDO_FIELD(y), RONDO_FIELD(z), RONDO_FIELD(w))
RONDO_STRUCT_TABLE(Transform, RONDO_FIELD(position), RONDO_FIELD(scale), RONDO_FIELD(rotation))
RONDO_STRUCT_TABLE(Entity, RONDO_FIELD(index), RONDO_FIELD(generation))
RONDO_STRUCT_TABLE(AnimationTrack, RONDO_FIELD(name), RONDO_FIELD(seconds), RONDO_FIELD(speed), RONDO_FIELD(advance),
                   RONDO_FIELD(weight), RONDO_FIELD(previous_weight), RONDO_FIELD(loops), RONDO_FIELD(has_finished))
RONDO_STRUCT_TABLE(AnimationStride, RONDO_FIELD(name), RONDO_FIELD(from), RONDO_FIELD(to), RONDO_FIELD(duration),
                   RONDO_FIELD(laps), RONDO_FIELD(is_backward), RONDO_FIELD(passes_from), RONDO_FIELD(passes_to))
RONDO_STRUCT_TABLE(Animator, RONDO_FIELD(tracks), RONDO_FIELD(current), RONDO_FIELD(fade_rate), RONDO_FIELD(stride),
                   RONDO_FIELD(ask_ticks))
RONDO_STRUCT_TABLE(JointAttachment, RONDO_FIELD(holder), RONDO_FIELD(joint), RONDO_FIELD(offset),
                   RONDO_FIELD(own_scale), RONDO_FIELD(placed_scale))

static constexpr Enumerator emitter_shapes[] = {{"Point", 0}, {"Sphere", 1}, {"Ring", 2}, {"Box", 3}, {"Cone", 4}};
RONDO_TABLE(EmitterShape, .name = "rondo::EmitterShape", .kind = TypeKind::Enum, .size = 1,
            .enumerators = emitter_shapes)
RONDO_STRUCT_TABLE(ImageRegion, RONDO_FIELD(x), RONDO_FIELD(y), RONDO_FIELD(width), RONDO_FIELD(height))
RONDO_STRUCT_TABLE(Between<float>, RONDO_FIELD(low), RONDO_FIELD(high))
RONDO_STRUCT_TABLE(OverLife<float>, RONDO_FIELD(start), RONDO_FIELD(end))
RONDO_STRUCT_TABLE(Between<Vec3>, RONDO_FIELD(low), RONDO_FIELD(high))
RONDO_STRUCT_TABLE(OverLife<Vec3>, RONDO_FIELD(start), RONDO_FIELD(end))
RONDO_STRUCT_TABLE(Between<Color>, RONDO_FIELD(low), RONDO_FIELD(high))
RONDO_STRUCT_TABLE(OverLife<Color>, RONDO_FIELD(start), RONDO_FIELD(end))
RONDO_STRUCT_TABLE(ParticleEmitter, RONDO_FIELD(rate), RONDO_FIELD(ramp_seconds), RONDO_FIELD(burst),
                   RONDO_FIELD(lifetime), RONDO_FIELD(shape), RONDO_FIELD(flat), RONDO_FIELD(radius), RONDO_FIELD(box),
                   RONDO_FIELD(direction), RONDO_FIELD(spread), RONDO_FIELD(position), RONDO_FIELD(velocity),
                   RONDO_FIELD(speed), RONDO_FIELD(gravity), RONDO_FIELD(size), RONDO_FIELD(color),
                   RONDO_FIELD(fade_in), RONDO_FIELD(rotation), RONDO_FIELD(spin), RONDO_FIELD(image),
                   RONDO_FIELD(region), RONDO_FIELD(additive), RONDO_FIELD(layer), RONDO_FIELD(emitting))
RONDO_STRUCT_TABLE(EmitterClock, RONDO_FIELD(ticks), RONDO_FIELD(emitting_ticks), RONDO_FIELD(owed),
                   RONDO_FIELD(is_emitting), RONDO_FIELD(despawns))

/// As a component, a type has a key, and goes by its name without `rondo::`.
template <class T, uint64_t Key = detail::engine_component_key<T>>
static EngineComponent component(bool is_public = true) {
    static_assert(Key != 0);
    static Type type = table_for(static_cast<T*>(nullptr));
    type.name += sizeof "rondo::" - 1;
    type.key = Key;
    return {&type, [](void* place) { detail::place_default(static_cast<T*>(place)); }, is_public};
}

Span<const EngineComponent> engine_components() {
    static const EngineComponent all[] = {
        component<EntityLabel, label_keys[0]>(false),
        component<EntityLabel, label_keys[1]>(false),
        component<EntityModel>(),
        component<PointLight>(),
        component<BlobShadow>(),
        component<Animator>(false),
        component<JointAttachment>(false),
        component<ParticleEmitter>(),
        component<EmitterClock>(false),
    };
    return all;
}

const EngineComponent* find_engine_component(uint64_t key) {
    for (const EngineComponent& candidate : engine_components()) {
        if (candidate.type->key == key) return &candidate;
    }
    return nullptr;
}

void hash_floats(Hasher& hasher, const void* floats, int count) {
    hash_value(hasher, table_for(static_cast<const float*>(floats)), floats, count);
}

}  // namespace rondo

// The engine's components that say how an entity is drawn. They are added, read and changed like a game's own.
#pragma once

#include <rondo/components.h>

namespace rondo {

struct EntityModel {
    Model model = {};
    Material material = {};
    bool billboard = false;  ///< It turns its +Z side to the camera, whatever the entity's rotation.
};

/// Shines from the entity's position.
struct PointLight {
    Color color = {};
    float intensity = 1;  ///< At a distance of 1 it is as bright as a sun of this intensity.
    float range = 10;     ///< It falls with the square of the distance, and fades to nothing here.
};

/// A soft dark spot under the entity, much cheaper than the sun's shadow.
struct BlobShadow {
    float radius = 0.5f;
    float opacity = 0.5f;
    float ground = 0;  ///< The Y in the world at which it lies.
};

namespace detail {

template <>
inline constexpr uint64_t engine_component_key<EntityModel> = hash_name("EntityModel");
template <>
inline constexpr uint64_t engine_component_key<PointLight> = hash_name("PointLight");
template <>
inline constexpr uint64_t engine_component_key<BlobShadow> = hash_name("BlobShadow");

}  // namespace detail

}  // namespace rondo

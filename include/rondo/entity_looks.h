// The engine's components that say how an entity is drawn. They are added, read and changed like a game's own.
#pragma once

#include <rondo/components.h>

namespace rondo {

struct EntityModel {
    Model model = {};
    Material material = {};
};

/// Shines from the entity's position.
struct PointLight {
    Color color = {};
    float intensity = 1;  ///< At a distance of 1 it is as bright as a sun of this intensity.
    float range = 10;     ///< It falls with the square of the distance, and fades to nothing here.
};

/// What a `BlobShadow` takes for the ground.
enum class BlobGround : uint8_t {
    Feet,   ///< The bottom of the entity's model at rest, or with no model its position. It goes up and down with it.
    World,  ///< Y = 0, where it stays while the entity jumps.
    Collider,  ///< The nearest solid collider below it, in 3D or else in 2D. With none there is no shadow.
};

/// A soft dark spot under the entity, much cheaper than the sun's shadow.
struct BlobShadow {
    float radius = 0.5f;
    float opacity = 0.5f;
    BlobGround ground = BlobGround::Feet;
    float height = 0;  ///< Above that ground.
};

RONDO_ENGINE_COMPONENT(EntityModel);
RONDO_ENGINE_COMPONENT(PointLight);
RONDO_ENGINE_COMPONENT(BlobShadow);

}  // namespace rondo

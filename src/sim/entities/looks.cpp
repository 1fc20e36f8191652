// The components that say how an entity is drawn.
#include <rondo/entity_looks.h>

#include "sim/entities/describe.h"

namespace rondo {

RONDO_DESCRIBE_ENUM(Transparency, FromModel, Opaque, CutOut, Blend, Add)
RONDO_DESCRIBE_ENUM(BillboardMode, None, Full, Upright)
RONDO_DESCRIBE_STRUCT(Material, image, color, emission, metallic, roughness, normal_map, metallic_roughness_map,
                      occlusion_map, emission_map, uv_scale, uv_offset, transparency, alpha_cutoff, billboard, unlit,
                      double_sided, casts_shadow, shader, parameters, extra_image)
RONDO_DESCRIBE_COMPONENT(EntityModel, model, material)

RONDO_DESCRIBE_COMPONENT(PointLight, color, intensity, range)

RONDO_DESCRIBE_ENUM(BlobGround, Feet, World, Collider)
RONDO_DESCRIBE_COMPONENT(BlobShadow, radius, opacity, ground, height)

}  // namespace rondo

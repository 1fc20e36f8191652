// What an entity has that is no component, but for its tags, as the fields of a level file.
#pragma once

#include "sim/levels/fields.h"

namespace rondo {

struct OwnFields {
    EntityName name;
    Entity parent;
    Vec3 position;
    Vec3 angles;    ///< The rotation as people read it: yaw, pitch and roll, in degrees.
    Quat rotation;  ///< A file may give this instead. It is never written.
    Vec3 scale = {1, 1, 1};
    bool visible = true;
    VisibilitySets visibility_sets = 0;
    uint32_t flags = 0;
};

Span<const Field> own_fields();

/// To a thousandth of a degree, so that a rotation that was made from round angles gives them back.
Vec3 angles_of(Quat rotation);

OwnFields own_fields_of(const World& world, Entity entity);

/// All but the parent.
void set_own_fields(World& world, Entity entity, const OwnFields& own);

/// `field` is one of `own_fields`, and `steps` is what follows its name in the path.
FieldOutcome read_own_field(const FieldReading& reading, const char* steps, const Field& field, OwnFields& own);

void write_own_fields(const FieldWriting& writing, const OwnFields& own);

}  // namespace rondo

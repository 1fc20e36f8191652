#include "sim/entities/editing.h"

#include <string.h>

#include "layout/component_types.h"
#include "sim/entities/columns.h"
#include "sim/entities/engine_types.h"
#include "sim/simulation.h"

namespace rondo {

void visit_component_types(const World& world, Visitor<Type> visit) {
    for (const EngineComponent& component : engine_components()) {
        if (component.is_public) visit(*component.type);
    }
    for (const Type* type : world.simulation->code.layout->types) {
        if (const Type* component = component_announced_by(*type)) visit(*component);
    }
}

const Type* find_component_type(const World& world, const char* name) {
    const Type* found = nullptr;
    visit_component_types(world, [&](const Type& type) {
        if (!found && strcmp(type.name, name) == 0) found = &type;
    });
    return found;
}

void visit_components(const World& world, Entity entity, Visitor<ComponentValue> visit) {
    const EntityTable& table = world.entities;
    const int row = living_slot(table, entity).row;
    visit_entity_columns(table, entity.index, [&](int index) {
        const ComponentColumn& column = table.columns[index];
        if (column.kind == ColumnKind::Engine && !find_engine_component(column.key)->is_public) return;
        if (const Type* type = column_type(world, column)) visit({*type, value_at(column, row)});
    });
}

void* edit_component(World& world, Entity entity, const Type& type) {
    if (void* value = detail::find_keyed_component(world, entity, type.key, true)) return value;
    void* value = detail::add_keyed_component(world, entity, type.key);
    if (const EngineComponent* component = find_engine_component(type.key)) {
        component->construct(value);
    } else {
        make_default(type, world.simulation->code.entry.types, value);
    }
    return value;
}

bool remove_component(World& world, Entity entity, const Type& type) {
    return detail::remove_keyed_component(world, entity, type.key);
}

}  // namespace rondo

// Showing the world in a view. Its lights and blobs join the view here; the renderer keeps track of its models.
#include "render/canvas.h"
#include "render/meshes/own_models.h"
#include "sim/entities/scene.h"

namespace rondo {

static ModelDesc blob_under(const View& view, Vec3 position, const BlobShadow& blob) {
    const Vec3 ground = {position.x, blob.ground, position.z};
    const Color color = fade(rgb(0x000000), blob.opacity);
    if (view.is_3d) return describe_blob({ground, blob.radius, color});
    // A flat view sees the ground edge on, so there the blob is an ellipse that stands behind its entity.
    return {.model = blob_model,
            .position = ground - Vec3{0, 0, blob.radius},
            .scale = Vec3{2, 0.8f, 1} * blob.radius,
            .material = {.color = color}};
}

static void show_world(Canvas& canvas, View& view, const World& world) {
    if (view.shows_entities) return;
    view.shows_entities = true;
    canvas.drawn_world = &world;
    const auto position_of = [&](Entity entity) {
        return transform_point(interpolated_matrix(world, entity, canvas.frame.tick_fraction), {});
    };
    each_entity<PointLight>(world, [&](Entity entity, const PointLight& light) {
        if (!is_shown(world, entity)) return;
        add_point_light(canvas, view, {position_of(entity), light.color, light.intensity, light.range});
    });
    each_entity<BlobShadow>(world, [&](Entity entity, const BlobShadow& blob) {
        if (is_shown(world, entity)) add_model(canvas, view, blob_under(view, position_of(entity), blob));
    });
}

void draw_entities(Canvas& canvas, const World& world) {
    if (current_view(canvas).y_sign < 0)
        panic("draw_entities needs a view of the world: call begin_2d or begin_3d first");
    show_world(canvas, current_view(canvas), world);
}

void draw_entities_by_default(Canvas& canvas) {
    for (const View* view = canvas.views.first; view; view = view->next) {
        if (view->shows_entities && !view->target) return;
    }
    if (canvas.frame.world) show_world(canvas, *canvas.views.first, *canvas.frame.world);
}

}  // namespace rondo

#include "render/maps/show.h"

#include <rondo/text.h>

#include "assets/assets.h"
#include "render/maps/drawer.h"
#include "sim/entities/scene.h"

namespace rondo {
namespace {

// A layer is shown by overviews when its cells are under this many pixels across, or when it has more in view.
constexpr double smallest_cell = 3;
constexpr double most_cells = 1 << 20;
constexpr double smallest_texel = 1.5;
constexpr int last_overview_level = 23;

// With perspective, how far a layer is drawn from its nearest point: in cells, or in the texels of its overviews.
constexpr double reach_in_cells = 256;
constexpr double reach_in_texels = 1024;

/// One layer on its way into the current view.
struct Showing {
    Canvas& canvas;
    ShownLayer& shown;
    LayerLooks looks = {};
    Frame2D to_world = {};  ///< From its pixels, once `shift` has been added.
    FarPoint shift = {};
};

void add_draw(const Showing& showing, const MapDraw& draw) {
    MapDraw& kept = push<MapDraw>(showing.canvas.frame_memory) = draw;
    kept.shown = &showing.shown;
    add_layer_draw(showing.canvas, showing.looks.draw_layer, {draw_map_part, &kept});
}

FarPoint in_world(const Showing& showing, FarPoint point) {
    return apply(showing.to_world, {point.x + showing.shift.x, point.y + showing.shift.y});
}

/// Tiles that are worked out anew in each frame. Those that follow one another at one Y are one draw.
struct Batch {
    const Showing& showing;
    TileInstance* first;
    int count = 0;
    float y = 0;
};

void flush(Batch& batch) {
    if (batch.count == 0) return;
    const SortGroup group(batch.showing.canvas, batch.showing.looks.draw_layer, batch.y);
    add_draw(batch.showing, {.kind = MapDrawKind::Instances, .instances = {batch.first, batch.count}});
    batch.first += batch.count;
    batch.count = 0;
}

/// `frame` is from the origin of the layer's view, and `foot` is the point that it is sorted by.
void add_tile(Batch& batch, MapCell cell, const Frame2D& frame, float opacity, FarPoint foot) {
    const Showing& showing = batch.showing;
    const LayerView& seen = showing.shown.seen;
    TileInstance instance;
    const MapData& map = *showing.shown.layer.map.index->data;
    if (!make_instance(map, cell, frame, opacity, {-1e30f, -1e30f}, {1e30f, 1e30f}, instance)) return;
    const Vec2 low = max(instance.low, seen.box.low - seen.origin);
    const Vec2 high = min(instance.high, seen.box.high - seen.origin);
    if (low.x > high.x || low.y > high.y) return;
    const bool is_sorted = sorts_by_y(current_view(showing.canvas), showing.looks.draw_layer);
    const float y = is_sorted ? static_cast<float>(in_world(showing, foot).y) : 0;
    if (y != batch.y) flush(batch);
    batch.y = y;
    batch.first[batch.count++] = instance;
}

void show_sorted_tiles(const Showing& showing) {
    const auto& [layer, seen, color, blend, version] = showing.shown;
    const MapGrid& grid = layer.data->grid;
    // A square tile stands on its bottom edge, and any other on the middle of its cell.
    const bool is_square = grid.orientation == MapOrientation::Orthogonal;
    const Vec2 foot = is_square ? grid.cell_size * Vec2{0.5f, 1} : cell_middle(grid);
    const Span<const SortItem> tiles = gather_tiles(layer, seen.box, showing.canvas.frame_memory);
    Batch batch = {showing, push_room<TileInstance>(showing.canvas.frame_memory, tiles.count)};
    for (const SortItem& item : tiles) {
        const MapLooseTile& tile = tile_of(item);
        add_tile(batch, tile.cell, frame_from(layer, tile, seen.origin), tile.opacity,
                 far_cell_corner(grid, tile.column, tile.row) + foot);
    }
    flush(batch);
}

void show_overviews(const Showing& showing, double cell_pixels, double cell_count) {
    int level = 0;
    for (; level < last_overview_level && (cell_pixels < smallest_texel || cell_count > 4 * most_cells); ++level) {
        cell_pixels *= 2;
        cell_count /= 4;
    }
    const float side = static_cast<float>(1 << level);
    const Frame2D texels = grid_frame(showing.shown.layer.data->grid) * Frame2D{{}, {side, 0}, {0, side}};
    const FarPoint shift = unapply({{}, texels.x_axis, texels.y_axis}, showing.shift);
    if (!view_layer(current_view(showing.canvas), showing.to_world * texels, shift, showing.shown.seen)) return;
    LayerView& seen = showing.shown.seen;
    limit_reach(seen, reach_in_texels);
    const double last = max_cell_coordinate / double{side} + 1;
    seen.box = intersect(seen.box, {{-last, -last}, {last, last}});
    add_draw(showing, {.kind = MapDrawKind::Overviews, .overview_level = level});
}

void show_tiles(const Showing& showing) {
    LayerView& seen = showing.shown.seen;
    const MapLayer& layer = *showing.shown.layer.data;
    const bool is_blank = layer.tiles.count == 0 && layer.loose_tiles.count == 0;
    if (is_blank && all_patches(*showing.shown.layer.map.world).count == 0) return;
    const double cell_area = absolute(cross(layer.grid.column_step, layer.grid.row_step));
    const double cell_side = __builtin_sqrt(cell_area);
    limit_reach(seen, reach_in_cells * cell_side);
    const double cell_count = (seen.box.high.x - seen.box.low.x) * (seen.box.high.y - seen.box.low.y) / cell_area;
    if ((cell_side * seen.scale < smallest_cell && seen.scale < 0.5) || cell_count > most_cells) {
        show_overviews(showing, cell_side * seen.scale, cell_count);
    } else if (showing.looks.sorts_by_y) {
        show_sorted_tiles(showing);
    } else {
        add_draw(showing, {.kind = MapDrawKind::Chunks});
    }
}

void show_text(const Showing& showing, const MapObjectData& object) {
    constexpr TextAlign aligns[] = {TextAlign::Left, TextAlign::Center, TextAlign::Right, TextAlign::Justify};
    const MapText& text = object.text;
    const int across = static_cast<int>(text.horizontal) % 3;
    const int down = static_cast<int>(text.vertical) % 3;
    const Frame2D frame = object_frame(object);
    const Vec2 anchor = frame * (object.size * Vec2{static_cast<float>(across), static_cast<float>(down)} / 2);
    const Vec2 x_axis = along(showing.to_world, frame.x_axis);
    const auto [r, g, b, a] = tinted(showing.looks.color, text.color) * 255;
    const Color color = {detail::to_channel(r), detail::to_channel(g), detail::to_channel(b), detail::to_channel(a)};
    if (!(text.size > 0)) return;

    Canvas& canvas = showing.canvas;
    const BlendMode blend = current_view(canvas).brush->blend;
    set_blend_mode(canvas, showing.shown.blend);
    draw_text(canvas, {.text = text.text,
                       .position = in_world(showing, {anchor.x, anchor.y}) - FarPoint{},
                       .size = text.size * length(x_axis),
                       .rotation = x_axis.y == 0 && x_axis.x > 0 ? 0 : angle_of(x_axis),
                       .color = fade(color, object.opacity),
                       .layer = showing.looks.draw_layer,
                       .anchor = static_cast<Anchor>(3 * down + across),
                       .wrap_width = text.wrap ? object.size.x * length(x_axis) : 0,
                       .align = aligns[static_cast<int>(text.horizontal)]});
    set_blend_mode(canvas, blend);
}

/// Those that have something to draw, in the order of drawing.
Span<const SortItem> gather_objects(const PlacedLayer& layer, Arena& arena) {
    Span<SortItem> items = {push_room<SortItem>(arena, layer.data->objects.count), 0};
    for (const MapObjectData& object : layer.data->objects) {
        if ((!object.tile && object.shape != MapShape::Text) || !is_object_visible(layer, object)) continue;
        const uint32_t bits = __builtin_bit_cast(uint32_t, object.position.y + 0.0f);
        items.items[items.count++] = {bits >> 31 ? ~bits : bits | 0x80000000, &object};
    }
    return layer.data->sort_by_y ? sort_by_key(items, arena) : items;
}

void show_objects(const Showing& showing) {
    const PlacedLayer& layer = showing.shown.layer;
    const Span<const SortItem> objects = gather_objects(layer, showing.canvas.frame_memory);
    Batch batch = {showing, push_room<TileInstance>(showing.canvas.frame_memory, objects.count)};
    for (const SortItem& item : objects) {
        const MapObjectData& object = *static_cast<const MapObjectData*>(item.value);
        if (object.tile) {
            Frame2D frame = object_tile_frame(*layer.map.index->data, object);
            frame.origin = FarPoint{} + frame.origin - showing.shown.seen.origin;
            add_tile(batch, object.tile, frame, object.opacity, FarPoint{} + object.position);
        } else {
            flush(batch);
            show_text(showing, object);
        }
    }
    flush(batch);
}

void show_picture(const Showing& showing, const MapPicture& picture) {
    if (!(picture.size.x > 0 && picture.size.y > 0) || (picture.image && !has_arrived(picture.image))) return;
    limit_reach(showing.shown.seen, 1e5 / showing.shown.seen.scale);
    add_draw(showing, {.kind = MapDrawKind::Picture, .picture = picture});
}

ShownLayer& start_layer(Canvas& canvas, const PlacedLayer& layer, Vec4 color, MapBlend blend) {
    constexpr BlendMode modes[] = {BlendMode::Normal, BlendMode::Add, BlendMode::Multiply, BlendMode::Screen};
    ShownLayer& shown = push<ShownLayer>(canvas.frame_memory);
    shown.layer = layer;
    shown.color = color;
    shown.blend = modes[static_cast<int>(blend)];
    shown.assets_version = assets_version();
    return shown;
}

void show_background(Canvas& canvas, const PlacedMap& map, const Frame2D& to_world) {
    const MapLevel& level = *map.level;
    const Vec4 color = tinted(tinted({1, 1, 1, 1}, level.background), map.component.color);
    const Showing showing = {
        canvas, start_layer(canvas, {map}, color, MapBlend::Normal), {.draw_layer = map.component.layer}};
    if (!view_layer(current_view(canvas), to_world, {}, showing.shown.seen)) return;
    show_picture(showing, {{}, {}, {1, 1}, level.infinite ? Vec2{1, 1} : level.size, level.infinite, level.infinite});
}

/// How far the layer is from the level's top left, in its own pixels, with the eye at this point of the level.
FarPoint shift_of(const MapLevel& level, const MapLayer& layer, FarPoint eye) {
    // LDtk shrinks a distant layer towards the eye itself.
    const FarPoint from_origin = eye + -(layer.scale == 1 ? level.parallax_origin : Vec2{});
    return {(layer.offset.x + from_origin.x * (1 - layer.parallax.x)) / layer.scale,
            (layer.offset.y + from_origin.y * (1 - layer.parallax.y)) / layer.scale};
}

void show_layer(Canvas& canvas, const PlacedLayer& layer, const Frame2D& to_world) {
    const MapLayer& data = *layer.data;
    const LayerLooks looks = looks_of(layer);
    if (!looks.visible || looks.color.w <= 0 || data.kind == MapLayerKind::Group) return;
    const View& view = current_view(canvas);
    const Showing showing = {canvas, start_layer(canvas, layer, looks.color, data.blend), looks,
                             to_world * Frame2D{{}, {data.scale, 0}, {0, data.scale}},
                             shift_of(*layer.map.level, data, unapply(to_world, {view.eye.x, view.eye.y}))};
    if (!view_layer(view, showing.to_world, showing.shift, showing.shown.seen)) return;
    if (data.kind == MapLayerKind::Tiles) show_tiles(showing);
    if (data.kind == MapLayerKind::Objects) show_objects(showing);
    if (data.kind == MapLayerKind::Picture && data.picture.image) show_picture(showing, data.picture);
}

template <class Visit>
void visit_shown_maps(const World& world, Visit visit) {
    each_entity<EntityMap>(world, [&](Entity entity, const EntityMap&) {
        if (!is_shown(world, entity)) return;
        if (const PlacedMap map = place_map(world, entity); map.level) visit(map);
    });
}

}  // namespace

void sort_map_layers(Canvas& canvas, const World& world) {
    visit_shown_maps(world, [&](const PlacedMap& map) {
        for (int i = 0; i < layer_count(map); ++i) {
            const LayerLooks looks = looks_of(find_layer(map, i));
            if (looks.sorts_by_y) sort_layer_by_y(canvas, looks.draw_layer);
        }
    });
}

void show_maps(Canvas& canvas, const World& world) {
    if (component_count<EntityMap>(world) == 0) return;
    sort_map_layers(canvas, world);
    close_lanes(canvas);
    Chain<QuadRun>& runs = current_view(canvas).runs;
    const Chain<QuadRun> earlier = runs;
    runs = {};
    visit_shown_maps(world, [&](const PlacedMap& map) {
        const Mat4 matrix = interpolated_matrix(world, map.entity, canvas.frame.tick_fraction);
        const Frame2D to_world = level_frame(matrix, pixels_per_unit(world));
        if (map.component.background && map.level->background.a > 0) show_background(canvas, map, to_world);
        for (int i = 0; i < layer_count(map); ++i) show_layer(canvas, find_layer(map, i), to_world);
    });
    close_lanes(canvas);
    if (earlier.count == 0) return;
    (runs.last ? runs.last->next : runs.first) = earlier.first;
    runs.last = earlier.last;
    runs.count += earlier.count;
}

}  // namespace rondo

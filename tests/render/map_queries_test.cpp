// What a tick can ask of a map, and do to it.
#include <map>

#include "base/random.h"
#include "render/map_stage.h"
#include "sim/maps/cells.h"

namespace rondo::test {
namespace {

using Cell = MapCellIndex;

constexpr TileId red_tile = tile_id("colors", 0);
constexpr TileId blue_tile = tile_id("colors", 2);

uint32_t stripes(int column, int row) { return static_cast<uint32_t>(column + 2 * row) % 5; }

struct MapQueries : testing::Test, MapStage {
    Entity spawn_stripes() {
        return spawn_tmx(grid_of("orthogonal", 70, 40), color_tileset + tile_layer("ground", 70, 40, stripes));
    }
};

TEST_F(MapQueries, CellsAreWhereTiledPutsThem) {
    const struct {
        std::string grid;
        Vec2 center;  // Of the cell 1, 1, in pixels.
        float reach;  // How far out from a centre every point is still in its cell.
    } layouts[] = {
        {grid_of("orthogonal", 4, 4, 32, 16), {48, 24}, 7.9f},
        {grid_of("isometric", 4, 4, 32, 16), {64, 24}, 7.1f},
        {grid_of("staggered", 4, 4, 32, 16) + R"(staggeraxis="y" staggerindex="odd")", {64, 16}, 7.1f},
        {grid_of("staggered", 4, 4, 32, 16) + R"(staggeraxis="x" staggerindex="even")", {32, 24}, 7.1f},
        {grid_of("hexagonal", 4, 4, 28, 32) + R"(staggeraxis="y" staggerindex="even" hexsidelength="16")",
         {42, 40},
         13.8f},
        {grid_of("hexagonal", 4, 4, 32, 28) + R"(staggeraxis="x" staggerindex="odd" hexsidelength="16")",
         {40, 56},
         13.8f},
        {grid_of("oblique", 4, 4, 16, 16) + R"(skewx="8")", {36, 24}, 7.1f},
    };
    for (const auto& [grid, center, reach] : layouts) {
        SCOPED_TRACE(grid);
        const Entity map = spawn_tmx(grid, color_tileset + tile_layer("ground", 4, 4, stripes));
        EXPECT_EQ(cell_to_world(world(), map, "ground", {1, 1}), (center / Vec2{16, -16}));
        set_transform(world(), map, {{5, -3, 0}, {2, 2, 1}, rotation_about({0, 0, 1}, 0.4f)});
        for (int i = 0; i < 49 * 16; ++i) {
            const Cell cell = {i % 7 - 3, i / 7 % 7 - 3};
            const Vec2 aside = from_angle(static_cast<float>(i)) * (reach / 8);
            ASSERT_EQ(world_to_cell(world(), map, 0, cell_to_world(world(), map, 0, cell) + aside), cell);
        }
    }
}

TEST_F(MapQueries, TilesKnowTheirTypesPropertiesAndShapes) {
    const Entity map = spawn_tmx(grid_of("orthogonal", 1, 1),
                                 color_tileset + tile_layer("ground", 1, 1, [](int, int) { return 0x80000001; }));
    const TileId tile = tile_at(world(), map, "ground", {0, 0});
    EXPECT_EQ(tile, (TileId{red_tile.tileset, 0, true}));
    EXPECT_STREQ(tile_info(world(), map, tile).type, "lava");
    EXPECT_EQ(int_property(tile_info(world(), map, tile).properties, "heat"), 7);
    EXPECT_EQ(find_tile(world(), map, "lava"), red_tile);
    EXPECT_FALSE(tile_at(world(), map, "ground", {-1, 0}));
    EXPECT_EQ(map_bounds(world(), map), (Bounds{{0, -1, 0}, {1, 0, 0}}));

    const PlacedLayer layer = find_layer(place_map(world(), map), "ground");
    const MapCell cell = cell_at(layer.data->tiles, 0, 0);
    EXPECT_EQ(shape_frame(layer, cell) * tile_in(layer, cell).shapes[0].size, (Vec2{12, 16}));
}

TEST_F(MapQueries, VisitsAndLookUpsAgreeWithAPlainGrid) {
    const Entity map = spawn_stripes();
    std::map<std::pair<int, int>, int> changed;
    const auto expected_at = [&](int column, int row) {
        if (const auto found = changed.find({column, row}); found != changed.end()) return found->second;
        return contains({0, 0, 70, 40}, column, row) ? static_cast<int>(stripes(column, row)) : 0;
    };
    const auto roll = [&] { return random_int(world(), -20, 90); };
    for (int round = 0; round < 100; ++round) {
        for (int i = 0; i < 10; ++i) {
            const Cell cell = {roll(), roll()};
            const int number = changed[{cell.column, cell.row}] = random_int(world(), 0, 4);
            set_tile(world(), map, "ground", cell, number ? tile_id("colors", number - 1) : TileId{});
            if (i == 0) reset_cell(world(), map, "ground", cell);
            if (i == 0) changed.erase({cell.column, cell.row});
        }
        const CellBox box = {roll(), roll(), roll(), roll()};
        std::map<std::pair<int, int>, int> visited;
        visit_tiles(find_layer(place_map(world(), map), 0), box, [&](int column, int row, MapCell cell) {
            EXPECT_TRUE(contains(box, column, row));
            visited[{column, row}] += tile_of(cell);
        });
        for (int row = box.top; row < box.bottom; ++row) {
            for (int column = box.left; column < box.right; ++column) {
                const TileId tile = tile_at(world(), map, 0, {column, row});
                ASSERT_EQ((visited[{column, row}]), expected_at(column, row));
                ASSERT_EQ(tile ? tile.id + 1 : 0, expected_at(column, row));
            }
        }
    }
}

TEST_F(MapQueries, ChangesAreHashedRewoundAndDroppedWithTheirEntity) {
    const Entity map = spawn_stripes();
    tick();
    const Snapshot before = save();
    const uint64_t hash_before = hash_simulation(simulation);
    const auto play = [&](TileId tile, bool visible) {
        restore(before);
        tick([&] {
            set_tile(world(), map, "ground", {1, 0}, tile);
            set_map_layer_visible(world(), map, "ground", visible);
        });
        return hash_simulation(simulation);
    };
    const uint64_t hash_after = play(blue_tile, false);
    const Snapshot after = save();
    EXPECT_NE(play(red_tile, false), hash_after);
    EXPECT_NE(play(blue_tile, true), hash_after);
    EXPECT_EQ(play(blue_tile, false), hash_after);

    restore(before);
    EXPECT_EQ(hash_simulation(simulation), hash_before);
    EXPECT_EQ(tile_at(world(), map, "ground", {1, 0}), red_tile);
    restore(after);
    EXPECT_EQ(tile_at(world(), map, "ground", {1, 0}), blue_tile);
    EXPECT_FALSE(map_layer(world(), map, "ground").visible);

    const Entity other = spawn_map(world(), {load_tile_map("map.tmx")});
    EXPECT_EQ(tile_at(world(), other, "ground", {1, 0}), red_tile);
    tick([&] { set_grid_value(world(), other, "ground", {-5, 9}, 3); });
    tick([&] { despawn(world(), map); });
    EXPECT_EQ(world().maps.patch_count, 1);
    EXPECT_EQ(world().maps.setting_count, 0);
    EXPECT_EQ(grid_value_at(world(), other, "ground", {-5, 9}), 3);
    reset_map(world(), other);
    EXPECT_EQ(grid_value_at(world(), other, "ground", {-5, 9}), 0);
}

TEST_F(MapQueries, ChangesOutliveAnEditThatRenumbersTilesAndLayers) {
    const Entity map = spawn_stripes();
    set_tile(world(), map, "ground", {0, 0}, blue_tile);
    save_image("extra", 32, 16, [](int, int) { return white; });
    save("map.tmx", tmx(grid_of("orthogonal", 2, 1), tileset_of("extra", 16, 16, 2) +
                                                         R"(<tileset firstgid="3" source="colors.tsx"/>)" +
                                                         tile_layer("sky", 2, 1, [](int, int) { return 1; }) +
                                                         tile_layer("ground", 2, 1, [](int, int) { return 2; })));
    cook();
    EXPECT_EQ(tile_at(world(), map, "ground", {0, 0}), blue_tile);
    EXPECT_EQ(tile_at(world(), map, "ground", {1, 0}), tile_id("extra", 1));
    EXPECT_EQ(tile_at(world(), map, "sky", {0, 0}), tile_id("extra", 0));
    EXPECT_EQ(tile_info(world(), map, blue_tile).region.x, 32);
}

TEST_F(MapQueries, MistakesAreNamedOnce) {
    const Entity map = spawn_stripes();
    testing::internal::CaptureStderr();
    for (int i = 0; i < 2; ++i) {
        EXPECT_FALSE(tile_at(world(), map, "grond", {1, 0}));
        set_tile(world(), map, "ground", {}, tile_id("colors", 9));
        EXPECT_EQ(map_layer_count(world(), spawn_map(world(), {load_tile_map("map.tmx"), 3})), 0);
    }
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, testing::HasSubstr(R"(map.tmx has no layer "grond"; did you mean "ground"?)"));
    EXPECT_THAT(log, testing::HasSubstr(R"(has no tile 9 in its tileset "colors")"));
    EXPECT_THAT(log, testing::HasSubstr("has no level 3"));
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 3);

    simulation.maps.capacity = 1;
    EXPECT_DEATH(set_tile(world(), map, "ground", {8, 0}, red_tile), "raise memory.map_changes");
    EXPECT_DEATH(tile_at(world(), spawn(world()), 0, {}), "tile_at was given an entity with no EntityMap");
    despawn(world(), map);
    EXPECT_DEATH(set_map_draw_layer(world(), map, 0, 0), "set_map_draw_layer was given a stale Entity");
}

TEST_F(MapQueries, AChangeThatIsTakenBackGivesUpItsRoom) {
    const Entity map = spawn_stripes();
    const uint64_t untouched = hash_simulation(simulation);
    Random random = seeded_random(5);
    int values[60] = {};
    for (int step = 1; step <= 2000; ++step) {
        const int square = static_cast<int>(next_fraction(random) * 60);
        values[square] = next_fraction(random) < 0.5f ? step : 0;
        if (values[square]) set_grid_value(world(), map, "ground", {8 * square, 3}, step);
        if (!values[square]) reset_cell(world(), map, "ground", {8 * square, 3});
        for (int i = 0; i < 60; ++i) ASSERT_EQ(grid_value_at(world(), map, "ground", {8 * i, 3}), values[i]) << step;
        ASSERT_EQ(world().maps.patch_count, 60 - std::count(values, values + 60, 0));
    }
    for (int i = 0; i < 60; ++i) reset_cell(world(), map, "ground", {8 * i, 3});
    EXPECT_EQ(hash_simulation(simulation), untouched);
}

TEST_F(MapQueries, ObjectsComeInWorldUnitsWithTypedProperties) {
    const Entity map = spawn_tmx(grid_of("orthogonal", 4, 4), color_tileset + std::string(R"(
        <objectgroup name="things" offsetx="16">
          <object id="1" name="door" type="gate" x="16" y="32" width="32" height="16"><properties>
            <property name="locked" type="bool" value="true"/><property name="speed" type="int" value="3"/>
            <property name="to" value="cellar"/><property name="key" type="object" value="2"/>
            <property name="glow" type="color" value="#ff0000ff"/>
            <property name="loot" type="class"><properties><property name="gold" type="float" value="1.5"/>
            </properties></property></properties></object>
          <object id="2" gid="3" x="0" y="16" width="16" height="16"/></objectgroup>
        <objectgroup name="paths"><object id="3" type="gate" x="16" y="0" rotation="90">
          <polyline points="0,0 32,0"/></object></objectgroup>)"));
    set_position(world(), map, {10, 20, 0});
    Scratch scratch;
    EXPECT_EQ(map_objects(scratch, world(), map).count, 3);
    EXPECT_EQ(map_objects(scratch, world(), map, {.type = "gate"}).count, 2);
    EXPECT_EQ(map_objects(scratch, world(), map, {.layer = "paths", .type = "gate"}).count, 1);
    EXPECT_FALSE(find_map_object(world(), map, {.name = "window"}));

    const MapObject door = find_map_object(world(), map, {.name = "door"});
    EXPECT_EQ(door.position, (Vec2{12, 18}));
    EXPECT_EQ(door.center, (Vec2{13, 17.5f}));
    EXPECT_EQ(door.size, (Vec2{2, 1}));
    EXPECT_TRUE(bool_property(door.properties, "locked"));
    EXPECT_EQ(float_property(door.properties, "speed"), 3);
    EXPECT_STREQ(text_property(door.properties, "to"), "cellar");
    EXPECT_EQ(color_property(door.properties, "glow"), blue);
    EXPECT_EQ(float_property(nested_properties(door.properties, "loot"), "gold"), 1.5f);
    EXPECT_EQ(int_property(door.properties, "to", 9), 9);
    EXPECT_FALSE(has_property(door.properties, "weight"));

    const MapObject key = find_map_object(world(), map, {.id = int_property(door.properties, "key")});
    EXPECT_EQ(key.tile, blue_tile);
    EXPECT_EQ(key.center, (Vec2{11.5f, 19.5f}));
    const MapObject path = find_map_object(world(), map, {.layer = 1});
    EXPECT_NEAR(path.rotation, -pi / 2, 1e-5);
    EXPECT_LT(distance(map_object_points(scratch, path)[1], {11, 18}), 1e-5);
}

TEST_F(MapQueries, LdtkLevelsHaveNeighboursValuesAndChangesOfTheirOwn) {
    const auto level = [](const std::string& name, const char* x, const char* neighbour) {
        return R"({"identifier":")" + name + R"(","iid":"id-)" + name + R"(","worldX":)" + x +
               R"(,"worldY":16,"pxWid":32,"pxHei":16,"__neighbours":[)" + neighbour + R"(],"layerInstances":[
               {"__identifier":"walls","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":2,"__cHei":1,
                "intGridCsv":[0,2]}],
               "fieldInstances":[{"__identifier":"music","__type":"String","__value":"calm"}]})";
    };
    save("world.ldtk", R"({"jsonVersion":"1.5.3","worldLayout":"Free","defs":{"layers":[{"uid":1,"intGridValues":[
        {"value":2,"identifier":"stone"}]}]},"levels":[)" +
                           level("West", "0", R"({"levelIid":"id-East","dir":"e"})") + "," + level("East", "32", "") +
                           "]}");
    cook();
    const TileMap file = load_tile_map("world.ldtk");
    const MapLevelInfo west = map_level(world(), file, find_map_level(file, "West"));
    ASSERT_EQ(west.neighbours.count, 1);
    EXPECT_EQ(west.neighbours[0].side, MapSide::East);
    EXPECT_EQ(west.neighbours[0].level, find_map_level(file, "id-East"));
    EXPECT_STREQ(text_property(west.properties, "music"), "calm");
    EXPECT_EQ(map_level(world(), file, 1).position, (Vec2{2, -1}));
    EXPECT_EQ(find_map_level(file, "North"), -1);

    const Entity map = spawn_map(world(), {file});
    EXPECT_STREQ(grid_value_name(world(), map, "walls", grid_value_at(world(), map, "walls", {1, 0})), "stone");
    set_grid_value(world(), map, "walls", {0, 0}, find_grid_value(world(), map, "walls", "stone"));
    for (const int index : {1, 0}) {
        tick([&] { component_of<EntityMap>(world(), map).level = index; });
        int sum = 0;
        visit_values(find_layer(place_map(world(), map), 0), {-9, -9, 9, 9},
                     [&](int, int, int value) { sum += value; });
        EXPECT_EQ(sum, index == 0 ? 4 : 2);
    }
}

}  // namespace
}  // namespace rondo::test

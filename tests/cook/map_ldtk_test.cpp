#include "maps.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;

const std::string project = R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "levels": [], "defs": {
 "tilesets": [{"uid": 1, "identifier": "Walls", "relPath": "art\\walls.png", "pxWid": 30, "pxHei": 20, "tileGridSize": 8,
  "padding": 1, "spacing": 2, "customData": [{"tileId": 1, "data": "wet"}],
  "enumTags": [{"enumValueId": "Solid", "tileIds": [1, 99]}]}],
 "layers": [{"uid": 2}, {"uid": 3, "parallaxFactorX": 0.25, "parallaxScaling": true,
  "intGridValuesGroups": [{"uid": 1, "identifier": "Liquid"}],
  "intGridValues": [{"value": 2, "identifier": "water", "color": "#0000FF", "groupUid": 1}]}],
 "entities": [{"uid": 4, "renderMode": "Ellipse"}]},
 "worlds": [{"identifier": "Under", "worldLayout": "LinearHorizontal", "levels": [
  {"identifier": "Cave", "iid": "cave", "worldX": -1, "worldY": -1, "pxWid": 16, "pxHei": 16, "__bgColor": "#102030",
   "bgRelPath": "sky.png", "__bgPos": {"topLeftPx": [0, 4], "scale": [2, 2], "cropRect": [1, 0, 8, 4]},
   "__neighbours": [{"levelIid": "lake", "dir": "e"}],
   "fieldInstances": [{"__identifier": "music", "__type": "FilePath", "__value": "../drip.ogg"}],
   "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 2, "entityInstances": [
     {"__identifier": "Bat", "iid": "bat", "defUid": 4, "px": [4, 8], "__pivot": [0.5, 1], "width": 6, "height": 5,
      "__tags": ["enemy"], "__tile": {"tilesetUid": 1, "x": 1, "y": 1, "w": 18, "h": 8}, "fieldInstances": [
      {"__identifier": "speed", "__type": "Float", "__value": 1.5},
      {"__identifier": "lives", "__type": "Int", "__value": 3},
      {"__identifier": "asleep", "__type": "Bool", "__value": true},
      {"__identifier": "says", "__type": "Multilines", "__value": "a\nb"},
      {"__identifier": "eyes", "__type": "Color", "__value": "#FF0000"},
      {"__identifier": "loot", "__type": "Array<LocalEnum.Item>", "__value": ["Key", null]},
      {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]},
      {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 11, "y": 11, "w": 8, "h": 8}},
      {"__identifier": "home", "__type": "EntityRef", "__value": {"entityIid": "nest"}}]}]},
    {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "layerDefUid": 3, "__cWid": 2, "__cHei": 2,
     "__opacity": 0.5, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1, "intGridCsv": [1, 0, 0, 2],
     "autoLayerTiles": [{"px": [0, 0], "src": [11, 1], "f": 1}, {"px": [0, 0], "src": [1, 1], "f": 2},
      {"px": [8, 0], "src": [1, 1], "a": 0.5}, {"px": [2, 8], "src": [1, 1]}, {"px": [8, 8], "src": [1, 1]}]}]},
  {"identifier": "Lake", "iid": "lake", "pxWid": 24, "pxHei": 8, "layerInstances": null,
   "externalRelPath": "world/Lake.ldtkl"}]},
 {"identifier": "Over", "worldLayout": "Free", "levels": [
  {"identifier": "Hill", "iid": "hill", "worldX": -64, "worldY": 32, "worldDepth": 1, "pxWid": 8, "pxHei": 8,
   "layerInstances": []}]}]})";

const std::string lake = R"({"layerInstances": [
 {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 2, "entityInstances": [
  {"__identifier": "Reed", "iid": "reed", "defUid": 4, "px": [0, 0]},
  {"__identifier": "Nest", "iid": "nest", "defUid": 4, "px": [8, 0]}]},
 {"__identifier": "Shore", "__type": "Tiles", "__gridSize": 8, "layerDefUid": 2, "__tilesetDefUid": 1, "visible": false,
  "gridTiles": [{"px": [16, 0], "src": [21, 11], "f": 3}]}]})";

struct LdtkProject : MapImport {
    const std::string name = "maps/world.ldtk";

    LdtkProject() { save("maps/world/Lake.ldtkl", lake); }
};

TEST_F(LdtkProject, GathersTheLevelsOfAllWorlds) {
    const MapData map = cook(project, name);
    ASSERT_EQ(map.levels.count, 3);
    const MapLevel& cave = map.levels[0];
    EXPECT_EQ(std::tuple(cave.position, cave.columns, cave.background), std::tuple(Vec2{}, 2, rgb(0x102030)));
    EXPECT_EQ(std::tuple(cave.neighbours[0].level, cave.neighbours[0].side), std::tuple(1, MapSide::East));
    EXPECT_STREQ(property(cave.properties, "music").text, "drip.ogg");
    const MapPicture& sky = cave.layers[0].picture;
    EXPECT_EQ(std::tuple(sky.image, sky.source_corner, sky.size, cave.layers[0].offset),
              std::tuple(image_named("maps/sky.png"), Vec2{1, 0}, Vec2{16, 8}, Vec2{0, 4}));
    EXPECT_EQ(map.levels[1].position, (Vec2{16, 0}));
    EXPECT_STREQ(map.levels[2].world, "Over");
    EXPECT_EQ(std::tuple(map.levels[2].position, map.levels[2].depth), std::tuple(Vec2{-64, 32}, 1));
}

TEST_F(LdtkProject, ReadsALevelFromItsOwnFileAndDependsOnIt) {
    const MapData map = cook(project, name);
    const MapLayer& shore = map.levels[1].layers[0];
    EXPECT_FALSE(shore.visible);
    EXPECT_EQ(cell_at(shore.tiles, 2, 0), cell_of(map.tilesets[1].first_tile + 5, cell_flip_x | cell_flip_y));
    EXPECT_EQ(import.inputs.back().path, "maps/world/Lake.ldtkl");

    save("maps/world/Lake.ldtkl", replaced(lake, "[8, 0]", "[8]"));
    EXPECT_EQ(refusal(project, name),
              "maps/world/Lake.ldtkl: layerInstances[0].entityInstances[1].px must be two numbers");
    EXPECT_THAT(refusal(replaced(project, "Lake.ldtkl", "Sea.ldtkl"), name),
                HasSubstr("maps/world/Sea.ldtkl is missing"));
}

TEST_F(LdtkProject, KeepsValuesAndTheOrderOfOverlappingTiles) {
    const MapData map = cook(project, name);
    const MapLayer& ground = map.levels[0].layers[1];
    EXPECT_EQ(std::tuple(ground.offset, ground.parallax, ground.scale, ground.opacity),
              std::tuple(Vec2{3, 0}, Vec2{0.75f, 1}, 0.75f, 0.5f));
    EXPECT_EQ(std::tuple(cell_at(ground.values, 0, 0), cell_at(ground.values, 1, 0), cell_at(ground.values, 1, 1)),
              std::tuple(1u, 0u, 2u));
    EXPECT_STREQ(ground.value_names[0].group, "Liquid");

    const MapCell bottom = cell_at(ground.tiles, 0, 0);
    EXPECT_EQ(bottom & 15, cell_flip_x);
    EXPECT_EQ(tile_in(map, bottom).image, image_named("maps/art/walls.png"));
    EXPECT_STREQ(property(tile_in(map, bottom).properties, "__data").text, "wet");
    EXPECT_STREQ(property(tile_in(map, bottom).properties, "__tags").members[0].text, "Solid");
    ASSERT_EQ(ground.loose_tiles.count, 4);
    EXPECT_EQ(ground.loose_tiles[0].cell & 15, cell_flip_y);
    EXPECT_EQ(ground.loose_tiles[1].opacity, 0.5f);
    EXPECT_EQ(std::tuple(ground.loose_tiles[2].row, ground.loose_tiles[2].offset), std::tuple(1, Vec2{2, 0}));
    EXPECT_EQ(ground.loose_tiles[3].column, 1) << "it is plain, but lies on the tile before it";
}

TEST_F(LdtkProject, KeepsEntitiesWithEveryTypeOfField) {
    const MapData map = cook(project, name);
    const MapObjectData& bat = map.levels[0].layers[2].objects[0];
    EXPECT_STREQ(bat.type, "Bat");
    EXPECT_STREQ(bat.key, "bat");
    EXPECT_EQ(std::tuple(bat.position, bat.size, bat.pivot), std::tuple(Vec2{4, 8}, Vec2{6, 5}, Vec2{0.5f, 1}));
    EXPECT_EQ(std::tuple(tile_in(map, bat.tile).width, tile_in(map, bat.tile).id), std::tuple(18, -1));
    const auto field = [&](const char* key) { return property(bat.properties, key); };
    EXPECT_EQ(std::tuple(field("speed").number, field("lives").whole, field("asleep").whole), std::tuple(1.5, 3, 1));
    EXPECT_STREQ(field("says").text, "a\nb");
    EXPECT_EQ(field("eyes").color, rgb(0xff0000));
    EXPECT_STREQ(field("loot").members[0].type_name, "Item");
    EXPECT_EQ(field("loot").members[1].type, MapPropertyType::Null);
    EXPECT_EQ(field("path").members[0].point, (Vec2{12, 4}));
    EXPECT_EQ(map.tiles[static_cast<int>(field("icon").whole)].id, 4);
    EXPECT_STREQ(field("__tags").members[0].text, "enemy");
    EXPECT_EQ(field("home").whole, map.levels[1].layers[1].objects[1].id);
    EXPECT_NE(field("home").whole, map.levels[1].layers[1].objects[0].id);
}

TEST_F(LdtkProject, ReadsVersionsBefore0_8) {
    const MapData map = cook(R"({"jsonVersion": "0.6.2", "defs": {
     "tilesets": [{"uid": 1, "identifier": "A", "relPath": "a.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 16}],
     "layers": [{"uid": 2, "intGridValues": [{"identifier": "wall"}, {"identifier": "lava"}]}],
     "entities": [{"uid": 3, "width": 10, "height": 12, "pivotX": 0.5, "pivotY": 1}]},
     "levels": [{"identifier": "Old", "uid": 7, "pxWid": 32, "pxHei": 32, "__neighbours": [{"levelUid": 7, "dir": "n"}],
      "layerInstances": [
       {"__identifier": "E", "__type": "Entities", "__gridSize": 16, "layerDefUid": 2, "entityInstances": [
        {"__identifier": "Hero", "defUid": 3, "px": [8, 16], "__tile": {"tilesetUid": 1, "srcRect": [16, 0, 16, 16]}}]},
       {"__identifier": "I", "__type": "IntGrid", "__gridSize": 16, "layerDefUid": 2, "__cWid": 2, "__cHei": 2,
        "intGrid": [{"coordId": 2, "v": 1}]}]}]})",
                             name);
    const MapLevel& level = map.levels[0];
    EXPECT_EQ(level.neighbours.count, 1);
    EXPECT_EQ(cell_at(level.layers[0].values, 0, 1), 2u);
    EXPECT_EQ(level.layers[0].value_names[1].value, 2);
    const MapObjectData& hero = level.layers[1].objects[0];
    EXPECT_EQ(std::tuple(hero.size, hero.pivot, tile_in(map, hero.tile).id),
              std::tuple(Vec2{10, 12}, Vec2{0.5f, 1}, 1));
}

TEST_F(LdtkProject, RefusesOrSurvivesDamage) {
    EXPECT_THAT(refusal(replaced(project, "[1, 0, 0, 2]", "[1, 0, 0]"), name),
                HasSubstr("has 3 cells for a grid of 2 by 2"));
    EXPECT_THAT(refusal(replaced(project, "\"defUid\": 4", "\"defUid\": 5"), name),
                HasSubstr("defUid names a definition"));
    EXPECT_THAT(refusal(lake, name), HasSubstr("not an LDtk project"));
    damage(project, name);
}

}  // namespace
}  // namespace rondo::test

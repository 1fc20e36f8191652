// What holds for maps of both editors, and their cooked form.
#include "cook/importers/map/map.h"

#include "base/random.h"
#include "cook/json.h"
#include "formats/cooked_file.h"
#include "maps.h"

namespace rondo::test {

using testing::HasSubstr;

MapData MapImport::cook(std::string_view content, const std::string& name) {
    import = {folder.path / "assets", name};
    cooked = cook_map(import, bytes_of(content));
    ByteReader reader = {view_of(cooked)};
    CookedHeader header;
    Error error;
    read_cooked_header(reader, header, error);
    const size_t used = arena.used;
    MapData map;
    EXPECT_TRUE(read_map_file(view_of(cooked), arena, map, error)) << error.message;
    EXPECT_LE(arena.used - used, 4 * kilobyte + 16 * header.payload_size);
    return map;
}

std::string MapImport::refusal(std::string_view content, const std::string& name) {
    try {
        cook(content, name);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

void MapImport::damage(const std::string& content, const std::string& name) {
    for (size_t size = 1; size < content.size(); ++size) {
        ASSERT_THAT(refusal(content.substr(0, size), name), HasSubstr("cut short")) << size;
    }
    constexpr std::string_view letters = "0123456789019-.e\"x";
    Random random = seeded_random(1);
    for (int round = 0; round < 500; ++round) {
        std::string damaged = content;
        const size_t digit = damaged.find_first_of("0123456789", next_bits(random) % damaged.size());
        damaged[digit != damaged.npos && round % 4 ? digit : next_bits(random) % damaged.size()] =
            letters[next_bits(random) % letters.size()];
        ASSERT_THAT(refusal(damaged, name), testing::Not(HasSubstr("it cooks to"))) << damaged;
    }
}

const MapProperty& property(Span<const MapProperty> properties, const char* name) {
    if (const MapProperty* found = find_property(properties, name)) return *found;
    throw std::logic_error(std::string("no property ") + name);
}

static std::string json_refusal(std::string_view text, void (*use)(const Json&) = nullptr) {
    try {
        const JsonDocument document = parse_json(bytes_of(text), "a.json");
        if (use) use(Json(document));
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

TEST(JsonView, KeepsMembersInFileOrderAfterAByteOrderMark) {
    const JsonDocument document =
        parse_json(bytes_of("\xef\xbb\xbf{\"z\": [1, [2], 3.0], \"a\": {\"b\": null}, \"m\": \"x\"}"));
    const Json root(document);
    std::string keys;
    for (const Json member : root.members()) keys += member.key();
    EXPECT_EQ(keys, "zam");
    std::vector<int> numbers;
    for (const Json item : root["z"].items()) numbers.push_back(item.type() == JsonType::Array ? 0 : item.whole());
    EXPECT_EQ(numbers, (std::vector{1, 0, 3}));
    EXPECT_EQ(root["a"]["b"]["c"].whole_or(7), 7);
    EXPECT_EQ(root["m"].text(), "x");
}

TEST(JsonView, RefusesWithTheFileThePathAndTheCause) {
    const auto read_widths = [](const Json& root) {
        for (const Json layer : root["layers"].items()) layer["width"].whole(1, 9);
    };
    EXPECT_EQ(json_refusal(R"({"a": [[]], "layers": [{"width": 1}, {"width": 2}, {"width": 2.5}]})", read_widths),
              "a.json: layers[2].width must be a whole number");
    EXPECT_EQ(json_refusal(R"({"layers": [{"width": 1}, {}]})", read_widths), "a.json: layers[1].width is missing");
    EXPECT_EQ(json_refusal(R"({"layers": [{"width": 10}]})", read_widths),
              "a.json: layers[0].width must be from 1 to 9, not 10");
    EXPECT_EQ(json_refusal("[]", read_widths), "a.json: its JSON must be an object");
    EXPECT_THAT(json_refusal("{\r\n\"a\": 1,\r\n}"), HasSubstr("a.json: line 3 is not valid JSON"));
    EXPECT_THAT(json_refusal("{\n\"a\": [1,"), HasSubstr("cut short at line 2"));
    EXPECT_THAT(json_refusal(std::string(100000, '[')), HasSubstr("nested more than 200 deep"));
}

TEST(MapRecognition, ClaimsMapsEvenCutShortButNotTheirParts) {
    for (const char* map :
         {"\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!-- <a> --><!DOCTYPE map>\n<map version=",
          R"({"compressionlevel": -1, "height": 2, "infinite": fa)", R"({"height": 2, "layers": [{"data": [1, 2,)",
          R"({"tilewidth": 8, "tilesets": [], "layers": []})",
          R"({"__header__": {"app": "LDtk"}, "iid": "a", "jsonVersion": "1.)"}) {
        EXPECT_TRUE(is_map(bytes_of(map))) << map;
    }
    for (const char* other :
         {"", "<?xml", "<tileset name=\"a\">", "<template><object/></template>", "<mapping a=\"1\">",
          R"({"columns": 1, "tilewidth": 8, "tileheight": 8, "type": "tileset"})",
          R"({"object": {"height": 1}, "type": "template"})",
          R"({"__header__": {"app": "LDtk"}, "identifier": "Level", "layerInstances": []})",
          R"({"frames": [], "meta": {"layers": [], "height": 1}})", R"({"height": 2, "layers": ["cake", "icing"]})",
          "{\"\\"}) {
        EXPECT_FALSE(is_map(bytes_of(other))) << other;
    }
}

static std::string sample() { return read_all(source_dir / "tests/formats/samples/map_1.cooked"); }

TEST(MapFile, OpensTheSampleOfVersion1) {
    TemporaryArena arena;
    MapData map;
    Error error;
    ASSERT_TRUE(read_map_file(bytes_of(sample()), arena, map, error)) << error.message;
    const MapLevel& level = map.levels[0];
    EXPECT_STREQ(level.name, "Cave");
    EXPECT_EQ(level.neighbours[0].side, MapSide::East);
    EXPECT_EQ(level.layers[0].picture.size, (Vec2{16, 8}));
    EXPECT_EQ(cell_at(level.layers[1].values, 1, 1), 2u);
    EXPECT_EQ(tile_in(map, cell_at(level.layers[1].tiles, 0, 0)).x, 11);
    EXPECT_EQ(property(level.layers[2].objects[0].properties, "speed").number, 1.5);

    // Payloads are compared, as the compressor is free to change.
    const auto payload_of = [&](Bytes file) {
        Bytes payload;
        EXPECT_TRUE(read_payload(file, CookedKind::Map, 1, arena, payload, error)) << error.message;
        return string_of(payload);
    };
    const Bytes written = write_map_file(arena, map);
    EXPECT_EQ(payload_of(written), payload_of(bytes_of(sample())));
}

// Follows every index, as a user of the data would.
static int64_t walk(const MapData& map) {
    int64_t sum = 0;
    for (const MapTile& tile : map.tiles) sum += map.tilesets[tile.tileset].columns;
    for (const MapLevel& level : map.levels) {
        for (const MapNeighbour& neighbour : level.neighbours) sum += map.levels[neighbour.level].depth;
        for (const MapLayer& layer : level.layers) {
            if (layer.parent != -1) sum += level.layers[layer.parent].visible;
            for (const MapLooseTile& tile : layer.loose_tiles) sum += tile_in(map, tile.cell).x;
            for (const MapObjectData& object : layer.objects) sum += tile_in(map, object.tile).x;
            for (const MapChunk& chunk : layer.tiles) {
                for (int i = 0; i < map_chunk_cells; ++i) sum += tile_in(map, chunk_cell(chunk, i)).x;
            }
        }
    }
    return sum;
}

TEST(MapFile, RefusesOrSafelyReadsAnyDamagedPayload) {
    TemporaryArena arena;
    Bytes intact;
    Error error;
    ASSERT_TRUE(read_payload(bytes_of(sample()), CookedKind::Map, 1, arena, intact, error));
    const auto opens = [&](const Buffer& payload) {
        const size_t used = arena.used;
        ByteWriter writer = {arena};
        write_bytes(writer, payload.data(), payload.size());
        MapData map;
        const bool opened = read_map_file(finish_cooked_file(writer, CookedKind::Map, 1), arena, map, error);
        if (opened) walk(map);
        resize_arena(arena, used);
        return opened;
    };
    size_t refused = 0;
    for (size_t i = 1; i < intact.size; ++i) {
        ASSERT_FALSE(opens(copy_of({intact.data, i}))) << i;
        Buffer damaged = copy_of(intact);
        damaged[i] ^= 0xf3;
        refused += !opens(damaged);
    }
    EXPECT_GT(refused, intact.size / 4);
}

TEST_F(MapImport, CooksBothFormsOfACorpusMapToTheSameBytes) {
    const fs::path corpus = source_dir / "../shared/corpus/maps/dottiled";
    if (!fs::exists(corpus)) GTEST_SKIP() << "there is no corpus";
    for (const std::string name : {"default-map-base64", "default-map-base64-gzip", "map-duplicate-object-id-bug",
                                   "map-with-common-props", "map-with-embedded-tileset"}) {
        Import xml = {corpus / name, name + ".tmx"};
        Import json = {corpus / name, name + ".tmj"};
        EXPECT_EQ(run_import(xml), run_import(json)) << name;
    }
}

TEST_F(MapImport, CooksInAnAsepriteTileset) {
    const fs::path corpus = source_dir / "../shared/corpus/maps/ldtk-tests";
    if (!fs::exists(corpus)) GTEST_SKIP() << "there is no corpus";
    save("atlas/grassAndDirt.aseprite", read_all(corpus / "atlas/grassAndDirt.aseprite"));
    const MapData map = cook(read_all(corpus / "grassAndDirt.ldtk"), "grass.ldtk");
    ASSERT_EQ(import.extras.size(), 1u);
    EXPECT_EQ(map.tiles[1].image, image_named(import.extras.begin()->first.c_str()));
}

}  // namespace rondo::test

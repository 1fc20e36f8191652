// Movers on maps and models that have come through the cooker.
#include "assets/assets.h"
#include "cook/cook.h"
#include "sim/collision/terrain/terrain.h"
#include "sim/mover_world.h"
#include "support/files.h"

namespace rondo::test {
namespace {

struct CookedTerrain : MoverWorld {
    TemporaryFolder folder;
    const fs::path assets = folder.path / "assets";
    int cooks = 0;

    CookedTerrain() { fs::create_directories(assets); }
    ~CookedTerrain() override { unmount_pack(); }

    void borrow(const fs::path& name) { fs::copy(source_dir / "examples/showcase/assets" / name, assets); }

    void cook() {
        const fs::path pack = folder.path / std::to_string(++cooks);
        ASSERT_THAT(cook_project({assets, folder.path / "cache", pack}).errors, testing::IsEmpty());
        Error error;
        ASSERT_TRUE(mount_pack(pack.c_str(), error)) << error.message;
    }

    /// A square of plain tiles, whose top rows are empty.
    void save_map(int side, int empty_rows) {
        std::string cells;
        for (int i = 0; i < side * side; ++i) cells += i < side * empty_rows ? ",0" : ",1";
        const std::string size = "width='" + std::to_string(side) + "' height='" + std::to_string(side) + "'";
        write_all(assets / "map.tmx",
                  "<map orientation='orthogonal' tilewidth='16' tileheight='16' " + size +
                      "><tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='1' columns='1'>"
                      "<image source='crate.png'/></tileset><layer name='ground' " +
                      size + "><data encoding='csv'>" + cells.substr(1) + "</data></layer></map>");
        cook();
    }

    Entity begin_on_map(int side, int empty_rows, ColliderKind kind) {
        borrow("cliffs/crate.png");
        save_map(side, empty_rows);
        begin(rect_shape({0.8f, 1.6f}, {0, 0.8f}), {});
        const Entity map = spawn_map(world(), {load_tile_map("map.tmx")});
        add_component(world(), map, Collider{tiles_shape("ground"), kind});
        return map;
    }
};

TEST_F(CookedTerrain, AMoverFollowsAMapThatIsSavedAgainUnderIt) {
    begin_on_map(20, 2, ColliderKind::Static);
    land_hero({10, -2, 0});
    save_map(20, 3);
    run(0, 30);
    EXPECT_NEAR(place().y, -3, close);
    save_map(20, 1);
    run(0, 2);
    EXPECT_NEAR(place().y, -1, close);
    EXPECT_TRUE(mover().ground);
}

TEST_F(CookedTerrain, AMapWithNothingToCollideWithSaysSo) {
    const Entity map = begin_on_map(2, 0, ColliderKind::Static);
    EXPECT_THAT(terrain_problem(world(), map, tiles_shape(), {}), testing::HasSubstr("the name of a layer"));
}

TEST_F(CookedTerrain, DeepWaterTouchesASwimmerWithoutABreak) {
    const Entity water = begin_on_map(100, 0, ColliderKind::Trigger);
    put_hero({50, -40, 0});
    tick();
    for (int i = 0; i < 60; ++i) {
        move({0, 30, 0});
        ASSERT_EQ(count_contacts(water, ContactPhase::Stay), 1) << i;
    }
    EXPECT_NEAR(contacts(world())[0].depth, 10, close);
}

TEST_F(CookedTerrain, AModelOfSeveralNodesCollidesWhereItIsDrawn) {
    borrow("island/windmill.glb");
    cook();
    const Entity parent = spawn(world(), {.position = {3, 1, 2}, .scale = {2, 2, 2}});
    const Entity mill = spawn(world(), {.parent = parent, .model = load_model("windmill.glb")});
    add_component(world(), mill, Collider{mesh_shape()});
    const Bounds bounds = entity_bounds(world(), mill);
    EXPECT_NEAR(cast_shape(world(), box_shape({99, 1, 99}), {{0, 99, 0}}, {0, -200, 0}).point.y, bounds.high.y, 1e-3f);
    EXPECT_NEAR(cast_shape(world(), box_shape({1, 99, 99}), {{99, 0, 0}}, {-200, 0, 0}).point.x, bounds.high.x, 1e-3f);
}

}  // namespace
}  // namespace rondo::test

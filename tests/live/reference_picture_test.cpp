#include "live/testing/reference_picture.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace rondo::test {
namespace {

struct Spot {
    int x;
    int y;
};

/// Whether a picture whose left half is white still passes with these pixels made white too.
bool passes_with(const std::vector<Spot>& spots) {
    constexpr int side = 200;
    std::vector<Color> pixels(size_t{side} * side);
    const Picture picture = {side, side, pixels.data()};
    for (int i = 0; i < side * side; ++i) picture.pixels[i] = rgb(i % side < side / 2 ? 0xffffff : 0);
    const TemporaryFolder folder;
    EXPECT_EQ(save_picture(picture, folder.path / "reference.png"), "");
    for (const Spot& spot : spots) picture.pixels[spot.y * side + spot.x] = rgb(0xffffff);
    return check_picture(picture, folder.path / "reference.png", folder.path / "failed.png").empty();
}

TEST(ReferencePicture, AllowsScatteredEdgePixelsButNoCluster) {
    EXPECT_TRUE(passes_with({{100, 0}, {100, 50}, {100, 51}, {100, 52}, {100, 53}, {150, 199}}));
    EXPECT_FALSE(passes_with({{150, 50}, {151, 50}}));
    EXPECT_FALSE(passes_with({{100, 50}, {100, 51}, {101, 50}, {101, 51}}));
}

}  // namespace
}  // namespace rondo::test

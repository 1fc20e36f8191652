#include "cook/importers/image/pixel_art.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <set>

namespace rondo {

static constexpr int largest_side = 1024;
// Opaque, transparent, and a shadow or two. Anti-aliased outlines have many more.
static constexpr size_t most_alphas = 4;
// Anti-aliasing within an opaque picture shows only in its many colours, so that gets the lower limit.
static constexpr size_t most_colors_when_opaque = 64;
static constexpr size_t most_colors = 256;
// Neighbours in a gradient differ by less.
static constexpr int hard_step = 12;

static Color visible(Color pixel) { return pixel.a == 0 ? rgba(0) : pixel; }

static bool has_small_palette(const Bitmap& bitmap) {
    std::set<uint32_t> colors;
    std::bitset<256> alphas;
    for (size_t i = 0; i < bitmap.pixels.size() && colors.size() <= most_colors; ++i) {
        if (i > 0 && bitmap.pixels[i] == bitmap.pixels[i - 1]) continue;
        colors.insert(std::bit_cast<uint32_t>(visible(bitmap.pixels[i])));
        alphas.set(bitmap.pixels[i].a);
    }
    return alphas.count() <= most_alphas && colors.size() <= (alphas[0] ? most_colors : most_colors_when_opaque);
}

static bool has_mostly_hard_steps(const Bitmap& bitmap) {
    int hard = 0;
    int soft = 0;
    const auto count_step = [&](int from, int to) {
        const Color a = visible(bitmap.pixels[from]);
        const Color b = visible(bitmap.pixels[to]);
        const int step = std::max({absolute(a.r - b.r), absolute(a.g - b.g), absolute(a.b - b.b), absolute(a.a - b.a)});
        if (step > 0) ++(step >= hard_step ? hard : soft);
    };
    for (int i = 0; i < bitmap.width * bitmap.height; ++i) {
        if (i % bitmap.width > 0) count_step(i - 1, i);
        if (i >= bitmap.width) count_step(i - bitmap.width, i);
    }
    return hard > soft;
}

bool is_pixel_art(const Bitmap& bitmap) {
    return max(bitmap.width, bitmap.height) <= largest_side && has_small_palette(bitmap) &&
           has_mostly_hard_steps(bitmap);
}

}  // namespace rondo

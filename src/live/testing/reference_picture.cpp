#include "live/testing/reference_picture.h"

#include "base/scratch.h"
#include "formats/png.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

// Drivers round colours differently, and disagree about a few pixels along the edges of models.
static constexpr int channel_tolerance = 12;
static constexpr double tolerated_share = 0.0005;

// A line one pixel wide puts three into a square of 3 by 3. Anything denser has a shape of its own.
static constexpr int heaviest_square = 3;

/// Calls `visit` with the index of each pixel in the square of 3 by 3 around this one.
template <class Visit>
static void visit_square(const Picture& picture, int index, Visit visit) {
    const int x = index % picture.width;
    const int y = index / picture.width;
    for (int row = max(y - 1, 0); row <= min(y + 1, picture.height - 1); ++row) {
        for (int column = max(x - 1, 0); column <= min(x + 1, picture.width - 1); ++column)
            visit(row * picture.width + column);
    }
}

/// Whether the pixel would have this colour if an edge beside it had moved a little.
static bool is_blend_of_square(Color color, const Picture& picture, int index) {
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        int low = 255;
        int high = 0;
        visit_square(picture, index, [&](int near) {
            low = min(low, int{picture.pixels[near].*channel});
            high = max(high, int{picture.pixels[near].*channel});
        });
        if (color.*channel < low - channel_tolerance || color.*channel > high + channel_tolerance) return false;
    }
    return true;
}

/// 0 if the pixel is alike in both, 1 if it differs on an edge, and 2 if it differs anywhere else.
static uint8_t weigh_difference(const Picture& frame, const Picture& reference, int index) {
    const Color a = frame.pixels[index];
    const Color b = reference.pixels[index];
    if (max(max(absolute(a.r - b.r), absolute(a.g - b.g)), absolute(a.b - b.b)) <= channel_tolerance) return 0;
    return is_blend_of_square(a, reference, index) && is_blend_of_square(b, frame, index) ? 1 : 2;
}

/// Returns how many pixels differ, or 0 if they are few and scattered.
static int count_telling_differences(const Picture& frame, const Picture& reference) {
    Scratch scratch;
    const Span<uint8_t> weights = push_array<uint8_t>(scratch, frame.width * frame.height);
    int different = 0;
    for (int i = 0; i < weights.count; ++i) {
        weights[i] = weigh_difference(frame, reference, i);
        different += weights[i] > 0;
    }
    if (different > tolerated_share * weights.count) return different;
    for (int i = 0; different > 0 && i < weights.count; ++i) {
        int weight = 0;
        visit_square(frame, i, [&](int near) { weight += weights[near]; });
        if (weight > heaviest_square) return different;
    }
    return 0;
}

static std::string find_difference(const Picture& frame, const fs::path& path) {
    if (!fs::exists(path)) return "there is no " + path.filename().string() + " yet; run with --bless to make it";
    Scratch scratch;
    Error error;
    Bytes file;
    Picture reference;
    if (!read_file(path.c_str(), arena_of(scratch), file, error) ||
        !decode_png(path.c_str(), file, arena_of(scratch), reference, error)) {
        return error.message;
    }
    if (reference.width != frame.width || reference.height != frame.height) {
        return format_text(scratch, "%s is %dx%d, but the test's size is %dx%d", path.filename().c_str(),
                           reference.width, reference.height, frame.width, frame.height);
    }
    const int different = count_telling_differences(frame, reference);
    if (different == 0) return "";
    return format_text(scratch, "%d pixels differ from %s", different, path.filename().c_str());
}

std::string check_picture(const Picture& frame, const fs::path& reference, const fs::path& failure_path) {
    std::string complaint = find_difference(frame, reference);
    if (complaint.empty() || !save_picture(frame, failure_path).empty()) return complaint;
    return complaint + " (the frame is in " + failure_path.string() + ")";
}

std::string save_picture(const Picture& frame, const fs::path& path) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    Scratch scratch;
    Error error;
    return write_file(path.c_str(), encode_png(frame, arena_of(scratch)), error) ? "" : error.message;
}

}  // namespace rondo

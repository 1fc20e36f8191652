#include "live/testing/reference_picture.h"

#include "base/scratch.h"
#include "formats/png.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

// Drivers round colours differently, and disagree about a few pixels along the edges of models.
static constexpr int channel_tolerance = 12;
static constexpr double tolerated_share = 0.0005;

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
    const int pixels = frame.width * frame.height;
    int different = 0;
    for (int i = 0; i < pixels; ++i) {
        const Color a = frame.pixels[i];
        const Color b = reference.pixels[i];
        different += max(max(absolute(a.r - b.r), absolute(a.g - b.g)), absolute(a.b - b.b)) > channel_tolerance;
    }
    if (different <= tolerated_share * pixels) return "";
    return format_text(scratch, "%d pixels differ from %s", different, path.filename().c_str());
}

std::string check_picture(const Picture& frame, const fs::path& reference, const fs::path& failure_path) {
    const std::string complaint = find_difference(frame, reference);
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

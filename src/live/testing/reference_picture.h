// Comparing a frame with the screenshot that a test expects.
#pragma once

#include <filesystem>
#include <string>

#include "formats/picture.h"

namespace rondo {

/// Returns a complaint, or nothing if the frame looks like the reference, give or take what differs
/// between graphics drivers. A frame that does not is written to `failure_path`.
std::string check_picture(const Picture& frame, const std::filesystem::path& reference,
                          const std::filesystem::path& failure_path);

/// Makes the folder if need be. Returns a complaint, or nothing.
std::string save_picture(const Picture& frame, const std::filesystem::path& path);

}  // namespace rondo

// The functions whose results differ between runs or between platforms.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rondo {

struct UnsafeCall {
    std::string name;    ///< As a game would write it.
    std::string advice;  ///< The rest of a sentence that starts with the name.
};

/// `symbol` is the linker's name for a function.
std::optional<UnsafeCall> find_unsafe_call(std::string_view symbol);

}  // namespace rondo

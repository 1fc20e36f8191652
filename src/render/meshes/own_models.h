// The models that billboards and blob shadows are drawn as.
#pragma once

#include "formats/model_data.h"

namespace rondo {

/// Both are unlit, one unit across, and face +Z.
inline constexpr Model billboard_model = {detail::hash_name("rondo:billboard")};
inline constexpr Model blob_model = {detail::hash_name("rondo:blob")};

/// Null for any other.
const ModelData* find_own_model(Model model);

}  // namespace rondo

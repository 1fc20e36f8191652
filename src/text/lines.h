// Breaking a text into lines.
#pragma once

#include "text/layout.h"
#include "text/paragraph.h"

namespace rondo {

/// The result lasts until the next call.
ShapedText shape_text(const ShapingDesc& desc);

}  // namespace rondo

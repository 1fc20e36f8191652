// The [[import]] sections of rondo.toml.
#pragma once

#include "formats/project_file.h"
#include "formats/toml_settings.h"

namespace rondo {

void read_imports(toml_settings::Section& top, Span<const ImportRule>& imports);

}  // namespace rondo

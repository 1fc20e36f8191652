// The game's content, by handle. There is one set for the process, used from the main thread.
#pragma once

#include <rondo/assets.h>

#include "base/error.h"
#include "formats/image_data.h"
#include "formats/model_data.h"

namespace rondo {

/// Takes assets from this pack, in place of the one before. If it cannot, the one before stays.
bool mount_pack(const char* path, Error& error);

/// Frees every asset and lets go of the pack.
void unmount_pack();

/// Changes when a mount or an unmount ends the life of the data that these functions have returned.
/// Whatever was made from that data must then be made again.
uint32_t assets_version();

/// Identifies the content of the mounted pack; 0 with none.
uint64_t content_hash();

/// An unknown or broken asset gives a placeholder and one message.
const ImageData& image_data(Image image);
const ModelData& model_data(Model model);

}  // namespace rondo

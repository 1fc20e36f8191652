// An array that shaders read. It is a texture, as OpenGL 3.3 and WebGL2 have no storage buffers.
#pragma once

#include "base/list.h"
#include "gpu/gpu.h"

namespace rondo {

struct DataTexture {
    static constexpr int row_length = 2048;  ///< shaders/mesh.glsl has the same number.
    static constexpr int block_length = 8;   ///< What is marked and uploaded as one.

    const char* label = "data";
    List<Vec4> texels = {};       ///< The CPU's copy. It is whole rows, and doubles as it is written.
    List<uint64_t> changed = {};  ///< A bit for each block.
    gpu::Texture texture = {};
    int uploaded_rows = 0;
    bool has_overflowed = false;
};

/// How many texels the GPU can hold of one.
int texel_capacity(const gpu::Device& device);

/// Marks the texels for upload, unless they hold these values already.
void write_texels(DataTexture& data, int first, Span<const Vec4> values);

/// Sends the GPU what has changed, and returns its size in bytes.
size_t upload_changes(DataTexture& data, gpu::Device& device);

/// What shaders look up besides instances: poses, morph targets and lists of lights.
struct Tables {
    DataTexture data = {"model tables"};
    int used = 0;
    int lasting = 0;  ///< This much belongs to loaded models. The rest is written again in each frame.
};

/// Returns the index of the first.
inline int append_texels(Tables& tables, Span<const Vec4> values) {
    write_texels(tables.data, tables.used, values);
    tables.used += values.count;
    return tables.used - values.count;
}

inline int append_texel(Tables& tables, Vec4 value) { return append_texels(tables, {&value, 1}); }

}  // namespace rondo

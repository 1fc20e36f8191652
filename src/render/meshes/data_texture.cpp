#include "render/meshes/data_texture.h"

#include <rondo/log.h>

#include "render/storage.h"

namespace rondo {

static constexpr int row_length = DataTexture::row_length;
static constexpr int block_length = DataTexture::block_length;
static constexpr int words_in_row = row_length / block_length / 64;

// With more, an index would not be exact as a float.
static constexpr int max_rows = (1 << 24) / row_length;

// For more scattered changes than this, the calls would cost more than sending their whole row.
static constexpr int runs_worth_a_row = 32;

int texel_capacity(const gpu::Device& device) {
    int rows = max_rows;
    while (rows > gpu::limits_of(device).texture_side) rows /= 2;
    return rows * row_length;
}

void write_texels(DataTexture& data, int first, Span<const Vec4> values) {
    if (values.count == 0) return;
    const int end = first + values.count;
    while (data.texels.count < end) {
        lengthen(data.texels, max(2 * data.texels.count, row_length));
        lengthen(data.changed, data.texels.count / row_length * words_in_row);
    }
    Vec4* kept = &data.texels[first];
    if (memcmp(static_cast<const void*>(kept), values.items, sizeof(Vec4) * values.count) == 0) return;
    memcpy(kept, values.items, sizeof(Vec4) * values.count);
    for (int block = first / block_length; block * block_length < end; ++block) {
        data.changed[block / 64] |= uint64_t{1} << block % 64;
    }
}

static size_t upload_box(const DataTexture& data, gpu::Device& device, int x, int y, int width, int height = 1) {
    const Bytes texels = bytes_in(&data.texels[y * row_length + x], width * height);
    gpu::write_texture(device, data.texture, {0, x, y, width, height, texels});
    return texels.size;
}

static size_t upload_anew(DataTexture& data, gpu::Device& device, int rows) {
    gpu::destroy_texture(device, data.texture);
    data.texture = gpu::create_texture(device, {data.label, row_length, rows, 1, gpu::TextureFormat::Float4});
    data.uploaded_rows = rows;
    for (uint64_t& word : data.changed) word = 0;
    return upload_box(data, device, 0, 0, row_length, rows);
}

static size_t upload_row(DataTexture& data, gpu::Device& device, int row) {
    uint64_t* const words = &data.changed[row * words_in_row];
    int runs = 0;
    int blocks = 0;
    for (const uint64_t word : Span(words, words_in_row)) {
        if (word == 0) continue;
        runs += __builtin_popcountll(word & ~(word << 1));
        blocks += __builtin_popcountll(word);
    }
    if (runs > runs_worth_a_row || blocks * block_length == row_length) {
        memset(words, 0, sizeof(uint64_t) * words_in_row);
        return upload_box(data, device, 0, row, row_length);
    }
    size_t size = 0;
    for (int i = 0; i < words_in_row; ++i) {
        while (words[i] != 0) {
            // Adding its lowest bit carries through a run of ones, and clears it.
            const uint64_t run = words[i] & ~(words[i] + (words[i] & -words[i]));
            size += upload_box(data, device, (64 * i + __builtin_ctzll(run)) * block_length, row,
                               __builtin_popcountll(run) * block_length);
            words[i] &= ~run;
        }
    }
    return size;
}

size_t upload_changes(DataTexture& data, gpu::Device& device) {
    const int needed = data.texels.count / row_length;
    const int rows = min(needed, texel_capacity(device) / row_length);
    if (rows < needed && !data.has_overflowed) {
        log_error("the %s outgrow the %d MB that this GPU holds, so some models are wrong; draw fewer animated ones",
                  data.label, static_cast<int>(sizeof(Vec4) * texel_capacity(device) / megabyte));
        data.has_overflowed = true;
    }
    if (rows != data.uploaded_rows) return upload_anew(data, device, rows);
    size_t size = 0;
    for (int row = 0; row < rows; ++row) size += upload_row(data, device, row);
    return size;
}

}  // namespace rondo

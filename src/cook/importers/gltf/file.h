// A parsed glTF file, and checked access to its data. tinygltf itself checks almost no index or range.
#pragma once

#include <rondo/vector.h>
#include <tiny_gltf.h>

#include <cmath>
#include <span>

#include "cook/import.h"
#include "cook/json.h"

namespace rondo::gltf {

/// Short of what a cooked file holds, to leave room for the headers and counts.
inline constexpr size_t max_model_size = 1000 * megabyte;

/// Every element's components in a row, however they are stored.
struct Numbers {
    size_t count = 0;
    size_t width = 0;
    std::vector<float> values = {};
};

struct File : tinygltf::Model {
    /// Reads its buffers as well, and unpacks the compressed ones.
    File(Import& its_import, Bytes source);

    Import& import;
    JsonDocument document;           ///< For materials, images and extensions, which tinygltf reads only in part.
    std::map<int, Numbers> decoded;  ///< By accessor, since primitives often share large ones.
    size_t decoded_size = 0;
    WorkArena arena;  ///< Holds the model that is made of it.
};

/// One of the file's top-level arrays.
std::vector<Json> list_of(const File& file, const char* name);

/// `items[index]`, which the file calls a `what`.
template <class T>
const T& item_at(const std::vector<T>& items, int index, const char* what) {
    if (index < 0 || static_cast<size_t>(index) >= items.size()) {
        refuse("it refers to %s %d, which it does not have; export it again", what, index);
    }
    return items[static_cast<size_t>(index)];
}

/// Embedded data, or a file. Refuses one that is missing.
Buffer read_uri(Import& import, std::string_view uri);

Bytes read_range(const File& file, int buffer, size_t offset, size_t length);
Bytes read_view(const File& file, int view_index);

/// Both take the index of an accessor.
const Numbers& read_numbers(File& file, int index);
std::vector<uint32_t> read_indices(File& file, int index);

/// Components that the element lacks come from `fallback`.
Vec4 element_at(const Numbers& numbers, size_t index, Vec4 fallback = {});
Vec4 to_vec4(const std::vector<double>& numbers, Vec4 fallback);

inline Vec2 xy(Vec4 v) { return {v.x, v.y}; }
inline Vec3 xyz(Vec4 v) { return {v.x, v.y, v.z}; }
inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// Refuses if this much more would make the model too large. Call it before taking the memory.
void check_room(const File& file, size_t size);

/// Counts `size` bytes of unpacked source data, and refuses if they are too many.
void account_for_decoded(File& file, size_t size);

/// These copy into the model's arena.
template <class T>
Span<const T> keep(File& file, const std::vector<T>& items) {
    check_room(file, sizeof(T) * items.size());
    const Span<T> kept = push_array<T>(file.arena, static_cast<int>(items.size()));
    std::copy(items.begin(), items.end(), kept.begin());
    return kept;
}

const char* keep(File& file, std::string_view name);

/// Replaces each view that has EXT_meshopt_compression with one of its unpacked data.
void unpack_views(File& file);

}  // namespace rondo::gltf

// A parsed glTF file, and checked access to its data. tinygltf itself checks almost no index or range.
#pragma once

#include <rondo/vector.h>
#include <tiny_gltf.h>

#include "cook/import.h"

namespace rondo {

using Gltf = tinygltf::Model;

/// Reads the files that it refers to as well. Images are left encoded.
Gltf parse_gltf(Import& import, Bytes source);

/// `items[index]`, which the file calls a `what`.
template <class T>
const T& item_at(const std::vector<T>& items, int index, const char* what) {
    if (index < 0 || static_cast<size_t>(index) >= items.size()) {
        refuse("it refers to %s %d, which it does not have; export it again", what, index);
    }
    return items[static_cast<size_t>(index)];
}

Bytes read_view(const Gltf& gltf, int view_index);

/// Every element's components in a row, however they are stored.
struct Numbers {
    size_t count = 0;
    size_t width = 0;
    std::vector<float> values = {};
};

/// Both take the index of an accessor.
Numbers read_numbers(const Gltf& gltf, int index);
std::vector<uint32_t> read_indices(const Gltf& gltf, int index);

/// Components that the element lacks come from `fallback`.
Vec4 element_at(const Numbers& numbers, size_t index, Vec4 fallback = {});
Vec4 to_vec4(const std::vector<double>& numbers, Vec4 fallback);

/// These give an empty value, or the fallback, for whatever is missing or of another type.
const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const char* name);
const tinygltf::Value& member_of(const tinygltf::Value& object, const char* key);
float to_float(const tinygltf::Value& value, float fallback);
int to_int(const tinygltf::Value& value, int fallback);
Vec4 to_vec4(const tinygltf::Value& array, Vec4 fallback);

}  // namespace rondo

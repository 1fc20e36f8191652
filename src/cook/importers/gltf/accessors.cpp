#include <limits>

#include "cook/importers/gltf/file.h"

namespace rondo::gltf {

// Without a buffer behind it, nothing else bounds what an accessor may claim.
static constexpr size_t max_unbacked_count = 1 << 22;

namespace {

/// Elements at regular steps through a buffer view, all known to lie inside it.
struct Run {
    Bytes bytes;
    size_t stride = 0;
    int component_type = 0;
};

}  // namespace

Bytes read_range(const File& file, int buffer, size_t offset, size_t length) {
    ByteReader reader = {view_of(item_at(file.buffers, buffer, "buffer").data)};
    read_bytes(reader, offset);
    const Bytes bytes = read_bytes(reader, length);
    if (reader.failed) refuse("a buffer view runs past the end of buffer %d; export it again", buffer);
    return bytes;
}

Bytes read_view(const File& file, int view_index) {
    const tinygltf::BufferView& view = item_at(file.bufferViews, view_index, "buffer view");
    return read_range(file, view.buffer, view.byteOffset, view.byteLength);
}

static size_t component_size(int type) {
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(type));
    if (size < 1 || size > 4) refuse("it has numbers of the unknown type %d; export it again", type);
    return static_cast<size_t>(size);
}

static Run find_run(const File& file, int view, size_t offset, size_t count, size_t width, int type) {
    const Bytes bytes = read_view(file, view);
    const size_t size = width * component_size(type);
    const size_t stride = std::max(file.bufferViews[static_cast<size_t>(view)].byteStride, size);
    const size_t left = bytes.size - std::min(offset, bytes.size);
    if (count > 0 && (left < size || count - 1 > (left - size) / stride)) {
        refuse("an accessor runs past the end of buffer view %d; export it again", view);
    }
    return {{bytes.data + (bytes.size - left), left}, stride, type};
}

template <class Stored>
static double read_stored(ByteReader& reader, bool normalized) {
    const double value = read_number<Stored>(reader);
    return normalized ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value;
}

static double read_component(ByteReader& reader, int type, bool normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return read_stored<int8_t>(reader, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_stored<uint8_t>(reader, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return read_stored<int16_t>(reader, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_stored<uint16_t>(reader, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_stored<float>(reader, false);
        default: return read_stored<uint32_t>(reader, normalized);
    }
}

static size_t width_of(const tinygltf::Accessor& accessor) {
    return static_cast<size_t>(std::max(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)), 1));
}

template <class T>
static std::vector<T> read_accessor(File& file, const tinygltf::Accessor& accessor) {
    const size_t width = width_of(accessor);
    std::vector<T> values;
    const auto copy_element = [&](const Run& run, size_t from, size_t to) {
        ByteReader reader = {run.bytes, from * run.stride};
        for (size_t i = to * width; i < (to + 1) * width; ++i) {
            values[i] = static_cast<T>(read_component(reader, run.component_type, accessor.normalized));
        }
    };

    const bool backed = accessor.bufferView >= 0;
    if (!backed && accessor.count > max_unbacked_count) refuse("an accessor has no data; export it again");
    const Run dense =
        backed ? find_run(file, accessor.bufferView, accessor.byteOffset, accessor.count, width, accessor.componentType)
               : Run{};
    account_for_decoded(file, accessor.count * width * sizeof(T));
    values.resize(accessor.count * width);
    for (size_t i = 0; backed && i < accessor.count; ++i) copy_element(dense, i, i);
    if (!accessor.sparse.isSparse) return values;

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<size_t>(sparse.count);
    const Run places = find_run(file, sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), count,
                                1, sparse.indices.componentType);
    const Run changes = find_run(file, sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset), count,
                                 width, accessor.componentType);
    for (size_t i = 0; i < count; ++i) {
        ByteReader reader = {places.bytes, i * places.stride};
        const double place = read_component(reader, places.component_type, false);
        const bool inside = place >= 0 && place < static_cast<double>(accessor.count);
        if (!inside) refuse("a sparse accessor has an index out of range; export it again");
        copy_element(changes, i, static_cast<size_t>(place));
    }
    return values;
}

const Numbers& read_numbers(File& file, int index) {
    if (const auto known = file.decoded.find(index); known != file.decoded.end()) return known->second;
    const tinygltf::Accessor& accessor = item_at(file.accessors, index, "accessor");
    return file.decoded[index] = {accessor.count, width_of(accessor), read_accessor<float>(file, accessor)};
}

std::vector<uint32_t> read_indices(File& file, int index) {
    const tinygltf::Accessor& accessor = item_at(file.accessors, index, "accessor");
    const int type = accessor.componentType;
    if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE && type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
        type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
        refuse("the indices in accessor %d are not unsigned integers; export it again", index);
    }
    if (accessor.normalized) refuse("the indices in accessor %d are normalised; export it again", index);
    return read_accessor<uint32_t>(file, accessor);
}

Vec4 element_at(const Numbers& numbers, size_t index, Vec4 fallback) {
    if (index >= numbers.count) return fallback;
    const auto at = [&](size_t i, float missing) {
        return i < numbers.width ? numbers.values[index * numbers.width + i] : missing;
    };
    return {at(0, fallback.x), at(1, fallback.y), at(2, fallback.z), at(3, fallback.w)};
}

Vec4 to_vec4(const std::vector<double>& numbers, Vec4 fallback) {
    return element_at({1, numbers.size(), {numbers.begin(), numbers.end()}}, 0, fallback);
}

}  // namespace rondo::gltf

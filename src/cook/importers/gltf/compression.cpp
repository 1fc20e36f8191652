#include <meshoptimizer.h>

#include "cook/importers/gltf/file.h"

namespace rondo::gltf {

// meshoptimizer asserts what is checked here.
static void require(Json packed, bool condition) {
    if (!condition) packed.refuse("is damaged; export it again");
}

static void decode(Json packed, Bytes source, size_t count, size_t stride, Buffer& data) {
    const std::string& mode = packed["mode"].text();
    if (mode == "ATTRIBUTES") {
        require(packed, stride % 4 == 0);
        return require(packed, meshopt_decodeVertexBuffer(data.data(), count, stride, source.data, source.size) == 0);
    }
    require(packed, (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)));
    const int fault = mode == "INDICES"
                          ? meshopt_decodeIndexSequence(data.data(), count, stride, source.data, source.size)
                          : meshopt_decodeIndexBuffer(data.data(), count, stride, source.data, source.size);
    require(packed, fault == 0);
}

static void undo_filter(Json packed, size_t count, size_t stride, Buffer& data) {
    const std::string_view filter = packed["filter"].text_or("NONE");
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct(data.data(), count, stride);
    if (filter == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat(data.data(), count, stride);
    if (filter == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp(data.data(), count, stride);
    require(packed, filter == "NONE");
}

static Buffer unpack(File& file, Json packed) {
    const Bytes source =
        read_range(file, packed["buffer"].whole(), packed["byteOffset"].whole_or(0, 0), packed["byteLength"].whole(0));
    const size_t count = packed["count"].whole(1);
    const size_t stride = packed["byteStride"].whole(1, 256);
    // A byte of the densest stream stands for 64.
    require(packed, count * stride / 64 <= source.size);
    account_for_decoded(file, count * stride);
    Buffer data(count * stride);
    decode(packed, source, count, stride, data);
    undo_filter(packed, count, stride, data);
    return data;
}

void unpack_views(File& file) {
    const std::vector<Json> sources = list_of(file, "bufferViews");
    int index = 0;
    for (tinygltf::BufferView& view : file.bufferViews) {
        const Json packed = item_at(sources, index++, "buffer view")["extensions"]["EXT_meshopt_compression"];
        if (!packed) continue;
        Buffer data = unpack(file, packed);
        view.buffer = static_cast<int>(file.buffers.size());
        view.byteOffset = 0;
        view.byteLength = data.size();
        file.buffers.emplace_back().data = std::move(data);
    }
}

}  // namespace rondo::gltf

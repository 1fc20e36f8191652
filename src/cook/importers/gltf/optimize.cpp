#include <meshoptimizer.h>

#include "cook/importers/gltf/geometry.h"

namespace rondo::gltf {

static void for_each_stream(Geometry& geometry, auto visit) {
    const auto visit_if_filled = [&](auto& stream) {
        if (!stream.empty()) visit(stream);
    };
    visit_if_filled(geometry.vertices);
    visit_if_filled(geometry.second_uvs);
    visit_if_filled(geometry.tangents);
    visit_if_filled(geometry.joints);
    for (Offsets& target : geometry.targets) {
        visit_if_filled(target.positions);
        visit_if_filled(target.normals);
    }
}

static void move_vertices(Geometry& geometry, const std::vector<uint32_t>& new_places, size_t new_count) {
    for (uint32_t& index : geometry.indices) index = new_places[index];
    for_each_stream(geometry, [&](auto& stream) {
        meshopt_remapVertexBuffer(stream.data(), stream.data(), stream.size(), sizeof stream[0], new_places.data());
        stream.resize(new_count);
    });
}

// meshoptimizer compares at most 16 streams, and a face can have hundreds. So each stream in turn splits the groups
// of vertices that were equal in all the streams before it.
static void merge_equal_vertices(Geometry& geometry) {
    const size_t count = geometry.vertices.size();
    std::vector<uint32_t> groups(count);
    std::vector<uint32_t> finer(count);
    size_t group_count = 0;
    for_each_stream(geometry, [&](const auto& stream) {
        if (group_count == count) return;
        const meshopt_Stream both[] = {{groups.data(), sizeof groups[0], sizeof groups[0]},
                                       {stream.data(), sizeof stream[0], sizeof stream[0]}};
        group_count = meshopt_generateVertexRemapMulti(finer.data(), geometry.indices.data(), geometry.indices.size(),
                                                       count, both, 2);
        groups.swap(finer);
    });
    move_vertices(geometry, groups, group_count);
}

void optimize(Geometry& geometry) {
    merge_equal_vertices(geometry);
    std::vector<uint32_t>& indices = geometry.indices;
    std::vector<uint32_t> places(geometry.vertices.size());
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), places.size());
    const size_t used = meshopt_optimizeVertexFetchRemap(places.data(), indices.data(), indices.size(), places.size());
    move_vertices(geometry, places, used);
}

}  // namespace rondo::gltf

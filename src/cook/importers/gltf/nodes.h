// glTF's scene, as a list of nodes in which parents come first.
#pragma once

#include "cook/importers/gltf/file.h"
#include "formats/model_data.h"

namespace rondo::gltf {

/// A node that shows a mesh. The mesh and the skin are the file's, and the node is the model's.
struct MeshUse {
    int node = 0;
    int mesh = 0;
    int skin = -1;
};

struct Scene {
    std::vector<ModelNode> nodes = {};
    std::vector<float> weights = {};
    std::vector<int> node_of_source = {};  ///< By the file's index. -1 if it was left out.
    std::vector<MeshUse> uses = {};
};

/// The default scene, and the joints of its skins wherever they are.
Scene read_scene(File& file);

SkinData read_skin(File& file, const Scene& scene, int index);

std::vector<AnimationData> read_animations(File& file, const Scene& scene);

}  // namespace rondo::gltf

#include "cook/importers/table.h"

#include "base/hash.h"
#include "cook/importers/gltf.h"
#include "cook/importers/image.h"

namespace rondo {

// The first to recognise a file takes it.
static constexpr Importer importers[] = {
    {"image", ".png ", 1, is_image, cook_image},
    {"model", ".gltf .glb ", 1, is_gltf, cook_gltf},
};

static const Importer* importer_by_extension(std::string_view path) {
    const std::string extension = lower_case(std::filesystem::path(path).extension().string()) + ' ';
    for (const Importer& importer : importers) {
        if (extension.size() > 1 && std::string_view(importer.extensions).find(extension) != path.npos)
            return &importer;
    }
    return nullptr;
}

bool is_asset_name(std::string_view path) { return importer_by_extension(path); }

const Importer& choose_importer(std::string_view path, Bytes source) {
    if (source.size == 0) refuse("the file is empty; save it again");
    if (text_of(source).starts_with("version https://git-lfs")) {
        refuse("it is a Git LFS pointer; fetch it with git lfs pull");
    }
    for (const Importer& importer : importers) {
        if (importer.recognises(source)) return importer;
    }
    if (const Importer* importer = importer_by_extension(path)) return *importer;
    refuse("it is not of a type that Rondo imports");
}

uint64_t importers_hash() {
    Hasher hasher;
    for (const Importer& importer : importers) mix_value(hasher, importer.version);
    return finish_hash(hasher);
}

}  // namespace rondo

#include "cook/importers/gltf_file.h"

#include <algorithm>

namespace rondo {

static constexpr int max_json_depth = 200;
static constexpr size_t max_message_length = 200;

// A file that requires one of these looks right, or only lacks what a model here has no place for.
static constexpr std::string_view supported_extensions[] = {
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit", "KHR_mesh_quantization",           "KHR_texture_transform",
};

static const char* way_around(const std::string& extension) {
    if (extension.ends_with("_compression")) return "without compression";
    return extension.find("_texture_") != extension.npos ? "with PNG or JPEG textures" : "without that feature";
}

static void check_extensions(const Gltf& gltf) {
    for (const std::string& name : gltf.extensionsRequired) {
        if (std::count(std::begin(supported_extensions), std::end(supported_extensions), name) == 0) {
            refuse("needs the extension %s; export it %s", name.c_str(), way_around(name));
        }
    }
}

// tinygltf follows nesting by recursion, with no limit.
static void check_depth(std::string_view json) {
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < json.size(); ++i) {
        const char letter = json[i];
        if (letter == '\\') ++i;
        if (letter == '"') quoted = !quoted;
        if (!quoted) depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth > max_json_depth) refuse("its JSON is nested more than %d deep; export it again", max_json_depth);
    }
}

// Returns the JSON. tinygltf would accept a binary chunk that runs eight bytes past the end.
static std::string_view check_chunks(Bytes source) {
    ByteReader reader = {source, 4};
    const uint32_t version = read_number<uint32_t>(reader);
    const uint32_t length = read_number<uint32_t>(reader);
    if (!reader.failed && version != 2) refuse("it is glTF version %u; export it as glTF 2.0", version);
    const auto read_chunk = [&reader] {
        const uint32_t size = read_number<uint32_t>(reader);
        read_number<uint32_t>(reader);
        return read_bytes(reader, size);
    };
    const Bytes json = read_chunk();
    if (reader.offset < length) read_chunk();
    if (reader.failed || length > source.size) refuse("the file is cut short; export it again");
    return {reinterpret_cast<const char*>(json.data), json.size};
}

namespace {

struct Files {
    Import& import;
    std::string last_missing = {};
};

}  // namespace

static bool read_uri(Buffer* content, std::string*, const std::string& path, void* context) {
    Files& files = *static_cast<Files*>(context);
    std::optional<Buffer> file = read_referred_file(files.import, path);
    // tinygltf decodes a URI as if it were a web form, in which a plus stands for a space.
    std::string with_pluses = path;
    std::replace(with_pluses.begin(), with_pluses.end(), ' ', '+');
    if (!file && with_pluses != path) file = read_referred_file(files.import, with_pluses);
    if (file) *content = std::move(*file);
    files.last_missing = file ? "" : path;
    return file.has_value();
}

static bool keep_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int, const uint8_t* bytes,
                         int size, void*) {
    // The range of a buffer view is unchecked here, so those are read later.
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

Gltf parse_gltf(Import& import, Bytes source) {
    const std::string_view text(reinterpret_cast<const char*>(source.data), source.size);
    const bool binary = text.starts_with("glTF");
    check_depth(binary ? check_chunks(source) : text);

    Files files = {import};
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keep_encoded, nullptr);
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& path, void*) { return path; },
                           .ReadWholeFile = read_uri,
                           .WriteWholeFile = nullptr,
                           .user_data = &files});
    Gltf gltf;
    std::string errors;
    std::string warnings;
    const auto size = static_cast<unsigned>(source.size);
    const bool parsed = binary ? parser.LoadBinaryFromMemory(&gltf, &errors, &warnings, source.data, size, "")
                               : parser.LoadASCIIFromString(&gltf, &errors, &warnings, text.data(), size, "");

    // An extension is the likelier cause of whatever else went wrong.
    check_extensions(gltf);
    if (gltf.asset.version.starts_with("1.")) refuse("it is glTF version 1; export it as glTF 2.0");
    if (parsed) return gltf;
    if (!files.last_missing.empty() && errors.find(files.last_missing) != errors.npos) {
        refuse("needs the file \"%s\", which is missing; copy it along with the model", files.last_missing.c_str());
    }
    std::string cause = errors.substr(0, std::min(errors.find('\n'), max_message_length));
    if (cause.starts_with("[json.")) cause = cause.substr(0, cause.find("; last read")).substr(cause.find(']') + 2);
    refuse("it is not valid glTF (%s); export it again", cause.c_str());
}

const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found == extensions.end() ? none : found->second;
}

const tinygltf::Value& member_of(const tinygltf::Value& object, const char* key) {
    return extension_of(object.Get<tinygltf::Value::Object>(), key);
}

float to_float(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

int to_int(const tinygltf::Value& value, int fallback) { return value.IsInt() ? value.Get<int>() : fallback; }

Vec4 to_vec4(const std::vector<double>& numbers, Vec4 fallback) {
    const auto at = [&](size_t i, float missing) {
        return i < numbers.size() ? static_cast<float>(numbers[i]) : missing;
    };
    return {at(0, fallback.x), at(1, fallback.y), at(2, fallback.z), at(3, fallback.w)};
}

Vec4 to_vec4(const tinygltf::Value& array, Vec4 fallback) {
    std::vector<double> numbers;
    for (const tinygltf::Value& item : array.Get<tinygltf::Value::Array>()) numbers.push_back(to_float(item, 0));
    return to_vec4(numbers, fallback);
}

}  // namespace rondo

#include "cook/importers/gltf/file.h"

#include <algorithm>
#include <charconv>

#include "cook/base64.h"

namespace rondo::gltf {

static constexpr size_t max_message_length = 200;

// A file that requires one of these looks right, or only lacks what a model here has no place for.
static constexpr std::string_view supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
};

static const char* way_around(const std::string& extension) {
    if (extension.ends_with("_compression")) return "without compression";
    return extension.find("_texture_") != extension.npos ? "with PNG or JPEG textures" : "without that feature";
}

static bool is_supported(const std::string& extension) {
    return std::count(std::begin(supported_extensions), std::end(supported_extensions), extension) > 0;
}

static void check_version_and_extensions(Import& import, Json root) {
    if (root.type() != JsonType::Object || !root["asset"]) refuse("it is JSON, but not glTF; export it as glTF 2.0");
    const Json version = root["asset"]["version"];
    if (version.type() != JsonType::Text || !version.text().starts_with("2")) {
        refuse("it is another version of glTF; export it as glTF 2.0");
    }
    for (const Json required : root["extensionsRequired"].items()) {
        const std::string& name = required.text();
        if (!is_supported(name)) refuse("needs the extension %.200s; export it %s", name.c_str(), way_around(name));
    }
    std::vector<std::string> ignored;
    for (const Json used : root["extensionsUsed"].items()) {
        if (!is_supported(used.text())) ignored.push_back(used.text());
    }
    if (!ignored.empty()) import.facts.push_back({"ignored_extensions", ignored});
}

namespace {

struct Chunks {
    Bytes json;
    Bytes binary = {};
};

}  // namespace

static Chunks split_chunks(Bytes source) {
    if (!text_of(source).starts_with("glTF")) {
        if (text_of(source).find('{') == std::string_view::npos) refuse("it is not glTF; export it as glTF 2.0");
        return {source};
    }
    ByteReader reader = {source, 4};
    const uint32_t version = read_number<uint32_t>(reader);
    const uint32_t length = read_number<uint32_t>(reader);
    if (!reader.failed && version != 2) refuse("it is glTF version %u; export it as glTF 2.0", version);
    const auto read_chunk = [&reader](std::string_view wanted) {
        const uint32_t size = read_number<uint32_t>(reader);
        const bool is_wanted = text_of(read_bytes(reader, 4)).starts_with(wanted);
        const Bytes content = read_bytes(reader, size);
        return is_wanted ? content : Bytes{};
    };
    Chunks chunks = {read_chunk("JSON")};
    if (reader.offset < length) chunks.binary = read_chunk("BIN");
    if (reader.failed || length > source.size) refuse("the file is cut short; export it again");
    return chunks;
}

// tinygltf gives up on a whole file over a camera, a padded buffer or a picture that it cannot find, so it is kept
// from seeing what is read elsewhere or not at all.
static void hide_resources(std::string& json) {
    for (const std::string_view key :
         {"\"buffers\"", "\"images\"", "\"materials\"", "\"textures\"", "\"cameras\"", "\"KHR_lights_punctual\""}) {
        for (size_t at = json.find(key); at != json.npos; at = json.find(key, at + 1)) {
            const size_t next = json.find_first_not_of(" \t\r\n", at + key.size());
            if (next != json.npos && json[next] == ':') json[at + 1] = '_';
        }
    }
}

// glTF lets an integer be written as 2.0, which tinygltf would refuse or, if it is optional, overlook.
static void trim_whole_numbers(std::string& json) {
    bool quoted = false;
    for (size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '"') quoted = !quoted;
        if (json[i] == '\\') {
            ++i;
        } else if (json[i] == '.' && !quoted) {
            const size_t end = json.find_first_not_of('0', i + 1);
            if (end < json.size() && std::string_view(",]} \t\r\n").find(json[end]) != json.npos) {
                std::fill(&json[i], &json[end], ' ');
            }
        }
    }
}

static void parse_structure(File& file, Bytes source) {
    std::string json(text_of(source));
    hide_resources(json);
    trim_whole_numbers(json);
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks({});
    parser.SetImageLoader(nullptr, nullptr);
    std::string errors;
    std::string warnings;
    if (!parser.LoadASCIIFromString(&file, &errors, &warnings, json.data(), static_cast<unsigned>(json.size()), "")) {
        refuse("it is not valid glTF (%s); export it again",
               errors.substr(0, std::min(errors.find('\n'), max_message_length)).c_str());
    }

    // tinygltf drops a malformed primitive in silence.
    int index = 0;
    for (const Json mesh : list_of(file, "meshes")) {
        if (mesh["primitives"].items().size() != item_at(file.meshes, index++, "mesh").primitives.size()) {
            mesh.refuse("has a primitive that is not valid glTF; export it again");
        }
    }
}

static std::string without_escapes(std::string_view uri) {
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return path;
}

Buffer read_uri(Import& import, std::string_view uri) {
    if (uri.starts_with("data:")) {
        constexpr std::string_view marker = ";base64,";
        const size_t start = uri.find(marker);
        std::optional<Buffer> data =
            start == uri.npos ? std::nullopt : decode_base64(uri.substr(start + marker.size()));
        if (!data) refuse("its embedded data is not valid Base64; export it again");
        return std::move(*data);
    }
    const std::string path = without_escapes(uri);
    std::optional<Buffer> content = read_referred_file(import, path);
    // Some exporters write a name as it is, percent signs and all.
    if (!content && path != uri) content = read_referred_file(import, std::string(uri));
    if (!content) refuse("needs the file \"%.200s\", which is missing; copy it along with the model", path.c_str());
    return std::move(*content);
}

static Buffer read_buffer(Import& import, Json buffer, Bytes binary) {
    if (buffer["extensions"]["EXT_meshopt_compression"]["fallback"].boolean_or(false)) return {};
    const std::string_view uri = buffer["uri"].text_or("");
    Buffer data = uri.empty() ? copy_of(binary) : read_uri(import, uri);
    const auto length = static_cast<size_t>(buffer["byteLength"].wide_whole(0));
    if (data.size() < length) {
        const std::string name =
            uri.empty() || uri.starts_with("data:") ? buffer.place() : '"' + std::string(uri) + '"';
        refuse("%.200s is cut short, with %zu of %zu bytes; export it again", name.c_str(), data.size(), length);
    }
    return data;
}

File::File(Import& its_import, Bytes source) : import(its_import) {
    const Chunks chunks = split_chunks(source);
    document = parse_json(chunks.json);
    check_version_and_extensions(import, Json(document));
    parse_structure(*this, chunks.json);
    buffers.clear();
    for (const Json buffer : list_of(*this, "buffers")) {
        // A later one with no URI only gives compressed views somewhere to point.
        Buffer data = buffers.empty() || buffer["uri"] ? read_buffer(import, buffer, chunks.binary) : Buffer();
        buffers.emplace_back().data = std::move(data);
    }
    unpack_views(*this);
}

std::vector<Json> list_of(const File& file, const char* name) {
    std::vector<Json> list;
    for (const Json item : Json(file.document)[name].items()) list.push_back(item);
    return list;
}

void check_room(const File& file, size_t size) {
    if (size > max_model_size || file.arena.used + size > max_model_size) {
        refuse("its meshes and animations take more than %zu MB; split it up", max_model_size / megabyte);
    }
}

void account_for_decoded(File& file, size_t size) {
    constexpr size_t limit = 2 * max_model_size;
    if (size > limit - file.decoded_size) refuse("its data takes more than %zu MB; split it up", limit / megabyte);
    file.decoded_size += size;
}

const char* keep(File& file, std::string_view name) {
    check_room(file, name.size());
    return push_text(file.arena, std::string(name).c_str());
}

}  // namespace rondo::gltf

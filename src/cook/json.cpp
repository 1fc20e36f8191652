#include "cook/json.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cook/import.h"

namespace rondo {

static std::string file_prefix(const JsonDocument& document) {
    return document.file.empty() ? "" : document.file + ": ";
}

namespace {

// Takes the parser's events. nlohmann's own tree would either sort members or take quadratic time to keep their order.
struct JsonBuilder {
    JsonDocument& document;
    std::string_view source;
    std::vector<size_t> open_nodes = {};

    bool add(JsonType type, int64_t value) {
        bool has_key = false;
        if (!open_nodes.empty()) {
            JsonNode& parent = document.nodes[open_nodes.back()];
            has_key = parent.type == JsonType::Object;
            ++parent.value;
        }
        document.nodes.push_back({.type = type, .has_key = has_key, .value = value});
        return true;
    }

    int64_t keep(const std::string& text) {
        document.texts.push_back(text);
        return std::ssize(document.texts) - 1;
    }

    bool open(JsonType type) {
        if (open_nodes.size() == max_json_depth) {
            refuse("%sits JSON is nested more than %zu deep", file_prefix(document).c_str(), max_json_depth);
        }
        add(type, 0);
        open_nodes.push_back(document.nodes.size() - 1);
        return true;
    }

    bool close() {
        const size_t index = open_nodes.back();
        open_nodes.pop_back();
        document.nodes[index].inner_nodes = static_cast<uint32_t>(document.nodes.size() - index - 1);
        return true;
    }

    bool null() { return add(JsonType::Null, 0); }
    bool boolean(bool value) { return add(JsonType::Boolean, value); }
    bool number_integer(int64_t value) { return add(JsonType::Whole, value); }
    bool number_unsigned(uint64_t value) {
        return value <= INT64_MAX ? number_integer(static_cast<int64_t>(value))
                                  : number_float(static_cast<double>(value), {});
    }
    bool number_float(double value, const std::string&) { return add(JsonType::Real, std::bit_cast<int64_t>(value)); }
    bool string(const std::string& text) { return add(JsonType::Text, keep(text)); }
    bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(size_t) { return open(JsonType::Object); }
    bool start_array(size_t) { return open(JsonType::Array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& text) {
        document.nodes.push_back({.type = JsonType::Text, .value = keep(text)});
        return true;
    }

    bool parse_error(size_t position, const std::string&, const std::exception& error) const {
        const std::string prefix = file_prefix(document);
        const std::string_view read = source.substr(0, std::max<size_t>(position, 1) - 1);
        const size_t line = static_cast<size_t>(std::count(read.begin(), read.end(), '\n')) + 1;
        if (position > source.size()) {
            refuse("%sits JSON is cut short at line %zu; save it again", prefix.c_str(), line);
        }
        // nlohmann's message is "[id] where - cause; last read: 'any bytes'".
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != cause.npos ? dash + 3 : cause.find("] ") + 2);
        refuse("%sline %zu is not valid JSON: %.200s", prefix.c_str(), line, std::string(cause).c_str());
    }
};

}  // namespace

JsonDocument parse_json(Bytes source, std::string file) {
    JsonDocument document = {std::move(file)};
    if (source.size > UINT32_MAX) refuse("%sit is over 4 GB of JSON; split it", file_prefix(document).c_str());
    JsonBuilder builder = {document, text_of(source)};
    nlohmann::json::sax_parse(builder.source, &builder);
    return document;
}

const JsonNode& Json::node_of(JsonType wanted, const char* description) const {
    if (missing_key) refuse("is missing");
    if (type() != wanted) refuse("must be %s", description);
    return document->nodes[index];
}

JsonItems Json::contents(JsonType wanted, const char* description) const {
    if (!*this) return {*this};
    JsonItems found = {*this, static_cast<size_t>(node_of(wanted, description).value)};
    found.first.index += wanted == JsonType::Object ? 2 : 1;
    return found;
}

JsonItems Json::items() const { return contents(JsonType::Array, "an array"); }

JsonItems Json::members() const { return contents(JsonType::Object, "an object"); }

Json Json::operator[](const char* key) const {
    const std::string_view wanted = key;
    for (const Json member : members()) {
        if (member.key() == wanted) return member;
    }
    Json missing = *this;
    if (!missing_key) missing.missing_key = key;
    return missing;
}

const char* Json::key_text() const {
    if (missing_key) return missing_key;
    if (!document->nodes[index].has_key) return "";
    return document->texts[static_cast<size_t>(document->nodes[index - 1].value)].c_str();
}

bool Json::boolean() const { return node_of(JsonType::Boolean, "true or false").value != 0; }

double Json::number() const {
    if (type() == JsonType::Whole) return static_cast<double>(document->nodes[index].value);
    return std::bit_cast<double>(node_of(JsonType::Real, "a number").value);
}

int64_t Json::wide_whole(int64_t least, int64_t most) const {
    // Some tools write every number with a point.
    const bool with_point = type() == JsonType::Real && std::abs(number()) < 9e18 && number() == std::floor(number());
    const int64_t value =
        with_point ? static_cast<int64_t>(number()) : node_of(JsonType::Whole, "a whole number").value;
    if (value < least || value > most) {
        refuse("must be from %lld to %lld, not %lld", static_cast<long long>(least), static_cast<long long>(most),
               static_cast<long long>(value));
    }
    return value;
}

const std::string& Json::text() const {
    return document->texts[static_cast<size_t>(node_of(JsonType::Text, "a string").value)];
}

// Values do not know their parents, so the path is found from the top, and only when it is wanted.
std::string Json::place() const {
    std::string path;
    const auto add_key = [&](std::string_view key) { path.append(path.empty() ? "" : ".").append(key); };
    for (Json parent(*document); parent.index != index;) {
        const bool is_object = parent.type() == JsonType::Object;
        size_t position = 0;
        for (const Json child : is_object ? parent.members() : parent.items()) {
            parent = child;
            if (index <= child.index + document->nodes[child.index].inner_nodes) break;
            ++position;
        }
        if (is_object) add_key(parent.key());
        if (!is_object) path.append("[").append(std::to_string(position)).append("]");
    }
    if (missing_key) add_key(missing_key);
    return file_prefix(*document) + (path.empty() ? "its JSON" : path);
}

void Json::refuse(const char* format, ...) const {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    rondo::refuse("%s %s", place().c_str(), cause.message);
}

}  // namespace rondo

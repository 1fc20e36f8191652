// A read-only view of a JSON document. Its accessors `refuse` what is not there or not of the type asked for.
#pragma once

#include <limits.h>

#include <string>
#include <string_view>

#include "cook/owned_bytes.h"

namespace rondo {

inline constexpr size_t max_json_depth = 200;

enum class JsonType : uint8_t { Missing, Null, Boolean, Whole, Real, Text, Array, Object };

/// A value is followed by everything inside it, and the value of a member follows its key.
struct JsonNode {
    JsonType type = JsonType::Null;
    bool has_key = false;
    uint32_t inner_nodes = 0;
    int64_t value = 0;  ///< A number's bits, an index into `texts`, or a count of items.
};

struct JsonDocument {
    std::string file;  ///< Starts each refusal. Empty for the source itself, which the cooker names.
    std::vector<JsonNode> nodes = {};
    std::vector<std::string> texts = {};
};

/// Refuses text that is not JSON, giving the line.
JsonDocument parse_json(Bytes source, std::string file = {});

struct JsonItems;

/// One value of a document that outlives it, or a member that was asked for and is missing.
class Json {
public:
    explicit Json(const JsonDocument& whole_document) : document(&whole_document) {}
    explicit Json(JsonDocument&&) = delete;

    JsonType type() const { return missing_key ? JsonType::Missing : document->nodes[index].type; }
    /// False if it is missing or null.
    explicit operator bool() const { return type() > JsonType::Null; }

    /// Searches an object. Every member of a missing or null value is missing. `key` must outlive the result.
    Json operator[](const char* key) const;
    /// Of an array, or of an object, in file order. A missing or null value has none.
    JsonItems items() const;
    JsonItems members() const;
    /// The name of a member. The second form can look up the same name in another object.
    std::string_view key() const { return key_text(); }
    const char* key_text() const;

    bool boolean() const;
    double number() const;
    int64_t wide_whole(int64_t least = INT64_MIN, int64_t most = INT64_MAX) const;
    int whole(int least = INT_MIN, int most = INT_MAX) const { return static_cast<int>(wide_whole(least, most)); }
    const std::string& text() const;

    bool boolean_or(bool absent) const { return *this ? boolean() : absent; }
    double number_or(double absent) const { return *this ? number() : absent; }
    int whole_or(int absent, int least = INT_MIN, int most = INT_MAX) const {
        return *this ? whole(least, most) : absent;
    }
    std::string_view text_or(std::string_view absent) const { return *this ? text() : absent; }

    /// The file and the path within it: `walls.tsj: tiles[2].id`.
    std::string place() const;
    /// Refuses with the place, a space and the rest: `json.refuse("must be even")`.
    [[noreturn]] RONDO_PRINTF(2, 3) void refuse(const char* format, ...) const;

private:
    friend struct JsonItems;

    const JsonNode& node_of(JsonType wanted, const char* description) const;
    JsonItems contents(JsonType wanted, const char* description) const;

    const JsonDocument* document;
    uint32_t index = 0;  ///< Of its node, or if it is missing, of the node that lacks it.
    const char* missing_key = nullptr;
};

/// For a range `for`. It is its own iterator.
struct JsonItems {
    Json first;
    size_t count = 0;

    size_t size() const { return count; }
    JsonItems begin() const { return *this; }
    size_t end() const { return 0; }
    bool operator!=(size_t left) const { return count != left; }
    Json operator*() const { return first; }
    void operator++() {
        const JsonNode& node = first.document->nodes[first.index];
        first.index += 1 + node.inner_nodes + node.has_key;
        --count;
    }
};

}  // namespace rondo

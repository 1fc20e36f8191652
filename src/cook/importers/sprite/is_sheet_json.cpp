// Tells a sheet from a map, a model or a game's own JSON without parsing it, as it may be cut short.
#include "cook/importers/sprite.h"

namespace rondo {

/// `path` holds the key of each open object, and nothing for each open array.
static bool is_frame_rectangle(const std::vector<std::string_view>& path) {
    const bool is_plain = path.size() == 4 && path[0] == "frames";
    const bool is_in_page = path.size() == 6 && path[0] == "textures" && path[2] == "frames";
    return (is_plain || is_in_page) && path[path.size() - 2] == "frame" && path.back() == "w";
}

bool is_sheet_json(Bytes source) {
    const std::string_view text = text_of(source);
    const size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (start == text.npos || text[start] != '{' || text.find("\"frames\"") == text.npos) return false;

    std::vector<std::string_view> path(1);
    std::string_view quoted;
    for (size_t i = start + 1; i < text.size() && !path.empty(); ++i) {
        if (text[i] == '{' || text[i] == '[') {
            path.emplace_back();
        } else if (text[i] == '}' || text[i] == ']') {
            path.pop_back();
        } else if (text[i] == '"') {
            const size_t first = ++i;
            while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
            quoted = text.substr(first, i - first);
        } else if (text[i] == ':') {
            path.back() = quoted;
            if (is_frame_rectangle(path)) return true;
        }
    }
    return false;
}

}  // namespace rondo

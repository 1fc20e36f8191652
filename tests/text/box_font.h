// A TrueType font whose measures are known.
#pragma once

#include <initializer_list>
#include <map>
#include <string>

namespace rondo::test {

/// Big-endian numbers of 16 bits.
inline std::string font_words(std::initializer_list<size_t> numbers) {
    std::string bytes;
    for (const size_t number : numbers) bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
    return bytes;
}

/// Its em is 1000, its ascent 800, its descent 200 and its line gap 100. Its one letter, A, is a box of 500
/// by `width` on the baseline, with 100 of space after it. `offset` is where the font will lie in a collection.
inline std::string box_font(size_t width, size_t offset = 0) {
    const auto zeros = [](size_t count) { return std::string(count, '\0'); };
    const std::string glyph = font_words({1, 0, 0, width, 500, 3, 0, 0x0101, 0x0101}) + font_words({0, 0, width, 0}) +
                              font_words({0, 500, 0, 0x10000 - 500});
    const std::map<std::string, std::string> tables = {
        {"cmap", font_words({0, 1, 3, 1, 0, 12, 6, 12, 0, 'A', 1, 1})},
        {"glyf", glyph + zeros(2)},
        {"head", font_words({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000}) + zeros(16) +
                     font_words({0, 0, width, 500, 0, 8, 2, 0, 0, 0})},
        {"hhea", font_words({1, 0, 800, 0x10000 - 200, 100, width + 100}) + zeros(22) + font_words({2})},
        {"hmtx", font_words({250, 0, width + 100, 0})},
        {"loca", font_words({0, 0, glyph.size() / 2, 0})},
        {"maxp", font_words({1, 0, 2, 4, 1, 0, 0, 2}) + zeros(16)}};

    std::string directory = font_words({1, 0, tables.size(), 64, 2, 48});
    std::string content;
    for (const auto& [name, table] : tables) {
        size_t sum = 0;
        for (size_t i = 0; i < table.size(); ++i)
            sum += size_t{static_cast<unsigned char>(table[i])} << (24 - i % 4 * 8);
        const size_t start = offset + 12 + 16 * tables.size() + content.size();
        directory += name + font_words({sum >> 16, sum, 0, start, 0, table.size()});
        content += table;
    }
    return directory + content;
}

inline std::string box_font_collection(size_t first_width, size_t second_width) {
    const std::string first = box_font(first_width, 20);
    return "ttcf" + font_words({1, 0, 0, 2, 0, 20, 0, 20 + first.size()}) + first +
           box_font(second_width, 20 + first.size());
}

}  // namespace rondo::test

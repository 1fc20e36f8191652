// What the [[import]] rules of rondo.toml say about a file.
#pragma once

#include <rondo/core.h>

namespace rondo {

enum class FilterChoice : uint8_t { Auto, Linear, Nearest };
enum class CompressionChoice : uint8_t { Auto, None, Bc, Bc1, Bc3 };
enum class Choice : uint8_t { Auto, No, Yes };

/// `Auto` leaves the choice to the importer.
struct ImportSettings {
    bool ignore = false;
    FilterChoice filter = FilterChoice::Auto;
    CompressionChoice compression = CompressionChoice::Auto;  ///< `Bc` is BC1, or BC3 if there is alpha.
    Choice mipmaps = Choice::Auto;
    const char* atlas = "";  ///< Images that name the same atlas are packed together.
    Choice stream = Choice::Auto;
    int face = 0;  ///< Which font of a collection.
};

/// One [[import]]. Where several match a file, the last that gives a setting wins.
struct ImportRule {
    const char* match = "";  ///< A pattern for paths within assets/.
    ImportSettings settings = {};
    /// Which of them the rule gives.
    struct Given {
        bool ignore = false;
        bool filter = false;
        bool compression = false;
        bool mipmaps = false;
        bool atlas = false;
        bool stream = false;
        bool face = false;
    } given = {};
};

}  // namespace rondo

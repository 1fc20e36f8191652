// What the [[import]] rules of rondo.toml say about a file.
#pragma once

#include "formats/sprite_sheet_data.h"

namespace rondo {

enum class FilterChoice : uint8_t { Auto, Linear, Nearest };
enum class CompressionChoice : uint8_t { Auto, None, Bc, Bc1, Bc3 };
enum class Choice : uint8_t { Auto, No, Yes };

enum class ClipModeChoice : uint8_t { Auto, Loop, Once, PingPong };

/// A new clip, or changes to the sheet's own of that name. A number below 0 is not given.
struct ClipSettings {
    const char* name = "";
    int row = -1;  ///< With one, frames count from its start.
    int from = -1;
    int to = -1;
    Span<const int> frames = {};
    float frames_per_second = 0;
    ClipModeChoice mode = ClipModeChoice::Auto;
    Span<const ClipEvent> events = {};
};

struct SheetSettings {
    int cell_width = 0;  ///< Above 0, a picture is cooked as a sheet.
    int cell_height = 0;
    int margin = 0;
    int spacing = 0;
    bool has_pivot = false;
    Vec2 pivot = {};
    float frames_per_second = 0;
    Span<const ClipSettings> clips = {};
};

/// `Auto` leaves the choice to the importer.
struct ImportSettings {
    bool ignore = false;
    FilterChoice filter = FilterChoice::Auto;
    CompressionChoice compression = CompressionChoice::Auto;  ///< `Bc` is BC1, or BC3 if there is alpha.
    Choice mipmaps = Choice::Auto;
    const char* atlas = "";  ///< Images that name the same atlas are packed together.
    Choice stream = Choice::Auto;
    int face = 0;  ///< Which font of a collection.
    SheetSettings sheet = {};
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
        bool margin = false;
        bool spacing = false;
        bool clips = false;
    } given = {};
};

}  // namespace rondo

#include "formats/project_imports.h"

#include "formats/image_data.h"

namespace rondo {

using namespace toml_settings;

namespace {

constexpr char import_key[] = "import";

void read_choice(Section& section, const char* key, Choice& value) {
    const toml::node* node = find(section, key);
    if (!node || node->value_or(std::string_view()) == "auto") return;
    if (!node->is_boolean()) return demand(section, key, *node, R"(true or false, without quotes, or "auto")");
    value = node->as_boolean()->get() ? Choice::Yes : Choice::No;
}

/// It is false, and leaves the values, unless the key holds two numbers in the range.
bool read_pair(Section& section, const char* key, double (&values)[2], double low, double high, const char* what) {
    const toml::node* node = find(section, key);
    if (!node) return false;
    const toml::array* list = node->as_array();
    for (size_t i = 0; i < 2; ++i) {
        const bool is_number = list && list->size() == 2 && (*list)[i].is_number();
        const double value = is_number ? (*list)[i].value_or(low - 1) : low - 1;
        if (!(value >= low && value <= high)) return demand(section, key, *node, what), false;
        values[i] = value;
    }
    return true;
}

void read_frame_rate(Section& section, float& rate) {
    const toml::node* node = find(section, "fps");
    if (!node) return;
    const double value = node->is_number() ? node->value_or(0.0) : 0;
    if (!(value >= 0.001 && value <= highest_frame_rate)) return demand(section, "fps", *node, "from 0.001 to 1000");
    rate = static_cast<float>(value);
}

/// One number, or a list of them.
Span<const int> read_frames(Section& section, const char* key, const toml::node& node) {
    const toml::array* list = node.as_array();
    const Span<int> frames = push_array<int>(section.parser.arena, list ? static_cast<int>(list->size()) : 1);
    bool is_good = frames.count > 0 && frames.count <= UINT16_MAX;
    for (int i = 0; i < frames.count; ++i) {
        const toml::node& item = list ? (*list)[static_cast<size_t>(i)] : node;
        const int64_t number = item.is_integer() ? item.as_integer()->get() : -1;
        is_good &= number >= 0 && number <= UINT16_MAX;
        frames[i] = static_cast<int>(number);
    }
    if (!is_good) demand(section, key, node, "a frame's number, or a list such as [0, 1, 4]");
    return frames;
}

Span<const ClipEvent> read_events(Section& section) {
    const toml::node* node = find(section, "events");
    if (node && !node->is_table()) demand(section, "events", *node, "a table such as { step = [1, 4] }");
    if (!node || !node->is_table()) return {};
    Arena& arena = section.parser.arena;
    int count = 0;
    for (const auto& [name, value] : *node->as_table()) count += read_frames(section, name.data(), value).count;
    const Span<ClipEvent> events = push_array<ClipEvent>(arena, count);
    ClipEvent* next = events.items;
    for (const auto& [name, value] : *node->as_table()) {
        const char* kept = push_text(arena, name.data());
        for (const int place : read_frames(section, kept, value)) *next++ = {kept, place};
    }
    return events;
}

void read_clip(Section& section, ClipSettings& clip) {
    read_int(section, "row", clip.row, 0, UINT16_MAX);
    read_int(section, "from", clip.from, 0, UINT16_MAX);
    read_int(section, "to", clip.to, 0, UINT16_MAX);
    if (const toml::node* node = find(section, "frames")) {
        clip.frames = read_frames(section, "frames", *node);
        if (clip.from >= 0 || clip.to >= 0) demand(section, "frames", *node, "left out if there is a from or a to");
    }
    read_frame_rate(section, clip.frames_per_second);
    read_word(section, "mode", clip.mode, {"auto", "loop", "once", "ping-pong"});
    clip.events = read_events(section);
    refuse_unknown_keys(section);
}

void read_clips(Section& section, Span<const ClipSettings>& value) {
    constexpr const char* what = "tables by name, such as clips.run = { from = 0, to = 5 }";
    const toml::node* node = find(section, "clips");
    if (!node) return;
    if (!node->is_table()) return demand(section, "clips", *node, what);
    const Span<ClipSettings> clips =
        push_array<ClipSettings>(section.parser.arena, static_cast<int>(node->as_table()->size()));
    ClipSettings* clip = clips.items;
    for (const auto& [name, item] : *node->as_table()) {
        if (!item.is_table() || name.empty()) return demand(section, "clips", item, what);
        Section inner = {section.parser, item.as_table(), "import.clips.NAME"};
        clip->name = push_text(section.parser.arena, name.data());
        read_clip(inner, *clip++);
    }
    value = clips;
}

void read_sheet(Section& section, SheetSettings& sheet) {
    constexpr const char* cell_words = "a width and a height in whole pixels, such as [16, 24]";
    double pair[2] = {};
    if (read_pair(section, "cell", pair, 1, max_image_side, cell_words)) {
        sheet.cell_width = static_cast<int>(pair[0]);
        sheet.cell_height = static_cast<int>(pair[1]);
        if (sheet.cell_width != pair[0] || sheet.cell_height != pair[1])
            demand(section, "cell", *section.table->get("cell"), cell_words);
    }
    read_int(section, "margin", sheet.margin, 0, max_image_side);
    read_int(section, "spacing", sheet.spacing, 0, max_image_side);
    sheet.has_pivot = read_pair(section, "pivot", pair, -100, 100, "two fractions of a frame, such as [0.5, 1]");
    if (sheet.has_pivot) sheet.pivot = {static_cast<float>(pair[0]), static_cast<float>(pair[1])};
    read_frame_rate(section, sheet.frames_per_second);
    read_clips(section, sheet.clips);
}

void read_import(Section& section, ImportRule& rule) {
    ImportSettings& settings = rule.settings;
    read_string(section, "match", rule.match);
    read_bool(section, "ignore", settings.ignore);
    read_word(section, "filter", settings.filter, {"auto", "linear", "nearest"});
    read_word(section, "compression", settings.compression, {"auto", "none", "bc", "bc1", "bc3"});
    read_choice(section, "mipmaps", settings.mipmaps);
    read_string(section, "atlas", settings.atlas);
    read_choice(section, "stream", settings.stream);
    read_int(section, "face", settings.face, 0, UINT16_MAX);
    read_sheet(section, settings.sheet);
    const auto gives = [&](const char* key) { return section.table->contains(key); };
    rule.given = {gives("ignore"), gives("filter"), gives("compression"), gives("mipmaps"), gives("atlas"),
                  gives("stream"), gives("face"),   gives("margin"),      gives("spacing"), gives("clips")};
    refuse_unknown_keys(section);
    if (!rule.match[0]) {
        complain(section.parser, section.table->source(), R"([[import]] needs a pattern, such as match = "*.png")");
    }
}

}  // namespace

void read_imports(Section& top, Span<const ImportRule>& imports) {
    const toml::node* node = find(top, import_key);
    if (!node) return;
    const toml::array* list = node->as_array();
    if (!list || !(list->empty() || list->is_array_of_tables())) {
        return demand(top, import_key, *node, "a list of sections, each headed [[import]]");
    }
    const Span<ImportRule> rules = push_array<ImportRule>(top.parser.arena, static_cast<int>(list->size()));
    for (int i = 0; i < rules.count; ++i) {
        Section section = {top.parser, (*list)[static_cast<size_t>(i)].as_table(), import_key};
        read_import(section, rules[i]);
    }
    imports = rules;
}

}  // namespace rondo

#include "formats/project_file.h"

#include <stdio.h>
#include <string.h>

#include "formats/suggestion.h"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// Some of the parser's assertions fire on bad input, which it goes on to report properly without them.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

namespace rondo {
namespace {

constexpr int newest_format = 1;
constexpr char import_key[] = "import";
constexpr int most_megabytes = 1024 * 1024;

struct Setting {
    std::string_view section;  ///< Both view whole literals, so they end with a zero.
    std::string_view key;
};

/// It remembers the keys that were asked for, as any other is a mistake.
struct Parser {
    const char* path;
    Arena& arena;
    Error& error;
    bool failed = false;
    Setting known[64] = {};
    Span<Setting> settings = {known, 0};
};

struct Section {
    Parser& parser;
    const toml::table* table;  ///< Null if the file leaves it out.
    const char* name;          ///< Empty for the top of the file.
};

const char* separator(const Section& section) { return section.name[0] ? "." : ""; }

RONDO_PRINTF(3, 4) void complain(Parser& parser, const toml::source_region& where, const char* format, ...) {
    if (parser.failed) return;
    parser.failed = true;
    Error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.message, sizeof problem.message, format, arguments);
    va_end(arguments);
    fail(parser.error, "%s:%u: %s", parser.path, where.begin.line, problem.message);
}

void demand(Section& section, const char* key, const toml::node& node, const char* what) {
    complain(section.parser, node.source(), "%s%s%s must be %s", section.name, separator(section), key, what);
}

const toml::node* find(Section& section, const char* key) {
    Parser& parser = section.parser;
    bool known = false;
    for (const Setting& setting : parser.settings) known |= setting.key == key && setting.section == section.name;
    if (!known) Span(parser.known)[parser.settings.count++] = {section.name, key};
    return section.table ? section.table->get(key) : nullptr;
}

void refuse_key(const Section& section, const toml::key& key, const toml::node& node) {
    Suggestion suggestion = {key.data()};
    Error choices;
    for (const Setting& setting : section.parser.settings) {
        if (setting.section != section.name) continue;
        consider(suggestion, setting.key.data());
        fail(choices, "%s%s%s", choices.message, choices.message[0] ? ", " : "", setting.key.data());
    }
    const bool near = suggestion.best != nullptr;
    complain(section.parser, key.source(), "%s%s%s is not a %s; %s%s%s", section.name, separator(section), key.data(),
             node.is_table() || node.is_array_of_tables() ? "section" : "setting",
             near ? "did you mean \"" : "what can go here is ", near ? suggestion.best : choices.message,
             near ? "\"?" : "");
}

void refuse_unknown_keys(const Section& section) {
    for (const auto& [key, node] : *section.table) {
        const Setting* found = nullptr;
        for (const Setting& setting : section.parser.settings) {
            if (key == setting.key && (!found || setting.section == section.name)) found = &setting;
        }
        if (!found) {
            refuse_key(section, key, node);
        } else if (found->section == section.name) {
            continue;
        } else if (found->section.empty()) {
            complain(section.parser, key.source(), "%s belongs at the top of the file", key.data());
        } else {
            complain(section.parser, key.source(), "%s belongs under [%s]", key.data(), found->section.data());
        }
    }
}

void read_int(Section& section, const char* key, int& value, int low, int high) {
    const toml::node* node = find(section, key);
    if (!node) return;
    const int64_t number = node->is_integer() ? node->as_integer()->get() : INT64_MIN;
    if (number >= low && number <= high) {
        value = static_cast<int>(number);
    } else {
        char what[64];
        snprintf(what, sizeof what, "a whole number from %d to %d", low, high);
        demand(section, key, *node, what);
    }
}

void read_bool(Section& section, const char* key, bool& value) {
    const toml::node* node = find(section, key);
    if (node && !node->is_boolean()) return demand(section, key, *node, "true or false, without quotes");
    if (node) value = node->as_boolean()->get();
}

// Null unless it is a string that a C string can hold.
const char* copy_text(Arena& arena, const toml::node& node) {
    const toml::value<std::string>* text = node.as_string();
    return text && text->get().find('\0') == std::string::npos ? push_text(arena, text->get().c_str()) : nullptr;
}

// Returns the node if it was read.
const toml::node* read_string(Section& section, const char* key, const char*& value) {
    const toml::node* node = find(section, key);
    const char* text = node ? copy_text(section.parser.arena, *node) : nullptr;
    if (node && !text) demand(section, key, *node, "text in quotes");
    if (text) value = text;
    return text ? node : nullptr;
}

void read_strings(Section& section, const char* key, Span<const char* const>& value) {
    constexpr const char* what = R"(a list of texts, such as ["-DFAST", "-Wall"])";
    const toml::node* node = find(section, key);
    if (!node) return;
    const toml::array* list = node->as_array();
    if (!list) return demand(section, key, *node, what);
    const Span<const char*> texts = push_array<const char*>(section.parser.arena, static_cast<int>(list->size()));
    for (int i = 0; i < texts.count; ++i) {
        const toml::node& item = (*list)[static_cast<size_t>(i)];
        texts[i] = copy_text(section.parser.arena, item);
        if (!texts[i]) return demand(section, key, item, what);
    }
    value = texts;
}

template <class Settings>
void read_section(Section& top, const char* key, Settings& settings, void (*read)(Section&, Settings&)) {
    const toml::node* node = find(top, key);
    if (node && !node->is_table()) {
        return complain(top.parser, node->source(), "%s must be a section, headed [%s]", key, key);
    }
    Section section = {top.parser, node ? node->as_table() : nullptr, key};
    read(section, settings);
}

void read_window(Section& section, WindowSettings& window) {
    read_int(section, "width", window.width, 1, max_image_side);
    read_int(section, "height", window.height, 1, max_image_side);
    read_bool(section, "fullscreen", window.fullscreen);
    read_bool(section, "vsync", window.vsync);
    read_int(section, "frame_cap", window.frame_cap, 0, 10000);
    if (const toml::node* node = find(section, "samples")) {
        const int64_t samples = node->is_integer() ? node->as_integer()->get() : 0;
        if (samples < 1 || samples > 16 || (samples & (samples - 1))) {
            return demand(section, "samples", *node, "1, 2, 4, 8 or 16");
        }
        window.samples = static_cast<int>(samples);
    }
}

void read_simulation(Section& section, SimulationSettings& simulation) {
    read_int(section, "tick_rate", simulation.tick_rate, 1, 1000);
    read_int(section, "canvas_height", simulation.canvas_height, 1, max_image_side);
}

void read_memory(Section& section, MemorySettings& memory) {
    read_int(section, "permanent_mb", memory.permanent_mb, 1, most_megabytes);
    read_int(section, "level_mb", memory.level_mb, 1, most_megabytes);
    read_int(section, "scratch_mb", memory.scratch_mb, 1, most_megabytes);
    read_int(section, "draw_mb", memory.draw_mb, 1, most_megabytes);
    read_int(section, "history_mb", memory.history_mb, 1, most_megabytes);
    read_int(section, "arena_blocks", memory.arena_blocks, 1, 1'000'000);
}

void read_build(Section& section, BuildSettings& build) {
    read_string(section, "compiler", build.compiler);
    read_bool(section, "optimize", build.optimize);
    read_strings(section, "flags", build.flags);
    read_strings(section, "link_flags", build.link_flags);
}

void read_import(Section& section, ImportRule& rule) {
    read_string(section, "match", rule.match);
    const char* filter = "";
    if (const toml::node* node = read_string(section, "filter", filter)) {
        rule.has_filter = true;
        rule.filter = strcmp(filter, "nearest") == 0 ? ImageFilter::Nearest : ImageFilter::Linear;
        if (rule.filter == ImageFilter::Linear && strcmp(filter, "linear") != 0) {
            demand(section, "filter", *node, R"("linear" or "nearest")");
        }
    }
    refuse_unknown_keys(section);
    if (!rule.match[0]) {
        complain(section.parser, section.table->source(), R"([[import]] needs a pattern, such as match = "*.png")");
    }
}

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

// By Windows's rules too, which are the strictest: an export is named after it.
bool is_file_name(const char* name) {
    const size_t length = strlen(name);
    if (length > 128 || strpbrk(name, R"(<>:"/\|?*)") || strchr(". ", name[0]) || strchr(". ", name[length - 1])) {
        return false;
    }
    char stem[8] = "";
    for (size_t i = 0; i < length; ++i) {
        if (static_cast<unsigned char>(name[i]) < ' ') return false;
        const bool numbered = i == 3 && name[i] >= '1' && name[i] <= '9';
        if (i < min(strcspn(name, "."), sizeof stem - 1)) stem[i] = numbered ? '1' : static_cast<char>(name[i] | 32);
    }
    constexpr const char* devices[] = {"con", "prn", "aux", "nul", "com1", "lpt1"};
    for (const char* device : devices) {
        if (strcmp(stem, device) == 0) return false;
    }
    return true;
}

void read_project(Section& top, ProjectSettings& settings) {
    int format = newest_format;
    read_int(top, "format", format, 1, INT32_MAX);
    if (format > newest_format) {
        return complain(top.parser, top.table->get("format")->source(),
                        "format %d needs a newer version of Rondo; this one reads format %d", format, newest_format);
    }
    if (const toml::node* node = read_string(top, "name", settings.name);
        node && settings.name[0] && !is_file_name(settings.name)) {
        demand(top, "name", *node,
               R"(usable as a file name: at most 128 bytes, none of < > : " / \ | ? *, )"
               "no dot or space at either end, and not a Windows device such as CON");
    }
    read_section(top, "window", settings.window, read_window);
    read_section(top, "simulation", settings.simulation, read_simulation);
    read_section(top, "memory", settings.memory, read_memory);
    read_section(top, "build", settings.build, read_build);
    read_imports(top, settings.imports);

    // Only now are all keys known, so that one in the wrong section can be sent to the right one.
    refuse_unknown_keys(top);
    for (const Setting& setting : top.parser.settings) {
        const toml::table* table = setting.section.empty() ? top.table->get_as<toml::table>(setting.key) : nullptr;
        if (table) refuse_unknown_keys({top.parser, table, setting.key.data()});
    }
}

}  // namespace

bool parse_project_file(Bytes text, const char* path, Arena& arena, ProjectSettings& settings, Error& error) {
    const std::string_view source(reinterpret_cast<const char*>(text.data), text.size);
    if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff") || source.find('\0') != source.npos) {
        return fail(error, "%s: it is UTF-16, or not text at all; save it as UTF-8", path);
    }
    Parser parser = {path, arena, error};
    const toml::parse_result parsed = toml::parse(source);
    if (!parsed) {
        const std::string_view cause = parsed.error().description();
        complain(parser, parsed.error().source(), "not valid TOML: %.*s", static_cast<int>(cause.size()), cause.data());
        return false;
    }

    ProjectSettings read;
    Section top = {parser, &parsed.table(), ""};
    read_project(top, read);
    if (!parser.failed) settings = read;
    return !parser.failed;
}

}  // namespace rondo

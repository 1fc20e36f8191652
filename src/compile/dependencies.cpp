#include "compile/dependencies.h"

#include <algorithm>
#include <set>

#include "compile/text_file.h"
#include "platform/file_names.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

std::vector<std::string> parse_dependency_file(const std::string& text) {
    std::vector<std::string> words(1);
    for (size_t i = 0; i < text.size(); ++i) {
        const char next = text[i + 1];
        if ((text[i] == '\\' && (next == ' ' || next == '#')) || (text[i] == '$' && next == '$')) {
            words.back() += text[++i];
        } else if (text[i] != ' ' && text[i] != '\n' && !(text[i] == '\\' && next == '\n')) {
            words.back() += text[i];
        } else {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    const auto target =
        std::find_if(words.begin(), words.end(), [](const std::string& word) { return word.ends_with(':'); });
    return {target == words.end() ? target : target + 1, words.end()};
}

static std::vector<fs::path> include_folders(const std::vector<std::string>& command) {
    std::vector<fs::path> folders;
    for (size_t i = 0; i + 1 < command.size(); ++i) {
        for (const std::string flag : {"-I", "-iquote", "-isystem"}) {
            if (command[i].starts_with(flag))
                folders.emplace_back(command[i] == flag ? command[i + 1] : command[i].substr(flag.size()));
        }
    }
    return folders;
}

// The message may be in any language, but the line after it is the source, and it starts with that file's path.
std::vector<std::string> find_wanted_headers(const std::string& errors, const std::vector<std::string>& command) {
    std::vector<std::string> paths;
    std::istringstream lines(errors);
    for (std::string message, line; std::getline(lines, line); message = line) {
        const size_t start = line.find_first_of("\"<", line.find("include", line.find('#')));
        if (start == std::string::npos || message.find(':') == std::string::npos) continue;
        const std::string name = line.substr(start + 1, line.find_first_of("\">", start + 1) - start - 1);
        paths.push_back(fs::path(message.substr(0, message.find(':'))).parent_path() / name);
        for (const fs::path& folder : include_folders(command)) paths.push_back(folder / name);
    }
    return paths;
}

static fs::path recipe_path(const fs::path& output) { return output.string() + ".recipe"; }

BuildRecipe read_recipe(const fs::path& output) {
    std::istringstream text(read_or_empty(recipe_path(output)));
    BuildRecipe recipe;
    text >> recipe.command_hash >> recipe.output_stamp;
    std::string path;
    for (uint64_t stamp = 0; text >> stamp && text.get() == ' ' && std::getline(text, path);)
        recipe.inputs[path] = stamp;
    return recipe;
}

void write_recipe(const fs::path& output, const BuildRecipe& recipe) {
    std::ostringstream text;
    text << recipe.command_hash << ' ' << recipe.output_stamp << '\n';
    for (const auto& [path, stamp] : recipe.inputs) text << stamp << ' ' << path << '\n';
    // Without a recipe the output is only made again.
    Error ignored;
    write_file(recipe_path(output).c_str(), bytes_in(text.str()), ignored);
}

static void list_into(const fs::path& folder, std::set<fs::path>& visited, FolderListing& listing) {
    std::error_code problem;
    // Links to folders are followed, but only once, as one may lead back up.
    if (!visited.insert(fs::canonical(folder, problem)).second) return;
    listing.folders.push_back(folder);
    for (fs::directory_iterator entry(folder, problem); entry != fs::directory_iterator(); entry.increment(problem)) {
        const std::string name = entry->path().filename();
        if (is_hidden_name(name.c_str())) continue;
        if (entry->is_directory(problem)) list_into(entry->path(), visited, listing);
        if (entry->is_regular_file(problem) && !is_leftover_name(name.c_str())) listing.files.push_back(entry->path());
    }
}

FolderListing list_folder(const fs::path& folder) {
    FolderListing listing;
    std::set<fs::path> visited;
    list_into(folder, visited, listing);
    std::sort(listing.files.begin(), listing.files.end());
    return listing;
}

}  // namespace rondo

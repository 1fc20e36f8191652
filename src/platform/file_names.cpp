#include "platform/file_names.h"

#include <SDL3/SDL_stdinc.h>

namespace rondo {

bool is_hidden_name(const char* name) { return name[0] == '.' || name[0] == '~'; }

bool is_leftover_name(const char* name) {
    constexpr const char* endings[] = {"~", "#", ".bak", ".crdownload", ".old", ".orig", ".part", ".swp", ".tmp"};
    const size_t length = SDL_strlen(name);
    for (const char* ending : endings) {
        const size_t ending_length = SDL_strlen(ending);
        if (length >= ending_length && SDL_strcasecmp(name + length - ending_length, ending) == 0) return true;
    }
    return false;
}

}  // namespace rondo

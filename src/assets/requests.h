// What the game has asked for. A handle is only a hash, so a message about one finds its words here.
#pragma once

#include "formats/cooked_file.h"

namespace rondo {

struct Request {
    uint64_t id = 0;
    CookedKind kind = CookedKind::Image;
    const char* name = nullptr;  ///< Null if the handle came from elsewhere than a `load_` function.
    char file[256] = "";         ///< The latest caller's. It is a copy, as the game's literals go when it reloads.
    int line = 0;
    uint64_t checked_content = 0;  ///< The hash of the pack in which it was last looked for; 0 for never.
    bool reported = false;
};

/// Null if there is none. Requests last as long as the process, and never move.
Request* find_request(uint64_t id, CookedKind kind);

/// Finds or adds it, and copies `name` unless that is null. It works before `main`.
Request& note_request(uint64_t id, CookedKind kind, const char* name);

void note_caller(Request& request, SourceLine caller);

/// In no order, with nulls between them.
Span<Request* const> all_requests();

}  // namespace rondo

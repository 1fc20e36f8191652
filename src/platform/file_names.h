// Which of a project's files are not the user's work.
#pragma once

namespace rondo {

/// Both take a name without its folder.
bool is_hidden_name(const char* name);

/// What editors, browsers and merges leave beside a file.
bool is_leftover_name(const char* name);

}  // namespace rondo

#include "glue/entry.h"

bool rondo_game(uint64_t signature, const rondo::detail::Api* api, rondo::detail::GameEntry* entry) {
    if (signature != rondo::detail::api_signature) return false;
    rondo::detail::connected_api = *api;
    if (entry) *entry = rondo::detail::describe_game();
    return true;
}

#include "live/game_library.h"

#include <rondo/log.h>

#include "base/hash.h"
#include "base/os.h"
#include "compile/debug_info/debug_info.h"
#include "compile/embedded_layout.h"
#include "compile/text_file.h"
#include "formats/layout_file.h"
#include "glue/entry.h"
#include "platform/process.h"
#include "sim/input/actions.h"

namespace rondo {

/// The C library crosses each destructor off before calling it, so another try goes on with the next.
static void run_destructors(GameLibrary& game) {
    constexpr int most_tries = 100;
    const int64_t deadline = now_ns() + 5 * ns_per_second;
    for (int tries = 0; game.library.finalizers.count > 0 && tries < most_tries && now_ns() < deadline; ++tries) {
        const Outcome fault =
            run_game_code(game, "in the destructor of a global or static", [&] { run_finalizers(game.library); });
        if (fault && tries == 0) log_warning("the game faulted as its code was unloaded\n%s", fault->message.c_str());
    }
    game.library.finalizers = {};
}

GameLibrary::~GameLibrary() {
    run_destructors(*this);
    close_library(library);
    std::error_code ignored;
    fs::remove(copy, ignored);
}

static Trouble refuse(const Error& error) { return {Trouble::Kind::BuildFailed, error.message}; }

static std::shared_ptr<const OwnedLayout> load_layout(Bytes table, const GameLibrary* previous, Error& error) {
    const uint64_t hash = hash_bytes(table.data, table.size);
    if (previous && previous->layout->hash == hash) return previous->layout;
    const auto owned = std::make_shared<OwnedLayout>();
    owned->hash = hash;
    return read_layout_file(table, "the game's layout table", owned->arena, owned->layout, error) ? owned : nullptr;
}

Outcome load_game_library(GameLibrary& game, const BuildResult& build, const fs::path& folder,
                          const GameLibrary* previous) {
    Error error;
    const Bytes file = bytes_in(build.library);
    game.code_hash = build.code_hash;
    game.objects = build.objects;
    game.layout = load_layout(find_embedded_layout(file), previous, error);
    if (!game.layout) return refuse(error);

    static int copies = 0;
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    game.copy = folder / (std::to_string(own_process_id()) + "-" + std::to_string(++copies) + ".so");
    if (!open_library(game.library, file, game.copy.c_str(), error)) return refuse(error);

    const auto connect = reinterpret_cast<decltype(&rondo_game)>(find_symbol(game.library, "rondo_game"));
    if (!connect || !connect(detail::api_signature, &detail::engine_api, nullptr)) {
        fail(error, "Rondo has been updated since this run began; run it again");
        return refuse(error);
    }
    bool is_sound = false;
    Outcome fault = run_game_code(game, "in a static initialiser", [&] {
        run_initializers(game.library);
        connect(detail::api_signature, &detail::engine_api, &game.entry);
        is_sound = check_actions(game.entry.desc.actions, error) && check_levels({game.entry}, error);
    });
    // The state was not touched, so the old code can go on.
    if (fault) return Trouble{Trouble::Kind::BuildFailed, fault->message};
    if (is_sound && !find_type(game.layout->layout, game.entry.state_key)) {
        is_sound = fail(
            error, "the game's struct is not in the debug information; take -g0 and -s out of [build] in rondo.toml");
    }
    return is_sound ? Outcome() : refuse(error);
}

std::function<void()> guard_rails_job(const GameLibrary& game, const fs::path& project_folder) {
    return
        [copy = game.copy, objects = game.objects, layout = game.layout, key = game.entry.state_key, project_folder] {
            for (const std::string& warning :
                 check_library(copy.c_str(), objects, layout->layout, key, project_folder.c_str())) {
                log_warning("%s", warning.c_str());
            }
        };
}

void remove_abandoned_copies(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const int owner = static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
        if (!is_process_running(owner)) fs::remove(entry.path(), ignored);
    }
}

}  // namespace rondo

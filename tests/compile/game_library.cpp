#include "compile/game_library.h"

#include <dlfcn.h>

#include <stdexcept>

#include "layout/print_json.h"

namespace rondo::test {

static constexpr const char* prelude = R"(
#include <rondo/arena_block.h>
#include <rondo/array.h>
#include <rondo/fixed_string.h>
#include <rondo/pool.h>
using namespace rondo;
#define EXPORT extern "C" __attribute__((visibility("default")))
#define STATE(Game)                                                  \
    EXPORT uint64_t state_key() { return detail::describe<Game>(); } \
    EXPORT const void* records() { return detail::type_records; }
#line 1
)";

std::vector<Toolchain> every_toolchain() {
    const std::string mold = can_run("mold") ? "mold" : "bfd";
    const std::string lld = can_run("ld.lld") ? "lld" : "bfd";
    return {{"g++", "-O0", mold}, {"g++", "-O2", "bfd"}, {"clang++", "-O0", lld}, {"clang++", "-O2", mold}};
}

static void run_compiler(const Words& command, const fs::path& folder) {
    const Outcome outcome = run_program(command, {}, folder);
    if (outcome.status != 0) throw std::runtime_error(outcome.errors);
}

GameLibrary::GameLibrary(Sources sources, const Toolchain& toolchain) : path(folder.path / "game.so") {
    const bool is_clang = toolchain.compiler == "clang++";
    Words compile = {toolchain.compiler,
                     toolchain.optimisation,
                     "-std=c++20",
                     "-g",
                     "-w",
                     "-fPIC",
                     "-fvisibility=hidden",
                     "-fno-math-errno",
                     "-I",
                     source_dir / "include"};
    if (!is_clang) compile.insert(compile.end(), {"-fno-gnu-unique", "-fno-lifetime-dse"});
    for (const std::string& flag : debug_info_flags(is_clang)) compile.push_back(flag);

    for (const auto& [name, text] : sources) write_all(folder.path / name, prelude + text);
    for (const auto& [name, text] : sources) {
        if (!name.ends_with(".cpp")) continue;
        objects.push_back(folder.path / (name + ".o"));
        Words command = compile;
        command.insert(command.end(), {"-c", name, "-o", objects.back()});
        run_compiler(command, folder.path);
    }
    // Guard rails read the sources, by the line numbers that the prelude has reset.
    for (const auto& [name, text] : sources) write_all(folder.path / name, text);

    // Engine functions stay undefined, which is fine while they are bound lazily and never called.
    Words link = {toolchain.compiler, "-shared", "-Wl,-z,lazy", "-fuse-ld=" + toolchain.linker, "-o", path};
    link.insert(link.end(), objects.begin(), objects.end());
    run_compiler(link, folder.path);

    read_layout(path.c_str(), arena, layout, error);
    handle = dlopen(path.c_str(), RTLD_LAZY);
    if (!handle) throw std::runtime_error(dlerror());
}

GameLibrary::~GameLibrary() { dlclose(handle); }

void* GameLibrary::find_symbol(const std::string& name) const {
    void* symbol = dlsym(handle, name.c_str());
    if (!symbol) throw std::runtime_error("the library does not export " + name);
    return symbol;
}

void* GameLibrary::push_default(const Type& type, int count) {
    void* values = push_bytes(arena, type.size * count, 64);
    construct_default(type, records(), values, count);
    return values;
}

std::string GameLibrary::json(const Type& type, const void* value) {
    ByteWriter writer = {arena};
    print_json(writer, type, value);
    return string_of(written_bytes(writer));
}

}  // namespace rondo::test

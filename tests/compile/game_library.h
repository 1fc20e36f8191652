// Compiling a few sources as a game's are compiled, without the rest of the engine.
#pragma once

#include <ostream>

#include "compile/debug_info/debug_info.h"
#include "support/program.h"

namespace rondo::test {

struct Toolchain {
    std::string compiler = "g++";
    std::string optimisation = "-O0";
    std::string linker = "bfd";

    friend std::ostream& operator<<(std::ostream& stream, const Toolchain& toolchain) {
        return stream << toolchain.compiler << toolchain.optimisation << "," << toolchain.linker;
    }
};

/// Both compilers at both levels, and each linker that is installed.
std::vector<Toolchain> every_toolchain();

/// Sources by their path in the project. Each sees Rondo's containers and `using namespace rondo`.
using Sources = std::initializer_list<std::pair<std::string, std::string>>;

/// `EXPORT` marks a function for `find_function`, and `STATE(Game)` names the game's struct.
struct GameLibrary {
    TemporaryFolder folder;
    TemporaryArena arena;
    std::string path;
    Words objects;
    Layout layout;
    Error error;  ///< Of reading the layout.
    void* handle = nullptr;

    explicit GameLibrary(Sources sources, const Toolchain& toolchain = {});
    ~GameLibrary();

    void* find_symbol(const std::string& name) const;
    template <class Function>
    Function* find_function(const std::string& name) const {
        return reinterpret_cast<Function*>(find_symbol(name));
    }

    uint64_t state_key() const { return find_function<uint64_t()>("state_key")(); }
    const Type& state_type() const { return *find_type(layout, state_key()); }
    const detail::TypeRecord* records() const { return find_function<const detail::TypeRecord*()>("records")(); }

    void* push_default(const Type& type, int count = 1);
    std::string json(const Type& type, const void* value);
};

}  // namespace rondo::test

#include <elf.h>
#include <rondo/defer.h>
#include <string.h>

#include <string_view>
#include <unordered_map>

#include "compile/debug_info/calls.h"
#include "platform/files.h"

namespace rondo {
namespace {

struct Symbol {
    Elf64_Sym entry;
    std::string_view name;
    std::string_view source;  ///< The file that a local symbol came from.
};

struct ElfFile {
    Bytes bytes;
    std::vector<Elf64_Shdr> sections = {};
    std::vector<Symbol> symbols = {};
};

using Functions = std::unordered_multimap<std::string_view, Symbol>;

}  // namespace

/// Empty unless all of it is inside the file.
template <class T>
static std::vector<T> read_table(Bytes bytes, uint64_t offset, uint64_t size) {
    if (offset > bytes.size || size > bytes.size - offset || size < sizeof(T)) return {};
    std::vector<T> table(size / sizeof(T));
    memcpy(table.data(), bytes.data + offset, table.size() * sizeof(T));
    return table;
}

static std::string_view read_name(Bytes bytes, uint64_t offset) {
    if (offset >= bytes.size) return {};
    const char* name = reinterpret_cast<const char*>(bytes.data + offset);
    return {name, strnlen(name, bytes.size - offset)};
}

static ElfFile read_elf(Bytes bytes) {
    ElfFile file = {bytes};
    const std::vector<Elf64_Ehdr> header = read_table<Elf64_Ehdr>(bytes, 0, sizeof(Elf64_Ehdr));
    if (header.empty() || memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) return file;
    if (header[0].e_ident[EI_CLASS] != ELFCLASS64) return file;
    file.sections = read_table<Elf64_Shdr>(bytes, header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
    for (const Elf64_Shdr& section : file.sections) {
        if (section.sh_type != SHT_SYMTAB || section.sh_link >= file.sections.size()) continue;
        std::string_view source;
        for (const Elf64_Sym& entry : read_table<Elf64_Sym>(bytes, section.sh_offset, section.sh_size)) {
            const std::string_view name = read_name(bytes, file.sections[section.sh_link].sh_offset + entry.st_name);
            if (ELF64_ST_TYPE(entry.st_info) == STT_FILE) source = name;
            file.symbols.push_back({entry, name, source});
        }
    }
    return file;
}

static bool is_function(const Symbol& symbol) {
    return ELF64_ST_TYPE(symbol.entry.st_info) == STT_FUNC && symbol.entry.st_shndx != SHN_UNDEF;
}

/// Where the library has an object's function, or 0. Several files may have a static one of one name.
static uint64_t find_address(const Functions& library, const Symbol& function) {
    const auto [first, last] = library.equal_range(function.name);
    uint64_t address = 0;
    for (auto found = first; found != last; ++found) {
        // A linker keeps one copy of an inline function, which need not be this object's.
        if (found->second.entry.st_size != function.entry.st_size) continue;
        if (!address || found->second.source == function.source) address = found->second.entry.st_value;
    }
    return address;
}

static void add_calls(const ElfFile& object, const Functions& library, std::vector<Call>& calls) {
    // Most sections hold one function, but start-up code shares one.
    struct Placed {
        const Elf64_Sym* entry;
        uint64_t address;
    };
    std::unordered_multimap<uint64_t, Placed> by_section;
    for (const Symbol& symbol : object.symbols) {
        if (is_function(symbol))
            by_section.insert({symbol.entry.st_shndx, {&symbol.entry, find_address(library, symbol)}});
    }
    const auto find_function = [&](uint64_t section, uint64_t offset) -> const Placed* {
        const auto [first, last] = by_section.equal_range(section);
        for (auto found = first; found != last; ++found) {
            if (offset - found->second.entry->st_value < found->second.entry->st_size) return &found->second;
        }
        return nullptr;
    };

    for (const Elf64_Shdr& section : object.sections) {
        if (section.sh_type != SHT_RELA || !by_section.contains(section.sh_info)) continue;
        for (const Elf64_Rela& relocation : read_table<Elf64_Rela>(object.bytes, section.sh_offset, section.sh_size)) {
            const Placed* caller = find_function(section.sh_info, relocation.r_offset);
            if (!caller || !caller->address || ELF64_R_SYM(relocation.r_info) >= object.symbols.size()) continue;
            const Symbol& target = object.symbols[ELF64_R_SYM(relocation.r_info)];
            Call call = {caller->address + relocation.r_offset - caller->entry->st_value, caller->address, 0, ""};
            if (ELF64_ST_BIND(target.entry.st_info) != STB_LOCAL) {
                if (target.entry.st_shndx == SHN_UNDEF) call.symbol = target.name;
                if (const auto found = library.find(target.name); found != library.end())
                    call.callee = found->second.entry.st_value;
            } else if (const Placed* callee = find_function(target.entry.st_shndx, target.entry.st_value)) {
                call.callee = callee->address;
            }
            if (call.callee || !call.symbol.empty()) calls.push_back(call);
        }
    }
}

std::vector<Call> find_calls(const char* library_path, const std::vector<std::string>& object_paths) {
    Error ignored;
    Bytes library_bytes;
    if (!map_file(library_path, library_bytes, ignored)) return {};
    RONDO_DEFER(unmap_file(library_bytes));
    Functions library;
    for (const Symbol& symbol : read_elf(library_bytes).symbols) {
        if (is_function(symbol)) library.insert({symbol.name, symbol});
    }

    // An object is read and not mapped, since the next build may be overwriting it.
    Arena arena = reserve_arena(4096 * megabyte, "object file");
    RONDO_DEFER(release_arena(arena));
    std::vector<Call> calls;
    for (const std::string& path : object_paths) {
        if (Bytes bytes; read_file(path.c_str(), arena, bytes, ignored)) add_calls(read_elf(bytes), library, calls);
        resize_arena(arena, 0);
    }
    return calls;
}

}  // namespace rondo

// From an address in a library to the functions and lines that it came from.
#pragma once

#include "compile/debug_info/debug_info.h"
#include "compile/debug_info/dwarf_file.h"

namespace rondo {

/// Reads each unit's functions and lines when an address first falls in it.
struct SourceMap {
    struct Function {
        CodeRange code;
        DwarfEntry entry;
    };
    struct Unit {
        std::vector<CodeRange> code;
        bool is_read = false;
        std::vector<Function> functions = {};
        std::vector<LineRow> lines = {};
    };

    DwarfFile& file;
    std::vector<Unit> units = {};
};

/// The innermost inlined function comes first.
std::vector<SourceFrame> frames_at(SourceMap& map, uint64_t address);

}  // namespace rondo

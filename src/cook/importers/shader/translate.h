// Running glslang and SPIRV-Cross, and cutting what they give down to a piece that fits into another shader.
#pragma once

#include <cctype>
#include <string>

namespace rondo {

struct TranslatedHook {
    std::string glsl;
    std::string essl;
    std::string hlsl;
};

/// The program without its comments and what `#if` leaves out. It refuses as an importer does.
std::string preprocess_shader(const std::string& program);

/// `program` is a fragment shader whose `main` has no inputs or outputs but `rondo_slots` and textures. With
/// `for_vertices`, it may use only what a vertex shader has too. It refuses as an importer does.
TranslatedHook translate_hook(const std::string& program, bool for_vertices);

/// Calls `visit` with each name or number in the code, and with each other character on its own.
void for_each_token(std::string_view code, auto visit) {
    const auto is_letter = [](unsigned char letter) { return letter == '_' || std::isalnum(letter); };
    for (size_t start = 0, end = 0; start < code.size(); start = end) {
        for (end = start + 1; end < code.size() && is_letter(code[start]) && is_letter(code[end]);) ++end;
        visit(code.substr(start, end - start));
    }
}

}  // namespace rondo

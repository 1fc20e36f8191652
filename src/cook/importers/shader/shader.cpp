#include "cook/importers/shader/shader.h"

#include <set>

#include "cook/importers/shader/preludes.h"
#include "cook/importers/shader/translate.h"
#include "formats/shader_data.h"

namespace rondo {

static ShaderHook view_of(const TranslatedHook& hook) {
    return {hook.glsl.c_str(), hook.essl.c_str(), hook.hlsl.c_str()};
}

Buffer cook_shader(Import& import, Bytes source) {
    std::string_view text = text_of(source);
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    const std::string code = "#line 1\n" + std::string(text);
    std::set<std::string> functions;
    for_each_token(preprocess_shader(version_prelude + code), [&](std::string_view token) {
        if (token == "post_process" || token == "change_surface" || token == "change_vertex") functions.emplace(token);
    });
    if (functions.empty()) {
        refuse(
            "it defines none of post_process, change_surface and change_vertex; define one, or give it ignore = true "
            "in rondo.toml");
    }
    if (functions.contains("post_process") && functions.size() > 1) {
        refuse("it is both for post_process and for a material; make it two files");
    }

    const auto translate = [&](const std::string& function, const char* prelude) {
        if (!functions.contains(function)) return TranslatedHook{};
        const bool for_vertices = function == "change_vertex";
        const std::string head = std::string(version_prelude) + (for_vertices ? "#define RONDO_CHANGE_VERTEX\n" : "");
        return translate_hook(head + common_prelude + prelude + code, for_vertices);
    };
    const TranslatedHook vertex = translate("change_vertex", material_prelude);
    const TranslatedHook surface = translate("change_surface", material_prelude);
    const TranslatedHook post_process = translate("post_process", post_process_prelude);
    import.facts.push_back({"functions", std::vector<std::string>(functions.begin(), functions.end())});
    WorkArena arena;
    return copy_of(write_shader_file(arena, {view_of(vertex), view_of(surface), view_of(post_process)}));
}

}  // namespace rondo

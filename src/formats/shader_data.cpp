#include "formats/shader_data.h"

#include "formats/cooked_file.h"

namespace rondo {

static constexpr uint16_t shader_version = 1;

Bytes write_shader_file(Arena& arena, const ShaderData& shader) {
    ByteWriter writer = {arena};
    const ShaderHook hooks[] = {shader.vertex, shader.surface, shader.post_process};
    for (const ShaderHook& hook : hooks) {
        write_text(writer, hook.glsl);
        write_text(writer, hook.essl);
        write_text(writer, hook.hlsl);
    }
    return finish_cooked_file(writer, CookedKind::Shader, shader_version);
}

static ShaderHook read_hook(ByteReader& reader, Arena& arena) {
    const ShaderHook hook = {read_text(reader, arena), read_text(reader, arena), read_text(reader, arena)};
    reader.failed |= (hook.essl[0] != 0) != is_defined(hook) || (hook.hlsl[0] != 0) != is_defined(hook);
    return hook;
}

bool read_shader_file(Bytes file, Arena& arena, ShaderData& shader, Error& error) {
    ByteReader reader;
    if (!read_payload(file, CookedKind::Shader, shader_version, arena, reader.bytes, error)) return false;
    shader = {read_hook(reader, arena), read_hook(reader, arena), read_hook(reader, arena)};
    const bool is_material = is_defined(shader.vertex) || is_defined(shader.surface);
    return (!reader.failed && is_material != is_defined(shader.post_process)) ||
           fail(error, "it is damaged: some of its code is missing");
}

}  // namespace rondo

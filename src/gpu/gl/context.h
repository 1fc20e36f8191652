// The back end for OpenGL 3.3 and ES 3. The two differ only in which shader code they are given.
#pragma once

#include "gpu/backend.h"
#include "gpu/gl/functions.h"

namespace rondo::gpu::gl {

inline constexpr int comparing_sampler = 2 * 2 * 3 * 3;
inline constexpr int sampler_count = comparing_sampler + 1;

constexpr int sampler_index(const Sampler& sampler) {
    if (sampler.compares) return comparing_sampler;
    return sampler.nearest + 2 * sampler.mipmaps + 4 * static_cast<int>(sampler.wrap_u) +
           12 * static_cast<int>(sampler.wrap_v);
}

struct Context : Functions {
    bool is_es = false;
    GLuint uniform_buffers[max_uniform_blocks] = {};
    GLuint samplers[sampler_count] = {};  ///< By `sampler_index`.
    GLuint copy_framebuffer = 0;
    Pipeline pipeline = {};  ///< Whose state is set, if any's.
    GLuint bound_textures[max_textures] = {};
    GLuint bound_samplers[max_textures] = {};
};

inline Context& context_of(Device& device) { return *static_cast<Context*>(device.backend_state); }

/// What a target's `native` holds.
enum TargetPart { DrawFramebuffer, ColorSamples, DepthSamples, ResolveFramebuffer, ResolvedColor };

void bind_to_edit(Context& gl, const TextureRecord& texture);

void create_buffer(Device& device, BufferRecord& buffer, Bytes content);
void destroy_buffer(Device& device, BufferRecord& buffer);
void restart_stream(Device& device, BufferRecord& stream);
void append_to_stream(Device& device, BufferRecord& stream, Bytes bytes);

bool create_texture(Device& device, TextureRecord& texture);
void destroy_texture(Device& device, TextureRecord& texture);
void write_texture(Device& device, TextureRecord& texture, const TexturePatch& patch);

bool create_shader(Device& device, ShaderRecord& shader, const ShaderDesc& desc, int variant, Error& error);
void destroy_shader(Device& device, ShaderRecord& shader);

void create_pipeline(Device& device, PipelineRecord& pipeline);
void destroy_pipeline(Device& device, PipelineRecord& pipeline);

bool create_target(Device& device, TargetRecord& target);
void destroy_target(Device& device, TargetRecord& target);

void begin_pass(Device& device, const TargetRecord* target, const PassDesc& desc);
void set_viewport(Device& device, const Viewport& viewport);
void set_scissor(Device& device, const Viewport& box);
void set_uniforms(Device& device, int slot, Bytes bytes);
void draw(Device& device, const DrawCall& call);
void copy_to_back_buffer(Device& device, const TargetRecord& target);
void copy_to_texture(Device& device, const TargetRecord& target, const TextureRecord& texture);
void read_back_buffer(Device& device, Span<Color> pixels);

}  // namespace rondo::gpu::gl

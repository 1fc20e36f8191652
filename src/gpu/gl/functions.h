// The functions that Rondo calls. OpenGL 3.3, OpenGL ES 3 and WebGL2 have them all.
#pragma once

// The prototypes give the pointers their types; nothing links to them.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// clang-format off
#define RONDO_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendColor) X(BlendFuncSeparate) X(BlitFramebuffer) \
    X(BufferData) X(BufferSubData) \
    X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(CompileShader) X(CompressedTexImage2D) X(CreateProgram) \
    X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteSamplers) \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced) X(Enable) X(EnableVertexAttribArray) \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) X(GenBuffers) X(GenFramebuffers) \
    X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) X(GetError) X(GetIntegerv) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi) \
    X(GetUniformBlockIndex) X(GetUniformLocation) X(LinkProgram) X(PolygonOffset) X(ReadBuffer) X(ReadPixels) \
    X(RenderbufferStorageMultisample) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameteri) \
    X(TexSubImage2D) X(Uniform1i) X(UniformBlockBinding) X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) \
    X(VertexAttribPointer) X(Viewport)
// clang-format on

namespace rondo::gpu::gl {

struct Functions {
#define RONDO_DECLARE(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    RONDO_GL_FUNCTIONS(RONDO_DECLARE)
#undef RONDO_DECLARE
};

}  // namespace rondo::gpu::gl

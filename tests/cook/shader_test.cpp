#include "cook/importing.h"
#include "formats/shader_data.h"

namespace rondo::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct ShaderImport : Importing {};

TEST_F(ShaderImport, HoldsOnlyTheFunctionsThatAreDefined) {
    const char* source =
        "\xef\xbb\xbf// No post_process,\r\n/* no change_surface. */ void change_vertex(inout Vertex v) {}";
    const Bytes file = cook("a.glsl", source);
    ShaderData shader;
    ASSERT_TRUE(read_shader_file(file, arena, shader, error)) << error.message;
    EXPECT_TRUE(is_defined(shader.vertex));
    EXPECT_FALSE(is_defined(shader.surface) || is_defined(shader.post_process));
    EXPECT_THAT(fact<std::vector<std::string>>("functions"), testing::ElementsAre("change_vertex"));
    EXPECT_EQ(string_of(cook("b.glsl", source)), string_of(file));
}

TEST_F(ShaderImport, FunctionThatIsSwitchedOffIsLeftOut) {
    cook("a.glsl", "#if 0\nvoid change_vertex(inout Vertex v) {}\n#endif\nvoid change_surface(inout Surface s) {}");
    EXPECT_THAT(fact<std::vector<std::string>>("functions"), testing::ElementsAre("change_surface"));
}

TEST_F(ShaderImport, AskingForLessPrecisionChangesNothing) {
    const char* frugal = "precision mediump float; vec4 post_process(vec2 uv) { lowp float a = uv.x; return vec4(a); }";
    EXPECT_EQ(string_of(cook("a.glsl", frugal)),
              string_of(cook("b.glsl", "vec4 post_process(vec2 uv) { float a = uv.x; return vec4(a); }")));
}

TEST_F(ShaderImport, ErrorHasTheUsersLine) {
    EXPECT_THAT(refusal("a.glsl", "\n\nvec4 post_process(vec2 uv) { return glow; }"),
                StartsWith("3: 'glow' : undeclared"));
    EXPECT_THAT(refusal("a.glsl", "void change_surface(inout Surface s) {\n s.alpha = 1 }"),
                StartsWith("2: syntax error"));
    EXPECT_THAT(refusal("a.glsl", "#version 330\nvec4 post_process(vec2 uv) {}"),
                StartsWith("1: a shader has no #version"));
}

TEST_F(ShaderImport, WhatTheEngineCannotGiveIsRefused) {
    const std::pair<const char*, const char*> cases[] = {
        {"float f() { return 1; }", "defines none of"},
        {"vec4 post_process(vec2 uv); void change_vertex(inout Vertex v) {}", "two files"},
        {"vec4 post_process(vec3 uv) { return vec4(0); }", "vec4 post_process(vec2 uv)"},
        {"void change_surface(Surface s) {}", "void change_surface(inout Surface surface)"},
        {"void main() {} void change_surface(inout Surface s) {}", "1: a shader has no main"},
        {"vec4 glow(); vec4 post_process(vec2 uv) { return glow(); }", "'glow' is called but has no body"},
        {"vec4 post_process(vec2 uv) { return post_process(uv); }", "'post_process' leads to a call of itself"},
        {"vec4 post_process(vec2 uv) { return gl_FragCoord; }", "\"gl_FragCoord\""},
        {"uniform float k; vec4 post_process(vec2 uv) { return vec4(k); }", "1: a shader has no uniforms"},
        {"uniform sampler2D own; vec4 post_process(vec2 uv) { return texture(own, uv); }", "\"own\""},
        {"void change_vertex(inout Vertex v) { v.uv = dFdx(v.uv); }", "change_surface"},
    };
    for (const auto& [source, cause] : cases) EXPECT_THAT(refusal("a.glsl", source), HasSubstr(cause)) << source;
}

}  // namespace
}  // namespace rondo::test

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

TEST_F(ShaderImport, ErrorHasTheUsersLine) {
    EXPECT_THAT(refusal("a.glsl", "\n\nvec4 post_process(vec2 uv) { return glow; }"),
                StartsWith("3: 'glow' : undeclared"));
    EXPECT_THAT(refusal("a.glsl", "void change_surface(inout Surface s) {\n s.alpha = 1 }"),
                StartsWith("2: syntax error"));
    EXPECT_THAT(refusal("a.glsl", "#version 330\nvec4 post_process(vec2 uv) {}"), StartsWith("1: '#version'"));
}

TEST_F(ShaderImport, WhatTheEngineCannotGiveIsRefused) {
    const std::pair<const char*, const char*> cases[] = {
        {"float f() { return 1; }", "defines none of"},
        {"vec4 post_process(vec2 uv); void change_vertex(inout Vertex v) {}", "two files"},
        {"vec4 post_process(vec3 uv) { return vec4(0); }", "vec4 post_process(vec2 uv)"},
        {"vec4 post_process(vec2 uv) { return gl_FragCoord; }", "\"gl_FragCoord\""},
        {"uniform float k; vec4 post_process(vec2 uv) { return vec4(k); }", "1: a shader has no uniforms"},
        {"uniform sampler2D own; vec4 post_process(vec2 uv) { return texture(own, uv); }", "\"own\""},
        {"void change_vertex(inout Vertex v) { v.uv = dFdx(v.uv); }", "change_surface"},
    };
    for (const auto& [source, cause] : cases) EXPECT_THAT(refusal("a.glsl", source), HasSubstr(cause)) << source;
}

}  // namespace
}  // namespace rondo::test

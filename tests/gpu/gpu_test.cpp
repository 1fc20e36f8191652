#include "gpu/gpu.h"

#include <gmock/gmock.h>

#include "platform/window.h"
#include "shaders/strip_shader.h"

namespace rondo::gpu {
namespace {

using testing::HasSubstr;
using Pixels = std::vector<Color>;

constexpr Vec2 corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
constexpr Color texels[] = {rgb(0xff0000), rgb(0x00ff00), rgb(0x0000ff), rgb(0xffffff)};

template <class T>
Bytes bytes_of(const T& value) {
    return {reinterpret_cast<const uint8_t*>(&value), sizeof value};
}

/// A back buffer of 2 x 2 pixels, and a draw that fills it with `texels`. The parameter asks for ES.
struct Gpu : testing::TestWithParam<bool> {
    Window window;
    Device* device = nullptr;
    Error error;
    PipelineDesc pipeline;
    DrawDesc square;

    void SetUp() override {
        ASSERT_TRUE(open_window(window, {.width = 2, .height = 2, .off_screen = true, .prefer_es = GetParam()}, error))
            << error.message;
        device = create_device({find_gl_function}, error);
        ASSERT_TRUE(device) << error.message;
        size_back_buffer(*device, 2, 2);
        pipeline = {.shader = create_shader(*device, strip_shader, error),
                    .buffers = {{sizeof(Vec2)}},
                    .attributes = {{AttributeFormat::Float2}},
                    .primitive = Primitive::TriangleStrip};
        square = {.pipeline = create_pipeline(*device, pipeline),
                  .buffers = {{create_buffer(*device, {.content = bytes_of(corners)})}},
                  .textures = {{}, {create_texture(*device, {"texels", 2, 2}), {.nearest = true}}},
                  .vertex_count = 4};
        write_texture(*device, square.textures[1].texture, {0, 0, 0, 2, 2, bytes_of(texels)});
    }

    void TearDown() override {
        if (device) {
            EXPECT_EQ(take_fault(*device), Fault::None);
            EXPECT_EQ(reinterpret_cast<unsigned (*)()>(find_gl_function("glGetError"))(), 0u);
        }
        destroy_device(device);
        close_window(window);
    }

    void draw_square(float depth = 0, Vec4 tint = {1, 1, 1, 1}) {
        set_uniforms(*device, 0, bytes_of(Vec4{0, 0, depth, 0}));
        set_uniforms(*device, 1, bytes_of(tint));
        draw(*device, square);
    }

    Pixels pixels() {
        Pixels read(4);
        read_back_buffer(*device, {read.data(), 4});
        return read;
    }
};

INSTANTIATE_TEST_SUITE_P(, Gpu, testing::Bool(), [](const auto& es) { return es.param ? "Es" : "Gl"; });

#define EXPECT_FAULT(fault, ...) \
    __VA_ARGS__;                 \
    EXPECT_EQ(take_fault(*device), Fault::fault)

TEST_P(Gpu, TexturesAndPixelsBothStartAtTheTop) {
    begin_pass(*device, {});
    draw_square();
    end_pass(*device);
    EXPECT_THAT(pixels(), testing::ElementsAreArray(texels));
    const Counters counters = take_counters(*device);
    EXPECT_EQ(counters.draw_calls, 1);
    EXPECT_EQ(counters.upload_bytes, sizeof corners + sizeof texels + 2 * sizeof(Vec4));
}

TEST_P(Gpu, TargetKeepsTheNearestAndResolvesToTheBackBuffer) {
    pipeline.depth = Depth::TestAndWrite;
    square.pipeline = create_pipeline(*device, pipeline);
    for (const int samples : {1, 4}) {
        const Target target = create_target(*device, {"scene", 2, 2, samples});
        begin_pass(*device, {.target = target, .clear = true});
        draw_square(-0.5f, {1, 0, 0, 1});
        draw_square(0.5f);
        end_pass(*device);
        copy_to_back_buffer(*device, target);
        EXPECT_EQ(pixels(), (Pixels{rgb(0xff0000), rgb(0), rgb(0), rgb(0xff0000)}));
        destroy_target(*device, target);
    }
}

TEST_P(Gpu, StreamIsDrawnFromAnOffsetThroughIndices) {
    const uint32_t indices[] = {0, 1, 2, 3};
    const Buffer stream = create_buffer(*device, {.use = BufferUse::Stream});
    restart_stream(*device, stream, sizeof(Vec4) + sizeof corners);
    append_to_stream(*device, stream, bytes_of(Vec4{}));
    append_to_stream(*device, stream, bytes_of(corners));
    square.buffers[0] = {stream, sizeof(Vec4)};
    square.indices = create_buffer(*device, {.use = BufferUse::Indices, .content = bytes_of(indices)});
    begin_pass(*device, {.clear = true});
    draw_square();
    end_pass(*device);
    EXPECT_THAT(pixels(), testing::ElementsAreArray(texels));
}

TEST_P(Gpu, DrawsKeepTheDataOfTheirTimeAndStayInTheirViewports) {
    const Texture data = square.textures[1].texture = create_texture(*device, {"data", 1, 1, 1, TextureFormat::Float4});
    begin_pass(*device, {});
    for (int i = 0; i < 4; ++i) {
        write_texture(*device, data, {0, 0, 0, 1, 1, bytes_of(Vec4{100.0f * i, 0, 0, 1000})});
        set_viewport(*device, {i % 2, i / 2, 1, 1});
        draw_square(0, Vec4{1, 1, 1, 1} / 1500);
    }
    EXPECT_FAULT(OutOfBounds, set_viewport(*device, {1, 0, 2, 2}));
    end_pass(*device);
    EXPECT_EQ(pixels(), (Pixels{rgb(0), rgb(0x110000), rgb(0x220000), rgb(0x330000)}));
}

TEST_P(Gpu, ScissorCountsFromTheTopAndEndsWithItsPass) {
    EXPECT_FAULT(OutsidePass, set_scissor(*device, {0, 0, 1, 1}));
    for (const Color background : {rgb(0xff0000), rgb(0x0000ff)}) {
        begin_pass(*device, {.clear = true, .clear_color = background});
        EXPECT_FAULT(OutOfBounds, set_scissor(*device, {1, 0, 2, 2}));
        set_scissor(*device, {1, 0, 1, 1});
        draw_square(0, {0, 1, 0, 1});
        end_pass(*device);
        EXPECT_EQ(pixels(), (Pixels{background, rgb(0x00ff00), background, background}));
    }
}

TEST_P(Gpu, VariantChoosesItsBranch) {
    pipeline.shader = create_shader(*device, strip_shader, error, 1);
    square.pipeline = create_pipeline(*device, pipeline);
    begin_pass(*device, {});
    draw_square(0, {0, 1, 1, 1});
    end_pass(*device);
    EXPECT_THAT(pixels(), testing::Each(rgb(0x00ffff)));
}

TEST_P(Gpu, DepthAndDataTexturesAreRefusedForOtherUses) {
    const Texture depth = create_texture(*device, {"depth", 2, 2, 1, TextureFormat::Depth});
    const Texture data = create_texture(*device, {"data", 2, 2, 1, TextureFormat::Float4});
    EXPECT_FAULT(WrongFormat, create_target(*device, {"not depth", 2, 2, 1, data}));
    EXPECT_FAULT(BadSize, create_target(*device, {"larger", 4, 4, 1, depth}));
    EXPECT_FAULT(BadSize, write_texture(*device, depth, {0, 0, 0, 2, 2, bytes_of(texels)}));
    EXPECT_FAULT(WrongFormat, copy_to_back_buffer(*device, create_target(*device, {"no colour", 2, 2, 1, depth})));
    EXPECT_FAULT(WrongFormat, copy_to_texture(*device, create_target(*device, {"colour", 2, 2}), data));
    EXPECT_FAULT(BadSize, copy_to_texture(*device, create_target(*device, {"larger colour", 4, 4}), data));
    begin_pass(*device, {});
    EXPECT_FAULT(WrongFormat, square.textures[1] = {depth}, draw_square());
    EXPECT_FAULT(WrongFormat, square.textures[1] = {data}, draw_square());
}

TEST_P(Gpu, WrongObjectsAreRefusedByName) {
    const Texture texture = square.textures[1].texture;
    EXPECT_FAULT(BadSize, EXPECT_FALSE(create_texture(*device, {"huge", limits_of(*device).texture_side + 1, 1})));
    EXPECT_FAULT(BadSize, create_texture(*device, {"too many levels", 4, 4, 4}));
    EXPECT_FAULT(BadSize, create_buffer(*device, {"empty"}));
    EXPECT_FAULT(BadSize, create_target(*device, {"too many samples", 2, 2, 1000}));
    EXPECT_FAULT(BadSize, write_texture(*device, texture, {0, 0, 0, 1, 1, bytes_of(texels)}));
    EXPECT_FAULT(OutOfBounds, write_texture(*device, texture, {0, 1, 0, 2, 2, bytes_of(texels)}));
    EXPECT_FAULT(WrongBufferUse, restart_stream(*device, square.buffers[0].buffer, 64));
    EXPECT_FAULT(OutOfBounds,
                 append_to_stream(*device, create_buffer(*device, {.use = BufferUse::Stream}), bytes_of(texels)));
    EXPECT_FAULT(TooManyObjects, while (create_pipeline(*device, pipeline)){});

    // The new texture takes the old one's slot.
    destroy_texture(*device, texture);
    EXPECT_EQ(create_texture(*device, {"next", 2, 2}).index, texture.index);
    EXPECT_FAULT(StaleHandle, write_texture(*device, texture, {0, 0, 0, 2, 2, bytes_of(texels)}));
}

TEST_P(Gpu, EachAxisWrapsInItsOwnWay) {
    // These corners reach from 1 to 2 in the texture, both ways.
    constexpr Vec2 beyond[] = {{1, -3}, {3, -3}, {1, -1}, {3, -1}};
    constexpr int texel_shown[3][2] = {{1, 1}, {0, 1}, {1, 0}};
    square.buffers[0] = {create_buffer(*device, {.content = bytes_of(beyond)})};
    for (int u = 0; u < 3; ++u) {
        for (int v = 0; v < 3; ++v) {
            square.textures[1].sampler = {
                .nearest = true, .wrap_u = static_cast<Wrap>(u), .wrap_v = static_cast<Wrap>(v)};
            begin_pass(*device, {});
            set_uniforms(*device, 0, bytes_of(Vec4{-2, 2, 0, 0}));
            set_uniforms(*device, 1, bytes_of(Vec4{1, 1, 1, 1}));
            draw(*device, square);
            end_pass(*device);
            const Pixels shown = pixels();
            for (int i = 0; i < 4; ++i) EXPECT_EQ(shown[i], texels[2 * texel_shown[v][i / 2] + texel_shown[u][i % 2]]);
        }
    }
}

TEST_P(Gpu, BlockTextureIsWholeBlocksWrittenByWholeLevels) {
    if (!limits_of(*device).block_formats) GTEST_SKIP();
    constexpr uint8_t red_over_blue[] = {0x00, 0xf8, 0x1f, 0x00, 0, 0, 0x55, 0x55};
    EXPECT_FAULT(BadSize, create_texture(*device, {"ragged", 6, 4, 1, TextureFormat::Bc1}));
    const Texture texture = create_texture(*device, {"blocks", 4, 4, 1, TextureFormat::Bc1});
    EXPECT_FAULT(BadSize, write_texture(*device, texture, {0, 0, 0, 2, 2, bytes_of(red_over_blue)}));
    EXPECT_FAULT(BadSize, write_texture(*device, texture, {0, 0, 0, 4, 4, bytes_of(texels)}));
    write_texture(*device, texture, {0, 0, 0, 4, 4, bytes_of(red_over_blue)});
    square.textures[1].texture = texture;
    begin_pass(*device, {});
    draw_square();
    end_pass(*device);
    EXPECT_EQ(pixels(), (Pixels{rgb(0xff0000), rgb(0xff0000), rgb(0x0000ff), rgb(0x0000ff)}));
}

TEST_P(Gpu, WrongDrawsAreRefusedByName) {
    EXPECT_FAULT(OutsidePass, draw(*device, square));
    begin_pass(*device, {});
    EXPECT_FAULT(InsidePass, begin_pass(*device, {}));
    EXPECT_FAULT(MissingUniforms, draw(*device, square));
    EXPECT_FAULT(OutOfBounds, square.vertex_count = 5, draw_square());
    EXPECT_FAULT(WrongBufferUse, square.indices = square.buffers[0].buffer, draw_square());
    EXPECT_FAULT(StaleHandle, square.textures[1] = {}, draw_square());
    pipeline.depth = Depth::Test;
    EXPECT_FAULT(NoDepthBuffer, square.pipeline = create_pipeline(*device, pipeline), draw_square());
    EXPECT_EQ(take_counters(*device).draw_calls, 0);
}

TEST_P(Gpu, ShaderThatDoesNotCompileIsNamed) {
    ShaderDesc broken = strip_shader;
    broken.glsl.fragment = broken.essl.fragment = "nonsense";
    EXPECT_FALSE(create_shader(*device, broken, error));
    EXPECT_THAT(error.message, testing::AllOf(HasSubstr("strip.glsl"), HasSubstr("error")));
}

TEST(GpuDevice, MissingFunctionIsNamed) {
    Error error;
    EXPECT_FALSE(create_device({[](const char*) -> void* { return nullptr; }}, error));
    EXPECT_THAT(error.message, HasSubstr("the graphics driver lacks gl"));
}

TEST(GpuShader, IsTranslatedForEveryBackEnd) {
    EXPECT_THAT(strip_shader.glsl.vertex, testing::StartsWith("#version 330"));
    EXPECT_THAT(strip_shader.essl.fragment, testing::StartsWith("#version 300 es"));
    EXPECT_THAT(strip_shader.hlsl.fragment, testing::AllOf(HasSubstr("register(b1)"), HasSubstr("register(t1)")));
}

}  // namespace
}  // namespace rondo::gpu

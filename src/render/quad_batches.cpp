#include "render/quad_batches.h"

#include <string.h>

#include "render/layers.h"
#include "shaders/edged_quad_shader.h"
#include "shaders/quad_shader.h"

namespace rondo {
namespace {

// A call to the driver costs about as much as copying this many quads, or drawing them the dearer way.
constexpr int quads_worth_a_call = 256;
constexpr int gathered_quads = 4096;

struct QuadUniforms {
    Mat4 from_eye_to_clip;
    Vec3 eye;
    float has_perspective;
    Vec2 texel_size;
    float y_sign;
    float pixel_size;
    Vec2 half_pixels;
    float snapping;
    float gives_coverage;
    float last_level;
    float smooths_texels;
    Vec2 unused;
};

/// Long runs go to the driver from where they lie; short ones are gathered first.
void upload_runs(gpu::Device& device, gpu::Buffer stream, Span<const SortItem> runs, Arena& work) {
    const size_t mark = work.used;
    Quad* gathered = push_room<Quad>(work, gathered_quads);
    int count = 0;
    for (const SortItem& item : runs) {
        const QuadRun& run = run_of(item);
        if (run.other) continue;
        const bool is_long = run.count >= quads_worth_a_call;
        if (is_long || count + run.count > gathered_quads) {
            gpu::append_to_stream(device, stream, bytes_in(gathered, count));
            count = 0;
        }
        if (is_long) {
            gpu::append_to_stream(device, stream, bytes_in(run.quads, run.count));
        } else {
            memcpy(gathered + count, run.quads, sizeof(Quad) * run.count);
            count += run.count;
        }
    }
    gpu::append_to_stream(device, stream, bytes_in(gathered, count));
    resize_arena(work, mark);
}

bool is_same(const PixelBox& a, const PixelBox& b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

bool blends_subpixels(uint32_t needs, const Brush& brush) {
    return (needs & detail::needs_subpixels) != 0 && brush.blend == BlendMode::Normal;
}

bool can_join(const QuadBatch& batch, const QuadRun& run) {
    if (batch.other || run.other || ((batch.needs ^ run.needs) & detail::needs_subpixels) != 0) return false;
    if (batch.brush->blend != run.brush->blend || !is_same(batch.brush->clip, run.brush->clip)) return false;
    const bool one_is_blank = batch.texture == blank_page.first || run.texture == blank_page.first;
    if (batch.texture != run.texture && !(one_is_blank && is_page(batch.texture) && is_page(run.texture))) return false;
    const bool burdens_batch = (run.needs & ~batch.needs) != 0 && batch.count >= quads_worth_a_call;
    const bool burdens_run = (batch.needs & ~run.needs) != 0 && run.count >= quads_worth_a_call;
    return !burdens_batch && !burdens_run;
}

/// How many of a run's quads, from `first` on, can be in one batch. OpenGL ES has no blending by a second colour from
/// the shader, so that of subpixel text is the batch's.
int count_alike(const QuadRun& run, int first) {
    if (!blends_subpixels(run.needs, *run.brush)) return run.count;
    int end = first + 1;
    while (end < run.count && run.quads[end].color == run.quads[first].color) ++end;
    return end - first;
}

QuadUniforms view_uniforms(const View& view) {
    // Seen at a slant, a pixel covers more of the plane. With perspective that is the shader's to work out.
    const float foreshortening = view.has_perspective ? 1 : max(absolute(view.backward.z), 1.0f / 16);
    QuadUniforms uniforms = {};
    uniforms.from_eye_to_clip = view.from_eye_to_clip;
    uniforms.eye = view.eye;
    uniforms.has_perspective = view.has_perspective;
    uniforms.y_sign = view.y_sign;
    uniforms.pixel_size = 1 / (view.pixels_per_unit * foreshortening);
    uniforms.half_pixels = view.pixels / 2;
    uniforms.snapping = view.is_upright ? 1 + view.has_hard_pixels : 0;
    return uniforms;
}

QuadShader choose_shader(const View& view, uint32_t needs, bool is_pixel_art) {
    if ((needs & (detail::needs_edges | detail::needs_bounds)) == 0 && !is_pixel_art) return QuadShader::Plain;
    if (view.is_3d) return QuadShader::Slanted;
    return needs & detail::needs_edges ? QuadShader::Edged : QuadShader::Bounded;
}

/// `sent` is what the GPU has. It is sent anew only if this batch needs something else.
void draw_batch(const LayerPass& pass, const QuadBatch& batch, QuadUniforms uniforms, QuadUniforms& sent) {
    const ImageTexture& image = is_page(batch.texture) ? pass.textures.pages[batch.texture]
                                                       : whole_texture(pass.textures, pass.device, batch.image);
    const bool smooths_texels = image.nearest && !pass.view.has_hard_pixels;
    const bool has_subpixels = blends_subpixels(batch.needs, *batch.brush);
    const gpu::Sampler sampler = {.nearest = image.nearest && !smooths_texels,
                                  .mipmaps = (batch.needs & detail::needs_mipmaps) != 0};
    uniforms.texel_size = Vec2{1, 1} / image.size;
    uniforms.gives_coverage = has_subpixels;
    uniforms.last_level = sampler.mipmaps ? gpu::level_count_of(pass.device, image.texture) - 1 : 0;
    uniforms.smooths_texels = smooths_texels;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bytes that are sent.
    if (memcmp(&uniforms, &sent, sizeof sent) != 0) gpu::set_uniforms(pass.device, 0, bytes_in(&(sent = uniforms), 1));

    const QuadShader shader = choose_shader(pass.view, batch.needs, smooths_texels);
    const gpu::Blend blend = has_subpixels ? gpu::Blend::Subpixel : blend_of(batch.brush->blend);
    gpu::draw(pass.device,
              {.pipeline = pass.quads.pipelines[static_cast<int>(shader)][static_cast<int>(blend)][pass.tests_depth],
               .buffers = {{pass.quads.stream, sizeof(Quad) * batch.first}},
               .textures = {{image.texture, sampler}},
               .vertex_count = 4,
               .instance_count = batch.count,
               .blend_color = batch.color});
}

void set_clip(const LayerPass& pass, const PixelBox& clip) {
    const PixelBox& area = pass.area;
    gpu::set_scissor(pass.device,
                     {area.x + clip.x, area.y + clip.y, min(clip.width, area.width), min(clip.height, area.height)});
}

}  // namespace

bool start_quad_drawer(QuadDrawer& drawer, gpu::Device& device, Error& error) {
    using enum gpu::AttributeFormat;
    drawer.stream = gpu::create_buffer(device, {.label = "quads", .use = gpu::BufferUse::Stream});
    gpu::PipelineDesc desc = {
        .label = "quads",
        .buffers = {{.stride = sizeof(Quad), .per_instance = true}},
        .attributes = {{Float4, 0, offsetof(Quad, center)},
                       {Float, 0, offsetof(Quad, rotation)},
                       {Unorm8x4, 0, offsetof(Quad, color)},
                       {Uint2, 0, offsetof(Quad, source)}},
        .primitive = gpu::Primitive::TriangleStrip,
    };
    for (int variant = 0; variant < quad_shader_count; ++variant) {
        desc.shader = gpu::create_shader(device, variant == 0 ? quad_shader : edged_quad_shader, error, variant);
        if (!desc.shader) return false;
        for (int i = 0; i < 2 * blend_count; ++i) {
            desc.blend = static_cast<gpu::Blend>(i / 2);
            desc.depth = i % 2 ? gpu::Depth::Test : gpu::Depth::Ignore;
            drawer.pipelines[variant][i / 2][i % 2] = gpu::create_pipeline(device, desc);
        }
    }
    return true;
}

void begin_quads(QuadDrawer& drawer, gpu::Device& device, const Canvas& canvas) {
    size_t count = 0;
    for (const View* view = canvas.views.first; view; view = view->next) {
        for (const QuadRun* run = view->runs.first; run; run = run->next) count += run->count;
    }
    gpu::restart_stream(device, drawer.stream, sizeof(Quad) * count);
    drawer.uploaded = 0;
}

Span<const QuadBatch> batch_quads(QuadDrawer& drawer, gpu::Device& device, const View& view,
                                  Span<const QuadRun> late_runs, Arena& work) {
    const Span<const SortItem> runs = order_runs(view, late_runs, work);
    upload_runs(device, drawer.stream, runs, work);

    // Nothing else is pushed meanwhile, so the batches lie side by side.
    QuadBatch* const batches = push_room<QuadBatch>(work, 0);
    int count = 0;
    for (const SortItem& item : runs) {
        const QuadRun& run = run_of(item);
        int done = 0;
        do {
            const Color color = blends_subpixels(run.needs, *run.brush) ? run.quads[done].color : Color{};
            if (count == 0 || !can_join(batches[count - 1], run) || batches[count - 1].color != color) {
                *push_room<QuadBatch>(work, 1) = {.first = drawer.uploaded,
                                                  .image = run.image,
                                                  .brush = run.brush,
                                                  .color = color,
                                                  .other = run.other};
                ++count;
            }
            QuadBatch& batch = batches[count - 1];
            if (batch.texture == blank_page.first) batch.texture = run.texture;
            const int alike = count_alike(run, done);
            batch.count += alike;
            batch.needs |= run.needs;
            drawer.uploaded += alike;
            done += alike;
        } while (done < run.count);
    }
    return {batches, count};
}

void draw_layers(const LayerPass& pass, Span<const QuadBatch> batches) {
    const QuadUniforms uniforms = view_uniforms(pass.view);
    QuadUniforms sent = {};
    PixelBox clip = plain_brush.clip;
    for (const QuadBatch& batch : batches) {
        if (!is_same(clip, batch.brush->clip)) set_clip(pass, clip = batch.brush->clip);
        if (batch.other) {
            LayerPass blended = pass;
            blended.blend = batch.brush->blend;
            batch.other->draw(blended, batch.other->data);
            sent = {};
        } else {
            draw_batch(pass, batch, uniforms, sent);
        }
    }
    if (!is_same(clip, plain_brush.clip)) set_clip(pass, plain_brush.clip);
}

}  // namespace rondo

#include "render/quad_batches.h"

#include <string.h>

#include "render/sort.h"
#include "shaders/edged_quad_shader.h"
#include "shaders/quad_shader.h"

namespace rondo {
namespace {

// A call to the driver costs about as much as copying this many quads, or drawing them the dearer way.
constexpr int quads_worth_a_call = 256;
constexpr int gathered_quads = 4096;

struct QuadUniforms {
    Mat4 to_clip;
    Vec3 eye;
    float has_perspective;
    Vec2 texel_size;
    float y_sign;
    float pixel_size;
};

Span<SortItem> sort_runs(const View& view, Arena& work) {
    SortItem* items = push_room<SortItem>(work, view.runs.count);
    int count = 0;
    int lowest = INT32_MAX;
    for (const QuadRun* run = view.runs.first; run; run = run->next) {
        if (run->count == 0 || run->texture == late_texture) continue;
        items[count++] = {static_cast<uint64_t>(run->layer), run};
        lowest = min(lowest, run->layer);
    }
    // Counted from the lowest, layers on both sides of zero differ in few bytes.
    for (SortItem& item : Span(items, count)) item.key -= static_cast<uint64_t>(lowest);
    return sort_by_key({items, count}, work);
}

/// Long runs go to the driver from where they lie; short ones are gathered first.
void upload_runs(gpu::Device& device, gpu::Buffer stream, Span<const SortItem> runs, Arena& work) {
    const size_t mark = work.used;
    Quad* gathered = push_room<Quad>(work, gathered_quads);
    int count = 0;
    for (const SortItem& item : runs) {
        const QuadRun& run = *static_cast<const QuadRun*>(item.value);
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

bool can_join(const QuadBatch& batch, const QuadRun& run) {
    const bool one_is_blank = batch.texture == blank_page.first || run.texture == blank_page.first;
    if (batch.texture != run.texture && !(one_is_blank && is_page(batch.texture) && is_page(run.texture))) return false;
    const bool burdens_batch = (run.needs & ~batch.needs) != 0 && batch.count >= quads_worth_a_call;
    const bool burdens_run = (batch.needs & ~run.needs) != 0 && run.count >= quads_worth_a_call;
    return !burdens_batch && !burdens_run;
}

}  // namespace

bool start_quad_drawer(QuadDrawer& drawer, gpu::Device& device, Error& error) {
    using enum gpu::AttributeFormat;
    drawer.stream = gpu::create_buffer(device, {.label = "quads", .use = gpu::BufferUse::Stream});
    for (int edges = 0; edges < 2; ++edges) {
        const gpu::Shader shader = gpu::create_shader(device, edges ? edged_quad_shader : quad_shader, error);
        if (!shader) return false;
        for (int depth = 0; depth < 2; ++depth) {
            const gpu::PipelineDesc desc = {
                .label = "quads",
                .shader = shader,
                .buffers = {{.stride = sizeof(Quad), .per_instance = true}},
                .attributes = {{Float4, 0, offsetof(Quad, center)},
                               {Float, 0, offsetof(Quad, rotation)},
                               {Unorm8x4, 0, offsetof(Quad, color)},
                               {Uint2, 0, offsetof(Quad, source)}},
                .primitive = gpu::Primitive::TriangleStrip,
                .blend = gpu::Blend::Premultiplied,
                .depth = depth ? gpu::Depth::Test : gpu::Depth::Ignore,
            };
            drawer.pipelines[edges][depth] = gpu::create_pipeline(device, desc);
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

Span<const QuadBatch> batch_quads(QuadDrawer& drawer, gpu::Device& device, const View& view, Arena& work) {
    const Span<const SortItem> runs = sort_runs(view, work);
    upload_runs(device, drawer.stream, runs, work);

    QuadBatch* batches = push_room<QuadBatch>(work, runs.count);
    int count = 0;
    for (const SortItem& item : runs) {
        const QuadRun& run = *static_cast<const QuadRun*>(item.value);
        if (count == 0 || !can_join(batches[count - 1], run)) {
            batches[count++] = {.first = drawer.uploaded, .image = run.image};
        }
        QuadBatch& batch = batches[count - 1];
        if (batch.texture == blank_page.first) batch.texture = run.texture;
        batch.count += run.count;
        batch.needs |= run.needs;
        drawer.uploaded += run.count;
    }
    return {batches, count};
}

void draw_quads(const QuadDrawer& drawer, gpu::Device& device, Textures& textures, const View& view,
                Span<const QuadBatch> batches, bool tests_depth) {
    // Seen at a slant, a pixel covers more of the plane. With perspective that is the shader's to work out.
    const float foreshortening = view.has_perspective ? 1 : max(absolute(view.backward.z), 1.0f / 16);
    QuadUniforms uniforms = {view.to_clip, view.eye,    view.has_perspective ? 1.0f : 0.0f,
                             {},           view.y_sign, 1 / (view.pixels_per_unit * foreshortening)};
    for (const QuadBatch& batch : batches) {
        const ImageTexture& image =
            is_page(batch.texture) ? textures.pages[batch.texture] : whole_texture(textures, device, batch.image);
        if (const Vec2 texel_size = Vec2{1, 1} / image.size; texel_size != uniforms.texel_size) {
            uniforms.texel_size = texel_size;
            gpu::set_uniforms(device, 0, bytes_in(&uniforms, 1));
        }
        const gpu::Sampler sampler = {.nearest = image.nearest, .mipmaps = (batch.needs & detail::needs_mipmaps) != 0};
        gpu::draw(device, {.pipeline = drawer.pipelines[(batch.needs & detail::needs_edges) != 0][tests_depth],
                           .buffers = {{drawer.stream, sizeof(Quad) * batch.first}},
                           .textures = {{image.texture, sampler}},
                           .vertex_count = 4,
                           .instance_count = batch.count});
    }
}

}  // namespace rondo

#include "render/scene/lines.h"

#include "shaders/line_shader.h"

namespace rondo {

bool start_line_drawer(LineDrawer& drawer, gpu::Device& device, Error& error) {
    using enum gpu::AttributeFormat;
    const gpu::Shader shader = gpu::create_shader(device, line_shader, error);
    if (!shader) return false;
    drawer.stream = gpu::create_buffer(device, {"debug lines", gpu::BufferUse::Stream});
    for (int depth = 0; depth < 2; ++depth) {
        drawer.pipelines[depth] = gpu::create_pipeline(
            device, {.label = "debug lines",
                     .shader = shader,
                     .buffers = {{sizeof(LineEnd)}},
                     .attributes = {{Float3, 0, offsetof(LineEnd, position)}, {Unorm8x4, 0, offsetof(LineEnd, color)}},
                     .primitive = gpu::Primitive::Lines,
                     .blend = gpu::Blend::Premultiplied,
                     .depth = depth ? gpu::Depth::Test : gpu::Depth::Ignore});
    }
    return true;
}

void draw_view_lines(const LineDrawer& drawer, gpu::Device& device, const View& view, bool has_depth, Arena& work) {
    for (int on_top = 0; on_top < 2; ++on_top) {
        const Chain<LineDraw>& lines = view.lines[on_top];
        if (lines.count == 0) continue;
        LineEnd* ends = push_room<LineEnd>(work, size_t{2} * lines.count);
        int count = 0;
        for (const LineDraw* line = lines.first; line; line = line->next) {
            for (const LineEnd& end : line->ends) ends[count++] = end;
        }
        gpu::restart_stream(device, drawer.stream, sizeof(LineEnd) * count);
        gpu::append_to_stream(device, drawer.stream, bytes_in(ends, count));
        gpu::set_uniforms(device, 0, bytes_in(&view.to_clip, 1));
        const gpu::DrawDesc draw = {
            .pipeline = drawer.pipelines[has_depth && !on_top], .buffers = {{drawer.stream}}, .vertex_count = count};
        gpu::draw(device, draw);
    }
}

}  // namespace rondo

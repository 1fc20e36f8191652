// Showing a picture that does not fill the window, or that has fewer pixels than it covers.
#pragma once

#include "gpu/gpu.h"
#include "render/canvas.h"

namespace rondo {

struct Letterbox {
    gpu::Pipeline pipeline = {};
    gpu::Texture picture = {};
    int width = 0;  ///< Of the picture.
    int height = 0;
};

bool start_letterbox(Letterbox& letterbox, gpu::Device& device, Error& error);

/// The texture to draw the picture into.
gpu::Texture fit_letterbox(Letterbox& letterbox, gpu::Device& device, int width, int height);

/// Whether a view changes what is under it in some other way than by covering it or adding to it.
bool reads_picture(const View& view);

/// Lays the picture over `box` of the back buffer, moved by `scroll` of its own pixels. The first of a frame
/// blackens the rest.
void show_in_letterbox(const Letterbox& letterbox, gpu::Device& device, const PixelBox& box, Vec2 scroll,
                       bool is_first);

}  // namespace rondo

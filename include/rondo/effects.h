// Drawing into an image, and changing the finished picture with a shader. docs/shaders.md has both at length.
#pragma once

#include <rondo/assets.h>
#include <rondo/canvas.h>

namespace rondo {

namespace detail {

/// The high half of a render target's id, which tells it from a file's.
inline constexpr uint64_t render_target_mark = 0x7461726700000000;

constexpr bool is_render_target(Image image) { return image.id >> 32 == render_target_mark >> 32; }

}  // namespace detail

/// The image of this name that the game draws into. It goes wherever an `Image` does, even before it is drawn.
constexpr Image render_target(const char* name) {
    const uint64_t hash = detail::hash_name(name);
    return {detail::render_target_mark | static_cast<uint32_t>(hash ^ hash >> 32)};
}

struct TargetDesc {
    Image image = {};  ///< From `render_target`.
    int width = 256;   ///< In pixels, from 1 to 4096, as is the height.
    int height = 256;
    Color background = rgba(0x00000000);
    bool pixel_art = false;  ///< It is drawn without multisampling, and enlarged without smoothing.
};

/// Sends what follows into the image, starting with a view through the default `Camera2D`. There a canvas unit is a
/// pixel. A frame's targets are drawn before the screen, in the order of these calls.
RONDO_API void begin_target(Canvas& canvas, const TargetDesc& desc);

/// Goes back to the view of the screen that was current before.
RONDO_API void end_target(Canvas& canvas);

struct PostProcessDesc {
    Shader shader = {};  ///< One that defines `post_process`. With none, nothing happens.
    Vec4 parameters[4] = {{}, {}, {}, {}};
    Image extra_image = {};
};

/// Passes all that has been drawn so far, on the screen or in the current target, through a shader. What follows is
/// drawn over the result, in a new view through the same camera.
RONDO_API void post_process(Canvas& canvas, const PostProcessDesc& desc);

}  // namespace rondo

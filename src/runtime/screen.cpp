#include "runtime/screen.h"

#include <rondo/debug.h>

#include "base/os.h"
#include "render/frame.h"

namespace rondo {

static PixelSize screen_pixels(const Screen& screen) {
    return screen.window.handle ? window_pixels(screen.window) : screen.first_size;
}

bool open_screen(Screen& screen, const ScreenDesc& desc, const ProjectSettings& settings, Error& error) {
    screen = {};
    screen.mode = desc.mode;
    screen.first_size = desc.size;
    screen.canvas_height = static_cast<float>(settings.simulation.canvas_height);
    screen.scaling = settings.window.scaling;
    screen.canvas = create_canvas(settings.memory.draw_mb * megabyte);
    if (desc.mode == ScreenMode::Blind) return true;

    const WindowDesc window = {desc.title, desc.size.width, desc.size.height, desc.mode == ScreenMode::OffScreen};
    if (open_window(screen.window, window, error)) {
        screen.renderer =
            create_renderer({.find_gl_function = find_gl_function, .samples = settings.window.samples}, error);
    }
    if (!screen.renderer) {
        close_screen(screen);
        return false;
    }
    screen.reported_size = screen_canvas_size(screen);
    if (desc.mode == ScreenMode::Window) {
        open_devices(screen.devices);
        set_window_vsync(screen.window, screen.granted.vsync);
    }
    return true;
}

void close_screen(Screen& screen) {
    close_devices(screen.devices);
    if (screen.renderer) destroy_renderer(screen.renderer);
    if (screen.canvas) destroy_canvas(screen.canvas);
    close_window(screen.window);
    screen = {};
}

Vec2 screen_canvas_size(const Screen& screen) { return canvas_size_of(screen_pixels(screen), screen.canvas_height); }

Vec2 to_picture(const Screen& screen, Vec2 point) {
    const PixelSize window = screen_pixels(screen);
    const Scaling& scaling = screen.scaling;
    const PixelBox box = picture_box(scaling, window.width, window.height);
    const bool is_fixed = scaling.mode == ScalingMode::PixelPerfect;
    const double height = screen.canvas_height;
    const double width =
        scaling.mode == ScalingMode::Expand ? height * box.width / box.height : height * scaling.width / scaling.height;
    const double pixel = height / (is_fixed ? scaling.height : box.height);
    // From the middle, where the canvas and the pixels agree even if the box's shape has been rounded.
    const auto convert = [&](float units, int box_start, int box_side, int pixels, double canvas_side) {
        // The margin makes up for the rounding of a whole pixel on its way into units.
        const double in_box = __builtin_floor(units / height * window.height + 0.01) - box_start;
        const double in_picture = __builtin_floor((in_box + 0.5) * pixels / box_side);
        return static_cast<float>(canvas_side / 2 + (in_picture + 0.5 - pixels / 2.0) * pixel);
    };
    return {convert(point.x, box.x, box.width, is_fixed ? scaling.width : box.width, width),
            convert(point.y, box.y, box.height, is_fixed ? scaling.height : box.height, height)};
}

static void move_into_picture(const Screen& screen, InputEvent& event) {
    using enum InputKind;
    if (event.kind == MousePosition || event.kind == TouchDown || event.kind == TouchMove) {
        event.value = to_picture(screen, event.value);
    } else if (event.kind == MouseMotion) {
        const PixelSize window = screen_pixels(screen);
        const PixelBox box = picture_box(screen.scaling, window.width, window.height);
        event.value *= static_cast<float>(window.height) / static_cast<float>(box.height);
    }
}

/// The picture changes shape with the window, unless it has bars, and also when it gains or loses those.
static void report_canvas_size(Screen& screen, List<InputEvent>& events) {
    for (int i = events.count - 1; i >= 0; --i) {
        if (events[i].kind == InputKind::CanvasSize) remove_at(events, i);
    }
    const Scaling& scaling = screen.scaling;
    const PixelSize shape =
        scaling.mode == ScalingMode::Expand ? screen_pixels(screen) : PixelSize{scaling.width, scaling.height};
    const Vec2 size = canvas_size_of(shape, screen.canvas_height);
    if (size != screen.reported_size) add(events, {InputKind::CanvasSize, 0, 0, size});
    screen.reported_size = size;
}

void poll_screen(Screen& screen, List<InputEvent>& events) {
    shorten(events, 0);
    if (screen.mode != ScreenMode::Window) return;
    RONDO_PROFILE("input");
    poll_devices(screen.devices, screen.window, screen.canvas_height, events);
    for (InputEvent& event : events) move_into_picture(screen, event);
    report_canvas_size(screen, events);
    if (const Vec2 size = resized_to(screen.window); size.x > 0 && size != screen.reported_window_size)
        add(events, {InputKind::WindowSize, 0, 0, screen.reported_window_size = size});
    // Only a change that the system made by itself is news. The echo of the game's own wish could
    // arrive after the game has changed its mind, and change it back.
    for (int i = events.count - 1; i >= 0; --i) {
        const bool is_echo = (events[i].value.x != 0) == screen.granted.fullscreen;
        if (events[i].kind == InputKind::Fullscreen && is_echo) remove_at(events, i);
    }
}

void grant_wishes(Screen& screen, const Wishes& wishes) {
    if (screen.mode != ScreenMode::Window) return;
    Window& window = screen.window;
    const Wishes& granted = screen.granted;
    if (wishes.fullscreen != granted.fullscreen) set_window_fullscreen(window, wishes.fullscreen);
    if (wishes.vsync != granted.vsync) set_window_vsync(window, wishes.vsync);
    if (wishes.text_input != granted.text_input) set_window_text_input(window, wishes.text_input);
    if (wishes.relative_mouse != granted.relative_mouse) set_window_relative_mouse(window, wishes.relative_mouse);
    if (wishes.size_requests != granted.size_requests) {
        const PixelSize size = wishes.width > 0 ? PixelSize{wishes.width, wishes.height} : screen.first_size;
        resize_window(window, size.width, size.height);
    }
    screen.devices.dead_zone = wishes.dead_zone;
    screen.granted = wishes;
}

void grant_rumbles(Screen& screen, const World& world) {
    for (int pad = 0; pad < max_pads; ++pad) {
        const Rumble& rumble = world.rumbles[pad];
        if (rumble == screen.rumbles[pad]) continue;
        screen.rumbles[pad] = rumble;
        const float ticks = static_cast<float>(rumble.last_tick + 1 - world.clock.ticks);
        const float seconds = ticks / static_cast<float>(world.clock.tick_rate);
        // To SDL, a length of zero means for ever.
        rumble_pad(screen.devices, pad, ticks > 0 ? rumble.low : 0, ticks > 0 ? rumble.high : 0, max(seconds, 0.001f));
    }
}

Canvas& begin_screen_frame(Screen& screen, const World* world, float tick_fraction) {
    const PixelSize size = screen_pixels(screen);
    // Unlike the other wishes, these hold with no window too, as a screenshot shows them.
    if (world) screen.scaling = world->wishes.scaling;
    if (world && screen.renderer) set_renderer_samples(*screen.renderer, world->wishes.samples);
    begin_frame(*screen.canvas, {size.width, size.height, screen.canvas_height, tick_fraction, world, screen.scaling});
    return *screen.canvas;
}

bool render_screen(Screen& screen) {
    if (screen.mode != ScreenMode::Window || is_window_hidden(screen.window)) return false;
    render_frame(*screen.renderer, *screen.canvas);
    return true;
}

void present_screen(Screen& screen) {
    RONDO_PROFILE("present");
    present_window(screen.window);
}

Picture capture_frame(Screen& screen, Arena& arena) {
    render_frame(*screen.renderer, *screen.canvas);
    return read_frame(*screen.renderer, arena);
}

int64_t shortest_frame_ns(const Screen& screen) {
    const int64_t capped = screen.granted.frame_cap > 0 ? ns_per_second / screen.granted.frame_cap : 0;
    if (!screen.granted.vsync && !is_window_hidden(screen.window)) return capped;
    // Some drivers ignore vsync, and none waits for a hidden window. A limit a little above the
    // display's rate stops those from spinning, and never holds back one that works.
    return max(capped, static_cast<int64_t>(0.9 * ns_per_second / display_refresh_rate(screen.window)));
}

}  // namespace rondo

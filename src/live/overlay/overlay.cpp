#include "live/overlay/overlay.h"

#include "live/conduct.h"
#include "live/overlay/panels.h"
#include "render/frame.h"

namespace rondo {

using namespace overlay;

static void draw_notice(Pen& pen, const char* text, Color dot, float bottom) {
    const char* shown =
        copy_of(pen, std::string_view(text).substr(0, fitting_length(pen, text, pen.size.x - 2 * margin - 50)));
    draw_panel(pen, {margin, bottom - 36}, {width_of(shown) + 48, 36});
    draw_circle(pen.canvas,
                {.center = Vec2{margin + 18, bottom - 18} * pen.unit, .radius = 4 * pen.unit, .color = dot});
    write(pen, shown, {margin + 32, bottom - 18}, text_color);
}

void draw_overlay(Canvas& canvas, const Session& session, OverlayParts parts) {
    begin_overlay(canvas);
    Scratch scratch;
    const float unit = canvas_size(canvas).y / 720;
    Pen pen = {canvas, unit, canvas_size(canvas) / unit, scratch};
    const float top = draw_trouble(pen, session);
    const bool shows_performance = session.performance.is_shown && session.game.has_started;
    draw_watches(pen, shows_performance ? draw_performance(pen, session.performance, top) : top);
    if (parts == OverlayParts::Lasting) return;

    if (session.shows_help) draw_help(pen, top);
    if (shows_timeline(session)) draw_timeline(pen, session);
    const float bottom = pen.size.y - (shows_timeline(session) ? 98 : margin);
    if (session.workshop.is_building) {
        draw_notice(pen, "Building", warning_color, bottom);
    } else if (const CookProgress cooking = session.workshop.cook_progress; cooking.done < cooking.total) {
        draw_notice(pen, format_text(scratch, "Cooking assets: %d of %d", cooking.done, cooking.total), warning_color,
                    bottom);
    } else if (!session.has_assets) {
        draw_notice(pen, "Cooking assets", warning_color, bottom);
    } else if (now_ns() < session.notice.until_ns) {
        draw_notice(pen, session.notice.text.c_str(), session.notice.is_warning ? warning_color : good_color, bottom);
    }
}

}  // namespace rondo

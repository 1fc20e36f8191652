// The themes that the engine makes.
#include "sim/ui/checking.h"
#include "sim/ui/parts.h"
#include "sim/ui/state.h"

namespace rondo {
namespace {

constexpr Color clear_color = rgba(0);

UiStyle in_every_state(UiLook look) {
    const UiLook dimmed = {fade(look.fill, 0.45f), fade(look.border, 0.45f), fade(look.text, 0.36f)};
    return {.normal = look, .hovered = look, .pressed = look, .disabled = dimmed};
}

UiStyle shaped(UiStyle style, UiEdges padding, float min_height, float corner_radius) {
    style.padding = padding;
    style.min_height = min_height;
    style.corner_radius = corner_radius;
    style.border_width = 1;
    return style;
}

UiStyle responding(UiStyle style, Color hovered, Color pressed) {
    style.hovered.fill = hovered;
    style.pressed.fill = pressed;
    return style;
}

bool is_light(Color color) { return 3 * color.r + 6 * color.g + color.b > 1400; }

void add_buttons(UiTheme& theme, const UiPalette& palette) {
    const auto raised = [&](float amount) { return mix(palette.surface, palette.text, amount); };
    const auto& [accent, surface, text, font, radius, scale] = palette;
    const Color on_accent = is_light(accent) ? mix(accent, rgb(0), 0.88f) : Color{};

    theme.button = shaped(in_every_state({raised(0.1f), fade(text, 0.09f), text}), {20, 8}, 44, radius);
    theme.button = responding(theme.button, raised(0.19f), raised(0.05f));
    theme.button.hovered.border = fade(text, 0.2f);
    theme.button.press_depth = 1.5f;

    theme.primary_button = shaped(in_every_state({accent, clear_color, on_accent}), {20, 8}, 44, radius);
    theme.primary_button = responding(theme.primary_button, mix(accent, {}, 0.2f), mix(accent, rgb(0), 0.15f));
    theme.primary_button.disabled = theme.button.disabled;
    theme.primary_button.press_depth = 1.5f;

    theme.item = shaped(in_every_state({fade(text, 0), clear_color, text}), {12, 6}, 38, radius * 0.75f);
    theme.item = responding(theme.item, fade(text, 0.08f), fade(text, 0.14f));
    theme.selected_item =
        shaped(in_every_state({fade(accent, 0.26f), fade(accent, 0.5f), text}), {12, 6}, 38, radius * 0.75f);
    theme.selected_item = responding(theme.selected_item, fade(accent, 0.36f), fade(accent, 0.44f));
}

void add_settings(UiTheme& theme, const UiPalette& palette) {
    const auto& [accent, surface, text, font, radius, scale] = palette;
    const Color sunken = is_light(surface) ? mix(surface, {}, 0.6f) : mix(surface, rgb(0), 0.35f);
    const float round = radius > 0 ? 100 : 0;

    theme.setting = shaped(in_every_state({fade(text, 0), clear_color, text}), {12, 5}, 44, radius);
    theme.setting = responding(theme.setting, fade(text, 0.06f), fade(text, 0.09f));

    theme.field = shaped(in_every_state({sunken, fade(text, 0.13f), text}), {10, 4}, 34, radius * 0.75f);
    theme.field.hovered.border = fade(text, 0.3f);
    theme.field.pressed.border = accent;
    theme.field.text_size = 18;

    theme.track = shaped(in_every_state({mix(surface, text, 0.2f), clear_color, fade(text, 0.7f)}), {}, 6, round);
    theme.track.text_size = 17;
    theme.bar = shaped(in_every_state({accent}), {}, 10, round);
    theme.bar = responding(theme.bar, mix(accent, {}, 0.15f), mix(accent, {}, 0.15f));
    theme.bar.disabled.fill = mix(surface, text, 0.28f);
    theme.knob = shaped(in_every_state({rgb(0xf6f8fc), rgba(0x00000020)}), {}, 0, round);
    theme.knob.disabled.fill = mix(surface, text, is_light(surface) ? 0.08f : 0.45f);
    theme.knob.shadow_size = 3;

    theme.list = shaped(in_every_state({sunken, fade(text, 0.08f), text}), 5, 0, radius);
    theme.scroll_thumb = shaped(in_every_state({fade(text, 0.24f)}), {}, 0, round);
    theme.scroll_thumb = responding(theme.scroll_thumb, fade(text, 0.42f), fade(text, 0.6f));
}

void scale_style(UiStyle& style, float scale) {
    UiEdges& padding = style.padding;
    float* const lengths[] = {&padding.left,      &padding.top,         &padding.right,      &padding.bottom,
                              &style.min_height,  &style.corner_radius, &style.border_width, &style.shadow_size,
                              &style.press_depth, &style.text_size};
    for (float* length : lengths) *length *= scale;
}

}  // namespace

UiTheme make_ui_theme(const UiPalette& palette) {
    const auto& [accent, surface, text, font, radius, scale] = palette;
    UiTheme theme = {.font = font,
                     .backdrop = rgba(0x05070c9c),
                     .selection = fade(accent, 0.42f),
                     .divider = fade(text, 0.12f),
                     .caret = text,
                     .gap = 8 * scale,
                     .control_width = 230 * scale,
                     .scale = scale,
                     .animation_seconds = 0.12f};
    theme.label = theme.heading = in_every_state({.text = text});
    theme.heading.text_size = 28;
    theme.heading.padding = {0, 0, 0, 6};
    theme.panel = shaped(in_every_state({surface, fade(text, 0.11f), text}), 24, 0, radius * 1.75f);
    theme.panel.disabled = theme.panel.normal;
    theme.panel.shadow_size = 28;
    theme.focus_ring = shaped(in_every_state({.border = mix(accent, text, 0.3f)}), 3, 0, 0);
    theme.focus_ring.border_width = 2;
    add_buttons(theme, palette);
    add_settings(theme, palette);

    for (const auto role : ui_roles) scale_style(theme.*role, scale);
    return theme;
}

UiStyle textured_style(const UiStyle& style, Image image, UiEdges slice, float slice_scale) {
    UiStyle textured = style;
    textured.image = image;
    textured.slice = slice;
    textured.slice_scale = slice_scale;
    textured.shadow_size = 0;
    // A tint can only darken, so what lights up under the mouse has to rest a little below white.
    textured.normal.fill = style.hovered.fill == style.normal.fill ? Color{} : rgb(0xe4e4e4);
    textured.hovered.fill = {};
    textured.pressed.fill = style.pressed.fill == style.normal.fill ? Color{} : rgb(0xbcbcbc);
    textured.disabled.fill = rgba(0xb0b0b090);
    return textured;
}

void set_ui_theme(World& world, const UiTheme& theme) {
    Ui& ui = ui_of(world);
    *ui.theme = checked(theme);
    ui.state->has_theme = ui.state->is_used = true;
}

const UiTheme& ui_theme(const World& world) {
    const Ui& ui = ui_of(world);
    return ui.state->has_theme ? *ui.theme : ui.default_theme;
}

}  // namespace rondo

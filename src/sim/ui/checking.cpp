#include "sim/ui/checking.h"

#include "sim/ui/parts.h"

namespace rondo {

float checked(float length) {
    return __builtin_isfinite(length) ? clamp(length, -UiSize::unlimited, UiSize::unlimited) : 0;
}

Vec2 checked(Vec2 offset) { return {checked(offset.x), checked(offset.y)}; }

UiEdges checked(UiEdges edges) {
    return {checked(edges.left), checked(edges.top), checked(edges.right), checked(edges.bottom)};
}

UiSize checked(UiSize size) {
    const auto limit = [](float length) { return length > 0 ? min(length, UiSize::unlimited) : 0; };
    return {size.kind, limit(size.amount), limit(size.least), limit(size.most)};
}

UiStyle checked(UiStyle style) {
    style.slice = checked(style.slice);
    style.padding = checked(style.padding);
    float* const lengths[] = {&style.slice_scale, &style.min_height,  &style.corner_radius, &style.border_width,
                              &style.shadow_size, &style.press_depth, &style.text_size};
    for (float* length : lengths) *length = checked(*length);
    return style;
}

UiTheme checked(UiTheme theme) {
    for (const auto role : ui_roles) theme.*role = checked(theme.*role);
    float* const numbers[] = {&theme.gap, &theme.control_width, &theme.scale, &theme.animation_seconds};
    for (float* number : numbers) *number = max(checked(*number), 0.0f);
    return theme;
}

}  // namespace rondo

// The overlay's look, and the strokes that all its panels are made of.
#pragma once

#include <rondo/rondo.h>

#include <string_view>

namespace rondo::overlay {

inline constexpr Color panel_color = rgba(0x0d0f14ec);
inline constexpr Color edge_color = rgba(0xffffff22);
inline constexpr Color text_color = rgb(0xe8eaf0);
inline constexpr Color quiet_color = rgb(0x98a0b3);
inline constexpr Color track_color = rgb(0x2c3140);
inline constexpr Color kept_color = rgb(0x5b8def);
inline constexpr Color error_color = rgb(0xff6b6b);
inline constexpr Color warning_color = rgb(0xffc857);
inline constexpr Color good_color = rgb(0x5fd39a);

inline constexpr float margin = 20;
inline constexpr float padding = 20;
inline constexpr float font_size = 16;
inline constexpr float line_height = 23;

/// Draws in units of which 720 fill the height, whatever the game's canvas is.
struct Pen {
    Canvas& canvas;
    float unit;
    Vec2 size;
    Scratch& scratch;
};

void fill(Pen& pen, Vec2 corner, Vec2 size, Color color, float radius = 0, float outline = 0);
void draw_panel(Pen& pen, Vec2 corner, Vec2 size);

float width_of(const char* text, float size = font_size);

/// Returns where the text ends.
float write(Pen& pen, const char* text, Vec2 at, Color color, Anchor anchor = Anchor::Left, float size = font_size);

const char* copy_of(Pen& pen, std::string_view text);

/// How many bytes of `text` fit `width`: whole words if there are any, and at least one character.
size_t fitting_length(Pen& pen, std::string_view text, float width);

}  // namespace rondo::overlay

// A sprite sheet on its way from any source format to the cooked one.
#pragma once

#include "cook/importers/image.h"
#include "formats/sprite_sheet_data.h"

namespace rondo {

inline constexpr int max_sprite_frames = 65535;
inline constexpr int64_t max_sheet_pixels = int64_t{max_image_side} * max_image_side;

struct Sheet {
    Import& import;
    ImageFilter filter = ImageFilter::Nearest;
    std::vector<SpriteFrame> frames = {};  ///< Without their images and regions, so far.
    std::vector<Bitmap> pictures = {};     ///< One for each frame.
    std::vector<SpriteClip> clips = {};
    std::vector<SpriteSlice> slices = {};
    std::vector<SpriteNote> notes = {};
    SpriteUserData user_data = {};
    WorkArena arena{};  ///< Holds what those point to.
    size_t size = 0;    ///< Roughly that of the cooked file.
    int columns = 0;    ///< If it is a grid.
};

/// Refuses a sheet of too many frames, or of too many pixels in all of them.
void check_frame_totals(size_t frames, int64_t pixels);

/// Counts bytes towards the cooked file, and refuses one that grows beyond reason.
void add_to_size(Sheet& sheet, size_t bytes);

const char* keep_text(Sheet& sheet, std::string_view text);

template <class T>
Span<const T> keep_list(Sheet& sheet, const std::vector<T>& items) {
    add_to_size(sheet, items.size() * sizeof(T));
    const Span<T> kept = push_array<T>(sheet.arena, static_cast<int>(items.size()));
    std::copy(items.begin(), items.end(), kept.begin());
    return kept;
}

// Deleting frames leaves tags and keys that reach past the last one, so these trim what they are given.

/// `clip` gets the frames from `first` to `last`.
void add_tag(Sheet& sheet, SpriteClip clip, int first, int last);
void add_slice(Sheet& sheet, SpriteSlice slice, std::vector<SliceKey> keys);
/// A note that says nothing is left out.
void add_note(Sheet& sheet, const SpriteNote& note);

/// Gives it the pivots, times and clips of the project's settings.
void apply_sheet_settings(Sheet& sheet);

/// Applies the settings, packs the pictures, adds the facts, and returns the cooked file.
Buffer finish_sheet(Sheet& sheet);

}  // namespace rondo

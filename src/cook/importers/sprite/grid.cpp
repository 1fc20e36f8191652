// A picture that the project's settings cut into cells, and the clips that they give to any sheet.
#include <algorithm>
#include <cmath>

#include "cook/importers/image/pixel_art.h"
#include "cook/importers/sprite.h"
#include "cook/importers/sprite/sheet.h"

namespace rondo {

static Bitmap cut_out(const Bitmap& picture, ImageRegion cell) {
    Bitmap part = blank_bitmap(cell.width, cell.height);
    for (ptrdiff_t y = 0; y < cell.height; ++y) {
        std::copy_n(picture.pixels.begin() + (cell.y + y) * picture.width + cell.x, cell.width,
                    part.pixels.begin() + y * cell.width);
    }
    return part;
}

Buffer cook_grid(Import& import, Bytes source) {
    const SheetSettings& grid = import.settings.sheet;
    const Bitmap picture = decode_picture(source);
    const int across = grid.cell_width + grid.spacing;
    const int down = grid.cell_height + grid.spacing;
    const int columns = (picture.width - grid.margin + grid.spacing) / across;
    const int rows = (picture.height - grid.margin + grid.spacing) / down;
    if (columns < 1 || rows < 1) {
        refuse("it is %d x %d pixels, which holds no cell of %d x %d; mend cell or margin in rondo.toml", picture.width,
               picture.height, grid.cell_width, grid.cell_height);
    }
    check_frame_totals(static_cast<size_t>(columns) * rows, std::ssize(picture.pixels));
    const int spare = std::max(picture.width - columns * across, picture.height - rows * down) - grid.margin;
    if (spare > grid.margin) {
        warn(import, "its %d x %d pixels do not divide into cells of %d x %d; check cell, margin and spacing",
             picture.width, picture.height, grid.cell_width, grid.cell_height);
    }

    Sheet sheet = {import, is_pixel_art(picture) ? ImageFilter::Nearest : ImageFilter::Linear};
    sheet.columns = columns;
    for (int i = 0; i < columns * rows; ++i) {
        sheet.frames.emplace_back();
        sheet.pictures.push_back(cut_out(picture, {grid.margin + i % columns * across, grid.margin + i / columns * down,
                                                   grid.cell_width, grid.cell_height}));
    }
    if (import.inspecting) {
        import.facts.insert(import.facts.end(), {{"format", "grid"}, {"columns", columns}, { "rows", rows }});
    }
    return finish_sheet(sheet);
}

static bool is_blank(const Bitmap& picture) {
    return std::all_of(picture.pixels.begin(), picture.pixels.end(), [](Color pixel) { return pixel.a == 0; });
}

static std::vector<int> frames_of(const Sheet& sheet, const ClipSettings& clip) {
    const int count = static_cast<int>(sheet.frames.size());
    std::vector<int> frames(clip.frames.begin(), clip.frames.end());
    int first = 0;
    int end = count;
    if (clip.row >= 0) {
        if (sheet.columns == 0) refuse("the clip \"%s\" has a row, but this is no grid; give it frames", clip.name);
        if (clip.row >= count / sheet.columns) {
            refuse("the clip \"%s\" asks for row %d, but the rows go from 0 to %d", clip.name, clip.row,
                   count / sheet.columns - 1);
        }
        first = clip.row * sheet.columns;
        end = first + sheet.columns;
    }
    if (frames.empty()) {
        // A row that is shorter than the longest ends in empty cells.
        int last = end - 1;
        while (last > first && is_blank(sheet.pictures[last])) --last;
        if (clip.to >= 0) last = first + clip.to;
        const int from = std::max(clip.from, 0);
        for (int frame = from;; frame += from <= last - first ? 1 : -1) {
            frames.push_back(frame);
            if (frame == last - first) break;
        }
    }
    for (int& frame : frames) {
        if (frame >= end - first) {
            refuse("the clip \"%s\" asks for frame %d, but the frames%s go from 0 to %d", clip.name, frame,
                   clip.row >= 0 ? " of a row" : "", end - first - 1);
        }
        frame += first;
    }
    return frames;
}

static void apply_clip(Sheet& sheet, const ClipSettings& given) {
    const auto is_namesake = [&](const SpriteClip& clip) { return std::string_view(clip.name) == given.name; };
    auto clip = std::find_if(sheet.clips.begin(), sheet.clips.end(), is_namesake);
    const bool gives_frames = given.frames.count > 0 || given.row >= 0 || given.from >= 0 || given.to >= 0;
    if (clip == sheet.clips.end()) {
        if (!gives_frames && sheet.columns == 0) {
            refuse("it has no tag \"%s\"; mend that name in rondo.toml, or give the clip frames", given.name);
        }
        clip = sheet.clips.insert(clip, {.name = given.name});
    }
    if (gives_frames || clip->frames.count == 0) clip->frames = keep_list(sheet, frames_of(sheet, given));
    if (given.frames_per_second > 0) clip->frames_per_second = given.frames_per_second;
    if (given.mode == ClipModeChoice::Loop) clip->repeat = 0;
    if (given.mode == ClipModeChoice::Once) clip->repeat = clip->direction >= ClipDirection::PingPong ? 2 : 1;
    if (given.mode == ClipModeChoice::PingPong) {
        clip->direction = ClipDirection::PingPong;
        clip->repeat = 0;
    }
    for (const ClipEvent& event : given.events) {
        if (event.place < clip->frames.count) continue;
        refuse("the event \"%s\" is at %d, but the frames of the clip \"%s\" count from 0 to %d", event.name,
               event.place, given.name, clip->frames.count - 1);
    }
    clip->events = given.events;
}

static void take_pivots_from_slice(Sheet& sheet, const SpriteSlice& slice) {
    for (size_t i = 0; i < sheet.frames.size(); ++i) {
        const SliceKey* key = key_in(slice, static_cast<int>(i));
        if (!key) continue;
        const Vec2 size = {static_cast<float>(sheet.pictures[i].width), static_cast<float>(sheet.pictures[i].height)};
        constexpr Vec2 most = {max_sprite_coordinate, max_sprite_coordinate};
        sheet.frames[i].pivot = clamp(pivot_of(*key) / size, -most, most);
    }
}

void apply_sheet_settings(Sheet& sheet) {
    const SheetSettings& settings = sheet.import.settings.sheet;
    for (const SpriteSlice& slice : sheet.slices) {
        if (lower_case(slice.name) == "pivot") take_pivots_from_slice(sheet, slice);
    }
    for (SpriteFrame& frame : sheet.frames) {
        if (settings.has_pivot) frame.pivot = settings.pivot;
        if (settings.frames_per_second > 0) {
            frame.milliseconds = static_cast<int>(std::lround(1000 / settings.frames_per_second));
        }
    }
    for (const ClipSettings& clip : settings.clips) apply_clip(sheet, clip);
    for (SpriteClip& clip : sheet.clips) {
        if (clip.frames_per_second == 0) clip.frames_per_second = settings.frames_per_second;
    }
}

}  // namespace rondo

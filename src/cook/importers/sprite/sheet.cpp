#include "cook/importers/sprite/sheet.h"

#include <string.h>

#include <algorithm>
#include <numeric>

namespace rondo {

static constexpr size_t max_sheet_size = 256 * megabyte;

void check_frame_totals(size_t frames, int64_t pixels) {
    if (frames == 0) refuse("it has no frames; export it again with at least one");
    if (frames > max_sprite_frames) refuse("it has over %d frames; split it", max_sprite_frames);
    if (pixels > max_sheet_pixels) {
        refuse("its frames together have more pixels than a picture of %d a side; crop it or split it", max_image_side);
    }
}

void add_to_size(Sheet& sheet, size_t bytes) {
    sheet.size += bytes;
    if (sheet.size > max_sheet_size) {
        refuse("its tags, slices and user data take over %zu MB; remove some", max_sheet_size / megabyte);
    }
}

const char* keep_text(Sheet& sheet, std::string_view text) {
    add_to_size(sheet, text.size() + 1);
    return push_text(sheet.arena, std::string(text).c_str());
}

static int frame_count(const Sheet& sheet) { return static_cast<int>(sheet.frames.size()); }

void add_tag(Sheet& sheet, SpriteClip clip, int first, int last) {
    last = std::min(last, frame_count(sheet) - 1);
    if (first > last) return warn(sheet.import, "the tag \"%s\" has no frames, and is left out", clip.name);
    std::vector<int> frames(last - first + 1);
    std::iota(frames.begin(), frames.end(), first);
    clip.frames = keep_list(sheet, frames);
    sheet.clips.push_back(clip);
}

void add_slice(Sheet& sheet, SpriteSlice slice, std::vector<SliceKey> keys) {
    std::map<int, SliceKey> by_frame;
    for (const SliceKey& key : keys) by_frame[key.frame] = key;
    keys.clear();
    for (const auto& [frame, key] : by_frame) {
        if (frame >= 0 && frame < frame_count(sheet)) keys.push_back(key);
    }
    slice.keys = keep_list(sheet, keys);
    sheet.slices.push_back(slice);
}

void add_note(Sheet& sheet, const SpriteNote& note) {
    const SpriteUserData& data = note.user_data;
    if (note.frame >= frame_count(sheet) || (!*data.text && data.color.a == 0 && data.properties.count == 0)) return;
    // Notes share their texts here, but not in the file.
    add_to_size(sheet, sizeof note + strlen(note.layer) + strlen(data.text));
    for (const SpriteProperty& property : data.properties) {
        add_to_size(sheet, sizeof property + strlen(property.name) + strlen(property.text));
    }
    sheet.notes.push_back(note);
}

template <class T>
static std::vector<std::string> names_of(const std::vector<T>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const T& item : items) names.push_back(item.name);
    return names;
}

static void add_facts(const Sheet& sheet) {
    int64_t milliseconds = 0;
    for (const SpriteFrame& frame : sheet.frames) milliseconds += frame.milliseconds;
    std::vector<Fact>& facts = sheet.import.facts;
    facts.insert(facts.end(), {{"width", sheet.pictures[0].width},
                               {"height", sheet.pictures[0].height},
                               {"frames", std::ssize(sheet.frames)},
                               {"seconds", static_cast<double>(milliseconds) / 1000},
                               {"tags", std::ssize(sheet.clips)},
                               {"tag_names", names_of(sheet.clips)},
                               {"slices", std::ssize(sheet.slices)},
                               {"slice_names", names_of(sheet.slices)}});
}

template <class T>
static Span<const T> all_of(const std::vector<T>& items) {
    return {items.data(), static_cast<int>(items.size())};
}

Buffer finish_sheet(Sheet& sheet) {
    apply_sheet_settings(sheet);
    const std::vector<AtlasPlace> places = pack_atlas(sheet.import, sheet.pictures, sheet.filter);
    for (size_t i = 0; i < places.size(); ++i) {
        sheet.frames[i].image = places[i].page;
        sheet.frames[i].region = {places[i].x, places[i].y, places[i].width, places[i].height};
    }
    add_facts(sheet);
    return copy_of(write_sprite_sheet_file(sheet.arena, {all_of(sheet.frames), all_of(sheet.clips),
                                                         all_of(sheet.slices), all_of(sheet.notes), sheet.user_data}));
}

}  // namespace rondo

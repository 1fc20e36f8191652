#include "cook/importers/sprite.h"
#include "cook/importers/sprite/aseprite_file.h"

namespace rondo {

// The signature is two bytes after the file's size. Other formats could have them there by chance, so the
// first frame's signature is checked too, unless the file stops before it.
bool is_aseprite(Bytes source) {
    const std::string_view text = text_of(source);
    return text.size() >= 6 && text.substr(4, 2) == "\xe0\xa5" &&
           (text.size() < 134 || text.substr(132, 2) == "\xfa\xf1");
}

static void add_notes(Sheet& sheet, const aseprite::File& file) {
    for (const aseprite::Layer& layer : file.layers) add_note(sheet, {layer.name, -1, layer.user_data});
    for (int frame = 0; frame < std::ssize(file.frames); ++frame) {
        for (const auto& [layer, cel] : file.frames[frame].cels) {
            add_note(sheet, {file.layers[layer].name, frame, cel.user_data});
        }
    }
}

Buffer cook_aseprite(Import& import, Bytes source) {
    if (!is_aseprite(source)) refuse("it is not an Aseprite file, or it is damaged; save it again from Aseprite");
    Sheet sheet = {import};
    const aseprite::File file = aseprite::read_file(sheet, source);
    sheet.pictures = aseprite::draw_frames(file);
    sheet.user_data = file.user_data;
    for (const aseprite::Frame& frame : file.frames) sheet.frames.push_back({.milliseconds = frame.milliseconds});
    for (const aseprite::Tag& tag : file.tags) add_tag(sheet, tag.clip, tag.first, tag.last);
    for (const aseprite::Slice& slice : file.slices) add_slice(sheet, slice.slice, slice.keys);
    add_notes(sheet, file);

    const char* color_mode = file.pixel_size == 4 ? "rgba" : file.pixel_size == 2 ? "greyscale" : "indexed";
    import.facts.insert(import.facts.end(), {{"format", "aseprite"},
                                             {"color_mode", color_mode},
                                             { "layers",
                                               std::ssize(file.layers) }});
    return finish_sheet(sheet);
}

}  // namespace rondo

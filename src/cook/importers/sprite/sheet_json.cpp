// TexturePacker's JSON, and what Aseprite, PixiJS and Phaser have added to it.
#include <algorithm>
#include <charconv>

#include "cook/importers/sprite.h"
#include "cook/importers/sprite/sheet.h"
#include "cook/json.h"

namespace rondo {
namespace {

/// Where a frame's pixels are, and where they go.
struct Cutting {
    Json json;
    ImageRegion from = {};   ///< In the picture. The size is the frame's, even if it lies there turned.
    bool is_turned = false;  ///< A quarter clockwise.
    int to_x = 0;
    int to_y = 0;
    int whole_width = 0;
    int whole_height = 0;
};

/// One picture and its frames.
struct Page {
    Json image;
    Json size;
    std::vector<Cutting> cuttings = {};
};

ImageRegion region_of(Json json) {
    constexpr int most = max_sprite_coordinate;
    return {json["x"].whole(-most, most), json["y"].whole(-most, most), json["w"].whole(0, most),
            json["h"].whole(0, most)};
}

Vec2 point_of(Json json) {
    const auto coordinate = [](Json number) {
        if (!(std::abs(number.number()) <= max_sprite_coordinate)) number.refuse("is too large");
        return static_cast<float>(number.number());
    };
    return {coordinate(json["x"]), coordinate(json["y"])};
}

Cutting cutting_of(Json json) {
    Cutting cutting = {json, region_of(json["frame"]), json["rotated"].boolean_or(false)};
    ImageRegion& from = cutting.from;
    if (const Json kept = json["spriteSourceSize"]) {
        const ImageRegion to = region_of(kept);
        cutting.to_x = to.x;
        cutting.to_y = to.y;
        // Aseprite counts its "inner padding" as part of the frame.
        const int padding = from.width - to.width;
        if (padding > 0 && padding % 2 == 0 && padding == from.height - to.height) {
            from = {from.x + padding / 2, from.y + padding / 2, to.width, to.height};
        }
    }
    const Json whole = json["sourceSize"] ? json["sourceSize"] : json["frame"];
    cutting.whole_width = whole["w"].whole(1, max_image_side);
    cutting.whole_height = whole["h"].whole(1, max_image_side);
    return cutting;
}

Page read_page(Sheet& sheet, Json description, Json frames) {
    Page page = {description["image"], description["size"]};
    const bool is_hash = frames.type() == JsonType::Object;
    for (const Json json : is_hash ? frames.members() : frames.items()) {
        page.cuttings.push_back(cutting_of(json));
        SpriteFrame frame = {.name = keep_text(sheet, is_hash ? json.key() : json["filename"].text_or(""))};
        frame.milliseconds = std::max(json["duration"].whole_or(frame.milliseconds, 0), 1);
        if (const Json pivot = json["pivot"] ? json["pivot"] : json["anchor"]) frame.pivot = point_of(pivot);
        sheet.frames.push_back(frame);
    }
    return page;
}

Bitmap read_picture(Import& import, const Page& page) {
    const std::filesystem::path beside = std::filesystem::path(import.path).filename().replace_extension(".png");
    const std::string path(page.image.text_or(beside.string()));
    const std::optional<Buffer> file = read_referred_file(import, path);
    if (!file) refuse("its picture \"%s\" is missing; put it there, or export the sheet again", path.c_str());
    Bitmap picture;
    try {
        picture = decode_picture(view_of(*file));
    } catch (const std::runtime_error& error) {
        refuse("its picture \"%s\": %s", path.c_str(), error.what());
    }
    if (page.size && (page.size["w"].whole() != picture.width || page.size["h"].whole() != picture.height)) {
        warn(import, "its picture \"%s\" is not of the size that it gives; export both again", path.c_str());
    }
    return picture;
}

Bitmap cut_out(const Bitmap& picture, const Cutting& cutting) {
    const auto [left, top, width, height] = cutting.from;
    if (left < 0 || top < 0 || left + (cutting.is_turned ? height : width) > picture.width ||
        top + (cutting.is_turned ? width : height) > picture.height) {
        cutting.json.refuse("reaches outside the picture of %d x %d pixels; export both again", picture.width,
                            picture.height);
    }
    Bitmap frame = blank_bitmap(cutting.whole_width, cutting.whole_height);
    for (int y = std::max(-cutting.to_y, 0); y < std::min(height, frame.height - cutting.to_y); ++y) {
        for (int x = std::max(-cutting.to_x, 0); x < std::min(width, frame.width - cutting.to_x); ++x) {
            const int column = left + (cutting.is_turned ? height - 1 - y : x);
            const int row = top + (cutting.is_turned ? x : y);
            frame.pixels[(cutting.to_y + y) * frame.width + cutting.to_x + x] =
                picture.pixels[row * picture.width + column];
        }
    }
    return frame;
}

void read_frames(Sheet& sheet, Json root) {
    std::vector<Page> pages;
    if (root["frames"]) {
        pages.push_back(read_page(sheet, root["meta"], root["frames"]));
    } else {
        for (const Json texture : root["textures"].items())
            pages.push_back(read_page(sheet, texture, texture["frames"]));
    }
    int64_t pixels = 0;
    for (const Page& page : pages) {
        for (const Cutting& cutting : page.cuttings) pixels += cutting.whole_width * cutting.whole_height;
    }
    check_frame_totals(sheet.frames.size(), pixels);
    for (const Page& page : pages) {
        const Bitmap picture = read_picture(sheet.import, page);
        for (const Cutting& cutting : page.cuttings) sheet.pictures.push_back(cut_out(picture, cutting));
    }
}

template <class T>
T parsed(Json json, std::string_view digits, int base, const char* description) {
    T value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size()) json.refuse("must be %s", description);
    return value;
}

void flatten(Sheet& sheet, Json json, const std::string& name, std::vector<SpriteProperty>& properties) {
    const std::string prefix = name.empty() ? "" : name + '.';
    if (json.type() == JsonType::Object) {
        for (const Json member : json.members()) flatten(sheet, member, prefix + std::string(member.key()), properties);
    } else if (json.type() == JsonType::Array) {
        int index = 0;
        for (const Json item : json.items()) flatten(sheet, item, prefix + std::to_string(index++), properties);
    } else if (json.type() == JsonType::Text) {
        properties.push_back({keep_text(sheet, name), keep_text(sheet, json.text())});
    } else if (json) {
        const bool is_boolean = json.type() == JsonType::Boolean;
        properties.push_back({keep_text(sheet, name), "", is_boolean ? json.boolean() : json.number()});
    }
}

SpriteUserData user_data_of(Sheet& sheet, Json json) {
    SpriteUserData data = {keep_text(sheet, json["data"].text_or(""))};
    if (const Json color = json["color"]) {
        const std::string_view digits = std::string_view(color.text()).substr(color.text().starts_with('#'));
        const auto value = parsed<uint32_t>(color, digits, 16, "a colour such as \"#ff8800ff\"");
        data.color = digits.size() > 6 ? rgba(value) : rgb(value);
    }
    std::vector<SpriteProperty> properties;
    flatten(sheet, json["properties"], "", properties);
    data.properties = keep_list(sheet, properties);
    return data;
}

void read_tag(Sheet& sheet, Json json) {
    constexpr std::string_view directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const auto* direction = std::find(directions, std::end(directions), json["direction"].text_or("forward"));
    if (direction == std::end(directions)) {
        json["direction"].refuse("must be forward, reverse, pingpong or pingpong_reverse");
    }
    const Json repeat = json["repeat"];  // Aseprite puts it in quotes.
    const SpriteClip clip = {.name = keep_text(sheet, json["name"].text()),
                             .direction = static_cast<ClipDirection>(direction - directions),
                             .repeat = repeat.type() == JsonType::Text
                                           ? parsed<uint16_t>(repeat, repeat.text(), 10, "a whole number")
                                           : repeat.whole_or(0, 0),
                             .user_data = user_data_of(sheet, json)};
    add_tag(sheet, clip, json["from"].whole(0), json["to"].whole());
}

/// These list their frames by name.
void read_animations(Sheet& sheet, Json animations) {
    std::map<std::string_view, int> by_name;
    for (int i = 0; i < std::ssize(sheet.frames); ++i) by_name.try_emplace(sheet.frames[i].name, i);
    for (const Json animation : animations.members()) {
        std::vector<int> frames;
        for (const Json name : animation.items()) {
            if (!by_name.contains(name.text())) name.refuse("is not a frame of this sheet; export it as one sheet");
            frames.push_back(by_name[name.text()]);
        }
        if (!frames.empty()) sheet.clips.push_back({keep_text(sheet, animation.key()), keep_list(sheet, frames)});
    }
}

void read_slice(Sheet& sheet, Json json) {
    std::vector<SliceKey> keys;
    for (const Json key : json["keys"].items()) {
        keys.push_back({.frame = key["frame"].whole_or(0),
                        .bounds = region_of(key["bounds"]),
                        .center = key["center"] ? region_of(key["center"]) : ImageRegion{},
                        .has_pivot = static_cast<bool>(key["pivot"]),
                        .pivot = key["pivot"] ? point_of(key["pivot"]) : Vec2{}});
    }
    add_slice(sheet, {.name = keep_text(sheet, json["name"].text()), .user_data = user_data_of(sheet, json)}, keys);
}

void read_notes(Sheet& sheet, Json layer) {
    const char* name = keep_text(sheet, layer["name"].text_or(""));
    add_note(sheet, {name, -1, user_data_of(sheet, layer)});
    for (const Json cel : layer["cels"].items())
        add_note(sheet, {name, cel["frame"].whole(0), user_data_of(sheet, cel)});
}

}  // namespace

Buffer cook_sheet_json(Import& import, Bytes source) {
    const JsonDocument document = parse_json(source);
    const Json root(document);
    const Json meta = root["meta"];
    const std::string app = lower_case(meta["app"].text_or(""));
    const bool is_pixel_art = app.find("aseprite") != app.npos || app.find("libresprite") != app.npos;

    Sheet sheet = {import, is_pixel_art ? ImageFilter::Nearest : ImageFilter::Linear};
    read_frames(sheet, root);
    for (const Json tag : meta["frameTags"].items()) read_tag(sheet, tag);
    read_animations(sheet, root["animations"]);
    for (const Json slice : meta["slices"].items()) read_slice(sheet, slice);
    for (const Json layer : meta["layers"].items()) read_notes(sheet, layer);
    sheet.user_data = user_data_of(sheet, meta);
    import.facts.push_back({"format", "json"});
    return finish_sheet(sheet);
}

}  // namespace rondo

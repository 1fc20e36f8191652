// A text, a colour, and a tree of typed properties, which becomes a list.
#include "cook/importers/sprite/aseprite_file.h"

namespace rondo::aseprite {
namespace {

constexpr int deepest_property = 32;

enum UserDataFlag { HasText = 1, HasColor = 2, HasProperties = 4 };
enum ValueType {
    Mixed,
    Boolean,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    FixedPoint,
    Float,
    Double,
    Text,
    Point,
    Size,
    Rectangle,
    List,
    Table,
    Uuid,
};

struct Properties {
    Sheet& sheet;
    ByteReader& chunk;
    std::vector<SpriteProperty> list = {};
};

double read_any_number(ByteReader& chunk, int type) {
    switch (type) {
        case Boolean: return read_number<uint8_t>(chunk) != 0;
        case Int8: return read_number<int8_t>(chunk);
        case Uint8: return read_number<uint8_t>(chunk);
        case Int16: return read_number<int16_t>(chunk);
        case Uint16: return read_number<uint16_t>(chunk);
        case Int32: return read_number<int32_t>(chunk);
        case Uint32: return read_number<uint32_t>(chunk);
        case Int64: return static_cast<double>(read_number<int64_t>(chunk));
        case Uint64: return static_cast<double>(read_number<uint64_t>(chunk));
        case FixedPoint: return read_number<int32_t>(chunk) / 65536.0;
        case Float: return read_number<float>(chunk);
        case Double: return read_number<double>(chunk);
        default: refuse_damaged("a property is of no known type");
    }
}

std::string read_uuid(ByteReader& chunk) {
    std::string text;
    for (int i = 0; i < 16; ++i) {
        if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
        const uint8_t byte = read_number<uint8_t>(chunk);
        for (const int digit : {byte >> 4, byte & 15}) text += "0123456789abcdef"[digit];
    }
    return text;
}

void read_table(Properties& properties, const std::string& prefix, int depth);

void read_value(Properties& properties, const std::string& name, int type, int depth) {
    ByteReader& chunk = properties.chunk;
    const auto add = [&](std::string_view text, double number) {
        add_to_size(properties.sheet, sizeof(SpriteProperty));
        properties.list.push_back({keep_text(properties.sheet, name), keep_text(properties.sheet, text), number});
    };
    if (depth > deepest_property) refuse("its properties are over %d deep; flatten them", deepest_property);
    if (type == Text) return add(read_string(chunk), 0);
    if (type == Uuid) return add(read_uuid(chunk), 0);
    if (type == Table) return read_table(properties, name + '.', depth + 1);
    if (type == List) {
        const uint32_t count = read_number<uint32_t>(chunk);
        const int shared_type = read_number<uint16_t>(chunk);
        for (uint32_t i = 0; i < count && !chunk.failed; ++i) {
            const int own_type = shared_type == Mixed ? read_number<uint16_t>(chunk) : shared_type;
            read_value(properties, name + '.' + std::to_string(i), own_type, depth + 1);
        }
    } else if (type == Point || type == Size || type == Rectangle) {
        constexpr const char* parts[] = {".x", ".y", ".width", ".height"};
        for (int part = type == Size ? 2 : 0; part < (type == Point ? 2 : 4); ++part) {
            read_value(properties, name + parts[part], Int32, depth);
        }
    } else {
        add("", read_any_number(chunk, type));
    }
}

void read_table(Properties& properties, const std::string& prefix, int depth) {
    ByteReader& chunk = properties.chunk;
    for (uint32_t left = read_number<uint32_t>(chunk); left > 0 && !chunk.failed; --left) {
        const std::string name = prefix + std::string(read_string(chunk));
        read_value(properties, name, read_number<uint16_t>(chunk), depth);
    }
}

}  // namespace

SpriteUserData read_user_data(Sheet& sheet, ByteReader& chunk) {
    SpriteUserData data;
    const uint32_t flags = read_number<uint32_t>(chunk);
    if (flags & HasText) data.text = keep_text(sheet, read_string(chunk));
    if (flags & HasColor) data.color = read_number<Color>(chunk);
    if (!(flags & HasProperties)) return data;

    read_number<uint32_t>(chunk);  // Their size.
    for (uint32_t left = read_number<uint32_t>(chunk); left > 0 && !chunk.failed; --left) {
        const bool belongs_to_extension = read_number<uint32_t>(chunk) != 0;
        Properties properties = {sheet, chunk};
        read_table(properties, "", 0);
        if (!belongs_to_extension) data.properties = keep_list(sheet, properties.list);
    }
    return data;
}

}  // namespace rondo::aseprite

#include "formats/font_data.h"

#include "formats/cooked_file.h"

namespace rondo {

static constexpr uint16_t font_version = 1;

Bytes write_font_file(Arena& arena, const FontData& font) {
    ByteWriter writer = {arena};
    write_number<uint16_t>(writer, static_cast<uint16_t>(font.face));
    write_number<uint16_t>(writer, static_cast<uint16_t>(font.units_per_em));
    write_number<int16_t>(writer, static_cast<int16_t>(font.ascent));
    write_number<int16_t>(writer, static_cast<int16_t>(font.descent));
    write_number<int32_t>(writer, font.line_gap);
    write_number<uint32_t>(writer, static_cast<uint32_t>(font.file.size));
    write_bytes(writer, font.file.data, font.file.size);
    return finish_cooked_file(writer, CookedKind::Font, font_version);
}

bool read_font_file(Bytes file, Arena& arena, FontData& font, Error& error) {
    ByteReader reader;
    if (!read_payload(file, CookedKind::Font, font_version, arena, reader.bytes, error)) return false;
    font.face = read_number<uint16_t>(reader);
    font.units_per_em = read_number<uint16_t>(reader);
    font.ascent = read_number<int16_t>(reader);
    font.descent = read_number<int16_t>(reader);
    font.line_gap = read_number<int32_t>(reader);
    font.file = read_bytes(reader, read_number<uint32_t>(reader));
    if (font.file.size == 0) return fail(error, "it is damaged: the font's bytes are missing");
    const bool possible = font.units_per_em > 0 && font.line_gap >= INT16_MIN && font.line_gap <= INT16_MAX &&
                          font.ascent + font.descent + font.line_gap > 0;
    return possible || fail(error, "it is damaged: its metrics are impossible");
}

}  // namespace rondo

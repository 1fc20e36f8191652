#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/cooked_file.h"
#include "formats/level_file.h"

namespace rondo {

static constexpr uint16_t cooked_level_version = 1;

static void put(ByteWriter& writer, const char* text) { write_bytes(writer, text, strlen(text)); }

static void put(ByteWriter& writer, Bytes text) {
    if (text.size) write_bytes(writer, text.data, text.size);
}

static void put_word(ByteWriter& writer, const LevelWord& word) {
    put(writer, " ");
    if (!word.is_quoted) return put(writer, word.text);
    put(writer, "\"");
    for (const char* next = word.text; *next;) {
        const char* start = next;
        const uint32_t c = next_character(next);
        char escape[8];
        if (c == '"' || c == '\\' || c == '\n') {
            snprintf(escape, sizeof escape, "\\%c", c == '\n' ? 'n' : *start);
            put(writer, escape);
        } else if (c < ' ' || c == replacement_character) {
            for (; start < next; ++start) {
                snprintf(escape, sizeof escape, "\\x%02x", *start & 0xff);
                put(writer, escape);
            }
        } else {
            write_bytes(writer, start, static_cast<size_t>(next - start));
        }
    }
    put(writer, "\"");
}

namespace {

/// Goes through the lines of a file.
struct LineCursor {
    const LevelFile& file;
    int entity = 0;
    int field = -1;  ///< -1 at the entity's own line.
};

}  // namespace

/// Moves past the line of this number, and writes the comments of those on the way.
static void put_dropped_comments(ByteWriter& writer, LineCursor& cursor, int number) {
    while (cursor.entity < cursor.file.entities.count) {
        const LevelEntity& entity = cursor.file.entities[cursor.entity];
        const bool is_field = cursor.field >= 0;
        const LevelLine& line = is_field ? entity.fields[cursor.field].line : entity.line;
        if (line.number > number) return;
        if (++cursor.field == entity.fields.count) ++cursor.entity, cursor.field = -1;
        if (line.number == number) return;
        if (line.above.size && memchr(line.above.data, '#', line.above.size)) put(writer, line.above);
        Bytes comment = line.comment;
        while (comment.size && *comment.data != '#') ++comment.data, --comment.size;
        if (comment.size == 0) continue;
        put(writer, is_field ? "    " : "");
        put(writer, comment);
        put(writer, cursor.file.line_end);
    }
}

Bytes print_level_file(Arena& arena, const LevelFile& file, const LevelFile& old) {
    ByteWriter writer = {arena};
    LineCursor cursor = {old};
    const auto put_line = [&](const LevelLine& line, auto spell) {
        put_dropped_comments(writer, cursor, line.number);
        put(writer, line.above);
        line.text.size ? put(writer, line.text) : spell();
        put(writer, line.comment);
        put(writer, file.line_end);
    };
    static_assert(level_file_version == 1);
    put_line(file.header, [&] { put(writer, "rondo level 1"); });
    const auto put_entity = [&](const LevelEntity& entity) {
        if (entity.line.number == 0) {
            put_dropped_comments(writer, cursor, INT32_MAX);
            put(writer, file.line_end);
        }
        put_line(entity.line, [&] {
            put(writer, verb_of(entity.action));
            put_word(writer, {entity.name, true});
            if (!entity.prefab) return;
            put(writer, " from");
            put_word(writer, {entity.prefab->name, true});
        });
        for (const LevelField& field : entity.fields) {
            put_line(field.line, [&] {
                put(writer, "    ");
                put(writer, field.path);
                put(writer, " =");
                for (const LevelWord& word : field.words) put_word(writer, word);
            });
        }
    };
    for (const LevelEntity& prefab : file.prefabs) put_entity(prefab);
    for (const LevelEntity& entity : file.entities) put_entity(entity);
    put_dropped_comments(writer, cursor, INT32_MAX);
    put(writer, file.ending);
    return written_bytes(writer);
}

Bytes write_cooked_level(Arena& arena, Bytes text) {
    ByteWriter writer = {arena};
    put(writer, text);
    return finish_cooked_file(writer, CookedKind::Level, cooked_level_version);
}

bool read_cooked_level(Bytes file, Arena& arena, Bytes& text, Error& error) {
    return read_payload(file, CookedKind::Level, cooked_level_version, arena, text, error);
}

}  // namespace rondo

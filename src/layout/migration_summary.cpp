// One line that says what a migration changes.
#include <stdio.h>

#include "base/bytes.h"
#include "layout/migration_plan.h"
#include "layout/value.h"

namespace rondo {
namespace {

struct Summary {
    static constexpr int max_listed = 12;

    ByteWriter writer;
    int count = 0;
};

}  // namespace

RONDO_PRINTF(2, 0) static void write_list(Summary& summary, const char* format, va_list arguments) {
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);
    write_bytes(summary.writer, text, strlen(text));
}

RONDO_PRINTF(2, 3) static void write_formatted(Summary& summary, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_list(summary, format, arguments);
    va_end(arguments);
}

RONDO_PRINTF(2, 3) static void note(Summary& summary, const char* format, ...) {
    if (++summary.count > Summary::max_listed) return;
    if (summary.count > 1) write_formatted(summary, ", ");
    va_list arguments;
    va_start(arguments, format);
    write_list(summary, format, arguments);
    va_end(arguments);
}

/// An anonymous union goes by its first member.
static const char* field_label(const Field& field) {
    return field.name[0] || field.type->fields.count == 0 ? field.name : field_label(field.type->fields[0]);
}

static PathText declared_type(const Field& field) {
    PathText name = short_name(*field.type);
    const size_t length = strlen(name.text);
    if (field.bit_count) snprintf(name.text + length, sizeof name.text - length, ":%d", field.bit_count);
    return name;
}

static void note_fields(Summary& summary, const TypePair& pair) {
    for (const FieldPair& field : pair.fields) {
        if (!field.from) note(summary, "added %s.%s", pair.label, field_label(*field.to));
    }
    for (const Field& field : pair.from->fields) {
        if (!find_counterpart(*pair.to, field)) note(summary, "removed %s.%s", pair.label, field_label(field));
    }
    const Field* previous = nullptr;
    bool is_reordered = false;
    for (const FieldPair& field : pair.fields) {
        if (!field.from) continue;
        is_reordered |= previous && field.from < previous;
        previous = field.from;
        const PathText before = declared_type(*field.from);
        const PathText after = declared_type(*field.to);
        // The name of an unnamed type changes with that of the struct around it.
        const bool is_unnamed = strstr(before.text, "(unnamed)") && strstr(after.text, "(unnamed)") &&
                                field.from->type->capacity == field.to->type->capacity;
        if (strcmp(before.text, after.text) == 0 || is_unnamed) continue;
        note(summary, "%s.%s %s to %s", pair.label, field.to->name, before.text, after.text);
    }
    if (is_reordered) note(summary, "reordered %s", pair.label);
}

static void note_enumerators(Summary& summary, const TypePair& pair) {
    for (const Enumerator& enumerator : pair.to->enumerators) {
        if (!follow_enumerator(*pair.to, enumerator, *pair.from))
            note(summary, "added %s::%s", pair.label, enumerator.name);
    }
    bool is_renumbered = false;
    for (const Enumerator& old : pair.from->enumerators) {
        const Enumerator* now = follow_enumerator(*pair.from, old, *pair.to);
        if (!now) note(summary, "removed %s::%s", pair.label, old.name);
        if (now && strcmp(now->name, old.name) != 0)
            note(summary, "renamed %s::%s to %s", pair.label, old.name, now->name);
        is_renumbered |= now && now->value != old.value;
    }
    if (is_renumbered) note(summary, "renumbered %s", pair.label);
}

const char* describe_changes(const Migration& migration) {
    Summary summary = {{*migration.arena}};
    const TypePair& root = *migration.pairs;
    if (strcmp(root.from->name, root.to->name) != 0) note(summary, "renamed %s to %s", root.from->name, root.to->name);

    const TypePair* innermost_change = nullptr;
    for (const TypePair* pair = &root; pair; pair = pair->next) {
        if (same_layout(*pair->from, *pair->to) && pair->to->kind != TypeKind::Struct) continue;
        if (!same_layout(*pair->from, *pair->to)) innermost_change = pair;
        if (pair->from->kind != pair->to->kind || pair->to->reference != Reference::None) continue;
        if (pair->to->kind == TypeKind::Struct || pair->to->kind == TypeKind::Union) note_fields(summary, *pair);
        if (pair->to->kind == TypeKind::Enum) note_enumerators(summary, *pair);
    }
    // What is left is a change of alignment, or of an enum's underlying type.
    if (summary.count == 0 && innermost_change) note(summary, "changed how %s is stored", innermost_change->label);

    if (summary.count > Summary::max_listed)
        write_formatted(summary, ", and %d more", summary.count - Summary::max_listed);
    if (migration.lacks_defaults) {
        write_formatted(
            summary, "; inside a std::optional or std::variant, the new fields of %s are zero and not their defaults",
            short_name(*migration.lacks_defaults).text);
    }
    write_number<uint8_t>(summary.writer, 0);
    return reinterpret_cast<const char*>(written_bytes(summary.writer).data);
}

}  // namespace rondo

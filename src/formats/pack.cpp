#include "formats/pack.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

namespace rondo {

static constexpr uint16_t index_version = 1;
static constexpr size_t smallest_entry_size = 1 + cooked_header_size;

uint64_t normalize_asset_path(const char* path, char* name) {
    char* end = name;
    int folders = 0;  // How many steps a ".." can take back.
    while (*path) {
        const size_t length = strcspn(path, "/\\");
        const bool stays = length == 0 || (length == 1 && path[0] == '.');
        const bool climbs = length == 2 && path[0] == '.' && path[1] == '.';
        if (climbs && folders > 0) {
            while (end > name && *--end != '/') {}
            --folders;
        } else if (!stays) {
            if (end > name) *end++ = '/';
            memcpy(end, path, length);
            end += length;
            folders += !climbs;
        }
        path += length + (path[length] != 0);
    }
    *end = 0;
    return detail::hash_name(name);
}

static int compare_ids(const void* first, const void* second) {
    const uint64_t a = static_cast<const PackEntry*>(first)->id;
    const uint64_t b = static_cast<const PackEntry*>(second)->id;
    return (a > b) - (a < b);
}

static Span<const PackEntry> sorted_entries(Arena& arena, Span<const PackItem> items) {
    const Span<PackEntry> entries = push_array<PackEntry>(arena, items.count);
    for (int i = 0; i < items.count; ++i) {
        entries[i] = {
            .id = detail::hash_name(items[i].name), .name = items[i].name, .header = {}, .file = items[i].file};
        ByteReader reader = {items[i].file};
        Error error;
        RONDO_ASSERT(read_cooked_header(reader, entries[i].header, error));
        RONDO_ASSERT(bytes_left(reader) == entries[i].header.stored_size);
    }
    qsort(entries.items, static_cast<size_t>(entries.count), sizeof(PackEntry), compare_ids);
    for (int i = 1; i < entries.count; ++i) RONDO_ASSERT(entries[i - 1].id != entries[i].id);
    return entries;
}

Bytes write_pack(Arena& arena, Span<const PackItem> items) {
    const Span<const PackEntry> entries = sorted_entries(arena, items);
    ByteWriter writer = {arena};
    write_number<uint32_t>(writer, static_cast<uint32_t>(entries.count));
    for (const PackEntry& entry : entries) {
        write_text(writer, entry.name);
        write_cooked_header(writer, entry.header);
    }
    finish_cooked_file(writer, CookedKind::Index, index_version);
    for (const PackEntry& entry : entries) write_bytes(writer, entry.file.data, entry.file.size);
    return written_bytes(writer);
}

size_t pack_index_room(Bytes bytes) {
    ByteReader reader = {bytes};
    CookedHeader header;
    Error error;
    const bool readable = read_cooked_header(reader, header, error) && header.stored_size <= bytes_left(reader);
    const size_t size = readable ? header.payload_size : 0;
    return kilobyte + 2 * size + size / smallest_entry_size * sizeof(PackEntry);
}

static bool read_index(Bytes bytes, Arena& arena, Pack& pack, Error& error) {
    ByteReader index;
    if (!read_payload(bytes, CookedKind::Index, index_version, arena, index.bytes, error)) return false;
    ByteReader files = {bytes};
    CookedHeader header;
    read_cooked_header(files, header, error);
    read_bytes(files, header.stored_size);

    const Span<PackEntry> entries = push_array<PackEntry>(arena, read_count(index, smallest_entry_size));
    Hasher hasher;
    for (int i = 0; i < entries.count && !index.failed; ++i) {
        PackEntry& entry = entries[i];
        entry.name = read_text(index, arena);
        entry.id = detail::hash_name(entry.name);
        if (!read_cooked_header(index, entry.header, error) || (i > 0 && entry.id <= entries[i - 1].id)) {
            index.failed = true;
        }
        entry.file = read_bytes(files, cooked_header_size + entry.header.stored_size);
        mix_value(hasher, entry.id);
        mix_value(hasher, entry.header.checksum);
    }
    if (index.failed) return fail(error, "its index is damaged");
    if (files.failed) return fail(error, "it is cut short");
    pack = {.entries = entries, .content_hash = finish_hash(hasher) | 1};
    return true;
}

bool read_pack(Bytes bytes, const char* path, Arena& arena, Pack& pack, Error& error) {
    return read_index(bytes, arena, pack, error) ||
           fail(error, "%s: cannot be used as a pack, because %s; cook the assets again", path, error.message);
}

const PackEntry* find_entry(const Pack& pack, uint64_t id) {
    int low = 0;
    int high = pack.entries.count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        const PackEntry& entry = pack.entries.items[middle];
        if (entry.id == id) return &entry;
        if (entry.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return nullptr;
}

}  // namespace rondo

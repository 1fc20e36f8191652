// Each atlas waits in the cache as a small pack of its pages and members, named by a hash of what went in.
#include "cook/atlases.h"

#include <set>

#include "base/hash.h"
#include "cook/importers/image/pages.h"
#include "cook/importers/table.h"
#include "formats/pack.h"
#include "platform/files.h"

namespace rondo {

namespace fs = std::filesystem;

namespace {

constexpr char cache_extension[] = ".atlas";

struct Member {
    std::string name;
    ImportSettings settings;
    Bytes file;
    CookedHeader header;
};

using Members = std::vector<Member>;

std::map<std::string, Members> find_atlases(Span<const ImportRule> rules, const std::map<std::string, Bytes>& files) {
    std::map<std::string, Members> atlases;
    for (const auto& [name, file] : files) {
        ByteReader reader = {file};
        CookedHeader header;
        Error ignored;
        const bool is_image = read_cooked_header(reader, header, ignored) && header.kind == CookedKind::Image;
        if (!is_image || name.starts_with(reserved_name_prefix)) continue;
        const ImportSettings settings = settings_for(rules, name);
        if (*settings.atlas) atlases[settings.atlas].push_back({name, settings, file, header});
    }
    return atlases;
}

fs::path cache_path(const CookDesc& desc, const Members& members) {
    Hasher hasher;
    mix_value(hasher, importers_hash());
    for (const Member& member : members) {
        mix_text(hasher, member.name.c_str());
        mix_value(hasher, hash_settings(member.settings));
        mix_value(hasher, member.header.checksum);
    }
    return desc.cache_folder / (std::to_string(finish_hash(hasher)) + cache_extension);
}

/// Members that can share a texture.
struct Group {
    std::vector<std::string> names;
    std::vector<ImageData> pictures;
};

std::map<std::string, Buffer> cook_atlas(const Members& members) {
    size_t room = megabyte;
    for (const Member& member : members) room += kilobyte + member.header.payload_size;
    WorkArena arena(room);
    std::map<PageStyle, Group> groups;
    for (const Member& member : members) {
        ImageData picture;
        if (Error ignored; !read_image_file(member.file, arena, picture, ignored) || !fits_in_page(picture)) continue;
        PageStyle style = page_style(member.settings, picture.filter);
        style.white_corner = true;
        groups[style].names.push_back(member.name);
        groups[style].pictures.push_back(picture);
    }

    std::map<std::string, Buffer> files;
    for (const auto& [style, group] : groups) {
        const std::vector<AtlasPlace> places = pack_pages(group.pictures, style, files);
        for (size_t i = 0; i < places.size(); ++i) {
            const ImageData member = {.width = places[i].width,
                                      .height = places[i].height,
                                      .filter = style.filter,
                                      .has_holes = group.pictures[i].has_holes,
                                      .page = places[i].page,
                                      .page_x = places[i].x,
                                      .page_y = places[i].y};
            files[group.names[i]] = copy_of(write_image_file(arena, member));
        }
    }
    return files;
}

/// The pack is followed by its hash, so that damage to the cache never reaches the game.
Bytes write_cached(Arena& arena, const std::map<std::string, Buffer>& files) {
    std::vector<PackItem> items;
    items.reserve(files.size());
    for (const auto& [name, file] : files) items.push_back({name.c_str(), view_of(file)});
    const Bytes pack = write_pack(arena, {items.data(), static_cast<int>(items.size())});
    ByteWriter writer = {arena};
    write_bytes(writer, pack.data, pack.size);
    write_number<uint64_t>(writer, hash_bytes(pack.data, pack.size));
    return written_bytes(writer);
}

bool read_cached(Bytes cached, Arena& arena, Pack& pack) {
    ByteReader reader = {cached};
    const Bytes bytes = read_bytes(reader, cached.size - min(cached.size, sizeof(uint64_t)));
    Error ignored;
    return read_number<uint64_t>(reader) == hash_bytes(bytes.data, bytes.size) &&
           read_pack(bytes, "", arena, pack, ignored);
}

Pack recall_or_cook(const fs::path& path, const Members& members, Arena& arena) {
    Bytes cached;
    Pack pack;
    Error ignored;
    if (read_file(path.string().c_str(), arena, cached, ignored) && read_cached(cached, arena, pack)) return pack;
    cached = write_cached(arena, cook_atlas(members));
    // If this fails, the next cook is only slower.
    write_file(path.string().c_str(), cached, ignored);
    read_cached(cached, arena, pack);
    return pack;
}

}  // namespace

void pack_atlases(const CookDesc& desc, Arena& arena, std::map<std::string, Bytes>& files) {
    std::set<fs::path> needed;
    for (const auto& [name, members] : find_atlases(desc.imports, files)) {
        const fs::path& path = *needed.insert(cache_path(desc, members)).first;
        for (const PackEntry& entry : recall_or_cook(path, members, arena).entries) files[entry.name] = entry.file;
    }
    std::error_code problem;
    for (fs::directory_iterator entry(desc.cache_folder, problem), end; !problem && entry != end;
         entry.increment(problem)) {
        const bool is_stale = entry->path().extension() == cache_extension && !needed.contains(entry->path());
        if (std::error_code ignored; is_stale) fs::remove(entry->path(), ignored);
    }
}

}  // namespace rondo

#include "assets/assets.h"

#include <rondo/log.h>
#include <string.h>

#include "assets/built_in.h"
#include "assets/requests.h"
#include "formats/pack.h"
#include "formats/suggestion.h"
#include "platform/files.h"

namespace rondo {

namespace {

struct Mount {
    Bytes mapping;
    Arena index_arena;
    Arena data_arena;
    Pack pack;
    Span<const void*> loaded;  ///< For each entry: null, its data, or a placeholder.
    bool damaged = false;      ///< Then another copy of the same content is worth mounting.
};

}  // namespace

static constinit Mount mounted;
static constinit uint32_t version = 1;

static const char* noun(CookedKind kind) {
    return kind == CookedKind::Image ? "image" : kind == CookedKind::Model ? "model" : "asset";
}

static void report(Request& request, const char* problem) {
    if (request.reported) return;
    request.reported = true;
    if (request.name) {
        log_error("%s:%d: %s \"%s\" %s", request.file, request.line, noun(request.kind), request.name, problem);
    } else if (const PackEntry* entry = find_entry(mounted.pack, request.id)) {
        log_error("%s \"%s\" %s", noun(request.kind), entry->name, problem);
    } else {
        log_error("%s %016llx %s; get handles from load_%s", noun(request.kind),
                  static_cast<unsigned long long>(request.id), problem, noun(request.kind));
    }
}

static const char* closest_name(const Request& request) {
    if (!request.name) return nullptr;
    Suggestion suggestion = {request.name};
    for (const PackEntry& entry : mounted.pack.entries) {
        const bool fits = entry.header.kind == request.kind || entry.header.kind == CookedKind::Failure;
        const bool reserved = strncmp(entry.name, reserved_name_prefix, strlen(reserved_name_prefix)) == 0;
        if (fits && !reserved) consider(suggestion, entry.name);
    }
    return suggestion.best;
}

// Why `entry`, which may be null, is not what was asked for.
static Error explain(const Request& request, const PackEntry* entry) {
    Error problem;
    if (entry && entry->header.kind == CookedKind::Failure) {
        const size_t top = mounted.data_arena.used;
        read_failure_file(entry->file, mounted.data_arena, problem);
        resize_arena(mounted.data_arena, top);
        fail(problem, "could not be cooked: %s", problem.message);
    } else if (entry && entry->header.kind > CookedKind::Model) {
        fail(problem, "is of a kind that needs a newer version of Rondo");
    } else if (entry) {
        fail(problem, "is another kind of asset; use load_%s", noun(entry->header.kind));
    } else if (const char* closest = closest_name(request)) {
        fail(problem, "not found; did you mean \"%s\"?", closest);
    } else {
        fail(problem, "not found among the %s files in assets/", request.kind == CookedKind::Image ? "PNG" : "glTF");
    }
    return problem;
}

// Says once that an asset is missing, and again only if it has been there in between.
static void check(Request& request) {
    if (request.checked_version == version) return;
    request.checked_version = version;
    const PackEntry* entry = find_entry(mounted.pack, request.id);
    if (entry && entry->header.kind == request.kind) {
        request.reported = false;
    } else if (!request.reported) {
        report(request, explain(request, entry).message);
    }
}

static uint64_t request_asset(const char* path, CookedKind kind, SourceLine caller) {
    if (!path) return 0;
    char name[4096];
    if (strlen(path) >= sizeof name) panic("%s:%d: the path \"%.60s...\" is too long", caller.file, caller.line, path);
    const uint64_t id = normalize_asset_path(path, name);
    if (kind == CookedKind::Model && find_built_in_model({id})) return id;

    Request& request = note_request(id, kind, name);
    note_caller(request, caller);
    if (content_hash()) check(request);
    return id;
}

Image load_image(const char* path, SourceLine caller) { return {request_asset(path, CookedKind::Image, caller)}; }

Model load_model(const char* path, SourceLine caller) { return {request_asset(path, CookedKind::Model, caller)}; }

template <class Data>
static const Data& find_data(uint64_t id, CookedKind kind, bool (*read)(Bytes, Arena&, Data&, Error&),
                             const Data& placeholder) {
    const PackEntry* entry = find_entry(mounted.pack, id);
    if (!entry || entry->header.kind != kind) {
        if (id != 0) check(note_request(id, kind, nullptr));
        return placeholder;
    }

    const void*& loaded = mounted.loaded[static_cast<int>(entry - mounted.pack.entries.items)];
    if (!loaded) {
        if (Request* request = find_request(id, kind)) check(*request);
        Data& data = push<Data>(mounted.data_arena);
        Error error;
        loaded = read(entry->file, mounted.data_arena, data, error) ? &data : &placeholder;
        if (loaded == &placeholder) {
            mounted.damaged = true;
            fail(error, "cannot be loaded, because %s; cook the assets again", error.message);
            report(note_request(id, kind, nullptr), error.message);
        }
    }
    return *static_cast<const Data*>(loaded);
}

const ImageData& image_data(Image image) {
    return find_data(image.id, CookedKind::Image, read_image_file, placeholder_image());
}

const ModelData& model_data(Model model) {
    const ModelData* built_in = find_built_in_model(model);
    return built_in ? *built_in : find_data(model.id, CookedKind::Model, read_model_file, placeholder_model());
}

Vec2 image_size(Image image) {
    if (!image) return {};
    const ImageData& data = image_data(image);
    return {static_cast<float>(data.width), static_cast<float>(data.height)};
}

static void release(Mount& mount) {
    unmap_file(mount.mapping);
    release_arena(mount.index_arena);
    release_arena(mount.data_arena);
    mount = {};
}

// Address space for everything at once: a payload, and at most twice as much for what is read from it.
static size_t data_room(const Pack& pack) {
    size_t room = kilobyte + sizeof(void*) * static_cast<size_t>(pack.entries.count);
    for (const PackEntry& entry : pack.entries) room += kilobyte + 3 * entry.header.payload_size;
    return room;
}

bool mount_pack(const char* path, Error& error) {
    Mount mount;
    if (!map_file(path, mount.mapping, error)) return false;
    mount.index_arena = reserve_arena(pack_index_room(mount.mapping), "pack index");
    const bool readable = read_pack(mount.mapping, path, mount.index_arena, mount.pack, error);
    if (!readable || (mount.pack.content_hash == content_hash() && !mounted.damaged)) {
        release(mount);
        return readable;
    }

    mount.data_arena = reserve_arena(data_room(mount.pack), "asset");
    mount.loaded = push_array<const void*>(mount.data_arena, mount.pack.entries.count);
    for (const void*& loaded : mount.loaded) loaded = nullptr;
    release(mounted);
    mounted = mount;
    ++version;

    // Those asked for before any pack have waited for this. The rest are checked when they are next
    // used, since the game may no longer want them.
    for (Request* request : all_requests()) {
        if (request && request->checked_version == 0) check(*request);
    }
    return true;
}

void unmount_pack() {
    if (!content_hash()) return;
    release(mounted);
    ++version;
}

uint32_t assets_version() { return version; }

uint64_t content_hash() { return mounted.pack.content_hash; }

}  // namespace rondo

// Files in the project's `assets/` folder. A handle is a hash of the file's path, so it is plain data:
// keep it in the game's struct, in a constant, or ask for it again each frame. Zero is none.
#pragma once

#include <rondo/vector.h>

namespace rondo {

#define RONDO_ASSET_HANDLE(Name)                                     \
    struct Name {                                                    \
        uint64_t id = 0;                                             \
        constexpr explicit operator bool() const { return id != 0; } \
        constexpr bool operator==(const Name&) const = default;      \
    }

RONDO_ASSET_HANDLE(Image);        ///< PNG, JPEG, TGA or BMP.
RONDO_ASSET_HANDLE(Model);        ///< glTF.
RONDO_ASSET_HANDLE(Sound);        ///< WAV, Ogg Vorbis, FLAC or MP3.
RONDO_ASSET_HANDLE(Font);         ///< TTF, OTF or a collection.
RONDO_ASSET_HANDLE(TileMap);      ///< Tiled or LDtk.
RONDO_ASSET_HANDLE(SpriteSheet);  ///< Aseprite, a sheet's JSON, or a picture that rondo.toml cuts up.
RONDO_ASSET_HANDLE(Shader);       ///< GLSL, for a `Material` or for `post_process`.

#undef RONDO_ASSET_HANDLE

/// Each starts loading in the background, and returns at once. `path` is relative to `assets/`. A
/// missing or broken file gives a placeholder and one message.
RONDO_API Image load_image(const char* path, SourceLine caller = SourceLine::here());
RONDO_API Model load_model(const char* path, SourceLine caller = SourceLine::here());
RONDO_API Sound load_sound(const char* path, SourceLine caller = SourceLine::here());
RONDO_API Font load_font(const char* path, SourceLine caller = SourceLine::here());
RONDO_API TileMap load_tile_map(const char* path, SourceLine caller = SourceLine::here());
RONDO_API SpriteSheet load_sprite_sheet(const char* path, SourceLine caller = SourceLine::here());
RONDO_API Shader load_shader(const char* path, SourceLine caller = SourceLine::here());

/// How much has arrived of what was asked for before this tick, from 0 to 1. It is exactly 1 when all has.
/// It is input, so a replay sees the same loading screen.
RONDO_API float loading_progress(const Input& input);

/// Each frees the asset before the next frame, with the images that only it uses. The handle stays good:
/// using it loads the asset again.
RONDO_API void unload_image(Image image);
RONDO_API void unload_model(Model model);
RONDO_API void unload_sound(Sound sound);
RONDO_API void unload_font(Font font);
RONDO_API void unload_tile_map(TileMap map);
RONDO_API void unload_sprite_sheet(SpriteSheet sheet);
RONDO_API void unload_shader(Shader shader);

/// Unloads everything but what a `load_` call asks for again before the next frame.
RONDO_API void unload_all_assets();

// A question about an asset waits for it, so the answer never depends on how fast it loads.

/// In pixels. It is zero for a render target, whose size only drawing knows.
RONDO_API Vec2 image_size(Image image);

RONDO_API float sound_seconds(Sound sound);

/// A map from Tiled has one level, and one that is missing has none.
RONDO_API int map_level_count(TileMap map);
/// In pixels; zero if there is no such level.
RONDO_API Vec2 map_size(TileMap map, int level = 0);

/// Part of an image, in pixels from its top left. An empty one means the whole image.
struct ImageRegion {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// `image`, `region` and `pivot` go into a `SpriteDesc`.
struct SheetFrame {
    Image image = {};
    ImageRegion region = {};
    float seconds = 0;  ///< How long the artist meant it to show.
    Vec2 pivot = {0.5f, 0.5f};
};

/// At least 1.
RONDO_API int frame_count(SpriteSheet sheet);
/// `index` wraps around, so a counter plays every frame in a loop.
RONDO_API SheetFrame sheet_frame(SpriteSheet sheet, int index);

/// Built-in white models, one unit across and centred on the origin. The plane faces +Y, and the
/// cylinder stands along Y.
inline constexpr Model cube_model = {detail::hash_name("rondo:cube")};
inline constexpr Model sphere_model = {detail::hash_name("rondo:sphere")};
inline constexpr Model cylinder_model = {detail::hash_name("rondo:cylinder")};
inline constexpr Model plane_model = {detail::hash_name("rondo:plane")};

}  // namespace rondo

// Files in the project's `assets/` folder. A handle is a hash of the file's path, so it is plain data:
// keep it in the game's struct, in a constant, or ask for it again each frame.
#pragma once

#include <rondo/vector.h>

namespace rondo {

/// A picture. Zero is none.
struct Image {
    uint64_t id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    constexpr bool operator==(const Image&) const = default;
};

/// Meshes with their materials. Zero is none.
struct Model {
    uint64_t id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    constexpr bool operator==(const Model&) const = default;
};

/// `path` is relative to `assets/`. A missing or broken file gives a placeholder and one message.
RONDO_API Image load_image(const char* path, SourceLine caller = SourceLine::here());
RONDO_API Model load_model(const char* path, SourceLine caller = SourceLine::here());

/// In pixels.
RONDO_API Vec2 image_size(Image image);

/// Built-in white models, one unit across and centred on the origin. The plane faces +Y, and the
/// cylinder stands along Y.
inline constexpr Model cube_model = {detail::hash_name("rondo:cube")};
inline constexpr Model sphere_model = {detail::hash_name("rondo:sphere")};
inline constexpr Model cylinder_model = {detail::hash_name("rondo:cylinder")};
inline constexpr Model plane_model = {detail::hash_name("rondo:plane")};

}  // namespace rondo

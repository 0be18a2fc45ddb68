#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "format/file_error.h"
#include "scene/scene.h"

namespace glassbox {

inline constexpr std::int64_t kReadableFormat = 1;
/// Adds the binary form of large buffers and textures. Only a file that uses it says so, and
/// earlier versions open all others.
inline constexpr std::int64_t kBinaryFormat = 2;

/// The format of a file that holds this scene.
std::int64_t formatFor(const Scene& scene);

/// Throws FileError, naming `file`, if the text is not a scene. A scene that is wrong for GL is
/// one.
Scene parseScene(std::string_view text, std::string_view file = "scene");
/// TOML that parseScene() turns back into an equal scene.
std::string formatScene(const Scene& scene);
/// The same in kReadableFormat, however large the scene is.
std::string formatSceneReadably(const Scene& scene);

// Both throw FileError. Writing is atomic.
Scene readScene(const std::filesystem::path& path);
void writeScene(const std::filesystem::path& path, const Scene& scene);

}  // namespace glassbox

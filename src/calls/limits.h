#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace glassbox {

// Beyond these Glassbox refuses, so that no input can hang it.
inline constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20U;
inline constexpr std::int64_t kMaxVerticesPerDraw = 200'000;
inline constexpr std::int64_t kMaxInstancedVertices = 20'000'000;
inline constexpr std::size_t kMaxShaderBytes = std::size_t{64} << 10U;
inline constexpr std::int64_t kMaxObjects = 100'000;
inline constexpr int kMaxPictureSide = 8192;
inline constexpr int kMaxTextureSide = 256;

// What every GL 3.3 and WebGL2 driver has.
inline constexpr int kAttributeLocations = 16;
inline constexpr int kTextureUnits = 32;
inline constexpr int kBlockBindings = 24;

inline constexpr std::string_view kNoDriverMessage =
    "Glassbox needs OpenGL 3.3, and this computer's graphics driver does not offer it. "
    "Update the driver, or install Mesa.";

}  // namespace glassbox

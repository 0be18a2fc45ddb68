#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "glsl/translate.h"
#include "pipeline/gpu.h"

namespace glassbox {

enum class Fragments : std::uint8_t {
    Sample,  ///< Those from which the driver's side decides on a limit. It is quick.
    All,     ///< It takes as long as the picture.
};

/// The line of a loop in one of the scene's shaders that is stopped when the scene is drawn, or 0.
int stoppedLoop(const Scene& scene, const std::string& program, glsl::Stage stage, const View& view,
                Gpu& gpu, Fragments fragments);

/// For whoever is handed the picture: a sentence if any loop was stopped in it. It costs nothing
/// without loops.
std::optional<std::string> cutShortWarning(const Scene& scene, const View& view, Gpu& gpu);

}  // namespace glassbox

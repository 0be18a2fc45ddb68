#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/evidence.h"

namespace glassbox::rules {

/// A place where the scene states an alpha: a uniform, a vertex colour, a literal or a texture.
struct AlphaSource {
    Field field;
    int line = 0;
    std::string name;      ///< For a sentence: "the uniform 'tint'".
    double alpha = 1;      ///< The least, where there are several.
    double brightest = 0;  ///< Of red, green and blue; 0 if they are not written beside the alpha.
    bool isTexture = false;
    /// Makes it state another alpha. Nothing if it cannot be edited.
    std::function<std::optional<Fix>(double)> setTo;
};

/// Those below 1 that the draw's shaders may read. They refer to `draw`.
std::vector<AlphaSource> alphaSourcesOf(const DrawEvidence& draw);

/// Whether the alpha that the real shader puts out follows the source all the way down to 0. An
/// alpha that is dropped, or that merely falls out of mixing whole colours, does not.
bool decidesAlpha(const DrawEvidence& draw, const AlphaSource& source);

}  // namespace glassbox::rules

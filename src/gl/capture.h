#pragma once

#include "gl/mirror.h"
#include "pipeline/analysis.h"

namespace glassbox::gl {

/// Runs the real vertex shader on the draw's vertices, in the state that `mirror` follows,
/// and reads back what it put out.
ShadedVertices captureVertices(Mirror& mirror, const DrawInput& input, const Assembly& assembly);

}  // namespace glassbox::gl

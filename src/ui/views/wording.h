#pragma once

#include <string>
#include <string_view>

#include "pipeline/analysis.h"
#include "ui/panel.h"

namespace glassbox::ui {

// What the views say about a draw, in the same words everywhere.

/// "point", "line" or "triangle".
std::string_view primitiveNoun(Mode mode);
/// "right, near", for a set of ClipPlane bits.
std::string planeNames(unsigned outcode);
/// Why a primitive has its verdict, in a few words; empty if it is simply drawn.
std::string reasonFor(const DrawAnalysis& draw, const Primitive& primitive);
/// Why there are no vertices to show; empty if there are some. `draw` may be null.
std::string_view whyNoVertices(const DrawAnalysis* draw);

/// The same, also for a draw call that stepping through the calls has not reached.
std::string_view whyNotShaded(const Context& context, const DrawAnalysis* draw);

}  // namespace glassbox::ui

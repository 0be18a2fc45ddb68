#pragma once

#include <vector>

#include "glsl/flow.h"

namespace glassbox::glsl {

/// The components of a scalar, vector or matrix whose operands are constant. None for anything
/// else, and for the few built-in functions that are not worked out.
std::vector<double> fold(const Value& value);

}  // namespace glassbox::glsl

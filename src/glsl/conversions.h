#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/tree.h"

namespace glassbox::glsl {

/// Splices that write out what desktop GLSL does unasked, and GLSL ES does not.
struct Conversions {
    std::vector<Splice> splices;
    int line = 0;               ///< Of the first integer that becomes a float.
    std::string before, after;  ///< That integer, as it is and as it becomes.
};

/// Writes `2.0` and `float(i)`. Where a type cannot be told nothing is converted, so the splices
/// never change what a shader means.
Conversions integerConversions(const Tree& tree);

/// Those, and the initial values that GLSL ES does not allow (initialisers.h).
Conversions implicitConversions(std::string_view source);

}  // namespace glassbox::glsl

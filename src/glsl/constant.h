#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "glsl/tokens.h"

namespace glassbox::glsl {

using Constants = std::map<std::string_view, double>;

/// The value of arithmetic and the commonest built-in functions on numbers and named constants,
/// or nothing for anything else.
std::optional<double> evaluateConstant(Tokens expression, const Constants& constants = {});

}  // namespace glassbox::glsl

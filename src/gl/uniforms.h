#pragma once

#include <span>

#include "calls/linked_program.h"

namespace glassbox::gl {

/// Sets whole elements of a uniform of the program in use.
void setUniform(const Variable& uniform, std::span<const double> values);

}  // namespace glassbox::gl

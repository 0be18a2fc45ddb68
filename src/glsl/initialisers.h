#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/tree.h"

// GLSL ES gives uniforms no initial values, and other global variables only constant ones.

namespace glassbox::glsl {

/// Splices that keep every line where it is. They take the initial values off the uniforms that
/// initialUniforms() lists, and have main() work out those of other globals that are not constant.
std::vector<Splice> withoutInitialisers(const std::shared_ptr<const Tree>& tree);

/// By the names that GL gives uniforms, such as "lamps[1].colour". The elements of an array of
/// scalars, vectors or matrices stand in a row under its name.
using UniformValues = std::map<std::string, std::vector<double>, std::less<>>;
UniformValues initialUniforms(std::string_view source);

}  // namespace glassbox::glsl

#pragma once

#include <string_view>
#include <vector>

#include "diagnose/evidence.h"

namespace glassbox::rules {

struct Factor {
    std::string_view text;  ///< A matrix's name, or the vector as the shader spells it.
    bool isMatrix = false;
    const glsl::Expression* source = nullptr;
};
/// From left to right, however brackets, variables and functions divide it up.
using Product = std::vector<Factor>;

/// The products of matrix uniforms that positions pass through, each with at most one vector,
/// which stands at one end.
std::vector<Product> productsOf(const DrawEvidence& draw);
/// The factors of one value of the vertex shader; none if it is no such product.
Product productOf(const DrawEvidence& draw, const glsl::Value& value);
/// Whether the shader writes `vector * matrix`.
bool multipliesFromTheRight(const DrawEvidence& draw, std::string_view matrix);

}  // namespace glassbox::rules

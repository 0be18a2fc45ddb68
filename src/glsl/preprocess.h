#pragma once

#include <optional>
#include <vector>

#include "glsl/tokens.h"

namespace glassbox::glsl {

/// A stretch of the source, in bytes.
struct Span {
    std::size_t offset = 0, end = 0;

    std::size_t length() const { return end - offset; }
};

/// The code as the compiler's parser will see it. It is only studied; the driver gets the macros.
struct Expansion {
    /// Without directives. A token from a macro keeps its offset and takes the line of the use.
    std::vector<Token> code;
    /// For each of `code`, the token itself or the whole use of the macro that gave it.
    std::vector<Span> places;
    /// Where the macros grew beyond all reason; `code` stops there.
    std::optional<int> explodedAt;
};

/// Where a condition depends on the driver, as `#ifdef GL_ES` does, every branch is kept.
Expansion preprocess(Tokens tokens);

}  // namespace glassbox::glsl

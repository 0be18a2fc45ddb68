#pragma once

#include <string>

#include "codegen/code_line.h"
#include "codegen/identifiers.h"

namespace glassbox {

/// A frame's calls as source code in its profile's language, one line a call, formatted when asked
/// for. The scene and the frame must outlive it.
class Listing {
public:
    Listing(const Scene& scene, const Frame& frame) : scene_(scene), frame_(frame), names_(frame) {}

    /// The call and its remark. `index` is into the frame.
    CodeLine line(std::size_t index) const;

    /// The call alone. `values`, unless empty, stands in for what a program works out as it runs: a
    /// uniform's values, a box in pixels, the size of an upload or the number of instances.
    CodeLine statement(const Command& command, std::string_view values = {}) const;
    /// What the call's own text does not show, such as how a matrix was made. May be empty.
    CodeLine remark(const Command& command) const;

    /// What the run of calls that starts here is for, or empty if none starts here.
    std::string heading(std::size_t index) const;

    /// Every call, with those that are switched off as comments.
    std::string text() const;

    const Identifiers& names() const { return names_; }

private:
    const Scene& scene_;
    const Frame& frame_;
    Identifiers names_;
};

/// What the scene gives a uniform call, or null if that is not the scene's to say, as with a
/// sampler's unit or the matrix of a crowd's object.
const UniformValue* uniformValueOf(const Scene& scene, const Frame& frame, const Command& command);

}  // namespace glassbox

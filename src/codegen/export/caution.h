#pragma once

#include <optional>
#include <string>

#include "calls/gl_state.h"

namespace glassbox::exporter {

/// Why an exported call does not simply do what it says.
struct Caution {
    std::string reason;
    bool leaveOut = false;  ///< It goes into a comment.
};

/// Judges the call, and makes it on `state`.
std::optional<Caution> review(GlState& state, const Command& command);

}  // namespace glassbox::exporter

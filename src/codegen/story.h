#pragma once

#include <string>

#include "calls/gl_state.h"
#include "frame/frame.h"

namespace glassbox {

/// One sentence on what a call does to the state `before` it, or on why it does nothing.
std::string storyOf(const Frame& frame, const GlState& before, const Command& command);

}  // namespace glassbox

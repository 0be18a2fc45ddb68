#pragma once

#include <vector>

#include "diagnose/evidence.h"

namespace glassbox::rules {

// A driver lists all of a struct or an array, and what a branch that is never taken would read.
// Whether a shader really reads a value shows only when the value is changed.

/// Trying costs pictures, so a later draw is judged like an earlier one that leaves out the same.
inline constexpr std::size_t kMaxDrawsTried = 12;

/// Of uniforms that the draw does not set, those that its picture does without. If nothing may be
/// drawn, all that could be so.
std::vector<const Variable*> needlessAmong(const DrawEvidence& draw,
                                           const std::vector<const Variable*>& unset);

/// Whether the picture could be meant although this input gets no data and so is (0, 0, 0, 1): the
/// shader does not read it, or it is a colour or an extra that leaves the shape in plain sight.
bool doesWithout(const DrawEvidence& draw, const Feed& feed);

}  // namespace glassbox::rules

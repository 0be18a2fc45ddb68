#pragma once

#include <set>
#include <string>

#include "frame/frame.h"

// How the entries of Scene::forgotten name calls.
namespace glassbox {

/// Sets Command::forgotten throughout the frame.
void markForgotten(const Scene& scene, Frame& frame);

/// Scene::forgotten with that one call of the frame switched on or off, and no other.
std::set<std::string, std::less<>> withCallSwitched(const Scene& scene, const Frame& frame,
                                                    std::size_t index, bool on);

}  // namespace glassbox

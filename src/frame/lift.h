#pragma once

#include <map>

#include "calls/call_list.h"
#include "pipeline/gpu.h"
#include "scene/fields.h"

namespace glassbox {

/// A list of calls as a scene, so that every rule and view works on it.
struct Lifted {
    /// One draw for each that GL takes in the picture's frame, with the state that it finds.
    Scene scene;
    /// For the fields that some call set: its index in the list.
    std::map<Field, std::size_t> setBy;
};

Lifted lift(const CallList& calls);

/// Whether the scene draws what the calls do. A scene has one viewport and one clear, for example,
/// so not every list can be lifted, and a lift is to be trusted only where this holds.
bool isFaithful(const Lifted& lifted, const CallList& calls, Gpu& gpu);

}  // namespace glassbox

#pragma once

#include <nlohmann/json.hpp>

#include "calls/cases.h"
#include "calls/faults.h"

namespace glassbox {

/// A case as a player gets it, and what the model says that the player will see.
///
/// A player knows nothing of the model. It makes each of "calls" on a new context, notes the error
/// after each, answers the "probes", and reads the pixels. An object is a string such as "b1", and
/// a variable for one that was never made holds 0.
struct Script {
    nlohmann::json forPlayer;
    std::vector<Fault> faults;                 ///< Parallel to "calls".
    std::vector<std::vector<double>> answers;  ///< Parallel to "probes".
    /// Drivers differ in whether a wide point ends at the edge of a viewport.
    bool hasPointsInViewport = false;
};

Script scriptOf(const CallList& calls);

}  // namespace glassbox

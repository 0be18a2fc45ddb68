#pragma once

#include <span>

#include "calls/script.h"

namespace glassbox {

/// What a real driver does with each script: Mesa for the desktop, and Chromium for WebGL.
/// Null for one that crashed it.
std::vector<nlohmann::json> playOnDriver(std::span<const Script> scripts, Profile profile);

}  // namespace glassbox

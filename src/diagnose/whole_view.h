#pragma once

#include "diagnose/evidence.h"

namespace glassbox::rules {

// A draw judged beside the others: what one camera leaves out of a scene is no mistake.

/// Whether the draw has a sound shape and place, and some other draw is seen through its camera.
bool sharesViewWithSeenDraw(const DrawEvidence& draw);

/// Whether nothing of the draw is seen only because the camera is turned to the rest of the scene.
bool isLeftOutOfView(const DrawEvidence& draw);

}  // namespace glassbox::rules

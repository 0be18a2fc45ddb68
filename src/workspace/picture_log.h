#pragma once

#include <deque>
#include <memory>

#include "frame/display.h"

namespace glassbox {

/// What the picture has drawn, for the panels that report on it.
struct PictureLog {
    /// The last one that was finished; null before the first.
    std::shared_ptr<const Frame> frame;
    CallCounts calls;
    /// What the recent pictures took to record and draw, oldest first.
    std::deque<Seconds> times;
    std::size_t timesOfScene = 0;  ///< How many of the last of them are of that frame's scene.

    static constexpr std::size_t kTimesKept = 120;
    bool drawing = false;  ///< The next one is begun, and needs more frames of the UI.
};

}  // namespace glassbox

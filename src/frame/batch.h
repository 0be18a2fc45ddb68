#pragma once

#include <span>

#include "frame/expand.h"

namespace glassbox {

struct Batching {
    bool skipRepeats = false;
    /// Draws each run of one kind with one call, reading the objects from this buffer.
    std::optional<Name> instanceBuffer;
};

/// Records the per-frame calls that draw the items in the order given.
void batch(const Scene& scene, std::span<const DrawKind> kinds, std::span<const DrawItem> items,
           const Batching& batching, Frame& frame);

}  // namespace glassbox

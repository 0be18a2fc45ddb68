#pragma once

#include <span>

#include "frame/expand.h"

namespace glassbox {

/// What an instanced draw reads for each object.
struct InstanceData {
    glm::mat4 model;
    glm::vec4 tint;
};

/// Records the calls that are made once, for the programs already in `frame`, and tells each kind
/// its vertex array. With `instanced`, returns the buffer that takes the InstanceData.
std::optional<Name> recordSetup(const Scene& scene, std::span<DrawKind> kinds, bool instanced,
                                Frame& frame);

}  // namespace glassbox

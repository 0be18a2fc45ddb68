#pragma once

#include "calls/fetch.h"
#include "scene/scene.h"

namespace glassbox {

/// The pointer that an attribute asks for, whether or not GL would take it.
Pointer pointerOf(const Scene& scene, const Mesh& mesh, std::size_t attribute);
/// The same where the index of its buffer is known.
Pointer pointerOf(const Scene& scene, const Mesh& mesh, std::size_t attribute,
                  std::optional<std::size_t> buffer);

}  // namespace glassbox

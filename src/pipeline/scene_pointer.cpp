#include "pipeline/scene_pointer.h"

namespace glassbox {

Pointer pointerOf(const Scene& scene, const Mesh& mesh, std::size_t attribute) {
    return pointerOf(scene, mesh, attribute,
                     indexOfName(scene.buffers, mesh.attributes[attribute].buffer));
}

Pointer pointerOf(const Scene& scene, const Mesh& mesh, std::size_t attribute,
                  std::optional<std::size_t> buffer) {
    const Attribute& source = mesh.attributes[attribute];
    return {.enabled = source.enabled,
            .layout = source.layout,
            .bytes = buffer ? scene.buffers[*buffer].bytes() : nullptr,
            .buffer = buffer,
            .attribute = attribute,
            .divisor = source.divisor,
            .constant = source.value};
}

}  // namespace glassbox

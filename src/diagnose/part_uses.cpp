#include "diagnose/part_uses.h"

#include <algorithm>

#include "calls/limits.h"

namespace glassbox::rules {

PartUses::PartUses(const Scene& scene)
    : buffers(indexByName(scene.buffers)),
      meshes(indexByName(scene.meshes)),
      ofMesh(scene.meshes.size()) {
    const auto limited = [](std::int64_t vertices) {
        return std::clamp<std::int64_t>(vertices, 0, kMaxVerticesPerDraw);
    };
    for (const Draw& draw : scene.draws) {
        MeshUse& use = ofMesh[meshes.at(draw.mesh)];
        ++use.draws;
        use.indexed |= draw.range.indexType.has_value();
        if (draw.range.indexType) continue;
        use.arrayVertices =
            std::max(use.arrayVertices, limited(draw.range.first) + limited(draw.range.count));
    }

    constexpr std::size_t kUnreadKept = 16;
    std::vector<bool> read(scene.buffers.size());
    for (const Mesh& mesh : scene.meshes) {
        if (!mesh.indexBuffer.empty()) read[buffers.at(mesh.indexBuffer)] = true;
        for (const Attribute& attribute : mesh.attributes)
            read[buffers.at(attribute.buffer)] = true;
    }
    for (std::size_t i = 0; i < read.size() && unreadBuffers.size() < kUnreadKept; ++i) {
        if (!read[i]) unreadBuffers.push_back(&scene.buffers[i]);
    }
}

}  // namespace glassbox::rules

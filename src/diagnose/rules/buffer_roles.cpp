// Indices that are read as vertices, vertices that are read as indices, and another mesh's indices.

#include <algorithm>
#include <utility>

#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

bool isIndexBufferOfSomeMesh(const Scene& scene, const Buffer& buffer) {
    return std::ranges::count(scene.meshes, buffer.name, &Mesh::indexBuffer) > 0;
}

bool isVertexBufferOfSomeMesh(const Scene& scene, const Buffer& buffer) {
    return std::ranges::any_of(scene.meshes, [&](const Mesh& mesh) {
        return std::ranges::count(mesh.attributes, buffer.name, &Attribute::buffer) > 0;
    });
}

void checkAttributeOnIndices(const DrawEvidence& draw, const Feed& feed, Report& report) {
    const Buffer& buffer = draw.bufferOf(*feed.attribute);
    const Attribute& attribute = draw.mesh.attributes[*feed.attribute];
    // Desktop GL lets one buffer hold both, and then the pointer's type is one that it has.
    const Scalar wanted = scalarOf(attribute.layout.type);
    if (!isInteger(buffer.typeOf(0)) || std::ranges::count(buffer.types(), wanted) > 0 ||
        !isIndexBufferOfSomeMesh(draw.scene, buffer)) {
        return;
    }
    const Field field = draw.attributeKey(*feed.attribute, "buffer");
    Suspicion& suspicion = report.add(
        "wrong-buffer", field,
        fmt::format("'{}' is read from '{}', which holds indices. A pointer takes whichever buffer "
                    "is bound to GL_ARRAY_BUFFER when it is set.",
                    feed.input->name, buffer.name));
    std::vector<const Buffer*> others = draw.all.uses.unreadBuffers;
    for (std::size_t i = 0; i < draw.mesh.attributes.size(); ++i)
        others.push_back(&draw.bufferOf(i));
    for (const Buffer* other : others) {
        if (std::ranges::count(other->types(), wanted) == 0) continue;
        suspicion.offer(
            setField(fmt::format("Read it from '{}'", other->name), field, other->name));
    }
}

void checkIndexSource(const DrawEvidence& draw, const Buffer& indices, Report& report) {
    const auto fitsCount = [&](const Buffer* buffer) {
        return isInteger(buffer->typeOf(0)) && std::cmp_equal(buffer->size(), draw.range.count);
    };
    const std::vector<const Buffer*>& unread = draw.all.uses.unreadBuffers;
    const auto meant = std::ranges::find_if(unread, fitsCount);
    const bool holdsVertices =
        !isInteger(indices.typeOf(0)) && isVertexBufferOfSomeMesh(draw.scene, indices);
    const bool isAnothers =
        meant != unread.end() && !fitsCount(&indices) && draw.ownsMesh() &&
        std::ranges::count(draw.scene.meshes, indices.name, &Mesh::indexBuffer) > 1;
    if (!holdsVertices && !isAnothers) return;
    const Field field = meshField(draw.mesh.name, "index_buffer");
    Suspicion& suspicion =
        report.add("wrong-buffer", field,
                   fmt::format("The indices are read from '{}', which holds {}.", indices.name,
                               holdsVertices ? "vertices" : "those of another mesh"));
    if (meant == unread.end()) return;
    const std::string& name = (*meant)->name;
    suspicion.message +=
        fmt::format(" Nothing reads '{}', which has as many as the draw takes.", name);
    suspicion.offer(setField(fmt::format("Use '{}' as the index buffer", name), field, name));
}

}  // namespace

void checkBufferRoles(const DrawEvidence& draw, Report& report) {
    for (const Feed& feed : draw.feeds) {
        if (feed.attribute) checkAttributeOnIndices(draw, feed, report);
    }
    if (const Buffer* indices = draw.range.indexType ? draw.indexBuffer() : nullptr)
        checkIndexSource(draw, *indices, report);
}

}  // namespace glassbox::rules

#include "pipeline/vertex_usage.h"

#include <algorithm>

#include "calls/fetch.h"

namespace glassbox {

VertexUsage usageOf(const DrawAnalysis& draw) {
    const DrawInput& input = draw.input;
    VertexUsage usage{.corners = draw.primitives.size() * draw.corners()};
    if (!input.program) return usage;
    usage.stored = verticesAvailable(input).value_or(0);
    for (const InputSlot& slot : inputSlots(*input.program)) {
        const Pointer& pointer = input.pointers[slot.location];
        if (pointer.enabled) usage.vertexBytes += elementBytes(pointer.layout);
    }
    if (input.range.indexType && input.indices) {
        usage.indexBytes = sizeOf(*input.range.indexType);
        usage.indices = input.indices->size() / usage.indexBytes;
    }

    std::vector<bool> used(usage.stored);
    for (const Primitive& primitive : draw.primitives) {
        for (int corner = 0; corner < draw.corners(); ++corner) {
            const Element& element = draw.assembly.elements[primitive.elements[corner]];
            if (element.kind == Element::Kind::Vertex && element.vertex < used.size()) {
                used[element.vertex] = true;
            }
        }
    }
    usage.unused = std::count(used.begin(), used.end(), false);
    if (usage.unused > 0) {
        usage.firstUnused =
            static_cast<std::uint32_t>(std::find(used.begin(), used.end(), false) - used.begin());
    }
    return usage;
}

}  // namespace glassbox

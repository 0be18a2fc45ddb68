#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>

#include "calls/fetch.h"
#include "pipeline/gpu.h"

namespace glassbox {

/// Turns a place in the picture into an edit of the bytes that a vertex's pointer really reads.
///
/// It knows nothing of the shader. It nudges each component once, watches the real clip position
/// move, and from then on takes that position to be affine in the input, as it is behind any
/// matrix. Of three components it moves the two whose plane faces the viewer best.
class VertexDrag {
public:
    /// Nothing if no data that the vertex reads moves it. `draw` is an analysis of `scene`.
    static std::optional<VertexDrag> begin(const Scene& scene, const View& view, Gpu& gpu,
                                           const DrawAnalysis& draw, std::uint32_t vertex);

    /// Puts the vertex as close to `ndc` as its type allows. With `snap` the stored numbers are
    /// round ones, about a twentieth of clip space apart.
    void moveTo(Scene& scene, glm::dvec2 ndc, bool snap) const;

    /// The component of the input, with how the clip position follows it.
    struct Lever {
        std::size_t byteOffset = 0;
        double stored = 0;
        glm::dvec4 clipPerUnit{0};
    };

private:
    std::size_t buffer_ = 0;
    Layout layout_;
    glm::dvec4 clip_{0};         // With every lever at its stored value.
    std::vector<Lever> levers_;  // One or two.
};

}  // namespace glassbox

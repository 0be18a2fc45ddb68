#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "calls/assembly.h"
#include "pipeline/facing.h"
#include "scene/objects.h"

namespace glassbox {

/// What the real vertex shader put out, captured by transform feedback.
struct ShadedVertices {
    /// The distinct vertices that the draw uses and that have data, ascending.
    std::vector<std::uint32_t> numbers;
    std::vector<glm::vec4> clip;     ///< Parallel to `numbers`.
    std::vector<Variable> varyings;  ///< With gl_PointSize where the shader writes it.
    std::vector<float> values;       ///< For each vertex, the components of all the varyings.

    /// Where a vertex number stands in `numbers`.
    std::optional<std::size_t> find(std::uint32_t vertex) const;
    std::span<const float> varying(std::size_t position, std::size_t varyingIndex) const;
};

struct Primitive {
    Corners elements{};  ///< Positions in Assembly::elements.
    std::array<std::uint32_t, 3> vertices{};
    Judgement judgement;
};

struct VerdictCounts {
    std::array<std::size_t, 5> byVerdict{};
    std::size_t operator[](Verdict verdict) const {
        return byVerdict[static_cast<std::size_t>(verdict)];
    }
};

/// What the pipeline did with one draw call.
struct DrawAnalysis {
    ItemId item = 0;
    std::size_t drawIndex = 0;  ///< Into Scene::draws, for naming fields.
    Draw draw;                  ///< What the scene asks for.
    DrawInput input;            ///< What GL holds.
    Assembly assembly;
    ShadedVertices shaded;
    std::vector<Primitive> primitives;  ///< Parallel to Assembly::primitives.
    VerdictCounts counts;

    int corners() const { return cornersOf(input.range.mode); }
    /// Null if the vertex is not used or has no data.
    const glm::vec4* clipOf(std::uint32_t vertex) const;
};

struct Analysis {
    /// Parallel to Scene::programs.
    std::vector<std::shared_ptr<const LinkedProgram>> programs;
    /// Every draw that is not hidden, in the order drawn. Of a crowd: one object for each
    /// combination of draw, program and transparency, and the object asked for.
    std::vector<DrawAnalysis> draws;

    const DrawAnalysis* find(ItemId item) const;
};

/// The vertices that transform feedback has to capture.
std::vector<std::uint32_t> verticesToShade(const Assembly& assembly);
/// Fills in `primitives` and `counts` from `assembly` and `shaded`.
void judgePrimitives(DrawAnalysis& draw);

}  // namespace glassbox

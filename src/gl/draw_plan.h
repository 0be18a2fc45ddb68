#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "calls/fetch.h"
#include "pipeline/analysis.h"

namespace glassbox::gl {

/// How one draw call can safely reach the driver.
struct DrawPlan {
    enum class Route : std::uint8_t {
        Nothing,
        Direct,   ///< As it was written.
        StandIn,  ///< As separate primitives, leaving out those without data.
    };
    Route route = Route::Nothing;
    std::optional<std::uint32_t> restartIndex;  ///< If the indices hold it.
    /// The program's inputs that have no array.
    std::vector<InputSlot> constants;

    Mode standInMode = Mode::Triangles;
    std::vector<std::uint32_t> standInIndices;
    std::uint32_t standInVertices = 0;

    /// Of the call's elements, or of the stand-in's indices.
    struct Stretch {
        std::uint32_t begin = 0, end = 0;
    };
    /// A draw that may be slow can be made in parts that give the same pixels: runs of its
    /// primitives, or where those cannot be drawn apart, bands of the picture's rows.
    std::vector<Stretch> runs;
    std::size_t bands = 1;

    std::size_t parts() const { return runs.empty() ? bands : runs.size(); }
};

/// Whether one such call may take long enough to be felt.
bool isHeavy(const DrawRange& range, const LinkedProgram& program);

/// `primitiveLimit` draws only the first so many.
DrawPlan planDraw(const DrawInput& input, std::optional<std::size_t> primitiveLimit);
/// For a driver without glPolygonMode: the edges or corners of the triangles that are not culled.
DrawPlan planOutlines(const DrawAnalysis& draw, std::optional<std::size_t> primitiveLimit);

}  // namespace glassbox::gl

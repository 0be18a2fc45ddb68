#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include "diagnose/evidence.h"

namespace glassbox::rules {

/// A triangle as the mesh holds it, before any matrix.
struct Triangle {
    const Primitive* primitive = nullptr;
    std::array<glm::dvec3, 3> corners{};
    /// Equal for corners at the same place, whichever vertices they are.
    std::array<std::uint32_t, 3> places{};
    glm::dvec3 normal{0};  ///< Of length 1, or 0 for a triangle without area.

    bool hasArea() const { return normal != glm::dvec3(0); }
};

/// Empty if the draw has no triangles or positions, lacks data, or is too large for the effort.
std::vector<Triangle> trianglesOf(const DrawEvidence& draw);

/// Two triangles that have an edge in common.
struct Joint {
    const Triangle* first = nullptr;
    const Triangle* second = nullptr;
    /// Both run along the edge the same way, so one is wound against the other.
    bool opposed = false;

    /// Whether they lie in one plane on the same side of the edge, and are not one triangle's two
    /// faces.
    bool overlaps() const;
};

struct Surface {
    std::vector<Joint> joints;  ///< At the edges that exactly two triangles have.
    bool closed = false;        ///< No edge has only one.
    bool flat = false;          ///< All triangles are parallel.
};
Surface surfaceOf(const std::vector<Triangle>& triangles);

/// The least and greatest of each component of the finite clip positions.
struct Bounds {
    glm::dvec4 lowest, highest;
};
Bounds clipBounds(const DrawAnalysis& draw);
/// Three pictures across, in clip space. A shape that is larger both ways is in the wrong units.
inline constexpr double kVastSize = 6;
/// Whether more than half of the vertices lie outside the clip volume.
bool isMostlyOutside(const DrawAnalysis& draw);

/// "(0, 1, 2)".
std::string cornerNumbers(const Primitive& primitive);

}  // namespace glassbox::rules

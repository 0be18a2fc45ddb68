#pragma once

#include <vector>

#include <glm/vec3.hpp>

#include "calls/draw_input.h"

namespace glassbox {

/// Two convex solids with the same faces, in a mesh's own space: the outer one contains all of
/// the mesh, and the inner one lies inside it. For a convex mesh both are the mesh.
struct Hull {
    struct Face {
        glm::dvec3 normal;            ///< Outwards, of length 1.
        double inner = 0, outer = 0;  ///< The two planes' distances from the origin.
    };
    std::vector<Face> faces;
    double radius = 0;  ///< Of a sphere about the origin that contains the mesh.
    /// Only a closed mesh has an inside, and so an inner solid.
    bool closed = false;
};

/// Of the triangles that the call draws, with positions read from `location`.
Hull hullOf(const DrawInput& input, int location);

}  // namespace glassbox

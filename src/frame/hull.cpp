#include "frame/hull.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include <glm/geometric.hpp>

#include "calls/assembly.h"
#include "calls/fetch.h"

namespace glassbox {
namespace {

/// With more faces than this, testing an object costs more than drawing it.
constexpr std::size_t kMostHullTriangles = 512;
/// The halves of a flat quad differ by the rounding of its corners.
constexpr double kSameNormal = 1e-4;

using Triangle = std::array<glm::dvec3, 3>;

std::vector<Triangle> drawnTriangles(const DrawInput& input, int location) {
    std::vector<Triangle> triangles;
    const Assembly assembly = assemble(input);
    for (const Corners& corners : assembly.primitives) {
        if (!isDefined(assembly, corners, input.range.mode)) continue;
        Triangle& triangle = triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            triangle[i] = *fetchAs(input.pointers[location], assembly.elements[corners[i]].vertex,
                                   BaseType::Float);
        }
    }
    return triangles;
}

/// Every edge is walked as often one way as the other.
bool isClosed(const std::vector<Triangle>& triangles) {
    using Edge = std::array<double, 6>;
    std::vector<Edge> forwards, backwards;
    for (const Triangle& triangle : triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::dvec3 &a = triangle[i], &b = triangle[(i + 1) % 3];
            forwards.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
            backwards.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
        }
    }
    std::ranges::sort(forwards);
    std::ranges::sort(backwards);
    return forwards == backwards;
}

/// A point behind every face of a closed surface is inside it, convex or not.
void addFacesOf(const std::vector<Triangle>& triangles, Hull& hull) {
    for (const auto& [a, b, c] : triangles) {
        const glm::dvec3 across = glm::cross(b - a, c - a);
        if (across == glm::dvec3(0)) continue;
        const glm::dvec3 normal = glm::normalize(across);
        const double inner = glm::dot(normal, a) - kSameNormal * hull.radius;
        const auto same = std::ranges::find_if(hull.faces, [&](const Hull::Face& face) {
            return glm::distance(face.normal, normal) < kSameNormal;
        });
        if (same == hull.faces.end()) {
            hull.faces.push_back({normal, inner});
        } else {
            same->inner = std::min(same->inner, inner);
        }
    }
}

}  // namespace

Hull hullOf(const DrawInput& input, int location) {
    const std::vector<Triangle> triangles = drawnTriangles(input, location);
    Hull hull;
    for (const Triangle& triangle : triangles) {
        for (const glm::dvec3& corner : triangle) {
            const double distance = glm::length(corner);
            if (!std::isfinite(distance))
                return {.radius = std::numeric_limits<double>::infinity()};
            hull.radius = std::max(hull.radius, distance);
        }
    }
    if (triangles.size() <= kMostHullTriangles && isClosed(triangles)) addFacesOf(triangles, hull);
    hull.closed = !hull.faces.empty();
    if (!hull.closed) {
        hull.faces = {{{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                      {{0, -1, 0}}, {{0, 0, 1}},  {{0, 0, -1}}};
    }
    for (Hull::Face& face : hull.faces) {
        face.outer = -hull.radius;
        for (const Triangle& triangle : triangles) {
            for (const glm::dvec3& corner : triangle)
                face.outer = std::max(face.outer, glm::dot(face.normal, corner));
        }
    }
    return hull;
}

}  // namespace glassbox

#include "diagnose/geometry.h"

#include <algorithm>
#include <limits>
#include <map>
#include <memory_resource>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "calls/fetch.h"

namespace glassbox::rules {
namespace {

constexpr double kParallel = 0.999;

}  // namespace

std::vector<Triangle> trianglesOf(const DrawEvidence& draw) {
    const std::size_t limit = draw.all.thorough() ? 4000 : 200;
    const DrawAnalysis& analysis = draw.analysis;
    const Feed* position = draw.position();
    if (!position || analysis.corners() != 3 || analysis.primitives.size() > limit) return {};

    const Pointer pointer = draw.pointer(*position->attribute);
    std::pmr::monotonic_buffer_resource nodes;
    std::pmr::map<std::array<float, 3>, std::uint32_t> places(&nodes);
    std::vector<Triangle> triangles;
    triangles.reserve(analysis.primitives.size());
    for (const Primitive& primitive : analysis.primitives) {
        if (primitive.judgement.verdict == Verdict::Undefined) return {};
        Triangle& triangle = triangles.emplace_back(Triangle{&primitive});
        for (std::size_t i = 0; i < 3; ++i) {
            glm::dvec3 corner = fetch(pointer, primitive.vertices[i]).value_or(glm::dvec4(0));
            if (position->input->type.rows < 3) corner.z = 0;
            if (!std::isfinite(corner.x + corner.y + corner.z)) return {};
            triangle.corners[i] = corner;
            // Rounded, so that a seam made with sin and cos still meets itself.
            const glm::vec3 key = glm::round(corner * 1e5);
            triangle.places[i] =
                places.try_emplace({key.x, key.y, key.z}, places.size()).first->second;
        }
        const glm::dvec3 ab = triangle.corners[1] - triangle.corners[0];
        const glm::dvec3 ac = triangle.corners[2] - triangle.corners[0];
        const glm::dvec3 normal = glm::cross(ab, ac);
        if (glm::length(normal) > 1e-6 * (glm::dot(ab, ab) + glm::dot(ac, ac))) {
            triangle.normal = glm::normalize(normal);
        }
    }
    return triangles;
}

bool Joint::overlaps() const {
    if (std::ranges::is_permutation(first->places, second->places)) return opposed;
    const double alike = glm::dot(first->normal, second->normal);
    return opposed ? alike > kParallel : alike < -kParallel;
}

Surface surfaceOf(const std::vector<Triangle>& triangles) {
    struct Side {
        const Triangle* triangle;
        bool ascending;
    };
    std::pmr::monotonic_buffer_resource nodes;
    std::pmr::map<std::pair<std::uint32_t, std::uint32_t>, std::pmr::vector<Side>> edges(&nodes);
    Surface surface{.closed = true, .flat = true};
    const Triangle* reference = nullptr;
    for (const Triangle& triangle : triangles) {
        if (!triangle.hasArea()) continue;
        if (!reference) reference = &triangle;
        surface.flat &= std::abs(glm::dot(triangle.normal, reference->normal)) > kParallel;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = triangle.places[i];
            const std::uint32_t to = triangle.places[(i + 1) % 3];
            edges[std::minmax(from, to)].push_back({&triangle, from < to});
        }
    }
    for (const auto& [edge, sides] : edges) {
        surface.closed &= sides.size() > 1;
        if (sides.size() != 2) continue;
        surface.joints.push_back(
            {sides[0].triangle, sides[1].triangle, sides[0].ascending == sides[1].ascending});
    }
    surface.closed &= !surface.flat;
    return surface;
}

Bounds clipBounds(const DrawAnalysis& draw) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    Bounds bounds{glm::dvec4(kInfinity), glm::dvec4(-kInfinity)};
    for (const glm::dvec4 clip : draw.shaded.clip) {
        if (!std::isfinite(clip.x + clip.y + clip.z + clip.w)) continue;
        bounds = {glm::min(bounds.lowest, clip), glm::max(bounds.highest, clip)};
    }
    return bounds;
}

bool isMostlyOutside(const DrawAnalysis& draw) {
    const std::vector<glm::vec4>& clip = draw.shaded.clip;
    const auto outside =
        std::ranges::count_if(clip, [](const glm::vec4& c) { return outcode(c) != 0; });
    return 2 * outside > std::ssize(clip);
}

std::string cornerNumbers(const Primitive& primitive) {
    return fmt::format("({}, {}, {})", primitive.vertices[0], primitive.vertices[1],
                       primitive.vertices[2]);
}

}  // namespace glassbox::rules

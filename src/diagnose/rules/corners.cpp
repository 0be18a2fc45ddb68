// A solid that would be closed but for one corner of one triangle.

#include <algorithm>
#include <map>

#include "calls/fetch.h"
#include "diagnose/geometry.h"
#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// The edges that an odd number of triangles have. A closed surface has none.
std::set<Edge> looseEdges(const std::vector<Triangle>& triangles) {
    std::set<Edge> loose;
    for (const Triangle& triangle : triangles) {
        for (std::size_t i = 0; i < 3 && triangle.hasArea(); ++i) {
            const Edge edge = std::minmax(triangle.places[i], triangle.places[(i + 1) % 3]);
            if (loose.erase(edge) == 0) loose.insert(edge);
        }
    }
    return loose;
}

struct Corner {
    const Triangle* triangle = nullptr;
    std::size_t index = 0;

    std::uint32_t vertex() const { return triangle->primitive->vertices[index]; }
    glm::dvec4 position() const { return {triangle->corners[index], 1}; }
};

/// The corner at the far side of the gap, if the four loose edges are two of `stray` and two of it.
/// Of several at that place, the one with the nearest number is likely of the same face.
std::optional<Corner> meantCorner(const std::vector<Triangle>& triangles,
                                  const std::set<Edge>& loose, Corner stray) {
    const std::array<std::uint32_t, 3>& own = stray.triangle->places;
    const auto joinsBoth = [&](std::uint32_t place) {
        return loose.contains(std::minmax(place, own[(stray.index + 1) % 3])) &&
               loose.contains(std::minmax(place, own[(stray.index + 2) % 3]));
    };
    if (!joinsBoth(own[stray.index])) return std::nullopt;
    const auto distance = [&](Corner other) {
        return std::abs(std::int64_t{other.vertex()} - stray.vertex());
    };
    std::optional<Corner> meant;
    for (const Triangle& triangle : triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (triangle.places[i] == own[stray.index] || !joinsBoth(triangle.places[i])) continue;
            if (!meant || distance({&triangle, i}) < distance(*meant)) meant = Corner{&triangle, i};
        }
    }
    return meant;
}

void reportAstray(const DrawEvidence& draw, Corner stray, Corner meant, Report& report) {
    const std::string gap = fmt::format("The solid is not closed at triangle {}.",
                                        cornerNumbers(*stray.triangle->primitive));
    if (draw.range.indexType) {
        const std::size_t cell =
            static_cast<std::size_t>(draw.range.indexOffset) / sizeOf(*draw.range.indexType) +
            stray.triangle->primitive->elements[stray.index];
        const Field field = fmt::format("{}.{}", bufferField(draw.mesh.indexBuffer, "data"), cell);
        report
            .add("corner-astray", field,
                 fmt::format("{} It would be with vertex {} in place of {}.", gap, meant.vertex(),
                             stray.vertex()))
            .offer(setField(fmt::format("Change {} to {}", stray.vertex(), meant.vertex()), field,
                            static_cast<double>(meant.vertex())));
        return;
    }
    const std::size_t attribute = *draw.position()->attribute;
    const Buffer& buffer = draw.bufferOf(attribute);
    const Layout& layout = draw.mesh.attributes[attribute].layout;
    const auto start = [&](Corner corner) {
        return buffer.indexAt(static_cast<std::size_t>(bytesRead(layout, corner.vertex()).begin));
    };
    report
        .add("corner-astray", fmt::format("{}.{}", bufferField(buffer.name, "data"), start(stray)),
             fmt::format("{} It would be with vertex {} at {} instead of {}.", gap, stray.vertex(),
                         tuple(meant.position(), 3), tuple(stray.position(), 3)))
        .offer(editValues(fmt::format("Move vertex {} there", stray.vertex()), buffer.name,
                          [from = start(meant), to = start(stray)](std::vector<double>& values) {
                              for (std::size_t i = 0;
                                   i < 3 && std::max(from, to) + i < values.size(); ++i)
                                  values[to + i] = values[from + i];
                          }));
}

}  // namespace

void checkCorners(const DrawEvidence& draw, Report& report) {
    constexpr std::size_t kFewestTriangles = 6;
    if (draw.range.mode != Mode::Triangles || report.hasProblem(Phase::Calls, Phase::Draw)) return;
    const std::vector<Triangle> triangles = trianglesOf(draw);
    const std::set<Edge> loose = looseEdges(triangles);
    if (triangles.size() < kFewestTriangles || loose.size() != 4 || surfaceOf(triangles).flat)
        return;
    // Of two triangles that could each be moved, the later is more likely the copy with the slip.
    for (auto triangle = triangles.rbegin(); triangle != triangles.rend(); ++triangle) {
        for (std::size_t i = 0; i < 3 && triangle->hasArea(); ++i) {
            if (const std::optional<Corner> meant = meantCorner(triangles, loose, {&*triangle, i}))
                return reportAstray(draw, {&*triangle, i}, *meant, report);
        }
    }
}

}  // namespace glassbox::rules

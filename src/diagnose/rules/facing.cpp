// Culling that removes what was meant to be seen.

#include <algorithm>
#include <map>

#include <glm/geometric.hpp>

#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "diagnose/whole_view.h"
#include "scene/edit_vertices.h"

namespace glassbox::rules {
namespace {

std::string_view windingWord(Winding winding) {
    return winding == Winding::Clockwise ? "clockwise" : "counter-clockwise";
}

Fix flipFrontFace(const DrawEvidence& draw) {
    const bool clockwise = draw.state.frontFace == Winding::Clockwise;
    return setName(draw.stateField("front_face"), clockwise ? "CCW" : "CW");
}

/// Whichever of the state and the mesh departs from GL's defaults is changed first.
void offerTurning(Suspicion& suspicion, const DrawEvidence& draw) {
    if (draw.state.cullFace != Face::Back)
        suspicion.offer(setName(draw.stateField("cull_face"), "BACK"));
    if (draw.state.frontFace == Winding::Clockwise) suspicion.offer(flipFrontFace(draw));
    suspicion.offer(Fix{"Reverse the order of the corners",
                        [index = draw.index](Scene& scene) { reverseWinding(scene, index); }});
    if (draw.state.frontFace != Winding::Clockwise) suspicion.offer(flipFrontFace(draw));
}

Field culpritField(const DrawEvidence& draw) {
    if (draw.state.cullFace != Face::Back) return draw.stateField("cull_face");
    if (draw.state.frontFace == Winding::Clockwise || !draw.position())
        return draw.stateField("front_face");
    const Buffer* indices = draw.range.indexType ? draw.indexBuffer() : nullptr;
    return bufferField((indices ? *indices : draw.bufferOf(*draw.position()->attribute)).name,
                       "data");
}

bool reportMirror(const DrawEvidence& draw, Report& report) {
    const std::vector<MatrixUniform> matrices = matricesOf(draw);
    if (std::ranges::count_if(matrices, mirrors) % 2 == 0 ||
        draw.state.frontFace == Winding::Clockwise || draw.state.cullFace != Face::Back) {
        return false;
    }
    const MatrixUniform& mirror = *std::ranges::find_if(matrices, mirrors);
    Suspicion& suspicion = report.add(
        "matrix-mirrors", mirror.field,
        fmt::format(
            "'{}' mirrors the shape, as a negative scale or a flipped y does. That reverses every "
            "triangle's winding, so culling removes the fronts.",
            mirror.name));
    suspicion.offer(flipFrontFace(draw));
    suspicion.offer(Fix{"Make clockwise the front for this draw",
                        [index = draw.index, state = draw.state](Scene& scene) {
                            scene.draws.at(index).state = state;
                            scene.draws[index].state->frontFace = Winding::Clockwise;
                        }});
    return true;
}

void reportAllCulled(const DrawEvidence& draw, Report& report) {
    const auto culled = std::ranges::find(draw.analysis.primitives, Verdict::Culled,
                                          [](const Primitive& p) { return p.judgement.verdict; });
    const Winding winding = *culled->judgement.winding;
    const bool one = draw.analysis.primitives.size() == 1;
    Suspicion& suspicion = report.add(
        "all-culled", culpritField(draw),
        draw.state.cullFace == Face::FrontAndBack
            ? "Culling FRONT_AND_BACK removes every triangle, whichever way it faces."
            : fmt::format("{} {} {} in the picture. The front is {}, so {} a {} face, and those "
                          "are culled.",
                          one ? "The corners" : "The corners of every triangle, such as",
                          cornerNumbers(*culled) + (one ? " run" : ", run"), windingWord(winding),
                          windingWord(draw.state.frontFace), one ? "this is" : "each is",
                          winding == draw.state.frontFace ? "front" : "back"));
    offerTurning(suspicion, draw);
    suspicion.offer(setField("Turn culling off", draw.stateField("cull"), false));
}

/// The triangles that are wound against the greater part of the surface that they belong to.
std::vector<const Triangle*> strayTriangles(const Surface& surface) {
    std::map<const Triangle*, std::vector<std::pair<const Triangle*, bool>>> neighbours;
    for (const Joint& joint : surface.joints) {
        neighbours[joint.first].emplace_back(joint.second, joint.opposed);
        neighbours[joint.second].emplace_back(joint.first, joint.opposed);
    }
    std::map<const Triangle*, bool> turned;
    std::vector<const Triangle*> strays;
    for (const auto& [seed, unused] : neighbours) {
        if (!turned.emplace(seed, false).second) continue;
        std::array<std::vector<const Triangle*>, 2> sides{{{seed}, {}}};
        for (std::vector<const Triangle*> open{seed}; !open.empty();) {
            const Triangle* triangle = open.back();
            open.pop_back();
            for (const auto& [next, opposed] : neighbours[triangle]) {
                const bool side = turned[triangle] != opposed;
                if (!turned.emplace(next, side).second) continue;
                sides[side].push_back(next);
                open.push_back(next);
            }
        }
        const bool seedIsCulled = seed->primitive->judgement.verdict == Verdict::Culled;
        const bool first =
            sides[0].size() == sides[1].size() ? seedIsCulled : sides[0].size() < sides[1].size();
        if (!sides[1].empty())
            strays.insert(strays.end(), sides[!first].begin(), sides[!first].end());
    }
    std::ranges::sort(strays);
    return strays;
}

/// The culled triangles of a shape in one plane, unless they are the back of a two-sided one.
std::vector<const Triangle*> culledFromFlat(const std::vector<Triangle>& triangles) {
    std::set<std::uint32_t> shownPlaces, culledPlaces;
    std::vector<const Triangle*> culled;
    for (const Triangle& triangle : triangles) {
        const bool isCulled = triangle.primitive->judgement.verdict == Verdict::Culled;
        (isCulled ? culledPlaces : shownPlaces)
            .insert(triangle.places.begin(), triangle.places.end());
        if (isCulled) culled.push_back(&triangle);
    }
    if (culled.empty() || shownPlaces == culledPlaces) return {};
    // The front and back of a slab are parallel too.
    const bool onePlane = std::ranges::all_of(triangles, [&](const Triangle& other) {
        return std::abs(glm::dot(culled[0]->normal, other.corners[0] - culled[0]->corners[0])) <
               1e-5;
    });
    return onePlane ? culled : std::vector<const Triangle*>{};
}

/// Whether any of them has a corner in common with a triangle that is not culled.
bool touchWhatShows(const std::vector<const Triangle*>& strays,
                    const std::vector<Triangle>& triangles) {
    std::set<std::uint32_t> places;
    for (const Triangle* stray : strays) places.insert(stray->places.begin(), stray->places.end());
    return std::ranges::any_of(triangles, [&](const Triangle& triangle) {
        return triangle.primitive->judgement.verdict != Verdict::Culled &&
               std::ranges::any_of(triangle.places,
                                   [&](std::uint32_t place) { return places.contains(place); });
    });
}

/// Only a surface can have a hole. A shape that stands apart may be culled on purpose.
void reportStrays(const DrawEvidence& draw, const std::vector<const Triangle*>& strays,
                  bool leaveHole, Report& report) {
    const Buffer* indices = draw.range.indexType ? draw.indexBuffer() : nullptr;
    const Buffer& blamed = indices ? *indices : draw.bufferOf(*draw.position()->attribute);
    const bool one = strays.size() == 1;
    Suspicion& suspicion = report.add(
        leaveHole ? KindId("winding-inconsistent") : KindId("some-culled"),
        bufferField(blamed.name, "data"),
        fmt::format(
            "Triangle {}{} wound the other way from the rest, so culling removes {} when it "
            "keeps the rest{}.",
            cornerNumbers(*strays.front()->primitive),
            one ? " is" : fmt::format(" and {} more are", strays.size() - 1), one ? "it" : "them",
            leaveHole ? ", and leaves a hole" : ""));
    std::vector<std::size_t> seconds;  // Of each triangle, the place of its second corner.
    const std::size_t start =
        indices ? static_cast<std::size_t>(draw.range.indexOffset) / sizeOf(*draw.range.indexType)
                : static_cast<std::size_t>(draw.range.first);
    seconds.reserve(strays.size());
    for (const Triangle* stray : strays) seconds.push_back(start + stray->primitive->elements[1]);
    suspicion.offer(
        Fix{one ? "Swap two of its corners" : "Swap two corners of each",
            [seconds, indexed = indices != nullptr, name = draw.mesh.name](Scene& scene) {
                const Mesh& mesh = *findByName(scene.meshes, name);
                const std::vector<std::size_t> buffers =
                    indexed ? std::vector{indexOfName(scene.buffers, mesh.indexBuffer).value()}
                            : vertexBuffersOf(scene, mesh);
                for (const std::size_t index : buffers) {
                    Buffer& buffer = scene.buffers[index];
                    const std::size_t row = indexed ? 1 : valuesPerVertex(scene, buffer);
                    std::vector<double> values = buffer.values();
                    for (const std::size_t at : seconds) {
                        if ((at + 2) * row > values.size()) continue;
                        double* second = values.data() + at * row;
                        std::swap_ranges(second, second + row, second + row);
                    }
                    buffer.assign(values);
                }
            }});
}

/// Of a closed solid: whether what is drawn lies further away than what is culled.
bool showsFarSide(const DrawEvidence& draw) {
    double depth[2] = {0, 0};
    double area[2] = {0, 0};
    for (const Primitive& primitive : draw.analysis.primitives) {
        std::array<glm::dvec3, 3> ndc{};
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec4& clip = *draw.analysis.clipOf(primitive.vertices[i]);
            if (clip.w <= 0) return false;  // The camera is inside, as in a sky box.
            ndc[i] = toNdc(clip);
        }
        if (!primitive.judgement.winding) continue;
        const bool kept = (*primitive.judgement.winding == draw.state.frontFace) ==
                          (draw.state.cullFace == Face::Back);
        const double size = std::abs(glm::cross(ndc[1] - ndc[0], ndc[2] - ndc[0]).z);
        area[kept] += size;
        depth[kept] += size * (ndc[0].z + ndc[1].z + ndc[2].z);
    }
    return area[0] > 0 && area[1] > 0 && depth[1] / area[1] > depth[0] / area[0] + 1e-9;
}

void checkSolid(const DrawEvidence& draw, Report& report) {
    if (!showsFarSide(draw)) return;
    // Without a projection z is not turned round, and a right solid looks right all the same.
    if (!isProjected(draw) && draw.state.cullFace == Face::Back) return;
    if (reportMirror(draw, report)) return;
    const bool deliberate = draw.state.cullFace == Face::Front;
    Suspicion& suspicion = report.add(
        deliberate ? KindId("inside-shown") : KindId("inside-out"), culpritField(draw),
        deliberate
            ? "Front faces are culled, so the picture shows the inside of the solid's far side."
            : fmt::format(
                  "The solid is inside out: seen from outside its triangles do not run {}, so "
                  "culling removes the near side and shows the far one.",
                  windingWord(draw.state.frontFace)));
    offerTurning(suspicion, draw);
}

}  // namespace

void checkFacing(const DrawEvidence& draw, Report& report) {
    const VerdictCounts& counts = draw.analysis.counts;
    if (!draw.state.cull || draw.analysis.corners() != 3) return;
    if (counts[Verdict::Drawn] == 0 && counts[Verdict::Culled] > 0) {
        if (isLeftOutOfView(draw)) {
            report.add(
                "out-of-sight", placingField(draw),
                fmt::format("Only culled faces of draw {} reach into the view.", draw.index));
        } else if (reportMirror(draw, report) || draw.state.cullFace == Face::FrontAndBack ||
                   !isMerelyOutOfSight(draw)) {
            reportAllCulled(draw, report);
        } else if (!draw.scene.crowd) {
            report.add("out-of-sight", draw.stateField("cull"),
                       fmt::format("Draw {} faces away at the moment and is culled.", draw.index));
        }
        return;
    }
    const std::vector<Triangle> triangles = trianglesOf(draw);
    if (triangles.empty() || report.hasProblem(Phase::Layout, Phase::Assembly)) return;
    const Surface surface = surfaceOf(triangles);
    if (draw.range.mode == Mode::Triangles) {
        const std::vector<const Triangle*> strays =
            surface.flat ? culledFromFlat(triangles) : strayTriangles(surface);
        if (!strays.empty())
            return reportStrays(draw, strays, !surface.flat || touchWhatShows(strays, triangles),
                                report);
    }
    if (!surface.flat && (surface.closed || triangles.size() >= 8)) checkSolid(draw, report);
}

}  // namespace glassbox::rules

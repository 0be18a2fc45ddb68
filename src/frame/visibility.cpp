#include "frame/visibility.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_inverse.hpp>

#include "calls/assembly.h"
#include "calls/gl_state.h"
#include "frame/occlusion_grid.h"
#include "frame/order.h"
#include "frame/shader_traits.h"

namespace glassbox {
namespace {

constexpr std::size_t kDepthBuckets = 1024;
/// In a thinner crowd, finding the few hidden objects takes longer than drawing them.
constexpr float kLayersWorthTesting = 3;
constexpr const char* kSkipField = "strategy.skip_hidden";

/// What the objects of one kind look like to the test.
struct Body {
    const Hull* hull = nullptr;
    bool hides = false;
    glm::mat4 worldToClip{0};
    glm::dmat4 ndcToWorld{0};
    /// How far each clip coordinate can change within the hull's radius.
    glm::vec4 reach{0};
    /// The most that z - depthPerW * w can; near 0 under a perspective, where z follows w.
    float depthPerW = 0, depthReach = 0;
};

struct Placed {
    OcclusionGrid::Extent extent;
    std::uint32_t item;
};

Body bodyOf(const Hull& hull, const RasterState& state, const glm::dmat4& worldToClip) {
    const double determinant = glm::determinant(worldToClip);
    if (!std::isnormal(determinant) || !std::isfinite(hull.radius)) return {};
    // The usual projections flip handedness, which keeps a solid's near side counter-clockwise.
    const Winding nearSide = determinant < 0 ? Winding::CounterClockwise : Winding::Clockwise;
    Body body{&hull, hull.closed && !state.blend && !isCulled(nearSide, state), worldToClip,
              glm::inverse(worldToClip)};
    const double radius = hull.radius * 1.001;
    for (int i = 0; i < 4; ++i)
        body.reach[i] =
            static_cast<float>(radius * glm::length(glm::dvec3(glm::row(worldToClip, i))));
    const glm::dvec3 z = glm::row(worldToClip, 2), w = glm::row(worldToClip, 3);
    const double depthPerW = w == glm::dvec3(0) ? 0 : glm::dot(z, w) / glm::dot(w, w);
    body.depthPerW = static_cast<float>(depthPerW);
    body.depthReach = static_cast<float>(radius * glm::length(z - depthPerW * w));
    return body;
}

/// Nothing if the object may reach the near plane, where the test does not hold.
std::optional<OcclusionGrid::Extent> extentOf(const Body& body, const glm::vec3& position) {
    const glm::vec4 centre = body.worldToClip * glm::vec4(position, 1);
    if (!(centre.w > body.reach.w)) return std::nullopt;
    const float nearW = 1 / (centre.w - body.reach.w), farW = 1 / (centre.w + body.reach.w);
    const glm::vec2 low = glm::vec2(centre - body.reach), high = glm::vec2(centre + body.reach);
    const float rest = centre.z - body.depthPerW * centre.w - body.depthReach;
    const OcclusionGrid::Extent extent{
        glm::min(low * nearW, low * farW), glm::max(high * nearW, high * farW),
        body.depthPerW + std::min(rest * nearW, rest * farW) - 4e-6F};
    const bool finite =
        std::isfinite(extent.low.x + extent.low.y + extent.high.x + extent.high.y + extent.nearest);
    return finite && extent.nearest > -1 ? std::optional(extent) : std::nullopt;
}

void sortNearestFirst(std::vector<Placed>& placed) {
    if (placed.empty()) return;
    const auto [nearest, farthest] =
        std::ranges::minmax(placed, {}, [](const Placed& p) { return p.extent.nearest; });
    const float lowest = nearest.extent.nearest;
    const float scale =
        static_cast<float>(kDepthBuckets - 1) / std::max(farthest.extent.nearest - lowest, 1e-9F);
    sortBySmallKey(placed, kDepthBuckets, [&](const Placed& p) {
        return static_cast<std::size_t>((p.extent.nearest - lowest) * scale);
    });
}

/// How many times over the objects' extents cover the viewport.
float meanLayers(std::span<const Placed> placed) {
    float area = 0;
    for (const Placed& next : placed) {
        const glm::vec2 size =
            glm::clamp(next.extent.high, -1.0F, 1.0F) - glm::clamp(next.extent.low, -1.0F, 1.0F);
        area += size.x * size.y;
    }
    return area / 4;
}

class Bodies {
public:
    Bodies(const Scene& scene, std::span<const DrawKind> kinds, Frame& frame) {
        GlState state = stateAfter(frame, frame.setup.size());
        const Moment moment = momentOf(scene, frame.view);
        for (const DrawKind& kind : kinds) {
            const Draw& draw = scene.draws[kind.draw];
            const auto projection = matrixUniform(draw, kProjectionUniform, moment);
            const auto view = matrixUniform(draw, kViewUniform, moment);
            if (kind.hidden || !projection || !view) {
                bodies_.emplace_back();
                continue;
            }
            state.apply({makeCall(GlFunction::UseProgram, nameAt(kind.program))}, 0);
            state.apply({makeCall(GlFunction::BindVertexArray, kind.vertexArray)}, 0);
            // The crowd's instance buffer is still empty, and has no part in a mesh's shape.
            for (int location = 0; location < kAttributeLocations; ++location) {
                if (state.boundVertexArray().attributes[location].divisor != 0)
                    state.apply({makeCall(GlFunction::DisableVertexAttribArray, location)}, 0);
            }
            // As the frame will: these indices are never a vertex's.
            state.primitiveRestart = draw.range.indexType && isIndexType(*draw.range.indexType);
            if (state.primitiveRestart) state.restartIndex = largestIndex(*draw.range.indexType);
            const DrawInput input = state.drawInput(draw.range);
            const int location = findByName(input.program->inputs, kPositionInput)->location;
            const auto [entry, isNew] =
                hulls_.try_emplace({kind.draw, input.pointers[location].attribute});
            if (isNew) entry->second = hullOf(input, location);
            bodies_.push_back(bodyOf(entry->second, kind.state, *projection * *view));
            if (!kind.state.blend && !bodies_.back().hides) noteHidesNothing(draw, frame);
        }
    }

    const Body& operator[](const DrawItem& item) const { return bodies_[item.kind]; }

private:
    static void noteHidesNothing(const Draw& draw, Frame& frame) {
        if (std::ranges::find(frame.withheld, kSkipField, &Withheld::field) != frame.withheld.end())
            return;
        frame.withheld.push_back(
            {kSkipField, fmt::format("Nothing is skipped behind {}: only a small closed mesh whose "
                                     "near side is drawn is sure to hide things.",
                                     draw.mesh)});
    }

    /// By draw and the attribute that gives the position.
    std::map<std::pair<std::uint32_t, std::optional<std::size_t>>, Hull> hulls_;
    std::vector<Body> bodies_;
};

}  // namespace

void removeUnseen(const Scene& scene, std::span<const DrawKind> kinds, bool mayReorder,
                  std::vector<DrawItem>& items, Frame& frame) {
    const Viewport viewport = viewportOf(scene, frame.view.size);
    if (viewport.width <= 0 || viewport.height <= 0) return;
    const Bodies bodies(scene, kinds, frame);

    std::vector<DrawItem> kept;
    std::vector<Placed> placed;
    placed.reserve(items.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        const Body& body = bodies[items[i]];
        if (const auto extent =
                body.hull ? extentOf(body, items[i].object.position) : std::nullopt) {
            placed.push_back({*extent, i});
        } else {
            kept.push_back(items[i]);
        }
    }
    sortNearestFirst(placed);

    OcclusionGrid grid({viewport.width, viewport.height});
    const bool crowded = meanLayers(placed) >= kLayersWorthTesting;
    std::vector<std::pair<Placed, glm::dmat4>> candidates;
    for (const Placed& next : placed) {
        if (!grid.mayShow(next.extent)) continue;
        const DrawItem& item = items[next.item];
        if (!crowded) {
            kept.push_back(item);
            continue;
        }
        const Body& body = bodies[item];
        const glm::dmat4 model = modelMatrix(item.object, frame.view.time);
        const glm::dmat4 ndcToObject = glm::affineInverse(model) * body.ndcToWorld;
        if (!grid.mayShow(next.extent, *body.hull, ndcToObject)) continue;
        if (body.hides) grid.cover(next.extent, *body.hull, ndcToObject);
        candidates.emplace_back(next, ndcToObject);
    }
    // Objects pass through each other, so a later one can hide an earlier one.
    for (const auto& [candidate, ndcToObject] : candidates) {
        const DrawItem& item = items[candidate.item];
        if (grid.mayShow(candidate.extent, *bodies[item].hull, ndcToObject)) kept.push_back(item);
    }
    // The order of blended objects shows, so they keep theirs.
    const auto inListOrder = std::ranges::stable_partition(
        kept, [&](const DrawItem& item) { return mayReorder && !kinds[item.kind].state.blend; });
    std::ranges::sort(inListOrder, {}, &DrawItem::id);
    frame.objectsSkipped = items.size() - kept.size();
    items = std::move(kept);
}

}  // namespace glassbox

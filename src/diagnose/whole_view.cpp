#include "diagnose/whole_view.h"

#include <algorithm>

#include "diagnose/geometry.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

/// Each object has a model matrix of its own. A second one that differs is another camera.
bool hasSameCamera(const DrawEvidence& draw, const std::vector<MatrixUniform>& matrices,
                   const DrawAnalysis& other) {
    const auto differs = [&](const MatrixUniform& matrix) {
        const auto theirs = other.draw.uniforms.find(matrix.name);
        return theirs != other.draw.uniforms.end() &&
               theirs->second != draw.draw.uniforms.at(matrix.name);
    };
    return hasPerspective(other) == draw.hasPerspective() &&
           std::ranges::count_if(matrices, differs) <= 1;
}

/// What no uniform places can never come into view.
bool isPlacedByUniform(const DrawEvidence& draw) {
    return std::ranges::any_of(draw.draw.uniforms, [&](const auto& uniform) {
        return draw.program.positionIngredients.contains(uniform.first);
    });
}

/// Without perspective nothing moves in depth, and a shape far larger than the picture is in the
/// wrong units.
bool couldScrollIntoView(const Bounds& bounds) {
    const glm::dvec4 size = bounds.highest - bounds.lowest;
    return bounds.highest.z >= -1 && bounds.lowest.z <= 1 && std::min(size.x, size.y) <= kVastSize;
}

}  // namespace

bool sharesViewWithSeenDraw(const DrawEvidence& draw) {
    if (draw.scene.crowd || draw.all.analysis.draws.size() < 2 || !isPlacedByUniform(draw))
        return false;
    const Bounds bounds = clipBounds(draw.analysis);
    const bool isSound = bounds.lowest != bounds.highest &&
                         draw.analysis.counts[Verdict::Undefined] == 0 &&
                         (bounds.lowest.w != 0 || bounds.highest.w != 0);
    if (!isSound || !(draw.hasPerspective() || couldScrollIntoView(bounds))) return false;
    const std::vector<MatrixUniform> matrices = matricesOf(draw);
    return std::ranges::any_of(draw.all.analysis.draws, [&](const DrawAnalysis& other) {
        return &other != &draw.analysis && other.counts[Verdict::Drawn] > 0 &&
               hasSameCamera(draw, matrices, other);
    });
}

bool isLeftOutOfView(const DrawEvidence& draw) {
    // Of a solid at the edge of the picture, only culled faces may be inside.
    const bool wouldShow =
        std::ranges::any_of(draw.analysis.primitives, [&](const Primitive& primitive) {
            const Judgement& judgement = primitive.judgement;
            const bool isKept = draw.analysis.counts[Verdict::Culled] == 0 ||
                                (judgement.winding && !isCulled(*judgement.winding, draw.state));
            return judgement.verdict == Verdict::Outside && isKept;
        });
    return draw.isLost() && wouldShow && sharesViewWithSeenDraw(draw);
}

}  // namespace glassbox::rules

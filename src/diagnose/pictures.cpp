#include "diagnose/pictures.h"

#include <algorithm>

#include "diagnose/geometry.h"

namespace glassbox::rules {

Scene reduced(Scene scene) {
    constexpr std::int64_t kSampleObjects = 60;
    if (scene.crowd && scene.crowd->count <= kMaxObjects) {
        scene.crowd->count = std::min(scene.crowd->count, kSampleObjects);
    }
    return scene;
}

Image sketch(const Evidence& evidence, const Scene& scene, int longestSide) {
    const Size full = evidence.view.size;
    const double aspect = static_cast<double>(full.width) / std::max(full.height, 1);
    View view = evidence.view.whole();
    view.size = fitAspect(aspect, {longestSide, longestSide});
    return scene.crowd ? evidence.gpu.render(reduced(scene), view)
                       : evidence.gpu.render(scene, view);
}

bool looksDifferent(const Evidence& evidence, const Scene& a, const Scene& b) {
    const Image first = sketch(evidence, a);
    // Drivers may round the clear colour the other way.
    const std::size_t covered = countUnlike(first, toRgba(a.state.clearColor), 1);
    return countDifferences(first, sketch(evidence, b), kSameColour) > 4 + covered / 50;
}

Scene alone(const DrawEvidence& draw) {
    Scene scene = draw.scene;
    if (scene.crowd) return scene;
    for (std::size_t i = 0; i < scene.draws.size(); ++i) {
        if (i == draw.index) continue;
        // Its calls stay, since this draw may rely on the uniforms and bindings that they leave.
        scene.draws[i].range.count = 0;
    }
    return scene;
}

bool isMerelyOutOfSight(const DrawEvidence& draw) {
    const auto shows = [](const DrawAnalysis& other) { return other.counts[Verdict::Drawn] > 0; };
    const bool copyShows =
        std::ranges::any_of(draw.all.analysis.draws, [&](const DrawAnalysis& other) {
            return shows(other) && (draw.scene.crowd || other.draw.mesh == draw.mesh.name);
        });
    const bool isSound = clipBounds(draw.analysis).lowest != clipBounds(draw.analysis).highest;
    if (copyShows && isSound && draw.hasPerspective()) return true;

    const bool moves = std::ranges::any_of(
        draw.draw.uniforms, [](const auto& entry) { return isAnimated(entry.second); });
    if (!moves || !isSound) return false;
    constexpr std::size_t kMostDrawsFollowed = 200;
    if (!draw.all.thorough() || draw.scene.draws.size() > kMostDrawsFollowed) return true;
    if (draw.scene.crowd) {
        return countUnlike(sketch(draw.all, draw.scene), toRgba(draw.scene.state.clearColor)) > 0;
    }
    Scene single = draw.scene;
    single.draws = {draw.draw};
    // Uneven steps, so that no turning speed brings it back to the same place each time.
    return std::ranges::any_of(std::array{0.37, 1.1, 2.3, 4.1, 7.9}, [&](double later) {
        View view = draw.all.view;
        view.time += later;
        return std::ranges::any_of(draw.all.gpu.analyse(single, view, std::nullopt).draws, shows);
    });
}

}  // namespace glassbox::rules

#include "frame/record.h"

#include <utility>

#include "frame/batch.h"
#include "frame/forgetting.h"
#include "frame/order.h"
#include "frame/record_setup.h"
#include "frame/soundness.h"
#include "frame/visibility.h"

namespace glassbox {
namespace {

Frame linkedFrame(const Scene& scene, const View& view, Gpu& gpu) {
    Frame frame;
    frame.profile = view.profile;
    frame.window = view.size;
    frame.view = view;
    for (const Program& program : scene.programs) {
        frame.programNames.push_back(program.name);
        frame.programs.push_back(gpu.link(program));
    }
    return frame;
}

/// Orders the items and records them.
void recordItems(const Scene& scene, std::span<const DrawKind> kinds, const Strategy& strategy,
                 std::optional<Name> instanceBuffer, std::vector<DrawItem> items, Frame& frame) {
    const bool sorted = strategy.sortByState || instanceBuffer;
    if (strategy.skipHidden) removeUnseen(scene, kinds, sorted, items, frame);
    if (sorted) sortByState(scene, kinds, items);
    if (strategy.sortTransparent) sortTransparent(scene, kinds, momentOf(scene, frame.view), items);
    batch(scene, kinds, items, {strategy.skipRepeats, instanceBuffer}, frame);
}

/// With all its calls made, a frame sets and clears whatever it uses. Only without one of them can
/// the frame before show through.
void recordFrames(const Scene& scene, std::span<const DrawKind> kinds, const Strategy& strategy,
                  std::optional<Name> instanceBuffer, std::vector<DrawItem> items, Frame& frame) {
    if (!scene.forgotten.empty()) {
        constexpr double kSecondsBetween = 0.1;  // Long enough for a trail to be seen.
        const double now = std::exchange(frame.view.time, frame.view.time - kSecondsBetween);
        recordItems(scene, kinds, strategy, instanceBuffer, items, frame);
        frame.earlierFrame = std::exchange(frame.perFrame, {});
        frame.view.time = now;
    }
    recordItems(scene, kinds, strategy, instanceBuffer, std::move(items), frame);
    if (!scene.forgotten.empty()) markForgotten(scene, frame);
}

}  // namespace

Frame record(const Scene& scene, const View& view, Gpu& gpu) {
    Frame frame = linkedFrame(scene, view, gpu);
    std::vector<DrawKind> kinds = drawKinds(scene);
    Strategy strategy = soundStrategy(scene, kinds, frame);
    // One object, or part of one, needs a call of its own, and shows even if others would hide it.
    if (view.only || view.primitives) strategy.skipHidden = false;
    const bool instanced =
        strategy.instance && !view.primitives && useInstancedPrograms(scene, kinds, gpu, frame);
    const std::optional<Name> instanceBuffer = recordSetup(scene, kinds, instanced, frame);
    recordFrames(scene, kinds, strategy, instanceBuffer, expand(scene, view.only), frame);
    return frame;
}

Frame recordForAnalysis(const Scene& scene, const View& view, Gpu& gpu,
                        std::optional<ItemId> focus) {
    Frame frame = linkedFrame(scene, view.whole(), gpu);
    std::vector<DrawKind> kinds = drawKinds(scene);
    Strategy strategy = soundStrategy(scene, kinds, frame);
    strategy.skipHidden = false;
    recordSetup(scene, kinds, false, frame);
    recordFrames(scene, kinds, strategy, std::nullopt, expandSamples(scene, kinds.size(), focus),
                 frame);
    return frame;
}

}  // namespace glassbox

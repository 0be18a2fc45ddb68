#include "pipeline/gpu.h"

#include "calls/settings.h"

namespace glassbox {

Viewport viewportOf(const Scene& scene, Size picture) {
    const glm::dvec4& shares = scene.state.viewport;
    return {pixelsOfShare(shares[0], picture.width), pixelsOfShare(shares[1], picture.height),
            pixelsOfShare(shares[2], picture.width), pixelsOfShare(shares[3], picture.height)};
}

Moment momentOf(const Scene& scene, const View& view) {
    const Viewport viewport = viewportOf(scene, view.size);
    const bool hasArea = viewport.width > 0 && viewport.height > 0;
    return {view.time, hasArea ? static_cast<double>(viewport.width) / viewport.height : 1.0};
}

}  // namespace glassbox

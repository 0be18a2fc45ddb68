#include "workspace/viewer.h"

#include <algorithm>
#include <cmath>

#include "calls/limits.h"
#include "scene/objects.h"

namespace glassbox {
namespace {

glm::ivec2 pixelAt(glm::dvec2 ndc, Size size) {
    const auto along = [](double coordinate, int side) {
        return static_cast<int>(std::clamp((coordinate + 1) / 2 * side, 0.0, side - 1.0));
    };
    return {along(ndc.x, size.width), along(ndc.y, size.height)};
}

glm::dvec2 centreOfPixel(glm::ivec2 pixel, Size size) {
    return (glm::dvec2(pixel) + 0.5) / glm::dvec2(size.width, size.height) * 2.0 - 1.0;
}

}  // namespace

void Viewer::stage(const Staging& staging) {
    const auto has = [&](Overlay overlay) {
        return std::ranges::count(staging.overlays, overlay) > 0;
    };
    viewing_ = {.view = {.size = viewing_.view.size,
                         .time = staging.time,
                         .profile = viewing_.view.profile},
                .playing = staging.playing,
                .overlays = {.frame = has(Overlay::Frame),
                             .vertices = has(Overlay::Vertices),
                             .edges = has(Overlay::Edges),
                             .winding = has(Overlay::Winding),
                             .ghosts = has(Overlay::Ghosts),
                             .snap = viewing_.overlays.snap,
                             .grid = staging.grid,
                             .view3d = staging.view3d,
                             .allModes = staging.allModes,
                             .brief = staging.brief},
                .item = staging.item};
    if (staging.primitive) viewing_.selected = PrimitiveRef{*staging.primitive};
    if (staging.vertex) viewing_.selected = VertexRef{*staging.vertex};
    probe_ = staging.pixel;
    if (probe_) viewing_.pixel = pixelAt(*probe_, viewing_.view.size);
}

void Viewer::dropWhatIsGone(const Scene& scene) {
    const ItemId items = itemCount(scene);
    View& view = viewing_.view;
    if (viewing_.item && *viewing_.item >= items) viewing_.item.reset();
    if (view.only && *view.only >= items) view.only.reset();
    if (view.primitives && view.primitives->item >= items) view.primitives.reset();
    for (Selection* selection : {&viewing_.hovered, &viewing_.selected}) {
        const auto* bytes = std::get_if<BytesRef>(selection);
        if (bytes && bytes->buffer >= scene.buffers.size()) *selection = {};
    }
}

bool Viewer::change(const std::function<void(Viewing&)>& edit) {
    const Viewing before = viewing_;
    edit(viewing_);
    View& view = viewing_.view;
    view.size = {std::clamp(view.size.width, 1, kMaxPictureSide),
                 std::clamp(view.size.height, 1, kMaxPictureSide)};
    if (!std::isfinite(view.time)) view.time = 0;
    if (viewing_.pixel != before.pixel) {
        probe_.reset();
        if (viewing_.pixel) probe_ = centreOfPixel(*viewing_.pixel, view.size);
    }
    if (probe_) viewing_.pixel = pixelAt(*probe_, view.size);
    return view.size != before.view.size || view.time != before.view.time;
}

}  // namespace glassbox

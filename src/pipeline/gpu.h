#pragma once

#include <memory>
#include <optional>

#include "calls/call_list.h"
#include "pipeline/analysis.h"
#include "scene/image.h"

namespace glassbox {

/// Stops the picture inside a draw call.
struct PrimitiveLimit {
    ItemId item = 0;
    std::size_t count = 0;  ///< Of the item's primitives, this many are drawn; later items are not.
    bool operator==(const PrimitiveLimit&) const = default;
};

/// How a scene is looked at.
struct View {
    Size size{500, 500};
    double time = 0;
    std::optional<ItemId> only;        ///< Draws this item alone.
    std::optional<std::size_t> calls;  ///< Makes only this many calls, counting set-up.
    std::optional<PrimitiveLimit> primitives;
    Profile profile = Profile::Desktop;

    /// The same moment, with nothing left out.
    View whole() const { return {.size = size, .time = time, .profile = profile}; }
    bool operator==(const View&) const = default;
};

/// The driver, as code without GL sees it. Any scene is safe to pass.
class Gpu {
public:
    virtual ~Gpu() = default;

    /// Remembered by source, so asking again is free.
    virtual std::shared_ptr<const LinkedProgram> link(const Program& program) = 0;
    /// Uses the view's size and time. `focus` adds one object of a crowd to those analysed.
    virtual Analysis analyse(const Scene& scene, const View& view, std::optional<ItemId> focus) = 0;
    /// Opaque, without overlays or multisampling.
    virtual Image render(const Scene& scene, const View& view) = 0;
    /// The same for any calls whose programs came from link().
    virtual Image replay(const CallList& calls) = 0;
};

Viewport viewportOf(const Scene& scene, Size picture);
Moment momentOf(const Scene& scene, const View& view);

}  // namespace glassbox

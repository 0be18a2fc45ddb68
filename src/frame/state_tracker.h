#pragma once

#include <map>
#include <span>
#include <vector>

#include "frame/kind_inputs.h"

namespace glassbox {

/// Records the calls that give each draw of a frame the context's state that it needs and does not
/// have yet. The frame repeats, so what any draw changes is set again by the first that needs it.
class StateTracker {
public:
    StateTracker(const Scene& scene, std::span<const DrawKind> kinds,
                 std::span<const KindInputs> inputs, Frame& frame);

    void prepare(std::size_t kind, Origin origin);
    /// Undoes what would hold back the next frame's glClear.
    void finish();

private:
    void add(const Call& call, Origin origin) { frame_.perFrame.push_back({call, origin}); }
    void changeSettings(const RasterState& wanted, Origin origin);
    void changeConstants(const DrawKind& kind, Origin origin);
    void changeDesktopSwitches(std::size_t kind, Origin origin);
    /// Whether GL_PROGRAM_POINT_SIZE should be on, if that matters to the kind.
    std::optional<bool> sizesPoints(const DrawKind& kind) const;

    const Scene& scene_;
    std::span<const DrawKind> kinds_;
    std::span<const KindInputs> inputs_;
    Frame& frame_;
    std::vector<RasterState> states_;  // Of the kinds, in pixels.

    RasterState initial_, held_;
    std::vector<bool> unknown_;  // Parallel to allSettings().
    std::optional<std::size_t> settledFor_;
    // Empty where the next draw that needs it must set it.
    std::optional<bool> pointSize_ = false, restart_ = false;
    std::optional<std::uint32_t> restartIndex_;
    std::map<std::int64_t, std::optional<glm::dvec4>> constants_;  // Those that any kind sets.
};

}  // namespace glassbox

#include "frame/state_tracker.h"

#include <algorithm>
#include <utility>

#include "calls/settings.h"

namespace glassbox {

StateTracker::StateTracker(const Scene& scene, std::span<const DrawKind> kinds,
                           std::span<const KindInputs> inputs, Frame& frame)
    : scene_(scene),
      kinds_(kinds),
      inputs_(inputs),
      frame_(frame),
      initial_(initialRasterState(frame.window)),
      held_(initial_),
      unknown_(allSettings().size()) {
    for (std::size_t k = 0; k < kinds.size(); ++k) {
        const bool repeats = k > 0 && !kinds[k - 1].hidden && kinds[k - 1].state == kinds[k].state;
        const RasterState& state =
            states_.emplace_back(repeats ? states_.back() : inPixels(kinds[k].state, frame.window));
        if (kinds[k].hidden) continue;
        for (std::size_t i = 0; i < unknown_.size() && !repeats; ++i) {
            const Setting& setting = allSettings()[i];
            const bool changes = setting.hasEffect(state) && setting.differs(state, initial_);
            if ((changes && !setting.holdsBackClear) ||
                (setting.shownWith && state.*setting.shownWith))
                unknown_[i] = true;
        }
        if (sizesPoints(kinds[k]) == true) pointSize_.reset();
        if (inputs[k].restartIndex) restart_.reset();
        for (const DrawKind::ConstantInput& input : kinds[k].constants) constants_[input.location];
    }
}

void StateTracker::prepare(std::size_t kind, Origin origin) {
    if (!settledFor_ || states_[*settledFor_] != states_[kind])
        changeSettings(states_[kind], origin);
    settledFor_ = kind;
    if (!constants_.empty()) changeConstants(kinds_[kind], origin);
    if (!isWebGl(frame_.profile)) changeDesktopSwitches(kind, origin);
}

void StateTracker::changeSettings(const RasterState& wanted, Origin origin) {
    const std::span<const Setting> settings = allSettings();
    for (std::size_t i = 0; i < settings.size(); ++i) {
        if (!settings[i].hasEffect(wanted) || (!unknown_[i] && !settings[i].differs(held_, wanted)))
            continue;
        const Call call = settings[i].callFor(wanted);
        add(call, origin);
        for (std::size_t other = 0; other < settings.size(); ++other) {
            if (!settings[other].isSetBy(call)) continue;
            settings[other].write(held_, settings[other].read(wanted));
            unknown_[other] = false;
        }
    }
}

// The value is the context's, not the vertex array's, so one mesh's would reach another's draw.
void StateTracker::changeConstants(const DrawKind& kind, Origin origin) {
    for (auto& [location, held] : constants_) {
        const auto own =
            std::ranges::find(kind.constants, location, &DrawKind::ConstantInput::location);
        const glm::dvec4 wanted = own == kind.constants.end()
                                      ? Attribute{}.value
                                      : scene_.meshes[kind.mesh].attributes[own->attribute].value;
        if (std::exchange(held, wanted) == wanted) continue;
        add(makeCall(GlFunction::VertexAttrib4f, location, wanted.x, wanted.y, wanted.z, wanted.w),
            origin);
    }
}

// WebGL has both always on.
void StateTracker::changeDesktopSwitches(std::size_t kind, Origin origin) {
    const auto change = [&](std::optional<bool>& held, bool wanted, Capability capability) {
        if (std::exchange(held, wanted) != wanted)
            add(makeCall(wanted ? GlFunction::Enable : GlFunction::Disable, capability), origin);
    };
    if (const std::optional<bool> sizes = sizesPoints(kinds_[kind]))
        change(pointSize_, *sizes, Capability::ProgramPointSize);
    if (!scene_.draws[kinds_[kind].draw].range.indexType) return;
    const std::optional<std::uint32_t> index = inputs_[kind].restartIndex;
    change(restart_, index.has_value(), Capability::PrimitiveRestart);
    if (index && std::exchange(restartIndex_, index) != index)
        add(makeCall(GlFunction::PrimitiveRestartIndex, *index), origin);
}

std::optional<bool> StateTracker::sizesPoints(const DrawKind& kind) const {
    if (scene_.draws[kind.draw].range.mode != Mode::Points &&
        kind.state.polygonMode != PolygonMode::Point)
        return std::nullopt;
    return frame_.programs[kind.program]->sizesPoints;
}

void StateTracker::finish() {
    for (const Setting& setting : allSettings()) {
        if (setting.holdsBackClear && setting.differs(held_, initial_))
            add(setting.callFor(initial_), {Origin::Part::State});
    }
}

}  // namespace glassbox

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "calls/call.h"
#include "calls/raster_state.h"

namespace glassbox {

/// One member of RasterState. The scene file, the model, the calls of a frame, the driver, the
/// exports and the panels all know the settings through this table alone.
struct Setting {
    using Values = std::array<double, 4>;

    std::string_view key;  ///< In a scene file.
    std::string_view label, help;
    /// Enable for a capability.
    GlFunction function = GlFunction::Enable;
    Capability capability{};
    /// Where its values start among the function's arguments.
    std::size_t firstArgument = 0;
    /// The switch without which it has no effect, if any.
    bool RasterState::* needs = nullptr;
    /// It is set even to its initial value if this switch is on, since that is worth seeing.
    bool RasterState::* shownWith = nullptr;
    bool changesColour = false;   ///< A fragment that is drawn may not leave its own.
    bool holdsBackClear = false;  ///< glClear obeys it.
    bool inPixels = false;        ///< A scene gives it as shares of the picture.

    std::size_t count = 1;  ///< Of its values.
    Values (*read)(const RasterState&) = nullptr;
    void (*write)(RasterState&, const Values&) = nullptr;

    bool isSwitch() const { return function == GlFunction::Enable; }
    bool differs(const RasterState& a, const RasterState& b) const { return read(a) != read(b); }
    bool hasEffect(const RasterState& state) const { return !needs || state.*needs; }
    /// What kind of thing its nth value is.
    const Parameter& parameter(std::size_t value) const;
    /// Whether the call sets it, alone or with others.
    bool isSetBy(const Call& call) const;
    /// The call that gives it, and any that share its function, the values that `state` has.
    Call callFor(const RasterState& state) const;
};

std::span<const Setting> allSettings();
/// The first that the call sets, or null.
const Setting* settingOf(const Call& call);

/// Whether a setting beyond culling, the depth test and plain blending has an effect. Code that
/// reasons about pixels on the CPU knows only those.
bool usesFurtherSettings(const RasterState& state);
bool isFurther(const Setting& setting);

/// The same state, except that a fragment that is drawn leaves its own colour.
RasterState withPlainColours(RasterState state);

/// Of a new context whose window has this size.
RasterState initialRasterState(Size window);
/// A scene's state as a context holds it, and back.
RasterState inPixels(RasterState state, Size window);
RasterState inShares(RasterState state, Size window);
/// The nearest pixel, within what drivers take.
int pixelsOfShare(double share, int side);

/// The calls that change one state into another.
std::vector<Call> callsBetween(const RasterState& from, const RasterState& to);

}  // namespace glassbox

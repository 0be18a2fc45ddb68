#include "calls/settings.h"

#include <cmath>

#include "calls/limits.h"

namespace glassbox {
namespace {

using R = RasterState;

/// Calls `visit` with each single value of a member, in the order of GL's arguments.
template <class Member, class Visit>
constexpr void forEachValue(Member& member, const Visit& visit) {
    if constexpr (requires { member.source; }) {
        visit(member.source);
        visit(member.destination);
    } else if constexpr (requires { member.length(); }) {
        for (int i = 0; i < member.length(); ++i) visit(member[i]);
    } else if constexpr (requires { member.size(); }) {
        for (auto& value : member) visit(value);
    } else {
        visit(member);
    }
}

template <auto Member>
Setting row(Setting setting) {
    setting.read = [](const RasterState& state) {
        Setting::Values values{};
        std::size_t next = 0;
        forEachValue(state.*Member,
                     [&](auto value) { values[next++] = static_cast<double>(value); });
        return values;
    };
    setting.write = [](RasterState& state, const Setting::Values& values) {
        std::size_t next = 0;
        forEachValue(state.*Member, [&]<class Value>(Value& value) {
            value = makeCall({}, values[next++]).template argument<Value>(0);
        });
    };
    RasterState sample;
    setting.count = 0;
    forEachValue(sample.*Member, [&](auto) { ++setting.count; });
    return setting;
}

std::vector<Setting> makeSettings() {
    using F = GlFunction;
    // clang-format off
    return {
        row<&R::cull>({.key = "cull", .label = "Cull", .help = "Leaves out triangles by the way that they face.", .capability = Capability::CullFace}),
        row<&R::cullFace>({.key = "cull_face", .label = "Culled side", .help = "Which triangles culling leaves out.", .function = F::CullFace, .needs = &R::cull, .shownWith = &R::cull}),
        row<&R::frontFace>({.key = "front_face", .label = "Front", .help = "The winding that counts as the front.", .function = F::FrontFace, .shownWith = &R::cull}),
        row<&R::depthTest>({.key = "depth_test", .label = "Depth test", .help = "Keeps a fragment only if its depth passes against the one stored.", .capability = Capability::DepthTest}),
        row<&R::depthFunc>({.key = "depth_func", .label = "Depth passes", .help = "How the two depths are compared.", .function = F::DepthFunc, .needs = &R::depthTest, .shownWith = &R::depthTest}),
        row<&R::depthWrite>({.key = "depth_write", .label = "Depth write", .help = "Whether depths are stored, also by glClear.", .function = F::DepthMask, .holdsBackClear = true}),
        row<&R::blend>({.key = "blend", .label = "Blend", .help = "Mixes each fragment with the picture.", .capability = Capability::Blend, .changesColour = true}),
        row<&R::blendFunc>({.key = "blend_func", .label = "Factors", .help = "What the fragment and the picture are multiplied by.", .function = F::BlendFunc, .needs = &R::blend, .shownWith = &R::blend}),
        row<&R::blendEquation>({.key = "blend_equation", .label = "Equation", .help = "How blending joins the fragment and the picture. MIN and MAX ignore the factors.", .function = F::BlendEquation, .needs = &R::blend}),
        row<&R::scissorTest>({.key = "scissor_test", .label = "Scissor test", .help = "Leaves alone every pixel outside a box, also in glClear.", .capability = Capability::ScissorTest, .holdsBackClear = true}),
        row<&R::scissor>({.key = "scissor", .label = "Box", .help = "Left, bottom, width and height of the scissor box, as shares of the picture.", .function = F::Scissor, .needs = &R::scissorTest, .shownWith = &R::scissorTest, .inPixels = true}),
        row<&R::stencilTest>({.key = "stencil_test", .label = "Stencil test", .help = "Keeps a fragment only if a number passes against the one stored for its pixel.", .capability = Capability::StencilTest}),
        row<&R::stencilFunc>({.key = "stencil_func", .label = "Passes", .help = "How the reference is compared with the stored number.", .function = F::StencilFunc, .needs = &R::stencilTest, .shownWith = &R::stencilTest}),
        row<&R::stencilRef>({.key = "stencil_ref", .label = "Reference", .help = "The number that is compared, and that REPLACE stores.", .function = F::StencilFunc, .firstArgument = 1, .needs = &R::stencilTest}),
        row<&R::stencilMask>({.key = "stencil_mask", .label = "Bits read", .help = "The bits of both numbers that the stencil test compares.", .function = F::StencilFunc, .firstArgument = 2, .needs = &R::stencilTest}),
        row<&R::stencilOp>({.key = "stencil_op", .label = "Then", .help = "What is stored if the stencil test fails, if the depth test fails, and if both pass.", .function = F::StencilOp, .needs = &R::stencilTest}),
        row<&R::stencilWrite>({.key = "stencil_write", .label = "Bits written", .help = "The bits of the stencil buffer that may change, also in glClear.", .function = F::StencilMask, .needs = &R::stencilTest, .holdsBackClear = true}),
        row<&R::polygonMode>({.key = "polygon_mode", .label = "Polygon mode", .help = "Draws triangles filled, as their edges or as their corners. WebGL can only fill.", .function = F::PolygonMode, .firstArgument = 1}),
        row<&R::offsetFill>({.key = "offset_fill", .label = "Polygon offset", .help = "Moves the depths of filled triangles, so that two in one plane do not fight.", .capability = Capability::PolygonOffsetFill}),
        row<&R::polygonOffset>({.key = "polygon_offset", .label = "By", .help = "A factor for the triangle's slope in depth, and a number of the smallest steps of depth.", .function = F::PolygonOffset, .needs = &R::offsetFill, .shownWith = &R::offsetFill}),
        row<&R::colourMask>({.key = "color_mask", .label = "Colour mask", .help = "The channels that may change, also in glClear.", .function = F::ColorMask, .changesColour = true, .holdsBackClear = true}),
    };
    // clang-format on
}

template <class Convert>
RasterState withPixelValues(RasterState state, Size window, const Convert& convert) {
    for (const Setting& setting : allSettings()) {
        if (!setting.inPixels) continue;
        Setting::Values values = setting.read(state);
        for (std::size_t i = 0; i < setting.count; ++i)
            values[i] = convert(values[i], i % 2 == 0 ? window.width : window.height);
        setting.write(state, values);
    }
    return state;
}

}  // namespace

const Parameter& Setting::parameter(std::size_t value) const {
    static const Parameter onOrOff{"cap", Parameter::Kind::Flag};
    return isSwitch() ? onOrOff : infoOf(function).parameters[firstArgument + value];
}

bool Setting::isSetBy(const Call& call) const {
    if (!isSwitch()) return call.is(function);
    return (call.is(GlFunction::Enable) || call.is(GlFunction::Disable)) &&
           call.argument<Capability>(0) == capability;
}

Call Setting::callFor(const RasterState& state) const {
    if (isSwitch())
        return makeCall(read(state)[0] != 0 ? GlFunction::Enable : GlFunction::Disable, capability);
    Call call{function};
    const std::vector<Constant>& first = infoOf(function).parameters[0].constants;
    if (first.size() == 1) call.arguments[0] = first[0].value;
    for (const Setting& other : allSettings()) {
        if (other.function != function) continue;
        std::copy_n(other.read(state).begin(), other.count,
                    call.arguments.begin() + other.firstArgument);
    }
    return call;
}

std::span<const Setting> allSettings() {
    static const std::vector<Setting> settings = makeSettings();
    return settings;
}

const Setting* settingOf(const Call& call) {
    for (const Setting& setting : allSettings()) {
        if (setting.isSetBy(call)) return &setting;
    }
    return nullptr;
}

bool isFurther(const Setting& setting) {
    static const Setting* lastPlain = settingOf({GlFunction::BlendFunc});
    return &setting > lastPlain;
}

bool usesFurtherSettings(const RasterState& state) {
    return std::ranges::any_of(allSettings(), [&](const Setting& setting) {
        return isFurther(setting) && setting.hasEffect(state) && !setting.inPixels &&
               setting.differs(state, {});
    });
}

RasterState withPlainColours(RasterState state) {
    for (const Setting& setting : allSettings()) {
        if (setting.changesColour) setting.write(state, setting.read({}));
    }
    return state;
}

RasterState initialRasterState(Size window) {
    return inPixels({.blendFunc = {BlendFactor::One, BlendFactor::Zero}}, window);
}

int pixelsOfShare(double share, int side) {
    constexpr double kLargest = 2.0 * kMaxPictureSide;  // Drivers stop here too.
    const double exact = share * side;
    return std::isnan(exact)
               ? 0
               : static_cast<int>(std::lround(std::clamp(exact, -kLargest, kLargest)));
}

RasterState inPixels(RasterState state, Size window) {
    return withPixelValues(state, window, pixelsOfShare);
}

RasterState inShares(RasterState state, Size window) {
    return withPixelValues(state, window, [](double pixels, int side) { return pixels / side; });
}

std::vector<Call> callsBetween(const RasterState& from, const RasterState& to) {
    std::vector<Call> calls;
    for (const Setting& setting : allSettings()) {
        if (setting.differs(from, to) && (calls.empty() || !setting.isSetBy(calls.back())))
            calls.push_back(setting.callFor(to));
    }
    return calls;
}

}  // namespace glassbox

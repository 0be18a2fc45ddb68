// What shows where surfaces overlap: the depth test, blending and the order of draws.

#include <algorithm>

#include "diagnose/alpha.h"
#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

bool changesPicture(const DrawEvidence& draw, const Fix& fix) {
    return looksDifferent(draw.all, draw.scene, withFix(draw.scene, fix));
}

void checkDepthOff(const DrawEvidence& draw, Report& report) {
    const RasterState& state = draw.state;
    const bool lessOrTied =
        state.depthFunc == DepthFunc::Less || state.depthFunc == DepthFunc::LessOrEqual;
    // A draw with a state of its own is an overlay or a backdrop on purpose.
    if (state.blend || draw.draw.state || (state.depthTest && state.depthWrite && lessOrTied))
        return;
    if (state.depthTest && state.depthFunc >= DepthFunc::Greater &&
        state.depthFunc != DepthFunc::Always && draw.scene.state.clearDepth == 0 &&
        draw.hasPerspective()) {
        // Reversed depth, as long as the projection is reversed too.
        const auto [nearest, furthest] =
            std::ranges::minmax(draw.analysis.shaded.clip, {}, &glm::vec4::w);
        if (toNdc(nearest).z >= toNdc(furthest).z) return;
    }
    const std::vector<DrawAnalysis>& draws = draw.all.analysis.draws;
    const bool isFirst = &*std::ranges::find_if(draws, [](const DrawAnalysis& d) {
        return !d.draw.state && d.counts[Verdict::Drawn] > 0;
    }) == &draw.analysis;
    const Bounds bounds = clipBounds(draw.analysis);
    if (!isFirst || (draws.size() == 1 && !draw.scene.crowd && bounds.lowest.z == bounds.highest.z))
        return;

    const std::string_view key = !state.depthTest ? "depth_test"
                                 : lessOrTied     ? "depth_write"
                                                  : "depth_func";
    const Fix fix{!state.depthTest ? "Turn the depth test on"
                  : lessOrTied     ? "Turn depth writes on"
                                   : "Set depth func to LEQUAL",
                  [](Scene& scene) {
                      RasterState& raster = scene.state.raster;
                      raster.depthTest = raster.depthWrite = true;
                      raster.depthFunc = DepthFunc::LessOrEqual;
                      scene.state.clearDepth = 1;
                  }};
    // Without a projection, culling keeps the faces with the greater z, and that looks right too.
    if (state.cull && !isProjected(draw) && draws.size() == 1) return;
    if (!changesPicture(draw, fix)) return;
    report
        .add("depth-test-off", draw.stateField(key),
             fmt::format("{}, so far surfaces are painted over near ones{}.",
                         !state.depthTest ? "The depth test is off"
                         : lessOrTied
                             ? "Depth writes are off and the test has nothing to compare with"
                             : fmt::format("The depth test is {}", nameOf(state.depthFunc)),
                         !state.depthTest || lessOrTied ? " whenever they are drawn later" : ""))
        .offer(fix);
}

bool ignoresAlpha(BlendFunc func) {
    using enum BlendFactor;
    return (func.destination == Zero && (func.source == One || func.source == SrcAlpha)) ||
           func == BlendFunc{OneMinusSrcAlpha, SrcAlpha};
}

Fix blendAsUsual(const DrawEvidence& draw) {
    return editState(
        draw.state.blend ? "Blend with SRC_ALPHA, ONE_MINUS_SRC_ALPHA" : "Turn blending on",
        draw.index, [](RasterState& state) {
            state.blend = true;
            state.blendFunc = {};
        });
}

/// A fragment shader that does any arithmetic may be multiplying by alpha itself.
bool lacksPremultiplying(const DrawEvidence& draw, const AlphaSource& source) {
    return draw.state.blendFunc == BlendFunc{BlendFactor::One, BlendFactor::OneMinusSrcAlpha} &&
           source.brightest > source.alpha + 0.01 &&
           draw.program.source.fragment.find('*') == std::string::npos &&
           draw.program.source.vertex.find(".a") == std::string::npos;
}

/// An alpha of 0 in a colour is mostly padding, and transparent texels may be discarded instead.
bool asksForBlending(const DrawEvidence& draw, const AlphaSource& source) {
    return source.isTexture ? !draw.program.fragment.mentions("discard") : source.alpha > 0;
}

void reportBlending(const DrawEvidence& draw, const AlphaSource& source, Report& report) {
    const std::string has =
        source.isTexture ? fmt::format("There are transparent texels in {}", source.name)
                         : fmt::format("The colour has an alpha of {}", number(source.alpha));
    if (!draw.state.blend) {
        report
            .add("blend-off", draw.stateField("blend"),
                 fmt::format(
                     "{}, but blending is off, so {} drawn opaque. Alpha does nothing by itself.",
                     has, source.isTexture ? "they are" : "it is"))
            .offer(blendAsUsual(draw));
        return;
    }
    const BlendFunc func = draw.state.blendFunc;
    report
        .add("blend-func", draw.stateField("blend_func"),
             fmt::format("{}, but blending with {}, {} {}.", has, nameOf(func.source),
                         nameOf(func.destination),
                         ignoresAlpha(func)
                             ? "does not let that share of what is behind show through"
                             : "is for colours that are already multiplied by their "
                               "alpha, so it comes out too bright"))
        .offer(blendAsUsual(draw));
}

void checkBlending(const DrawEvidence& draw, std::vector<AlphaSource> sources, Report& report) {
    const bool usesAlpha = draw.state.blend && !ignoresAlpha(draw.state.blendFunc);
    std::erase_if(sources, [&](const AlphaSource& source) {
        return !asksForBlending(draw, source) || (usesAlpha && !lacksPremultiplying(draw, source));
    });
    if (sources.empty()) return;
    // For this draw alone, or another's alpha would count as its own.
    Scene blended = draw.scene;
    blended.draws[draw.index].state = draw.state;
    if (!looksDifferent(draw.all, draw.scene, withFix(blended, blendAsUsual(draw)))) return;
    const auto decisive = std::ranges::find_if(
        sources, [&](const AlphaSource& source) { return decidesAlpha(draw, source); });
    if (decisive != sources.end()) reportBlending(draw, *decisive, report);
}

double meanDepth(const DrawAnalysis& draw) {
    double sum = 0;
    for (const glm::vec4& clip : draw.shaded.clip) sum += clip.w > 0 ? clip.z / clip.w : 0;
    return sum / static_cast<double>(std::max<std::size_t>(draw.shaded.clip.size(), 1));
}

void checkDepthTie(const DrawEvidence& draw, Report& report) {
    if (!draw.state.depthTest || draw.state.depthFunc != DepthFunc::Less) return;
    const std::span<const DrawAnalysis> earlier(draw.all.analysis.draws.data(), &draw.analysis);
    const double depth = meanDepth(draw.analysis);
    const auto tied = std::ranges::find_if(earlier, [&](const DrawAnalysis& other) {
        return std::abs(meanDepth(other) - depth) < 1e-6;
    });
    const Fix fix = setName(draw.stateField("depth_func"), "LEQUAL");
    if (tied == earlier.end() || !changesPicture(draw, fix)) return;
    report
        .add("depth-tie", draw.stateField("depth_func"),
             fmt::format("Draw {} lies at the same depth as draw {}. LESS lets only nearer "
                         "fragments pass, so where "
                         "they overlap the later one is lost.",
                         draw.index, tied->drawIndex))
        .offer(fix);
}

void checkTransparentOrder(const DrawEvidence& draw, Report& report) {
    if (draw.state.blendFunc.destination != BlendFactor::OneMinusSrcAlpha && !draw.state.depthWrite)
        return;
    const std::vector<DrawAnalysis>& draws = draw.all.analysis.draws;
    const DrawAnalysis* lastBehind = nullptr;
    const double depth = meanDepth(draw.analysis);
    for (const DrawAnalysis* later = &draw.analysis + 1; later != draws.data() + draws.size();
         ++later) {
        if (later->counts[Verdict::Drawn] > 0 && meanDepth(*later) > depth + 1e-6)
            lastBehind = later;
    }
    if (!lastBehind || lastBehind->drawIndex < draw.index) return;
    const Fix fix{fmt::format("Move it after draw {}", lastBehind->drawIndex),
                  [from = draw.index, to = lastBehind->drawIndex](Scene& scene) {
                      moveDraw(scene, from, to);
                  }};
    if (!changesPicture(draw, fix)) return;
    report
        .add("transparency-order", drawField(draw.index),
             fmt::format("Draw {} is transparent and comes before draw {}, which lies behind it. "
                         "Blending mixes "
                         "only with what is there already, so draw opaque things first, then the "
                         "rest far to near.",
                         draw.index, lastBehind->drawIndex))
        .offer(fix)
        .subject = fmt::format("at depth {}", depth);
}

}  // namespace

void checkLayering(const DrawEvidence& draw, Report& report) {
    constexpr std::size_t kMaxDrawsCompared = 12;
    if (!draw.all.thorough() || draw.analysis.counts[Verdict::Drawn] == 0 ||
        report.hasProblem(Phase::Calls, Phase::Facing))
        return;
    checkDepthOff(draw, report);
    if (draw.scene.crowd || draw.all.analysis.draws.size() > kMaxDrawsCompared) return;
    checkDepthTie(draw, report);
    const std::vector<AlphaSource> sources = alphaSourcesOf(draw);
    checkBlending(draw, sources, report);
    if (draw.state.blend && (!sources.empty() || !draw.draw.textures.empty()))
        checkTransparentOrder(draw, report);
}

}  // namespace glassbox::rules

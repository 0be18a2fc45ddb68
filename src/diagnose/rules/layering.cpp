// What shows where surfaces overlap: the depth test, blending and the order of draws.

#include <algorithm>

#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "glsl/trace.h"
#include "pipeline/fetch.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

struct StatedColour {
    double alpha = 1;
    double brightest = 0;  ///< Of red, green and blue; 0 if they are not written beside the alpha.
};

/// An alpha between 0 and 1 that the author wrote down. One that merely falls out of multiplying
/// a whole vec4 by the light does not count.
std::optional<StatedColour> statedAlpha(const DrawEvidence& draw) {
    const auto isPartial = [](double alpha) { return alpha > 0 && alpha < 0.99; };
    for (const auto& [name, value] : draw.draw.uniforms) {
        const auto* numbers = std::get_if<Numbers>(&value);
        if (!numbers || numbers->empty() || !draw.program.fragment.mentions(name)) continue;
        const std::string lower = lowerCase(name);
        const bool isAlpha =
            (numbers->size() == 4 && draw.program.colourIngredients.contains(name)) ||
            lower.find("alpha") != std::string::npos || lower.find("opacity") != std::string::npos;
        if (isAlpha && isPartial(numbers->back()))
            return StatedColour{numbers->back(),
                                numbers->size() == 4 ? std::ranges::max(*numbers) : 0};
    }
    for (const Feed& feed : draw.feeds) {
        if (feed.role != Role::Colour || !feed.attribute || feed.input->type.rows < 4) continue;
        const Pointer pointer = draw.pointer(*feed.attribute);
        for (const std::uint32_t vertex : draw.analysis.shaded.numbers) {
            const glm::dvec4 colour = fetch(pointer, vertex).value_or(glm::dvec4(1));
            if (isPartial(colour.a))
                return StatedColour{colour.a, std::max({colour.r, colour.g, colour.b})};
        }
    }
    const glsl::Flow& flow = *draw.program.fragment.flow;
    const glsl::Value* output = flow.resultOf(draw.program.colourOutput);
    if (!output) return std::nullopt;
    for (const glsl::Value* value : glsl::alternativesOf(*output)) {
        const glsl::Component alpha = glsl::componentOf(flow, *value, 3);
        const bool isOwn =
            alpha.value->type.isScalar() && !alpha.isSameAs(glsl::componentOf(flow, *value, 0));
        if (!isOwn || !isPartial(alpha.number().value_or(1))) continue;
        StatedColour colour{*alpha.number()};
        for (int i = 0; i < 3; ++i) {
            colour.brightest =
                std::max(colour.brightest, glsl::componentOf(flow, *value, i).number().value_or(0));
        }
        return colour;
    }
    return std::nullopt;
}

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

void checkBlending(const DrawEvidence& draw, StatedColour colour, Report& report) {
    using enum BlendFactor;
    const BlendFunc func = draw.state.blendFunc;
    // A fragment shader that does any arithmetic may be multiplying by alpha itself.
    const bool notPremultiplied = func == BlendFunc{One, OneMinusSrcAlpha} &&
                                  colour.brightest > colour.alpha + 0.01 &&
                                  draw.program.source.fragment.find('*') == std::string::npos &&
                                  draw.program.source.vertex.find(".a") == std::string::npos;
    if (draw.state.blend && !ignoresAlpha(func) && !notPremultiplied) return;
    const Fix fix = blendAsUsual(draw);
    if (!changesPicture(draw, fix)) return;
    const std::string has = fmt::format("The colour has an alpha of {}", number(colour.alpha));
    if (!draw.state.blend) {
        report
            .add(
                "blend-off", draw.stateField("blend"),
                has + ", but blending is off, so it is drawn opaque. Alpha does nothing by itself.")
            .offer(fix);
        return;
    }
    report
        .add("blend-func", draw.stateField("blend_func"),
             fmt::format("{}, but blending with {}, {} {}.", has, nameOf(func.source),
                         nameOf(func.destination),
                         notPremultiplied ? "is for colours that are already multiplied by their "
                                            "alpha, so it comes out too bright"
                                          : "does not lay that share of it over what is behind"))
        .offer(fix);
}

/// Transparent texels that nothing blends or discards come out in whatever colour they hold.
void checkTextureAlpha(const DrawEvidence& draw, Report& report) {
    const bool blends = draw.state.blend;
    if ((blends && !ignoresAlpha(draw.state.blendFunc)) ||
        draw.program.fragment.mentions("discard"))
        return;
    for (const auto& [sampler, name] : draw.draw.textures) {
        const std::vector<Rgba>& texels = findByName(draw.scene.textures, name)->pixels;
        if (std::ranges::none_of(texels, [](Rgba texel) { return texel[3] < 250; })) continue;
        const Fix fix = blendAsUsual(draw);
        if (!changesPicture(draw, fix)) return;
        const BlendFunc func = draw.state.blendFunc;
        report
            .add(blends ? KindId("blend-func") : KindId("blend-off"),
                 draw.stateField(blends ? "blend_func" : "blend"),
                 fmt::format(
                     "The texture '{}' has transparent texels, but {}.", name,
                     blends
                         ? fmt::format(
                               "blending with {}, {} does not let what is behind show through them",
                               nameOf(func.source), nameOf(func.destination))
                         : "blending is off, so they are drawn opaque. Alpha does nothing by "
                           "itself"))
            .offer(fix);
        return;
    }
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

/// A colour uniform with a partial alpha, whichever shader applies it.
bool hasSheerTint(const DrawEvidence& draw) {
    return std::ranges::any_of(draw.draw.uniforms, [](const auto& uniform) {
        const auto* numbers = std::get_if<Numbers>(&uniform.second);
        return numbers && numbers->size() == 4 && numbers->back() > 0 && numbers->back() < 1;
    });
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
    const std::optional<StatedColour> alpha = statedAlpha(draw);
    if (alpha) checkBlending(draw, *alpha, report);
    if (!alpha) checkTextureAlpha(draw, report);
    if (draw.state.blend && (alpha || hasSheerTint(draw) || !draw.draw.textures.empty()))
        checkTransparentOrder(draw, report);
}

}  // namespace glassbox::rules

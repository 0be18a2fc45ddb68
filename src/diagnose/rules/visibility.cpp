// Primitives that reach the rasterizer and still leave no mark. Each stage is switched off in
// turn, to see where they were lost.

#include <algorithm>

#include "diagnose/alpha.h"
#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "diagnose/whole_view.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

void checkPointSize(const DrawEvidence& draw, Report& report) {
    const Field field = draw.program.field(glsl::Stage::Vertex);
    const ShadedVertices& shaded = draw.analysis.shaded;
    if (!draw.program.vertex.writes("gl_PointSize")) {
        Suspicion& suspicion = report.add(
            "point-size-unset", field,
            "The draw makes points, but the vertex shader never sets gl_PointSize. Their size is "
            "undefined: one pixel on some drivers, nothing on others.");
        suspicion.atLine(glsl::lineOfWord(draw.program.source.vertex, "main"))
            .offer(startMainWith("Set gl_PointSize to 8.0", draw.program, "gl_PointSize = 8.0;"));
        return;
    }
    const auto size = std::ranges::find(shaded.varyings, "gl_PointSize", &Variable::name);
    if (size == shaded.varyings.end() || shaded.numbers.empty()) return;
    float largest = shaded.varying(0, size - shaded.varyings.begin())[0];
    for (std::size_t i = 1; i < shaded.numbers.size() && largest < 1; ++i) {
        largest = std::max(largest, shaded.varying(i, size - shaded.varyings.begin())[0]);
    }
    if (largest >= 1) return;
    report
        .add("point-size-range", field,
             fmt::format("gl_PointSize is {} at most. It counts pixels, so the points are specks "
                         "or missing.",
                         number(largest)))
        .atLine(glsl::lineOfWord(draw.program.source.vertex, "gl_PointSize"));
}

/// The least and greatest depth, 0 to 1, of the vertices in front of the camera.
Range depthsOf(const DrawEvidence& draw) {
    Range depths{1, 0};
    for (const glm::vec4& clip : draw.analysis.shaded.clip) {
        if (clip.w <= 0) continue;
        const double depth = std::clamp(toNdc(clip).z / 2 + 0.5, 0.0, 1.0);
        depths = {std::min(depths.lowest, depth), std::max(depths.highest, depth)};
    }
    return depths;
}

void reportDepthFails(const DrawEvidence& draw, Report& report) {
    const Range depths = depthsOf(draw);
    const double cleared = std::clamp(draw.scene.state.clearDepth, 0.0, 1.0);
    const DepthFunc func = draw.state.depthFunc;
    const bool blameClear =
        cleared != 1 && (func == DepthFunc::Less || func == DepthFunc::LessOrEqual);
    const bool tie = func == DepthFunc::Less && cleared == 1;
    Suspicion& suspicion = report.add(
        "depth-test-fails", blameClear ? "state.clear_depth" : draw.stateField("depth_func"),
        fmt::format("Every fragment fails the depth test: its depth is {}, the buffer is cleared "
                    "to {}, and the "
                    "test is {}.{}",
                    extent(depths.lowest, depths.highest), number(cleared), nameOf(func),
                    tie ? " What lies on the far plane needs LEQUAL." : ""));
    const Fix clear = setField("Clear depth to 1", "state.clear_depth", 1.0);
    if (blameClear) suspicion.offer(clear);
    if (func != DepthFunc::Less) suspicion.offer(setName(draw.stateField("depth_func"), "LESS"));
    suspicion.offer(setName(draw.stateField("depth_func"), "LEQUAL"));
    suspicion.offer(both(clear, setName(draw.stateField("depth_func"), "LEQUAL")));
}

/// The same test without drawing, for a draw that meets only the cleared buffer.
bool failsAgainstClear(const DrawEvidence& draw) {
    if (!draw.state.depthTest || draw.all.analysis.draws.size() > 1 ||
        draw.program.fragment.mentions("gl_FragDepth"))
        return false;
    const Range depths = depthsOf(draw);
    const double cleared = std::clamp(draw.scene.state.clearDepth, 0.0, 1.0);
    switch (draw.state.depthFunc) {
        case DepthFunc::Never: return true;
        case DepthFunc::Less: return depths.lowest >= cleared;
        case DepthFunc::LessOrEqual: return depths.lowest > cleared;
        case DepthFunc::Greater: return depths.highest <= cleared;
        case DepthFunc::GreaterOrEqual: return depths.highest < cleared;
        case DepthFunc::Equal: return depths.highest < cleared || depths.lowest > cleared;
        default: return false;
    }
}

bool isBlank(const Image& image, const Scene& scene) {
    return countUnlike(image, toRgba(scene.state.clearColor), kSameColour) == 0;
}

/// Small first, since that is enough for nearly every scene.
bool showsNothing(const DrawEvidence& draw, const Scene& scene) {
    return isBlank(sketch(draw.all, scene), scene) && isBlank(sketch(draw.all, scene, 500), scene);
}

glm::dvec4 contrastTo(const glm::dvec4& colour) {
    return colour.r + colour.g + colour.b > 1.5 ? glm::dvec4(0.1, 0.1, 0.15, 1)
                                                : glm::dvec4(0.9, 0.9, 0.9, 1);
}

void reportTooSmall(const DrawEvidence& draw, std::string_view effect, Report& report) {
    const Bounds bounds = clipBounds(draw.analysis);
    const Viewport& viewport = draw.analysis.input.viewport;
    const glm::dvec4 size =
        (bounds.highest - bounds.lowest) / (2 * std::max(bounds.highest.w, 1e-30));
    report.add("too-small", placingField(draw),
               fmt::format("{}: the shape spans about {} by {} pixels{}.", effect,
                           number(size.x * viewport.width), number(size.y * viewport.height),
                           std::min(size.x, size.y) > 0.01
                               ? ", but what is in the picture is thinner than one"
                               : ""));
}

void reportUncovered(const DrawEvidence& draw, Report& report) {
    if (const int line = glsl::lineOfWord(draw.program.source.fragment, "discard")) {
        Scene keeping = alone(draw);
        keeping.draws[draw.index].state = RasterState{};
        findByName(keeping.programs, draw.draw.program)->fragment =
            glsl::renameWord(draw.program.source.fragment, "discard", "");
        const bool shows = !showsNothing(draw, keeping);
        keeping.state.clearColor = contrastTo(keeping.state.clearColor);
        if (shows || !showsNothing(draw, keeping)) {
            report
                .add("all-discarded", draw.program.field(glsl::Stage::Fragment),
                     fmt::format("The fragment shader discards every fragment. Check the condition "
                                 "at line {}.",
                                 line))
                .atLine(line);
            return;
        }
    }
    if (isMostlyOutside(draw.analysis) && sharesViewWithSeenDraw(draw)) {
        report.add("out-of-sight", placingField(draw),
                   fmt::format("Less than a pixel of draw {} reaches into the view.", draw.index));
        return;
    }
    reportTooSmall(draw, "No pixel's centre is covered", report);
}

void reportBlendedAway(const DrawEvidence& draw, Report& report) {
    const BlendFunc func = draw.state.blendFunc;
    const Fix off = setField("Turn blending off", draw.stateField("blend"), false);
    constexpr std::string_view kTransparent =
        "With blending on, that is fully transparent; opaque is 1.";
    for (const AlphaSource& source : alphaSourcesOf(draw)) {
        constexpr double kNearlyZero = 0.05;
        const std::optional<Fix> opaque = source.setTo(1);
        if (source.alpha > kNearlyZero || !opaque || func.source != BlendFactor::SrcAlpha ||
            showsNothing(draw, withFix(alone(draw), *opaque))) {
            continue;
        }
        report
            .add("blended-away", source.field,
                 fmt::format("The alpha of {} is {}. {}", source.name, number(source.alpha),
                             kTransparent))
            .atLine(source.line)
            .offer(opaque)
            .offer(off);
        return;
    }
    if (func == BlendFunc{}) {
        report
            .add("blended-away", draw.stateField("blend"),
                 fmt::format("The fragments' alpha is 0 or nearly so. {}", kTransparent))
            .offer(off);
        return;
    }
    report
        .add("blended-away", draw.stateField("blend_func"),
             fmt::format("Blending takes the new colour times {} plus the old times {}, and here "
                         "that leaves the picture as it was.",
                         nameOf(func.source), nameOf(func.destination)))
        .offer(editState("Blend with SRC_ALPHA, ONE_MINUS_SRC_ALPHA", draw.index,
                         [](RasterState& s) { s.blendFunc = {}; }))
        .offer(off);
}

/// `single` is the scene with this draw alone, and shows nothing.
void traceInvisible(const DrawEvidence& draw, Scene single, Report& report) {
    RasterState& state = single.draws[draw.index].state.emplace(draw.state);
    const auto everyDraw = [&] {
        for (Draw& each : single.draws) each.state = state;
    };
    state.depthTest = false;
    everyDraw();
    if (draw.state.depthTest && !showsNothing(draw, single)) return reportDepthFails(draw, report);

    state.blend = false;
    everyDraw();
    if (draw.state.blend && !showsNothing(draw, single)) return reportBlendedAway(draw, report);
    const glm::dvec4 clear = draw.scene.state.clearColor;
    const glm::dvec4 other = single.state.clearColor = contrastTo(clear);
    if (showsNothing(draw, single)) return reportUncovered(draw, report);
    report
        .add("same-as-background", "state.clear_color",
             fmt::format("The {}s are drawn, but in the colour of the background, {}, so they "
                         "cannot be seen.",
                         primitiveNoun(draw.analysis.corners()), tuple(clear, 3)))
        .offer(setField("Clear to " + tuple(other, 3), "state.clear_color",
                        Numbers{other.r, other.g, other.b, other.a}));
}

void reportCovered(const DrawEvidence& draw, Report& report) {
    const std::size_t last = draw.scene.draws.size() - 1;
    if (draw.state.depthTest || draw.index == last) {
        report.add(
            "covered", drawField(draw.index),
            fmt::format("Draw {} would show alone, but other draws hide it or have its colour.",
                        draw.index));
        return;
    }
    const Fix drawLast{"Draw it last",
                       [from = draw.index, last](Scene& scene) { moveDraw(scene, from, last); }};
    if (sketch(draw.all, draw.scene, 500) == sketch(draw.all, withFix(draw.scene, drawLast), 500))
        return;
    report
        .add("painted-over", drawField(draw.index),
             fmt::format("Later draws paint over all of draw {}. Without the depth test, what is "
                         "drawn last is on top.",
                         draw.index))
        .offer(drawLast);
}

/// The draw is a surface of a few pixels.
bool isSpeck(const DrawEvidence& draw) {
    if (draw.analysis.corners() != 3 || draw.scene.crowd) return false;
    const Bounds bounds = clipBounds(draw.analysis);
    const glm::dvec4 size = bounds.highest - bounds.lowest;
    return bounds.lowest.w > 0 && std::max(size.x, size.y) < 0.025 * bounds.lowest.w;
}

}  // namespace

void checkVisibility(const DrawEvidence& draw, Report& report) {
    constexpr std::size_t kMaxDrawsTraced = 12;
    if (draw.range.mode == Mode::Points) checkPointSize(draw, report);
    const Viewport& viewport = draw.analysis.input.viewport;
    if (draw.analysis.counts[Verdict::Drawn] == 0 || viewport.width <= 0 || viewport.height <= 0)
        return;
    if (failsAgainstClear(draw)) return reportDepthFails(draw, report);
    constexpr std::string_view kSpeck = "There is next to nothing to see";
    if (draw.scene.draws.size() == 1 && isSpeck(draw)) return reportTooSmall(draw, kSpeck, report);
    if (!draw.all.thorough()) return;

    const std::vector<DrawAnalysis>& draws = draw.all.analysis.draws;
    if (draws.size() == 1 || draws.size() > kMaxDrawsTraced || draw.scene.crowd) {
        // The picture as a whole is examined once, with the first draw that could show.
        const auto first = std::ranges::find_if(
            draws, [](const DrawAnalysis& d) { return d.counts[Verdict::Drawn] > 0; });
        if (&*first == &draw.analysis && showsNothing(draw, draw.scene))
            traceInvisible(draw, alone(draw), report);
        return;
    }
    Scene without = draw.scene;
    without.draws[draw.index].range.count = 0;
    for (const int side : {96, 500}) {
        if (countDifferences(sketch(draw.all, draw.scene, side), sketch(draw.all, without, side),
                             kSameColour) > 0)
            return;
    }
    Scene single = alone(draw);
    if (!showsNothing(draw, single)) return reportCovered(draw, report);
    if (isSpeck(draw)) return reportTooSmall(draw, kSpeck, report);
    traceInvisible(draw, std::move(single), report);
}

}  // namespace glassbox::rules

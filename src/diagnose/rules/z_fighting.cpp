// Surfaces so close together that rounding decides, pixel by pixel, which of them is in front.

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/placing_fixes.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "pipeline/coverage.h"

namespace glassbox::rules {
namespace {

/// A few steps of a 24-bit depth buffer, which is about what interpolating in floats loses.
constexpr double kDepthNoise = 8 * 0x1p-24;

/// A triangle where it covers one pixel.
struct Layer {
    const DrawAnalysis* draw = nullptr;
    const Primitive* primitive = nullptr;
    std::array<glm::vec4, 3> clip{};
    double depth = 0;
};

struct Fight {
    Layer earlier, later;
    std::size_t pixels = 0;
};

bool testsForNearer(const RasterState& state) {
    return state.depthTest &&
           (state.depthFunc == DepthFunc::Less || state.depthFunc == DepthFunc::LessOrEqual);
}

/// The pixels, from the bottom left, whose colour depends on who wins a tie in depth.
std::vector<glm::ivec2> tiedPixels(const Evidence& evidence, const Image& picture) {
    Scene turned = evidence.scene;
    for (Draw& draw : turned.draws) {
        RasterState state = rasterStateOf(evidence.scene, draw);
        if (!testsForNearer(state)) continue;
        state.depthFunc =
            state.depthFunc == DepthFunc::Less ? DepthFunc::LessOrEqual : DepthFunc::Less;
        draw.state = state;
    }
    const Image other = sketch(evidence, turned);
    std::vector<glm::ivec2> pixels;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            if (colourDistance(picture.at(x, y), other.at(x, y)) > kSameColour)
                pixels.emplace_back(x, picture.size.height - 1 - y);
        }
    }
    return pixels;
}

/// The triangles that cover a pixel, nearest first.
std::vector<Layer> layersAt(const Analysis& analysis, const Viewport& viewport, glm::ivec2 pixel) {
    std::vector<Layer> layers;
    for (const DrawAnalysis& draw : analysis.draws) {
        if (draw.corners() != 3 || !testsForNearer(draw.input.state)) continue;
        for (const Primitive& primitive : draw.primitives) {
            if (primitive.judgement.verdict != Verdict::Drawn) continue;
            const std::array<glm::vec4, 3> clip = clipCorners(draw, primitive).value();
            const std::optional<Coverage> covered = cover(clip, viewport, pixel);
            if (covered && !covered->onEdge && !covered->clippedBy)
                layers.push_back({&draw, &primitive, clip, covered->depth});
        }
    }
    std::ranges::stable_sort(layers, {}, &Layer::depth);
    return layers;
}

/// The same corners, or one depth all over, give an exact tie, which the depth function settles.
bool roundsDifferently(const Layer& a, const Layer& b) {
    const auto slopes = [](const Layer& layer) {
        const double first = toNdc(layer.clip[0]).z;
        return first != toNdc(layer.clip[1]).z || first != toNdc(layer.clip[2]).z;
    };
    return (slopes(a) || slopes(b)) && !std::ranges::is_permutation(a.clip, b.clip);
}

/// The two draws that fight over most of a sample of the pixels.
Fight worstFight(const Evidence& evidence, const Viewport& viewport,
                 const std::vector<glm::ivec2>& pixels) {
    constexpr std::size_t kSamples = 24;
    const std::size_t step = 1 + pixels.size() / kSamples;
    std::map<std::pair<const DrawAnalysis*, const DrawAnalysis*>, Fight> fights;
    Fight worst;
    for (std::size_t i = 0; i < pixels.size(); i += step) {
        std::vector<Layer> layers = layersAt(evidence.analysis, viewport, pixels[i]);
        if (layers.size() < 2 || layers[1].depth - layers[0].depth > kDepthNoise ||
            !roundsDifferently(layers[0], layers[1])) {
            continue;
        }
        if (layers[1].draw < layers[0].draw) std::swap(layers[0], layers[1]);
        Fight& fight = fights[{layers[0].draw, layers[1].draw}];
        fight = {layers[0], layers[1], fight.pixels + step};
        if (fight.pixels > worst.pixels) worst = fight;
    }
    return worst;
}

/// Moves a draw along the normal of one of its triangles, to the side that the camera sees.
void offerLifting(Suspicion& suspicion, const DrawEvidence& draw, const Fight& fight) {
    const std::vector<Triangle> triangles = trianglesOf(draw);
    const auto triangle = std::ranges::find(triangles, fight.later.primitive, &Triangle::primitive);
    if (triangle == triangles.end()) return;
    const double side = glm::distance(triangle->corners[0], triangle->corners[1]);
    const double gap = std::pow(10.0, std::round(std::log10(side)) - 2);
    const bool showsFront = triangle->primitive->judgement.winding == Winding::CounterClockwise;
    const glm::dvec3 by = triangle->normal * (showsFront ? gap : -gap) + 0.0;
    const std::string label = fmt::format("Lift draw {} by {}", draw.index, number(gap));

    // The matrix that the two draws do not share is the one that places this one.
    const auto& theirs = fight.earlier.draw->draw.uniforms;
    for (const MatrixUniform& matrix : matricesOf(draw)) {
        const auto shared = theirs.find(matrix.name);
        if (matrix.side != 4 ||
            (shared != theirs.end() && shared->second == draw.draw.uniforms.at(matrix.name))) {
            continue;
        }
        UniformValue lifted = matrix.numbersOf(glm::translate(matrix.value, by));
        if (matrix.steps) lifted.emplace<Transform>(*matrix.steps).emplace_back(Translate{by});
        suspicion.offer(setUniform(label, draw.index, matrix.name, std::move(lifted)));
    }
    if (!draw.ownsMesh()) return;
    offerData(suspicion, draw, label,
              [by](double value, int i) { return i < 3 ? value + by[i] : value; });
}

void reportFight(const Evidence& evidence, const Fight& fight, Report& report) {
    const DrawAnalysis& later = *fight.later.draw;
    const auto program = std::ranges::find(
        evidence.programs, later.draw.program,
        [](const ProgramEvidence& one) -> const std::string& { return one.source.name; });
    if (program == evidence.programs.end()) return;
    const DrawEvidence draw(evidence, later, *program);
    const bool withinOne = fight.earlier.draw == &later;
    const std::string rivals =
        withinOne ? fmt::format("The triangles {} and {}", cornerNumbers(*fight.earlier.primitive),
                                cornerNumbers(*fight.later.primitive))
                  : fmt::format("Draws {} and {}", fight.earlier.draw->drawIndex, draw.index);
    const Field field = withinOne && draw.position()
                            ? bufferField(draw.bufferOf(*draw.position()->attribute).name, "data")
                            : placingField(draw);
    Suspicion& suspicion =
        report.add("z-fighting", field,
                   rivals +
                       " overlap at the same depth, as far as the depth buffer can tell. Rounding "
                       "decides each pixel, so they show through each other in stripes or specks.");
    suspicion.item = later.item;
    if (!withinOne) offerLifting(suspicion, draw, fight);
}

/// Whether enough is drawn with the depth test for a fight, and little enough to look through.
bool isWorthSearching(const Analysis& analysis) {
    constexpr std::size_t kMaxTriangles = 20'000;
    std::size_t tested = 0, all = 0;
    for (const DrawAnalysis& draw : analysis.draws) {
        all += draw.primitives.size();
        if (draw.corners() == 3 && testsForNearer(draw.input.state))
            tested += draw.counts[Verdict::Drawn];
    }
    return tested > 1 && all <= kMaxTriangles;
}

}  // namespace

void checkZFighting(const DrawEvidence& draw, Report& report) {
    // Where surfaces only meet or cross, a pixel or two are tied as well.
    constexpr std::size_t kFewestPixels = 8;
    const Evidence& evidence = draw.all;
    // The picture is examined once, when the earlier stages of every draw have been.
    if (&draw.analysis != &evidence.analysis.draws.back() || !evidence.thorough() ||
        draw.scene.crowd || !isWorthSearching(evidence.analysis)) {
        return;
    }
    const bool isBrokenEarlier = std::ranges::any_of(report.list, [](const Suspicion& earlier) {
        return earlier.isProblem() && earlier.kind->phase < Phase::Fragments;
    });
    if (isBrokenEarlier) return;
    const Image picture = sketch(evidence, draw.scene);
    const std::vector<glm::ivec2> pixels = tiedPixels(evidence, picture);
    if (pixels.size() < kFewestPixels) return;
    const Fight fight = worstFight(evidence, viewportOf(draw.scene, picture.size), pixels);
    if (fight.pixels >= kFewestPixels) reportFight(evidence, fight, report);
}

}  // namespace glassbox::rules

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pipeline/coverage.h"
#include "pipeline/gpu.h"

namespace glassbox {

enum class Outcome : std::uint8_t {
    Written,
    Blended,
    Unchanged,  ///< It was written or blended, and that gave the colour that was there.
    NoEffect,   ///< Unchanged, or else stopped by a further setting such as the stencil test.
    Discarded,
    FailedDepth,
    Culled,
    Clipped,
};

/// What one primitive did to one pixel.
struct PixelEvent {
    std::size_t draw = 0;  ///< Index into Analysis::draws.
    std::size_t primitive = 0;
    Coverage coverage;
    Outcome outcome = Outcome::Written;
    /// What the shader put in gl_FragDepth, which the test takes in place of Coverage::depth.
    std::optional<double> shaderDepth;
    /// What the depth buffer held. Nothing without the depth test, or if the driver showed that
    /// the fragment was not tested against it as predicted.
    std::optional<double> storedDepth;
    Rgba colour{};  ///< The pixel afterwards, from the driver.

    double depth() const { return shaderDepth.value_or(coverage.depth); }
};

struct PixelHistory {
    Rgba before{};  ///< Before the first event that is listed.
    Rgba after{};   ///< In the finished picture.
    std::vector<PixelEvent> events;
    std::size_t unlisted = 0;
    /// The last event that gave the pixel its colour.
    std::optional<std::size_t> winner;
};

/// Each listed event costs one picture.
inline constexpr std::size_t kMaxPixelEvents = 24;
/// So does each fragment whose shader can discard it or set its depth, listed or not.
inline constexpr std::size_t kMaxPixelProbes = 128;

bool passesDepthTest(DepthFunc func, double depth, double stored);

/// The primitives that meet a pixel, in the order drawn, judged on the CPU alone: without colours
/// or the fragment shader, and with those on an edge that the usual rule leaves out.
std::vector<PixelEvent> predictPixel(const Scene& scene, const Analysis& analysis, const View& view,
                                     glm::ivec2 pixel);

/// Asks the real fragment shader about `discard` and gl_FragDepth, and checks the prediction by
/// stopping the driver after each primitive; the driver has the last word. `analysis` is of this
/// scene and view, and the pixel lies inside the picture. An analysis covers only some objects of a
/// crowd, so name one of those in View::only.
PixelHistory tracePixel(const Scene& scene, const Analysis& analysis, Gpu& gpu, const View& view,
                        glm::ivec2 pixel);

}  // namespace glassbox

#pragma once

#include <array>
#include <cstdint>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "calls/gl_names.h"

namespace glassbox {

struct BlendFunc {
    BlendFactor source = BlendFactor::SrcAlpha;
    BlendFactor destination = BlendFactor::OneMinusSrcAlpha;
    bool operator==(const BlendFunc&) const = default;
};

/// What decides whether a primitive and its fragments reach the picture. Each member has a row in
/// settings.cpp. They start as in a new context, but for the two that say otherwise.
struct RasterState {
    bool cull = false;
    Face cullFace = Face::Back;
    Winding frontFace = Winding::CounterClockwise;
    bool depthTest = false;
    DepthFunc depthFunc = DepthFunc::Less;
    bool depthWrite = true;
    bool blend = false;
    BlendFunc blendFunc;  ///< A new context has ONE and ZERO, with which blending does nothing.
    BlendEquation blendEquation = BlendEquation::Add;
    bool scissorTest = false;
    /// In a scene, shares of the picture. In a context, pixels, and at first the whole window.
    glm::dvec4 scissor{0, 0, 1, 1};
    bool stencilTest = false;
    DepthFunc stencilFunc = DepthFunc::Always;
    std::int64_t stencilRef = 0;
    std::int64_t stencilMask = 0xFF;
    std::array<StencilOp, 3> stencilOp{StencilOp::Keep, StencilOp::Keep, StencilOp::Keep};
    std::int64_t stencilWrite = 0xFF;
    PolygonMode polygonMode = PolygonMode::Fill;  ///< WebGL can only fill.
    bool offsetFill = false;
    glm::dvec2 polygonOffset{0};
    glm::bvec4 colourMask{true};
    bool operator==(const RasterState&) const = default;
};

}  // namespace glassbox

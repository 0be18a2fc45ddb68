#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "calls/draw_input.h"

namespace glassbox {

enum class Verdict : std::uint8_t { Drawn, Culled, Outside, Degenerate, Undefined };
std::span<const Named<Verdict>> namesOf(Verdict);

enum class ClipPlane : std::uint8_t { Left, Right, Bottom, Top, Near, Far };
std::span<const Named<ClipPlane>> namesOf(ClipPlane);

/// Positive on the visible side.
double planeDistance(const glm::dvec4& clip, ClipPlane plane);
/// Bit n is set if the position lies beyond ClipPlane n.
std::uint8_t outcode(const glm::vec4& clip);

/// What is left of a point, line or triangle inside the clip volume.
std::vector<glm::dvec4> clipToVolume(std::span<const glm::vec4> clip);

bool isCulled(Winding winding, const RasterState& state);

struct Judgement {
    Verdict verdict = Verdict::Undefined;
    std::optional<Winding> winding;  ///< Only triangles with an area have one.
    bool clipped = false;            ///< Some corner lies outside the clip volume.
};

/// The fate of a primitive with these one to three clip positions.
Judgement judge(std::span<const glm::vec4> clip, const RasterState& state);

glm::dvec3 toNdc(const glm::dvec4& clip);
/// x and y in pixels from the bottom left, and the depth from 0 to 1.
glm::dvec3 toWindow(const glm::dvec3& ndc, const Viewport& viewport);

}  // namespace glassbox

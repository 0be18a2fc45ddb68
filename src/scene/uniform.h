#pragma once

#include <string>
#include <variant>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "calls/linked_program.h"

namespace glassbox {

struct Translate {
    glm::dvec3 by{0};
    bool operator==(const Translate&) const = default;
};

struct Rotate {
    double degrees = 0;
    glm::dvec3 axis{0, 0, 1};
    double speed = 0;  ///< Degrees added each second.
    bool operator==(const Rotate&) const = default;
};

struct Scale {
    glm::dvec3 by{1};
    bool operator==(const Scale&) const = default;
};

struct LookAt {
    glm::dvec3 eye{0, 0, 3};
    glm::dvec3 target{0};
    glm::dvec3 up{0, 1, 0};
    bool operator==(const LookAt&) const = default;
};

struct Ortho {
    double left = -1, right = 1, bottom = -1, top = 1, zNear = -1, zFar = 1;
    bool operator==(const Ortho&) const = default;
};

struct Perspective {
    double degrees = 60;  ///< The vertical field of view.
    double aspect = 0;    ///< 0 follows the viewport's shape.
    double zNear = 0.1, zFar = 100;
    bool operator==(const Perspective&) const = default;
};

using TransformStep = std::variant<Translate, Rotate, Scale, LookAt, Ortho, Perspective>;

/// A product of matrices, written left to right as in GLSL: the last step acts on a vertex first.
using Transform = std::vector<TransformStep>;
/// The scene's time in seconds.
struct Clock {
    bool operator==(const Clock&) const = default;
};

using UniformValue = std::variant<Numbers, Transform, Clock>;

/// What a value may depend on besides the scene.
struct Moment {
    double time = 0;
    double aspect = 1;  ///< The viewport's width over its height.
};

/// Impossible parameters give infinities or NaN, as they do in a real program.
glm::dmat4 matrixOf(const TransformStep& step, Moment moment);
glm::dmat4 matrixOf(const Transform& transform, Moment moment);

Numbers evaluate(const UniformValue& value, Moment moment);
bool isAnimated(const UniformValue& value);

}  // namespace glassbox

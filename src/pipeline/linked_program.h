#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace glassbox {

enum class BaseType : std::uint8_t { Float, Int, Uint, Bool, Sampler2D, OtherSampler };

struct GlslType {
    BaseType base = BaseType::Float;
    int rows = 1;     ///< A vector's components.
    int columns = 1;  ///< More than 1 for a matrix.

    int components() const { return rows * columns; }
    bool isInteger() const { return base == BaseType::Int || base == BaseType::Uint; }
    bool isSampler() const { return base >= BaseType::Sampler2D; }
    bool operator==(const GlslType&) const = default;
};

inline constexpr GlslType kMat4{BaseType::Float, 4, 4};
inline constexpr GlslType kVec4{BaseType::Float, 4, 1};

/// "vec3", "mat4", "sampler2D".
std::string glslName(GlslType type);

struct Variable {
    std::string name;  ///< As the author wrote it, without "[0]".
    GlslType type;
    int arraySize = 1;
    int location = -1;
    Numbers
        initial;  ///< Of a uniform: its value until it is set, zero unless the shader gives one.

    int components() const { return type.components() * arraySize; }
};

/// What the driver made of a program's sources. Only variables that the compiler kept are listed.
struct LinkedProgram {
    Program source;
    bool vertexCompiled = false, fragmentCompiled = false, linked = false;
    std::string vertexLog, fragmentLog, linkLog;
    /// A sentence, if the driver lacks a version of GLSL that the program asks for.
    std::string versionNote;
    std::vector<Variable> inputs;    ///< By location; built-ins such as gl_VertexID are left out.
    std::vector<Variable> uniforms;  ///< By name.
};

}  // namespace glassbox

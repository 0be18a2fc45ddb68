#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glassbox {

/// Components as they are typed; matrices are column-major.
using Numbers = std::vector<double>;

struct Program {
    std::string name;
    std::string vertex;
    std::string fragment;
    bool operator==(const Program&) const = default;
};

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

/// Where a uniform lies in the buffer of its block, in bytes.
struct BlockMember {
    std::size_t block = 0;  ///< Index into LinkedProgram::blocks.
    int offset = 0, arrayStride = 0, matrixStride = 0;
    bool rowMajor = false;
};

struct UniformBlock {
    std::string name;
    int bytes = 0;
    int binding = 0;  ///< Until glUniformBlockBinding says otherwise.
};

struct Variable {
    std::string name;  ///< As the author wrote it, without "[0]".
    GlslType type;
    int arraySize = 1;
    int location = -1;
    Numbers
        initial;  ///< Of a uniform: its value until it is set, zero unless the shader gives one.

    std::vector<int> elementLocations;  ///< Of a uniform array, in order.
    std::optional<BlockMember> member;  ///< Such a uniform has no location.

    int components() const { return type.components() * arraySize; }
};

/// A member's values, from the bytes of its whole block.
Numbers readMember(const Variable& uniform, std::span<const std::byte> block);
/// The bytes of these values, which are whole elements, from the member's offset on.
std::vector<std::byte> packMember(const Variable& uniform, std::span<const double> values);

struct UniformElement {
    std::size_t uniform = 0, element = 0;
};

/// What the driver made of a program's sources. Only variables that the compiler kept are listed.
struct LinkedProgram {
    Program source;
    bool vertexCompiled = false, fragmentCompiled = false, linked = false;
    std::string vertexLog, fragmentLog, linkLog;
    /// A sentence, if the driver lacks a version of GLSL that the program asks for.
    std::string versionNote;
    std::vector<Variable> inputs;      ///< By location; built-ins such as gl_VertexID are left out.
    std::vector<Variable> uniforms;    ///< By name.
    std::vector<UniformBlock> blocks;  ///< By GL's index.
    bool sizesPoints = false;          ///< The vertex shader writes gl_PointSize.

    std::optional<UniformElement> uniformAt(std::int64_t location) const;
};

}  // namespace glassbox

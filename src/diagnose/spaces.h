#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "diagnose/evidence.h"

namespace glassbox::rules {

/// In the order in which a vertex passes them. Unnamed lies behind a matrix whose job neither its
/// name nor its value tells.
enum class Space : std::uint8_t { Object, World, Unnamed, Eye, Clip };

/// A matrix uniform, and the space that it leads to.
struct SpaceChange {
    std::string_view uniform;
    Space to = Space::Unnamed;
    glm::dmat3 turn{1};  ///< What it does to directions.
};

/// What a value of a shader is, and which matrices have acted on it.
struct Quantity {
    enum class Kind : std::uint8_t {
        Other,
        Given,     ///< A vector of uniforms and constants, in whatever space its author chose.
        Position,  ///< The vertex's position, or a vector to or from it.
        Normal,
        Matrix,
    };

    Kind kind = Kind::Other;
    std::vector<SpaceChange> changes;  ///< The first to act comes first.
    glm::dmat4 matrix{1};              ///< What they do together.
    bool isPlain = true;               ///< Nothing was added to it, transposed or inverted.
    /// The vertex shader's expression that a fix may replace, or null.
    const glsl::Expression* site = nullptr;

    Space space() const;
};

/// Two vectors that must be in one space, as in dot(), reflect() or a difference.
struct Meeting {
    Quantity a, b;
    glsl::Stage stage = glsl::Stage::Vertex;
    const glsl::Value* value = nullptr;
};

struct Spaces {
    Quantity position;  ///< gl_Position.
    std::vector<Meeting> meetings;
    /// A model matrix that is declared and set, and that the vertex shader does not use.
    std::vector<SpaceChange> idleModel;
};

/// Follows the position and the normal through both shaders, with this draw's uniforms.
Spaces spacesOf(const DrawEvidence& draw);

}  // namespace glassbox::rules

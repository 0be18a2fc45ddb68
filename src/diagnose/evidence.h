#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "calls/fetch.h"
#include "diagnose/diagnose.h"
#include "diagnose/part_uses.h"
#include "glsl/outline.h"
#include "pipeline/scene_pointer.h"

namespace glassbox::rules {

using Words = std::set<std::string, std::less<>>;

/// A program as the driver and as its text tell it.
struct ProgramEvidence {
    ProgramEvidence(const Program& program, const LinkedProgram& result);

    const Program& source;
    const LinkedProgram& linked;
    glsl::Outline vertex, fragment;
    Words positionIngredients;  ///< What gl_Position is made from.
    std::string colourOutput;   ///< Empty if the fragment shader has none.
    Words colourIngredients;

    const glsl::Outline& outline(glsl::Stage stage) const {
        return stage == glsl::Stage::Vertex ? vertex : fragment;
    }
    const std::string& text(glsl::Stage stage) const {
        return stage == glsl::Stage::Vertex ? source.vertex : source.fragment;
    }
    Field field(glsl::Stage stage) const;
};

inline constexpr glsl::Stage kStages[] = {glsl::Stage::Vertex, glsl::Stage::Fragment};
/// "vertex" or "fragment".
std::string_view stageName(glsl::Stage stage);

/// All that rules may look at. They may use `gpu` only when the effort is thorough.
struct Evidence {
    const Scene& scene;
    const Analysis& analysis;
    Gpu& gpu;
    View view;
    Effort effort;
    std::vector<ProgramEvidence> programs;  ///< Those that some draw uses.
    PartUses uses{scene};

    bool thorough() const { return effort != Effort::Quick; }
};

/// What a shader input or a run of columns is for, as far as names and use tell.
enum class Role : std::uint8_t { Unknown, Position, Colour, Normal, TextureCoordinate };
Role roleOfName(std::string_view name);

inline bool aimsAt(const Attribute& attribute, const Variable& input) {
    return attribute.location ? *attribute.location == input.location
                              : attribute.name == input.name;
}

/// Whether it is left disabled in order to hand every vertex a value of the author's.
inline bool isGivenConstant(const Attribute& attribute) {
    return !attribute.enabled && attribute.value != Attribute{}.value;
}

/// One input of the program, and the attribute that the scene means for it.
struct Feed {
    const Variable* input = nullptr;
    Role role = Role::Unknown;
    std::optional<std::size_t> attribute;  ///< Index into Mesh::attributes.
};

/// Whether w differs from 1.
bool hasPerspective(const DrawAnalysis& draw);

/// One draw whose program links.
struct DrawEvidence {
    DrawEvidence(const Evidence& evidence, const DrawAnalysis& analysed,
                 const ProgramEvidence& used);

    const Evidence& all;
    const Scene& scene;
    const DrawAnalysis& analysis;
    const ProgramEvidence& program;
    const Draw& draw;
    const DrawRange& range;
    const RasterState& state;
    const Mesh& mesh;
    const std::size_t index;  ///< Into Scene::draws.
    std::vector<Feed> feeds;
    /// The highest vertex number that the call asks for, plus one.
    std::int64_t verticesNeeded = 0;

    Field field(std::string_view key) const { return drawField(index, key); }
    Field stateField(std::string_view key) const { return rasterField(scene, index, key); }
    Field attributeKey(std::size_t attribute, std::string_view key) const {
        return attributeField(mesh.name, attribute, key);
    }
    const Buffer& bufferOf(std::size_t attribute) const {
        return scene.buffers[all.uses.buffers.at(mesh.attributes[attribute].buffer)];
    }
    Pointer pointer(std::size_t attribute) const {
        return pointerOf(scene, mesh, attribute, &bufferOf(attribute) - scene.buffers.data());
    }
    /// How many rows the call reads through an attribute that has a divisor.
    std::int64_t instanceRows(const Attribute& attribute) const {
        const auto instances =
            std::clamp<std::int64_t>(range.instances.value_or(1), 0, kMaxObjects);
        return instances == 0 ? 0 : (instances - 1) / attribute.divisor + 1;
    }
    /// Null if the mesh has none.
    const Buffer* indexBuffer() const {
        return mesh.indexBuffer.empty() ? nullptr
                                        : &scene.buffers[all.uses.buffers.at(mesh.indexBuffer)];
    }
    const PartUses::MeshUse& meshUse() const {
        return all.uses.ofMesh[all.uses.meshes.at(mesh.name)];
    }
    const Feed* feedOf(std::size_t attribute) const;
    /// The input that holds the positions, if an enabled attribute feeds it.
    const Feed* position() const;

    /// Positions came out of the vertex shader, and no primitive is left to rasterize.
    bool isLost() const {
        return analysis.counts[Verdict::Drawn] == 0 && !analysis.shaded.clip.empty() &&
               !analysis.primitives.empty();
    }
    bool hasPerspective() const;
    /// Whether no other draw of the scene uses this mesh.
    bool ownsMesh() const;
};

}  // namespace glassbox::rules

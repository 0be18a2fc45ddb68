#pragma once

#include <string>
#include <vector>

#include "calls/call_list.h"
#include "pipeline/gpu.h"
#include "scene/fields.h"

namespace glassbox {

/// A switch of the strategy that was asked for but would change the picture.
struct Withheld {
    Field field;
    std::string reason;
};

// In a frame, the object at an index of one of its lists has the next number as its name.
constexpr Name nameAt(std::size_t index) { return static_cast<Name>(index + 1); }
constexpr std::size_t indexOfNamed(Name name) { return name - 1; }
constexpr Name shaderName(std::size_t program, ShaderStage stage) {
    return nameAt(2 * program + (stage == ShaderStage::Vertex ? 0 : 1));
}
constexpr std::size_t programOfShader(Name shader) { return indexOfNamed(shader) / 2; }
constexpr ShaderStage stageOfShader(Name shader) {
    return indexOfNamed(shader) % 2 == 0 ? ShaderStage::Vertex : ShaderStage::Fragment;
}

/// The calls that draw one scene at one moment. Objects of the scene keep its order, and those
/// that Glassbox adds follow them. The first uploads are Scene::buffers, then Scene::textures.
struct Frame : CallList {
    View view;

    std::vector<std::string> bufferNames, vertexArrayNames, programNames, textureNames;
    /// For each program, the buffer of its first uniform block. Those of its others follow.
    std::vector<std::size_t> firstBlockBuffers;

    std::size_t objectsDrawn = 0;
    std::size_t objectsSkipped = 0;
    std::vector<Withheld> withheld;

    /// The uniform that the call sets, directly or in its block's buffer, or null.
    const Variable* uniformOf(const Command& command) const;
    /// Empty for the name 0.
    std::string labelOf(Object kind, Name name) const;
};

/// The field or part that the call comes from.
Field fieldOf(const Scene& scene, const Frame& frame, const Command& command);

/// The item of the first draw call that the frame's view stops before, if it does.
std::optional<ItemId> firstUnreached(const Frame& frame);
/// False if the view stops before that item's draw call.
bool isReached(const Frame& frame, ItemId item);

/// The per-frame calls that are made, by kind.
struct CallCounts {
    std::size_t total = 0;
    std::size_t programBinds = 0, vertexArrayBinds = 0, textureBinds = 0;
    std::size_t uniforms = 0, uploads = 0, stateChanges = 0, draws = 0;
    std::size_t triangles = 0;  ///< Sent, before clipping and culling.
};
CallCounts countCalls(const Frame& frame);

}  // namespace glassbox

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "calls/call_list.h"
#include "calls/draw_input.h"
#include "calls/texture_state.h"

namespace glassbox {

// Indices into the lists of a GlState. Unlike a name, one is never used again.
enum class BufferId : std::uint32_t {};
enum class VertexArrayId : std::uint32_t {};
enum class TextureId : std::uint32_t {};
enum class ShaderId : std::uint32_t {};
enum class ProgramId : std::uint32_t {};

template <class Id>
constexpr std::size_t indexOf(Id id) {
    return static_cast<std::size_t>(id);
}

/// The call that set a piece of state, as an index into its list. None for an initial value.
using SetBy = std::optional<std::uint32_t>;

struct ObjectState {
    Name name = 0;
    bool deleted = false;  ///< It lives on for as long as something else holds it.
};

struct BufferState : ObjectState {
    Bytes bytes;          ///< Null until it is given a size.
    bool written = true;  ///< Not if it was given a size alone, until all of it has been filled.
    std::optional<bool> holdsIndices;  ///< WebGL settles that at the first binding.
    bool feedsVertices = false;        ///< It has been bound for vertices or indices.
    std::optional<ByteRange> mapped;
    std::vector<ByteRange> filled;  ///< While it is not `written`.
    SetBy dataBy;
};

struct AttributeState {
    bool enabled = false;
    std::optional<BufferId> buffer;
    Layout layout;
    std::int64_t divisor = 0;
    SetBy enabledBy, pointerBy, divisorBy;
};

struct VertexArrayState : ObjectState {
    std::array<AttributeState, kAttributeLocations> attributes;
    std::optional<BufferId> indexBuffer;
    SetBy indexBufferBy;
};

struct TextureState : ObjectState {
    TextureImages images;
    Sampling sampling;
    std::uint64_t changedAt = 0;
    SetBy imageBy, minFilterBy, magFilterBy, wrapSBy, wrapTBy;
};

struct ShaderState : ObjectState {
    ShaderStage stage = ShaderStage::Vertex;
    std::optional<std::size_t> source;  ///< Index into CallList::programs.
    bool compiled = false;
    SetBy sourceBy;
};

struct UniformState {
    Numbers values;
    std::uint64_t changedAt = 0;
    SetBy setBy;
};

struct ProgramState : ObjectState {
    std::vector<ShaderId> shaders;
    bool linked = false;  ///< By the last glLinkProgram.
    /// Of the last link that succeeded, which stays in use after one that fails.
    std::shared_ptr<const LinkedProgram> executable;
    bool lacksStage = false;
    std::vector<UniformState> uniforms;       ///< Parallel to LinkedProgram::uniforms.
    std::vector<std::int64_t> blockBindings;  ///< Parallel to LinkedProgram::blocks.
    SetBy vertexBy, fragmentBy;
};

struct BlockBinding {
    std::optional<BufferId> buffer;
    std::int64_t offset = 0;
    std::optional<std::int64_t> size;
};

/// GL's state machine on the CPU. The picture is drawn from what it holds, and the panels show it.
struct GlState {
    /// A new context, for calls of this list. The list must outlive it.
    explicit GlState(const CallList& calls);

    const CallList* list;
    Profile profile;

    /// Every object ever made. The first vertex array and the first texture have the name 0.
    std::vector<BufferState> buffers;
    std::vector<VertexArrayState> vertexArrays{1};
    std::vector<TextureState> textures{1};
    std::vector<ShaderState> shaders;
    std::vector<ProgramState> programs;

    std::optional<BufferId> arrayBuffer, uniformBuffer;
    std::array<BlockBinding, kBlockBindings> blockBindings;
    VertexArrayId vertexArray{};
    std::optional<ProgramId> program;
    int activeUnit = 0;
    std::array<TextureId, kTextureUnits> units{};
    std::array<glm::dvec4, kAttributeLocations> constants;  ///< What a disabled attribute reads.
    Unpacking unpacking;

    RasterState raster;
    Viewport viewport;
    glm::dvec4 clearColor{0};
    double clearDepth = 1;
    std::int64_t clearStencil = 0;
    // WebGL has both always on, and restarts at the largest index of each type.
    bool programPointSize = false, primitiveRestart = false;
    std::uint32_t restartIndex = 0;

    std::vector<SetBy> settingsBy;  ///< Parallel to allSettings().
    std::array<SetBy, kTextureUnits> unitsBy;
    std::array<SetBy, kAttributeLocations> constantsBy;
    SetBy programBy, vertexArrayBy, viewportBy, clearColorBy, clearDepthBy;

    /// Counts the calls, so that whoever keeps a copy of something can tell if it is still true.
    std::uint64_t clock = 1;
    /// When a vertex array or a buffer that one may read last changed, and a setting.
    std::uint64_t verticesChangedAt = 1, rasterChangedAt = 1;

    /// Makes the call unless it is forgotten. One that is not isMade() changes nothing. Of a draw's
    /// faults, only those that need its indices are left to assemble().
    Fault apply(const Command& command, std::size_t index);
    Fault apply(const CallCursor& cursor) { return apply(cursor.command(), cursor.index()); }

    const VertexArrayState& boundVertexArray() const { return vertexArrays[indexOf(vertexArray)]; }
    std::optional<BufferId> boundBuffer(BufferTarget target) const;
    /// Null if none is in use.
    const ProgramState* usedProgram() const {
        return program ? &programs[indexOf(*program)] : nullptr;
    }
    /// The index of the object that has this name now.
    std::optional<std::uint32_t> find(Object kind, Name name) const;

    /// What is wrong with the bindings for such a draw.
    Fault bindingFault(const DrawRange& range) const;
    DrawInput drawInput(const DrawRange& range) const;
    /// The bytes behind a block of the program in use. Zeros stand for what is missing.
    std::vector<std::byte> blockBytes(std::size_t block) const;

    struct NameHash {
        std::size_t operator()(std::pair<Object, Name> object) const noexcept {
            return std::size_t{object.second} * 8 + static_cast<std::size_t>(object.first);
        }
    };
    std::unordered_map<std::pair<Object, Name>, std::uint32_t, NameHash> names;
    /// Of objects whose making was switched off. A program's variable for one is 0.
    std::set<std::pair<Object, Name>> neverMade;
};

/// The state once the first `calls` calls of the program's first frame are made, counting set-up.
GlState stateAfter(const CallList& list, std::size_t calls);

/// What a call does wrong in this state, down to the indices that a draw reads.
Fault fullFaultOf(const GlState& before, const Command& command);

}  // namespace glassbox

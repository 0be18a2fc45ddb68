#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "frame/gl_state.h"
#include "gl/draw_plan.h"
#include "gl/handle.h"
#include "gl/loop_limit.h"
#include "gl/vertex_inputs.h"

namespace glassbox::gl {

/// Makes a frame's calls, one at a time, into the bound framebuffer. Each goes to the model of
/// GL's state first, and to the driver only if the model takes it.
class Executor {
public:
    /// Puts the context into the state of a new one. The frame must outlive its calls.
    void start(const Frame& frame);
    /// Puts the context back as the last call left it, after others have used it.
    void resume();

    /// Whether the frame, or the part of it that its view asks for, is over.
    bool finished() const { return next_ >= end_; }
    const Command& nextCommand() const { return (*frame_)[next_]; }
    /// How many parts of the next call are still to be made. Only a heavy draw has several.
    std::size_t partsLeft();
    void makeNext(std::size_t parts = SIZE_MAX);
    /// Passes over a draw call.
    void skipNext() { ++next_; }

    const GlState& state() const { return *state_; }
    /// The driver's names for the frame's objects; 0 for none.
    GLuint nameOf(std::optional<BufferId> buffer) const;
    GLuint nameOf(std::optional<VertexArrayId> vertexArray) const;
    GLuint nameOf(std::optional<TextureId> texture) const;
    GLuint nameOf(std::optional<ProgramId> program) const;
    /// The buffer behind each pointer of the bound vertex array.
    std::array<GLuint, kAttributeLocations> pointerBuffers() const;
    /// Undoes the bindings of a StandInArray or another program.
    void restoreBindings() const;

private:
    struct DriverCall;

    /// Kept from frame to frame, so that bytes are uploaded only when they change.
    struct BufferObject {
        BufferHandle handle;
        Bytes uploaded;
        std::optional<BufferTarget> target;
    };
    using PlanKey = std::tuple<VertexArrayId, ProgramId, Mode, std::int64_t, std::int64_t,
                               std::optional<DataType>, std::int64_t, std::uint32_t,
                               std::optional<std::size_t>>;

    /// Null unless the next call is a draw that GL takes.
    const DrawPlan* nextPlan();
    void draw(const DrawPlan& plan, const call::DrawVertices& call, std::size_t parts);
    void sendUniforms(ProgramId program) const;

    const Frame* frame_ = nullptr;
    std::optional<GlState> state_;
    std::size_t next_ = 0, end_ = 0;
    const DrawPlan* plan_ = nullptr;  // Of the next call, once it is known.
    std::size_t partsMade_ = 0;

    std::vector<BufferObject> buffers_;
    std::vector<VertexArrayHandle> vertexArrays_;
    std::vector<TextureHandle> textures_;
    std::map<PlanKey, DrawPlan> plans_;  // A crowd repeats a few draw calls many times.
    StandInArray standIn_;
    LoopLimiter loopLimiter_;
};

}  // namespace glassbox::gl

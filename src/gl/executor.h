#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "gl/draw_plan.h"
#include "gl/loop_limit.h"
#include "gl/mirror.h"
#include "gl/vertex_inputs.h"
#include "pipeline/gpu.h"

namespace glassbox::gl {

/// Makes a list's calls on the model, one at a time, and draws into the bound framebuffer what the
/// model says that they draw. What they do not clear is black, and as far away as can be.
class Executor {
public:
    /// The list must outlive its calls. Of the view, only where it stops counts. With `confine`,
    /// the rest of the picture is left alone.
    void start(const CallList& list, const View& view = {}, std::optional<Viewport> confine = {});
    /// Hands the context to others: at the end, or until resume().
    void pause();
    void resume() { mirror_.forget(); }
    void makeAll();

    bool finished() const { return cursor_->finished(); }
    const CallCursor& cursor() const { return *cursor_; }
    /// How many parts of the next call are still to be made. Only a heavy draw has several.
    std::size_t partsLeft();
    void makeNext(std::size_t parts = SIZE_MAX);
    /// Passes over a draw or a clear.
    void skipNext() { cursor_->advance(); }

    const GlState& state() const { return *state_; }
    /// What the pipeline does with such a draw in that state. Fills in all but what a scene says.
    void analyse(const DrawRange& range, DrawAnalysis& into);

private:
    using PlanKey = std::tuple<VertexArrayId, const LinkedProgram*, DrawRange,
                               std::optional<std::uint32_t>, std::optional<std::size_t>>;

    /// Null unless the next call is a draw that GL takes.
    const DrawPlan* nextPlan();
    std::optional<std::size_t> primitiveLimit() const;
    void draw(const DrawPlan& plan, std::size_t parts);
    void drawParts(const DrawPlan& plan, const DrawRange& range, std::size_t parts);
    void clear(std::int64_t mask);
    void clearUntouched(std::int64_t mask);

    std::optional<GlState> state_;
    std::optional<CallCursor> cursor_;
    std::optional<PrimitiveLimit> limit_;
    std::optional<Viewport> confine_;
    std::int64_t untouched_ = 0;  // The buffers that still hold another picture, as glClear's bits.

    const DrawPlan* plan_ = nullptr;  // Of the next call, once it is known.
    std::size_t partsMade_ = 0;
    std::map<PlanKey, DrawPlan> plans_;  // A crowd repeats a few draw calls many times.
    std::uint64_t plannedAt_ = 0;
    DrawPlan outlinePlan_;

    Mirror mirror_;
    StandInArray standIn_;
    LoopLimiter loopLimiter_;
};

}  // namespace glassbox::gl

#include "gl/executor.h"

#include <algorithm>

#include "calls/settings.h"
#include "gl/capture.h"
#include "gl/program.h"

namespace glassbox::gl {
namespace {

constexpr std::int64_t kAllBuffers = kColourBit | kDepthBit | kStencilBit;

void drawVertices(const DrawRange& range) {
    const GLenum mode = constant(range.mode);
    const auto count = static_cast<GLsizei>(range.count);
    const auto copies = static_cast<GLsizei>(range.instances.value_or(0));
    if (!range.indexType) {
        const auto first = static_cast<GLint>(range.first);
        return range.instances ? glDrawArraysInstanced(mode, first, count, copies)
                               : glDrawArrays(mode, first, count);
    }
    const GLenum type = constant(*range.indexType);
    const void* offset = bufferOffset(range.indexOffset);
    return range.instances ? glDrawElementsInstanced(mode, count, type, offset, copies)
                           : glDrawElements(mode, count, type, offset);
}

DrawRange partOf(DrawRange range, DrawPlan::Stretch stretch) {
    if (range.indexType) {
        range.indexOffset += stretch.begin * static_cast<std::int64_t>(sizeOf(*range.indexType));
    } else {
        range.first += stretch.begin;
    }
    range.count = stretch.end - stretch.begin;
    return range;
}

void clearTo(std::int64_t mask, glm::vec4 colour, double depth, std::int64_t stencil) {
    glClearColor(colour.r, colour.g, colour.b, colour.a);
    setClearDepth(static_cast<float>(depth));
    glClearStencil(static_cast<GLint>(stencil));
    glClear(static_cast<GLbitfield>(mask));
}

}  // namespace

void Executor::start(const CallList& list, const View& view, std::optional<Viewport> confine) {
    state_.emplace(list);
    cursor_.emplace(list, view.calls);
    limit_ = view.primitives;
    confine_ = confine;
    untouched_ = kAllBuffers;
    plan_ = nullptr;
    partsMade_ = 0;
    plans_.clear();
    mirror_.start(*state_);
    loopLimiter_.startPicture();
}

void Executor::pause() {
    if (finished()) clearUntouched(kColourBit);
    mirror_.release();
}

void Executor::makeAll() {
    while (!finished()) makeNext();
    pause();
}

std::size_t Executor::partsLeft() {
    const DrawPlan* plan = nextPlan();
    return plan ? plan->parts() - partsMade_ : 1;
}

void Executor::makeNext(std::size_t parts) {
    const Command& command = cursor_->command();
    bool isLast = false;
    if (!isDraw(command.call.function)) {
        const bool made = isMade(state_->apply(*cursor_), state_->profile) && !command.forgotten;
        if (made && command.call.is(GlFunction::Clear))
            clear(command.call.argument<std::int64_t>(0));
        if (made) mirror_.noteCall(command.call.function);
    } else {
        if (const DrawPlan* plan = nextPlan()) {
            parts = std::min(parts, plan->parts() - partsMade_);
            draw(*plan, parts);
            partsMade_ += parts;
            if (partsMade_ < plan->parts()) return;
        }
        plan_ = nullptr;
        partsMade_ = 0;
        isLast = primitiveLimit().has_value();
    }
    cursor_->advance();
    if (isLast) cursor_->stop();
    // A browser clears the canvas once it has shown it.
    if (cursor_->followsSwap() && isWebGl(state_->profile)) untouched_ = kAllBuffers;
}

std::optional<std::size_t> Executor::primitiveLimit() const {
    const bool stopsHere =
        limit_ && !cursor_->inEarlierFrame() && limit_->item == cursor_->command().origin.detail;
    return stopsHere ? std::optional(limit_->count) : std::nullopt;
}

const DrawPlan* Executor::nextPlan() {
    if (plan_) return plan_;
    const Command& command = cursor_->command();
    // A draw changes no state, so the model may be asked early.
    if (!isDraw(command.call.function) || command.forgotten ||
        !isMade(state_->apply(*cursor_), state_->profile))
        return nullptr;
    const DrawRange range = rangeOfDraw(command.call);
    if (kWebGl && cornersOf(range.mode) == 3 && state_->raster.polygonMode != PolygonMode::Fill) {
        DrawAnalysis judged;
        analyse(range, judged);
        outlinePlan_ = planOutlines(judged, primitiveLimit());
        return plan_ = &outlinePlan_;
    }
    if (std::exchange(plannedAt_, state_->clock) < state_->verticesChangedAt) plans_.clear();
    const auto [entry, isNew] = plans_.try_emplace(
        {state_->vertexArray, state_->usedProgram()->executable.get(), range,
         state_->primitiveRestart ? std::optional(state_->restartIndex) : std::nullopt,
         primitiveLimit()});
    if (isNew) entry->second = planDraw(state_->drawInput(range), primitiveLimit());
    return plan_ = &entry->second;
}

void Executor::analyse(const DrawRange& range, DrawAnalysis& into) {
    into.input = state_->drawInput(range);
    if (cursor_->command().forgotten) return;
    into.assembly = assemble(into.input);
    into.shaded = captureVertices(mirror_, into.input, into.assembly);
    judgePrimitives(into);
}

void Executor::draw(const DrawPlan& plan, std::size_t parts) {
    if (plan.route == DrawPlan::Route::Nothing) return;
    const RasterState& raster = state_->raster;
    clearUntouched(kColourBit | (raster.depthTest ? kDepthBit : 0) |
                   (raster.stencilTest ? kStencilBit : 0));
    mirror_.sendViewport();
    mirror_.sendProgram();

    DrawRange range = rangeOfDraw(cursor_->command().call);
    if (plan.route == DrawPlan::Route::Direct) {
        mirror_.sendVertexArray();
    } else {
        if (partsMade_ > 0) {
            standIn_.bindAgain();
        } else {
            const DrawInput input = state_->drawInput(range);
            standIn_.bind(input, inputSlots(*input.program), mirror_.pointerBuffers(),
                          plan.standInVertices);
            standIn_.setIndices(plan.standInIndices);
        }
        mirror_.forgetVertexArray();
        range = {.mode = plan.standInMode,
                 .count = std::ssize(plan.standInIndices),
                 .indexType = DataType::UnsignedInt,
                 .instances = range.instances};
    }
    for (const InputSlot& slot : plan.constants)
        setConstantInput(slot, state_->constants[slot.location]);
    if (plan.restartIndex) setPrimitiveRestart(plan.restartIndex);
    drawParts(plan, range, parts);
    if (plan.restartIndex) setPrimitiveRestart(std::nullopt);
}

void Executor::drawParts(const DrawPlan& plan, const DrawRange& range, std::size_t parts) {
    const Size size = state_->list->window;
    if (const LoopGuard& loops = driverProgram(*state_->usedProgram()->executable).loops;
        loops.any()) {
        mirror_.sendSettings(confine_);
        loopLimiter_.prepare(loops, size, partsMade_ == 0, [&](bool asPoints) {
            DrawRange whole = range;
            if (asPoints) whole.mode = Mode::Points;
            drawVertices(whole);
        });
    }
    if (parts == plan.parts()) {
        mirror_.sendSettings(confine_);
        drawVertices(range);
    } else if (!plan.runs.empty()) {
        mirror_.sendSettings(confine_);
        drawVertices(
            partOf(range, {plan.runs[partsMade_].begin, plan.runs[partsMade_ + parts - 1].end}));
    } else {
        const auto row = [&](std::size_t band) {
            return static_cast<int>(band * size.height / plan.bands);
        };
        const int bottom = row(partsMade_);
        mirror_.sendSettings(Viewport{0, bottom, size.width, row(partsMade_ + parts) - bottom});
        drawVertices(range);
    }
}

void Executor::clear(std::int64_t mask) {
    const RasterState initial = initialRasterState(state_->list->window);
    const bool heldBack = std::ranges::any_of(allSettings(), [&](const Setting& setting) {
        return setting.holdsBackClear && setting.differs(state_->raster, initial);
    });
    if (heldBack) clearUntouched(mask);
    untouched_ &= ~mask;
    mirror_.sendSettings(confine_);
    clearTo(mask, state_->clearColor, state_->clearDepth, state_->clearStencil);
}

void Executor::clearUntouched(std::int64_t mask) {
    if ((mask & untouched_) == 0) return;
    mirror_.sendSettings(initialRasterState(state_->list->window));
    clearTo(mask & untouched_, glm::vec4(0), 1, 0);
    untouched_ &= ~mask;
}

}  // namespace glassbox::gl

#include "workspace/undo.h"

#include <utility>

namespace glassbox {
namespace {

/// Steps that are not open keep this much undo.
constexpr std::size_t kSnapshotsKeptOnLeaving = 30;
/// They keep less once this many others have been opened since.
constexpr std::size_t kRecentSteps = 12, kSnapshotsKeptLater = 6;

}  // namespace

bool Undo::endGesture() {
    if (amended_) amended_->dropIfUnchanged();
    return abandonGesture();
}

bool Undo::abandonGesture() {
    gestureOpen_ = false;
    return std::exchange(amended_, nullptr) != nullptr;
}

void Undo::edit(StepWork& work, Scene scene) {
    if (gestureChanged()) {
        work.history.amend(std::move(scene));
    } else {
        work.history.push(std::move(scene), {.jump = false, .shown = work.progress.shown});
    }
    amended_ = gestureOpen_ ? &work.history : nullptr;
}

bool Undo::jump(StepWork& work, Scene scene, Aside why, bool shown) {
    const bool replaces = scene != work.history.current();
    const bool setsAside = replaces && work.original();
    if (setsAside) autosave_->setAside(work, why);
    // Only a reset ends the effect of "Show me".
    work.progress.shown = why != Aside::Reset && (work.progress.shown || shown);
    work.progress.everShown |= work.progress.shown;
    if (replaces) work.history.push(std::move(scene), {.jump = true, .shown = work.progress.shown});
    return setsAside;
}

bool Undo::step(StepWork& work, bool forwards) {
    History& history = work.history;
    if (!(forwards ? history.canRedo() : history.canUndo())) return false;
    const bool jumps = forwards ? history.redoJumps() : history.source().jump;
    if (jumps && work.original()) autosave_->setAside(work, Aside::Undo);
    if (forwards) {
        history.redo();
    } else {
        history.undo();
    }
    // Undo can go back past a reset to what came of "Show me", which is still not the learner's
    // own.
    work.progress.shown |= history.source().shown;
    return true;
}

void Undo::enter(StepWork& work) {
    if (!recent_.empty()) recent_.back()->history.trim(kSnapshotsKeptOnLeaving);
    std::erase(recent_, &work);
    recent_.push_back(&work);
    if (recent_.size() > kRecentSteps) {
        recent_.front()->history.trim(kSnapshotsKeptLater);
        recent_.erase(recent_.begin());
    }
}

void Undo::forget(const std::function<bool(const StepWork&)>& which) {
    std::erase_if(recent_, [&](const StepWork* work) { return which(*work); });
}

}  // namespace glassbox

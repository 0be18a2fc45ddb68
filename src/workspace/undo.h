#pragma once

#include <functional>
#include <vector>

#include "workspace/autosave.h"

namespace glassbox {

/// Decides what makes one undo step, and how many each step of a lesson keeps. Work that a jump
/// would hide is set aside first.
class Undo {
public:
    /// `autosave` must outlive it.
    explicit Undo(Autosave& autosave) : autosave_(&autosave) {}

    /// Until it ends, all edits make one undo step.
    void beginGesture() { gestureOpen_ = true; }
    /// Returns whether the gesture made any edit.
    bool endGesture();
    /// The same, but leaves the history as it is.
    bool abandonGesture();
    bool gestureOpen() const { return gestureOpen_; }
    bool gestureChanged() const { return amended_ != nullptr; }

    void edit(StepWork& work, Scene scene);
    /// For a scene that is no edit of the last. `shown` says that it comes from "Show me". Returns
    /// whether the learner's own was set aside.
    bool jump(StepWork& work, Scene scene, Aside why, bool shown);
    /// Returns false if there is nothing to undo or redo.
    bool step(StepWork& work, bool forwards);

    /// Shortens the histories of other steps, so that memory stays flat.
    void enter(StepWork& work);
    /// For work that is about to be closed.
    void forget(const std::function<bool(const StepWork&)>& which);

private:
    Autosave* autosave_;
    bool gestureOpen_ = false;
    History* amended_ = nullptr;     // The one whose newest step is the gesture's.
    std::vector<StepWork*> recent_;  // The open one is last.
};

}  // namespace glassbox

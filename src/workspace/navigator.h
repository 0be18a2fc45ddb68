#pragma once

#include <map>
#include <optional>
#include <string>

#include "course/catalog.h"
#include "workspace/autosave.h"

namespace glassbox {

/// Where this window is in the course: in which step, and in whose notebook.
class Navigator {
public:
    /// Both must outlive it.
    Navigator(Catalog& catalog, Autosave& autosave)
        : catalog_(&catalog), autosave_(&autosave), bookmark_(autosave.settings().bookmark) {}

    /// None in the Sandbox.
    std::optional<StepRef> position() const { return position_; }
    const Bookmark& bookmark() const { return bookmark_; }
    /// Where the lesson was left.
    StepRef lastStepOf(std::size_t lesson) { return {lesson, lastSteps_[lesson]}; }
    /// Where the open step has gone in its lesson, which was read again.
    StepRef findAgain(const Step& step) const;
    /// Takes up the bookmark's lesson file and notebook. Returns its step, or none for the Sandbox.
    std::optional<StepRef> resume(const Bookmark& last);

    StepWork& goToStep(StepRef step);
    /// The work must be a scene of the Sandbox.
    StepWork& goToScene(StepWork& work);
    StepWork& goToSandbox();
    void noteBookmark(const StepWork& open);
    /// There is no end to opened scenes and homework, and storage has what matters of them.
    bool isDoneWith(const StepWork& other, const StepWork& open) const;

    std::string notebookOf(const Lesson& lesson) const;
    /// The cover of the notebook that is open in place of the one that its lesson goes on in.
    const std::optional<Slot>& visited() const { return visited_; }
    void visit(std::optional<Slot> notebook);
    /// Ends a visit to a notebook that the lesson has since gone on in.
    void endVisitIfCurrent();
    /// Makes the lesson go on in the visited notebook, of which this is a slot.
    void takeUp(const Slot& slot);

private:
    Catalog* catalog_;
    Autosave* autosave_;
    std::optional<StepRef> position_;
    Bookmark bookmark_;
    std::optional<Slot> visited_;
    std::map<std::size_t, std::size_t> lastSteps_;
};

}  // namespace glassbox

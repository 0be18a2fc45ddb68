#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "course/lesson.h"
#include "workspace/history.h"
#include "workspace/version.h"

namespace glassbox {

/// A scene in the Sandbox is a lesson of one step, which starts as the scene was opened.
std::shared_ptr<const Lesson> sandboxLesson(Scene start);

/// All that the learner has done in one step of one notebook.
struct StepWork {
    StepWork(std::string_view notebook, std::shared_ptr<const Lesson> ofLesson,
             std::size_t stepIndex);

    const Step& step() const { return lesson->steps[index]; }
    /// Whether the scene is other than the step's start, the place that it has got to, or what
    /// "Show me" loaded.
    bool edited() const;
    /// Whether the scene is none of the step's own, from any place in it.
    bool original() const;
    bool awaitsReveal() const { return step().prediction && !progress.revealed; }
    /// The step's own scene for the place that its prediction and stops have got to.
    const Scene& stagedScene() const;

    std::shared_ptr<const Lesson> lesson;
    std::size_t index;
    Slot slot;
    std::string title;  ///< For the list of work.
    History history;
    StepProgress progress;
    FileLink file;

    std::optional<std::size_t> choice;
    std::array<int, kMaxChoices> tally{};
    std::size_t stop = 0;  ///< Counted from 1; 0 is before the first.

    /// The latest version of the slot that was read or written here, which edits build on.
    std::optional<Version> saved;
    bool unsaved = false;
    std::string startMark;  ///< Of the step's scene, once it is needed.
    std::string pausedBy;   ///< The crash mark that keeps its shaders from being run, if any.
    bool paused() const { return !pausedBy.empty(); }
};

}  // namespace glassbox

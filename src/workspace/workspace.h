#pragma once

#include <functional>

#include "course/catalog.h"
#include "course/homework.h"
#include "workspace/analysis_cache.h"
#include "workspace/autosave.h"
#include "workspace/crash_guard.h"
#include "workspace/grading.h"
#include "workspace/navigator.h"
#include "workspace/pausable_display.h"
#include "workspace/undo.h"
#include "workspace/view_clock.h"
#include "workspace/viewer.h"
#include "workspace/work_list.h"

namespace glassbox {

/// The open step as the window sees it. It connects the owners of its parts: a change in one is
/// passed on to those that depend on it.
class Workspace {
public:
    /// Opens `start`, or else the step that was open last. The references must outlive it.
    Workspace(Catalog& catalog, Display& display, Storage& storage,
              const std::optional<Opened>& start = std::nullopt);
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    Catalog& catalog() { return *catalog_; }
    const Catalog& catalog() const { return *catalog_; }
    const Autosave& autosave() const { return autosave_; }
    Display& display() { return display_; }
    AnalysisCache& derived() { return cache_; }
    Autosave& autosave() { return autosave_; }
    CrashGuard& crashGuard() { return crashGuard_; }
    WorkList& workList() { return workList_; }
    Settings& settings() { return autosave_.settings(); }

    // Where the learner is.

    /// None in the Sandbox.
    std::optional<StepRef> position() const { return navigator_.position(); }
    const StepWork& work() const { return *work_; }
    const Lesson& lesson() const { return *work_->lesson; }
    const Step& step() const { return work_->step(); }
    /// Goes up whenever a step is opened or reset.
    std::uint64_t visit() const { return visit_; }

    void openStep(StepRef step);
    /// At the step where it was left.
    void openLesson(std::size_t lesson);
    void openSandbox();
    /// A scene is added to the Sandbox's, and homework is visited. Throws FileError for homework
    /// whose lesson is not in the catalog.
    void open(const Opened& opened);
    /// In its step, or in the Sandbox. What was there is set aside. Throws FileError.
    void openSaved(const Version& version);
    /// Where this window is. The settings have that of the window that moved last.
    const Bookmark& bookmark() const { return navigator_.bookmark(); }
    void resume(const Bookmark& bookmark);
    /// Takes up what other windows have saved. Returns whether the open scene was replaced.
    bool followOthers();
    /// Takes up lesson files that were saved. Returns their places in the catalog.
    std::vector<std::size_t> reloadLessons();

    // Whose work it is. Each learner's work on a lesson is a notebook, with its own ticks.

    /// The name on the open notebook, if any.
    std::string learner() const;
    void setLearner(const std::string& name);
    /// Of a step of the open lesson.
    bool hasPassed(const Step& step) const;
    /// Whether the open notebook is other than the one that the lesson goes on in.
    bool visiting() const;
    /// Whether it is homework of which nothing has been stored, since nothing was edited.
    bool onlyLooking() const;
    /// Makes the lesson go on in the visited notebook, and so sets the other aside.
    void carryOn();
    void stopVisiting();
    /// The same with an empty notebook.
    void startAfresh();
    /// For each exercise of the open lesson, the scene that passed, or else the latest attempt.
    Homework homework();

    // The scene.

    const Scene& scene() const { return work_->history.current(); }
    /// Changes nothing if `edit` throws.
    void change(const std::function<void(Scene&)>& edit);
    /// Until it ends, all changes make one undo step.
    void beginGesture() { undo_.beginGesture(); }
    void endGesture();
    /// Takes back the gesture's changes, which can then be redone.
    void cancelGesture();
    /// Takes them back and lets the gesture go on.
    void rewindGesture();
    bool inGesture() const { return undo_.gestureChanged(); }
    void undo();
    void redo();
    /// Back to how the step opens, as one undo step.
    void reset();
    /// Notes the file that Save writes to.
    void linkFile(FileLink file);
    /// Takes up the linked file's new scene, as one undo step.
    void reloadFile(Scene scene, FileLink file);
    /// Lets the shaders that crashed the program run again.
    void resumeShaders();

    // How it is viewed.

    const Viewing& viewing() const { return viewer_.viewing(); }
    void view(const std::function<void(Viewing&)>& change);
    /// Moves the clock on, before a frame. `now` is in seconds.
    void tick(double now);
    bool animating() const { return viewing().playing && animated_; }
    /// When things will have been still for long enough to do the slow work that was put off.
    std::optional<double> settlesAt() const { return clock_.settlesAt(); }

    // Predictions, stops and exercises.

    void choose(std::optional<std::size_t> choice) { work_->choice = choice; }
    void countHands(std::size_t choice, int more);
    void setRevealed(bool revealed);
    /// After the reveal, shows the scene from before it or from after it.
    void showOutcome(bool after);
    void goToStop(std::size_t stop);
    void takeHint();
    void showSolution();
    /// Null without an exercise. A pass is recorded, unless a gesture is only passing through it.
    const Grade* grade();
    bool findingsHeld();
    /// Whether the learner is to find the way alone, so that no button may do the exercise.
    bool solving();
    /// Whether this edit would do it. The answer is kept under `name` until the scene changes.
    bool wouldSolve(std::string_view name, const std::function<void(Scene&)>& edit);

private:
    void enter(StepWork& work);
    void visitNotebook(std::optional<Slot> notebook);
    void lookAt(const Answers& answers);
    void stageViewing();
    /// Makes `scene` the current one, as an undo step, and sets the learner's own aside. `shown`
    /// says that it comes from "Show me".
    void load(Scene scene, Aside why, bool shown = false);
    void stepThroughHistory(bool forwards);
    /// Saves at once, unless that would hold up a drag or take long.
    void saveSoon();
    void guardShaders(bool arriving);
    enum class Change : std::uint8_t { Edit, Jump, Visit };
    void sceneChanged(Change kind);
    void noteMovement();

    Catalog* catalog_;
    PausableDisplay display_;
    Autosave autosave_;
    CrashGuard crashGuard_;
    WorkList workList_;
    Viewer viewer_;
    AnalysisCache cache_;
    Navigator navigator_;
    Undo undo_;
    Grading grading_;
    ViewClock clock_;

    StepWork* work_ = nullptr;
    std::uint64_t visit_ = 0;
    std::uint64_t followedAt_ = 0;  // The storage's revision.
    std::vector<Program> compiled_;
    bool animated_ = false;
};

}  // namespace glassbox

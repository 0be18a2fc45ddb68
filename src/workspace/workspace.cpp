#include "workspace/workspace.h"

#include <algorithm>
#include <utility>

#include "format/files.h"
#include "scene/overloaded.h"
#include "workspace/answers.h"

namespace glassbox {

Workspace::Workspace(Catalog& catalog, Display& display, Storage& storage,
                     const std::optional<Opened>& start)
    : catalog_(&catalog),
      display_(display),
      autosave_(storage),
      crashGuard_(storage),
      workList_(autosave_.saved(), catalog),
      cache_(display_, viewer_.viewing()),
      navigator_(catalog, autosave_),
      undo_(autosave_),
      grading_(display_, autosave_) {
    try {
        if (start) open(*start);
    } catch (const FileError& error) {
        autosave_.tell(error.what(), true);
    }
    if (!work_) resume(settings().bookmark);
}

void Workspace::resume(const Bookmark& bookmark) {
    if (const std::optional<StepRef> step = navigator_.resume(bookmark)) {
        openStep(*step);
    } else {
        openSandbox();
    }
}

Workspace::~Workspace() {
    autosave_.save();
    crashGuard_.survived();
}

void Workspace::openStep(StepRef step) {
    endGesture();
    enter(navigator_.goToStep(step));
}

void Workspace::openLesson(std::size_t lesson) { openStep(navigator_.lastStepOf(lesson)); }

void Workspace::openSandbox() {
    endGesture();
    enter(navigator_.goToSandbox());
}

void Workspace::open(const Opened& opened) {
    std::visit(Overloaded{[&](const StepRef& step) { openStep(step); },
                          [&](const SceneFile& file) {
                              endGesture();
                              autosave_.save();
                              FileLink link;
                              if (!file.path.empty()) {
                                  link = {toUtf8(std::filesystem::absolute(file.path)),
                                          fingerprintOf(file.text)};
                              }
                              enter(navigator_.goToScene(
                                  autosave_.addScene(file.scene, file.title, std::move(link))));
                          },
                          [&](const Answers& answers) { lookAt(answers); }},
               opened);
}

std::vector<std::size_t> Workspace::reloadLessons() {
    std::vector<std::size_t> reloaded = catalog_->reload();
    if (position() && std::ranges::count(reloaded, position()->lesson) > 0)
        openStep(navigator_.findAgain(step()));
    return reloaded;
}

void Workspace::enter(StepWork& work) {
    if (work_) autosave_.store(*work_);
    grading_.restart();
    work_ = &work;
    undo_.enter(work);
    const auto isDone = [&](const StepWork& other) { return navigator_.isDoneWith(other, work); };
    undo_.forget(isDone);
    autosave_.close(isDone);

    navigator_.noteBookmark(work);
    // A lesson's own shaders are trusted.
    compiled_ = position() ? step().scene.programs : sandboxScene().programs;
    stageViewing();
    sceneChanged(Change::Visit);
    if (step().exercise && work_->progress.passed &&
        !(work_->saved && work_->saved->progress.passed))
        provenAnswer(work, autosave_, display_);
}

void Workspace::change(const std::function<void(Scene&)>& edit) {
    Scene changed = scene();
    edit(changed);
    if (changed == scene()) return;
    if (onlyLooking()) {
        autosave_.saved().storage().release();
        autosave_.tell("Your changes to this homework are kept in File > Your work.");
        navigator_.noteBookmark(*work_);
    }
    undo_.edit(*work_, std::move(changed));
    sceneChanged(Change::Edit);
    noteMovement();
}

void Workspace::endGesture() {
    clock_.settle();
    cache_.setChanging(false);
    if (!undo_.endGesture()) return;
    saveSoon();
    grade();
}

void Workspace::cancelGesture() {
    const bool changed = undo_.abandonGesture();
    endGesture();
    if (changed) undo();
}

void Workspace::rewindGesture() {
    if (inGesture()) change([&](Scene& scene) { scene = work_->history.previous(); });
}

void Workspace::undo() { stepThroughHistory(false); }
void Workspace::redo() { stepThroughHistory(true); }

void Workspace::stepThroughHistory(bool forwards) {
    endGesture();
    if (undo_.step(*work_, forwards)) sceneChanged(Change::Jump);
}

void Workspace::reset() {
    load(step().scene, Aside::Reset);
    work_->progress.revealed = false;
    work_->choice.reset();
    work_->tally = {};
    work_->stop = 0;
    stageViewing();
    if (work_->paused()) resumeShaders();
}

void Workspace::load(Scene scene, Aside why, bool shown) {
    endGesture();
    if (undo_.jump(*work_, std::move(scene), why, shown) && !onlyLooking())
        autosave_.tell("Your version is kept in File > Your work, and Undo brings it back.");
    sceneChanged(Change::Jump);
}

void Workspace::linkFile(FileLink file) {
    work_->file = std::move(file);
    if (!position()) work_->title = toUtf8(toPath(work_->file.path).stem());
    work_->unsaved = true;
    saveSoon();
}

void Workspace::reloadFile(Scene scene, FileLink file) {
    work_->file = std::move(file);
    load(std::move(scene), Aside::Replaced);
    if (position()) return;
    autosave_.restartFromHere(*work_);
    work_->unsaved = true;
    saveSoon();
}

void Workspace::resumeShaders() {
    work_->pausedBy.clear();
    compiled_.clear();
    sceneChanged(Change::Edit);
}

void Workspace::saveSoon() {
    if (!inGesture() && !cache_.isLarge()) autosave_.store(*work_);
}

void Workspace::guardShaders(bool arriving) {
    if (!work_->paused() && scene().programs != compiled_) {
        const std::string mark = crashMarkOf(scene().programs);
        if (arriving && crashGuard_.isLeftOver(mark)) {
            work_->pausedBy = mark;
        } else if (!onlyLooking()) {
            autosave_.save();
            crashGuard_.beforeCompiling(scene().programs);
        }
        compiled_ = scene().programs;
    }
    display_.setPaused(work_->paused());
}

void Workspace::sceneChanged(Change kind) {
    if (kind != Change::Visit) work_->unsaved = true;
    guardShaders(kind != Change::Edit);
    if (kind == Change::Edit) {
        cache_.edit(scene());
    } else {
        cache_.replace(scene());
    }
    animated_ = isAnimated(scene());
    viewer_.dropWhatIsGone(scene());
    saveSoon();
}

void Workspace::stageViewing() {
    viewer_.stage(step().staging);
    clock_.restart();
    ++visit_;
}

void Workspace::view(const std::function<void(Viewing&)>& change) {
    if (viewer_.change(change)) noteMovement();
    viewer_.dropWhatIsGone(scene());
}

void Workspace::noteMovement() {
    if (!undo_.gestureOpen()) return;
    clock_.noteMovement();
    cache_.setChanging(true);
}

void Workspace::tick(double now) {
    viewer_.advance(clock_.tick(now, animating()));
    cache_.setChanging(clock_.moving());
}

}  // namespace glassbox

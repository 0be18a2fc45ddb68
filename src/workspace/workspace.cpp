#include "workspace/workspace.h"

#include <algorithm>
#include <utility>

#include "format/files.h"
#include "scene/overloaded.h"

namespace glassbox {
namespace {

/// Steps that are not open keep this much undo, so that memory stays flat.
constexpr std::size_t kSnapshotsKeptOnLeaving = 30;
/// They keep less once this many others have been opened since.
constexpr std::size_t kRecentSteps = 12, kSnapshotsKeptLater = 6;

std::optional<std::size_t> indexOfStep(const Lesson& lesson, std::string_view id) {
    const auto found = std::ranges::find(lesson.steps, id, &Step::id);
    if (found == lesson.steps.end()) return std::nullopt;
    return static_cast<std::size_t>(found - lesson.steps.begin());
}

}  // namespace

Workspace::Workspace(Catalog& catalog, Display& display, Storage& storage,
                     const std::optional<Opened>& start)
    : catalog_(&catalog),
      display_(display),
      autosave_(storage),
      crashGuard_(storage),
      workList_(autosave_.saved(), catalog),
      cache_(display_, viewing_),
      bookmark_(settings().bookmark) {
    try {
        if (start) open(*start);
    } catch (const FileError& error) {
        autosave_.tell(error.what(), true);
    }
    if (!work_) resume(settings().bookmark);
}

void Workspace::resume(const Bookmark& bookmark) {
    const Bookmark last = bookmark;
    if (!last.lessonFile.empty() && !catalog_->find(last.lesson)) {
        try {
            catalog_->add(toPath(last.lessonFile));
        } catch (const FileError&) {
            // The file has gone or is half written. Its work is there for when it is opened again.
            bookmark_.lessonFile.clear();
        }
    }
    bookmark_.scene = last.scene;
    if (const std::optional<std::size_t> lesson = catalog_->find(last.lesson)) {
        const Slot cover{asFileName(last.visited), asFileName(last.lesson), ""};
        if (autosave_.saved().currentCover(cover.lesson).slot != cover &&
            !autosave_.saved().versionsUnder(cover.notebookPrefix()).empty())
            visited_ = cover;
        openStep({*lesson, indexOfStep(*catalog_->lesson(*lesson), last.step).value_or(0)});
    } else if (catalog_->size() == 0 || (last.lesson.empty() && !last.step.empty())) {
        openSandbox();
    } else {
        openStep({});
    }
}

Workspace::~Workspace() {
    autosave_.save();
    crashGuard_.survived();
}

void Workspace::openStep(StepRef step) {
    const std::shared_ptr<const Lesson> lesson = catalog_->lesson(step.lesson);
    step.step = std::min(step.step, lesson->steps.size() - 1);
    endGesture();
    position_ = step;
    lastSteps_[step.lesson] = step.step;
    enter(autosave_.open(notebookOf(*lesson), lesson, step.step));
}

void Workspace::openLesson(std::size_t lesson) { openStep({lesson, lastSteps_[lesson]}); }

void Workspace::openSandbox() {
    endGesture();
    enterScene(autosave_.openScene(bookmark_.scene.empty() ? std::string(kFirstNotebook)
                                                           : asFileName(bookmark_.scene)));
}

void Workspace::enterScene(StepWork& work) {
    position_.reset();
    bookmark_.scene = work.slot.notebook;
    enter(work);
}

void Workspace::open(const Opened& opened) {
    std::visit(
        Overloaded{[&](const StepRef& step) { openStep(step); },
                   [&](const SceneFile& file) {
                       endGesture();
                       autosave_.save();
                       FileLink link;
                       if (!file.path.empty()) {
                           link = {toUtf8(std::filesystem::absolute(file.path)),
                                   fingerprintOf(file.text)};
                       }
                       enterScene(autosave_.addScene(file.scene, file.title, std::move(link)));
                   },
                   [&](const Answers& answers) { lookAt(answers); }},
        opened);
}

std::vector<std::size_t> Workspace::reloadLessons() {
    std::vector<std::size_t> reloaded = catalog_->reload();
    if (position_ && std::ranges::count(reloaded, position_->lesson) > 0) {
        const Lesson& saved = *catalog_->lesson(position_->lesson);
        openStep({position_->lesson, indexOfStep(saved, step().id).value_or(position_->step)});
    }
    return reloaded;
}

void Workspace::enter(StepWork& work) {
    if (work_) {
        autosave_.store(*work_);
        work_->history.trim(kSnapshotsKeptOnLeaving);
    }
    grader_.reset();
    work_ = &work;
    std::erase(recent_, work_);
    recent_.push_back(work_);
    if (recent_.size() > kRecentSteps) {
        recent_.front()->history.trim(kSnapshotsKeptLater);
        recent_.erase(recent_.begin());
    }
    // There is no end to opened scenes and homework, and storage has what matters of them.
    const auto isDone = [&](const StepWork& other) {
        if (other.slot.inSandbox()) return other.slot.notebook != bookmark_.scene;
        return &other != work_ && other.slot.lesson == work_->slot.lesson &&
               other.slot.notebook != work_->slot.notebook &&
               !autosave_.saved().latest(other.slot.cover()) &&
               other.slot.notebook != kFirstNotebook;
    };
    std::erase_if(recent_, [&](const StepWork* other) { return isDone(*other); });
    autosave_.close(isDone);

    noteBookmark();
    // A lesson's own shaders are trusted.
    compiled_ = position_ ? step().scene.programs : sandboxScene().programs;
    stageViewing();
    sceneChanged(Change::Visit);
    if (step().exercise && work_->progress.passed &&
        !(work_->saved && work_->saved->progress.passed))
        provenAnswer(*work_);
}

void Workspace::noteBookmark() {
    const std::filesystem::path file = position_ ? catalog_->file(position_->lesson) : "";
    bookmark_ = {.lesson = lesson().id,
                 .step = step().id,
                 .lessonFile = file.empty() ? "" : toUtf8(std::filesystem::absolute(file)),
                 .visited = visiting() ? work_->slot.notebook : "",
                 .scene = bookmark_.scene};
    if (!onlyLooking()) settings().bookmark = bookmark_;
}

void Workspace::change(const std::function<void(Scene&)>& edit) {
    Scene changed = scene();
    edit(changed);
    if (changed == scene()) return;
    if (onlyLooking()) {
        autosave_.saved().storage().release();
        autosave_.tell("Your changes to this homework are kept in File > Your work.");
        noteBookmark();
    }
    if (gestureChanged_) {
        work_->history.amend(std::move(changed));
    } else {
        work_->history.push(std::move(changed), {.jump = false, .shown = work_->progress.shown});
    }
    gestureChanged_ = gestureOpen_;
    sceneChanged(Change::Edit);
    noteMovement();
}

void Workspace::endGesture() {
    const bool changed = std::exchange(gestureChanged_, false);
    gestureOpen_ = false;
    movedAt_.reset();
    cache_.setChanging(false);
    if (!changed) return;
    work_->history.dropIfUnchanged();
    saveSoon();
    grade();
}

void Workspace::cancelGesture() {
    const bool changed = gestureChanged_;
    gestureChanged_ = false;
    endGesture();
    if (changed) undo();
}

void Workspace::rewindGesture() {
    if (gestureChanged_) change([&](Scene& scene) { scene = work_->history.previous(); });
}

void Workspace::undo() { stepThroughHistory(false); }
void Workspace::redo() { stepThroughHistory(true); }

void Workspace::stepThroughHistory(bool forwards) {
    endGesture();
    History& history = work_->history;
    if (!(forwards ? history.canRedo() : history.canUndo())) return;
    const bool jumps = forwards ? history.redoJumps() : history.source().jump;
    if (jumps && work_->original()) autosave_.setAside(*work_, Aside::Undo);
    if (forwards) {
        history.redo();
    } else {
        history.undo();
    }
    // Undo can go back past a reset to what came of "Show me", which is still not the learner's
    // own.
    work_->progress.shown |= history.source().shown;
    sceneChanged(Change::Jump);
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
    const bool replaces = scene != this->scene();
    if (replaces && work_->original()) {
        autosave_.setAside(*work_, why);
        if (!onlyLooking())
            autosave_.tell("Your version is kept in File > Your work, and Undo brings it back.");
    }
    // Only a reset ends the effect of "Show me".
    work_->progress.shown = why != Aside::Reset && (work_->progress.shown || shown);
    work_->progress.everShown |= work_->progress.shown;
    if (replaces)
        work_->history.push(std::move(scene), {.jump = true, .shown = work_->progress.shown});
    sceneChanged(Change::Jump);
}

void Workspace::linkFile(FileLink file) {
    work_->file = std::move(file);
    if (!position_) work_->title = toUtf8(toPath(work_->file.path).stem());
    work_->unsaved = true;
    saveSoon();
}

void Workspace::reloadFile(Scene scene, FileLink file) {
    work_->file = std::move(file);
    load(std::move(scene), Aside::Replaced);
    if (position_) return;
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
    if (!gestureChanged_ && !cache_.isLarge()) autosave_.store(*work_);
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
    dropWhatIsGone();
    saveSoon();
}

}  // namespace glassbox

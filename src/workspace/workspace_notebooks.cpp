// The part of Workspace that opens homework and saved work, and follows other windows.

#include <algorithm>

#include <fmt/format.h>

#include "format/scene_file.h"
#include "scene/text.h"
#include "workspace/workspace.h"

namespace glassbox {
namespace {

std::optional<Scene> readableScene(const SavedWork& saved, const Version& version) {
    try {
        return saved.sceneOf(version);
    } catch (const FileError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string Workspace::notebookOf(const Lesson& lesson) const {
    const std::string key = asFileName(lesson.id);
    if (visited_ && visited_->lesson == key) return visited_->notebook;
    return autosave_.saved().currentCover(key).slot.notebook;
}

bool Workspace::visiting() const { return visited_ == work_->slot.cover(); }

bool Workspace::onlyLooking() const {
    return autosave_.saved().storage().isHeld(work_->slot.prefix());
}

std::string Workspace::learner() const { return autosave_.saved().coverOf(work_->slot).name; }

void Workspace::setLearner(const std::string& name) {
    Version cover = autosave_.saved().coverOf(work_->slot);
    if (std::exchange(cover.name, name) != name) autosave_.saved().storeCover(std::move(cover));
    if (!visiting()) settings().learner = name;
}

bool Workspace::hasPassed(const Step& step) const {
    return step.exercise && autosave_.hasPassed(slotOf(work_->slot.notebook, lesson(), step));
}

void Workspace::visitNotebook(std::optional<Slot> notebook) {
    endGesture();
    autosave_.save();
    if (notebook != visited_) autosave_.saved().storage().hold({});
    visited_ = std::move(notebook);
}

void Workspace::lookAt(const Answers& answers) {
    const Homework& homework = answers.homework;
    const std::optional<std::size_t> index = catalog_->find(homework.lesson);
    if (!index) {
        throw FileError(
            {answers.file},
            fmt::format("This is homework for the lesson \"{}\", which is not open here. Open "
                        "the lesson's file first, or both together.",
                        homework.lesson));
    }
    const std::shared_ptr<const Lesson> theirs = catalog_->lesson(*index);
    const Slot cover{newNotebookId(), asFileName(theirs->id), ""};
    visitNotebook(cover);
    SavedWork& saved = autosave_.saved();
    saved.storage().hold(cover.notebookPrefix());
    saved.storeCover({.slot = cover, .name = homework.name});

    std::optional<std::size_t> first;
    std::size_t placed = 0;
    display_.setPaused(false);
    for (std::size_t i = 0; i < theirs->steps.size(); ++i) {
        const Step& step = theirs->steps[i];
        StepWork& work = autosave_.open(cover.notebook, theirs, i);
        work.progress.everShown = homework.shown && homework.shown->contains(step.id);
        work.unsaved = true;
        if (const auto answer = homework.answers.find(step.id); answer != homework.answers.end()) {
            ++placed;
            if (!first) first = i;
            work.history.push(answer->second, {.jump = true, .shown = false});
            if (step.exercise && Grader(step, display_).grade(answer->second).passed)
                autosave_.noteAnswer(work);
        }
        autosave_.store(work);
    }
    if (placed < homework.answers.size()) {
        autosave_.tell(
            fmt::format("This copy of the lesson has no step for {} of the homework's {}.",
                        homework.answers.size() - placed,
                        counted(homework.answers.size(), "answer")),
            true);
    }
    openStep({*index, first.value_or(0)});
}

void Workspace::carryOn() {
    if (!visiting()) return;
    endGesture();
    autosave_.saved().storage().release();
    autosave_.saved().storage().refresh();
    autosave_.saved().takeUp(work_->slot);
    visited_.reset();
    noteBookmark();
}

void Workspace::stopVisiting() {
    visitNotebook(std::nullopt);
    if (position_) openStep(*position_);
}

void Workspace::startAfresh() {
    if (!position_) return;
    visitNotebook(std::nullopt);
    autosave_.saved().takeUp({newNotebookId(), work_->slot.lesson, ""});
    settings().learner.clear();
    openStep({position_->lesson, 0});
}

void Workspace::openSaved(const Version& version) {
    endGesture();
    SavedWork& saved = autosave_.saved();
    Scene scene = saved.sceneOf(version);
    const Slot& slot = version.slot;
    if (slot.inSandbox() && !version.damaged) {
        enterScene(autosave_.openScene(slot.notebook));
    } else if (const std::optional<StepRef> step =
                   version.damaged ? std::nullopt : findStep(*catalog_, slot)) {
        const bool current = saved.currentCover(slot.lesson).slot == slot.cover();
        visitNotebook(current ? std::nullopt : std::optional(slot.cover()));
        openStep(*step);
    } else {
        open(SceneFile{.scene = std::move(scene),
                       .title = version.name.empty() ? version.title : version.name});
        if (!slot.inSandbox())
            autosave_.tell("Its lesson is not open here, so this is a copy in the Sandbox.");
        return;
    }
    if (scene != this->scene()) load(std::move(scene), Aside::Replaced, version.progress.shown);
}

bool Workspace::followOthers() {
    Storage& storage = autosave_.saved().storage();
    storage.refresh();
    if (std::exchange(followedAt_, storage.revision()) == storage.revision()) return false;
    if (visited_ && autosave_.saved().currentCover(visited_->lesson).slot == visited_)
        visited_.reset();
    if (position_ && notebookOf(lesson()) != work_->slot.notebook) {
        openStep(*position_);
        autosave_.tell(
            learner().empty()
                ? "Another window has gone on with other work on this lesson."
                : fmt::format("Another window has gone on with the work of {}.", learner()));
        return true;
    }
    const bool unpaused = work_->paused() && !crashGuard_.isLeftOver(work_->pausedBy);
    if (unpaused) work_->pausedBy.clear();
    const Scene before = scene();
    autosave_.follow(*work_);
    if (scene() == before && !unpaused) return false;
    gestureChanged_ = false;
    endGesture();
    sceneChanged(Change::Visit);
    return true;
}

std::optional<Scene> Workspace::provenAnswer(StepWork& work) {
    for (const Version& version : autosave_.saved().versionsOf(work.slot)) {
        std::optional<Scene> scene =
            version.progress.passed ? readableScene(autosave_.saved(), version) : std::nullopt;
        if (!scene) continue;
        // The lesson may ask for more than it did.
        if (work_->paused() || Grader(work.step(), display_).grade(*scene).passed) return scene;
        autosave_.withdrawAnswer(work, version);
    }
    return std::nullopt;
}

Homework Workspace::homework() {
    endGesture();
    autosave_.save();
    followOthers();
    Homework homework{.name = learner(), .lesson = lesson().id, .shown = std::set<std::string>()};
    const std::shared_ptr<const Lesson> open = work_->lesson;
    for (std::size_t i = 0; i < open->steps.size(); ++i) {
        if (!open->steps[i].exercise) continue;
        StepWork& work = autosave_.open(work_->slot.notebook, open, i);
        std::optional<Scene> answer = provenAnswer(work);
        if (!answer && work.edited() && !work.progress.shown) answer = work.history.current();
        for (const Version& version : autosave_.saved().versionsOf(work.slot)) {
            if (version.progress.everShown) homework.shown->insert(work.step().id);
            const bool ownAttempt = version.aside == Aside::ShowMe && !version.progress.shown;
            if (!answer && work.progress.shown && ownAttempt)
                answer = readableScene(autosave_.saved(), version);
        }
        if (answer) homework.answers[work.step().id] = std::move(*answer);
    }
    return homework;
}

}  // namespace glassbox

// The part of Workspace that opens homework and saved work, and follows other windows.

#include <algorithm>

#include <fmt/format.h>

#include "format/scene_file.h"
#include "workspace/answers.h"
#include "workspace/workspace.h"

namespace glassbox {

bool Workspace::visiting() const { return navigator_.visited() == work_->slot.cover(); }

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
    navigator_.visit(std::move(notebook));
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
    display_.setPaused(false);
    openStep({*index, placeHomework(homework, theirs, cover, autosave_, display_)});
}

void Workspace::carryOn() {
    if (!visiting()) return;
    endGesture();
    navigator_.takeUp(work_->slot);
    navigator_.noteBookmark(*work_);
}

void Workspace::stopVisiting() {
    visitNotebook(std::nullopt);
    if (position()) openStep(*position());
}

void Workspace::startAfresh() {
    if (!position()) return;
    visitNotebook(std::nullopt);
    autosave_.saved().takeUp({newNotebookId(), work_->slot.lesson, ""});
    settings().learner.clear();
    openStep({position()->lesson, 0});
}

void Workspace::openSaved(const Version& version) {
    endGesture();
    SavedWork& saved = autosave_.saved();
    Scene scene = saved.sceneOf(version);
    const Slot& slot = version.slot;
    if (slot.inSandbox() && !version.damaged) {
        enter(navigator_.goToScene(autosave_.openScene(slot.notebook)));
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
    navigator_.endVisitIfCurrent();
    if (position() && navigator_.notebookOf(lesson()) != work_->slot.notebook) {
        openStep(*position());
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
    undo_.abandonGesture();
    endGesture();
    sceneChanged(Change::Visit);
    return true;
}

Homework Workspace::homework() {
    endGesture();
    autosave_.save();
    followOthers();
    return collectHomework(*work_, autosave_, display_);
}

}  // namespace glassbox

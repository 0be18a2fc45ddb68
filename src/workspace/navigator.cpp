#include "workspace/navigator.h"

#include <algorithm>
#include <utility>

#include "format/files.h"

namespace glassbox {
namespace {

std::optional<std::size_t> indexOfStep(const Lesson& lesson, std::string_view id) {
    const auto found = std::ranges::find(lesson.steps, id, &Step::id);
    if (found == lesson.steps.end()) return std::nullopt;
    return static_cast<std::size_t>(found - lesson.steps.begin());
}

}  // namespace

StepRef Navigator::findAgain(const Step& step) const {
    const Lesson& lesson = *catalog_->lesson(position_->lesson);
    return {position_->lesson, indexOfStep(lesson, step.id).value_or(position_->step)};
}

std::optional<StepRef> Navigator::resume(const Bookmark& last) {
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
        if (autosave_->saved().currentCover(cover.lesson).slot != cover &&
            !autosave_->saved().versionsUnder(cover.notebookPrefix()).empty())
            visited_ = cover;
        return StepRef{*lesson, indexOfStep(*catalog_->lesson(*lesson), last.step).value_or(0)};
    }
    if (catalog_->size() == 0 || (last.lesson.empty() && !last.step.empty())) return std::nullopt;
    return StepRef{};
}

StepWork& Navigator::goToStep(StepRef step) {
    const std::shared_ptr<const Lesson> lesson = catalog_->lesson(step.lesson);
    step.step = std::min(step.step, lesson->steps.size() - 1);
    position_ = step;
    lastSteps_[step.lesson] = step.step;
    return autosave_->open(notebookOf(*lesson), lesson, step.step);
}

StepWork& Navigator::goToScene(StepWork& work) {
    position_.reset();
    bookmark_.scene = work.slot.notebook;
    return work;
}

StepWork& Navigator::goToSandbox() {
    return goToScene(autosave_->openScene(bookmark_.scene.empty() ? std::string(kFirstNotebook)
                                                                  : asFileName(bookmark_.scene)));
}

void Navigator::noteBookmark(const StepWork& open) {
    const std::filesystem::path file = position_ ? catalog_->file(position_->lesson) : "";
    bookmark_ = {.lesson = open.lesson->id,
                 .step = open.step().id,
                 .lessonFile = file.empty() ? "" : toUtf8(std::filesystem::absolute(file)),
                 .visited = visited_ == open.slot.cover() ? open.slot.notebook : "",
                 .scene = bookmark_.scene};
    // Homework that is only looked at is not there to come back to.
    if (!autosave_->saved().storage().isHeld(open.slot.prefix()))
        autosave_->settings().bookmark = bookmark_;
}

bool Navigator::isDoneWith(const StepWork& other, const StepWork& open) const {
    if (other.slot.inSandbox()) return other.slot.notebook != bookmark_.scene;
    return &other != &open && other.slot.lesson == open.slot.lesson &&
           other.slot.notebook != open.slot.notebook &&
           !autosave_->saved().latest(other.slot.cover()) && other.slot.notebook != kFirstNotebook;
}

std::string Navigator::notebookOf(const Lesson& lesson) const {
    const std::string key = asFileName(lesson.id);
    if (visited_ && visited_->lesson == key) return visited_->notebook;
    return autosave_->saved().currentCover(key).slot.notebook;
}

void Navigator::visit(std::optional<Slot> notebook) {
    autosave_->save();
    if (notebook != visited_) autosave_->saved().storage().hold({});
    visited_ = std::move(notebook);
}

void Navigator::endVisitIfCurrent() {
    if (visited_ && autosave_->saved().currentCover(visited_->lesson).slot == visited_)
        visited_.reset();
}

void Navigator::takeUp(const Slot& slot) {
    SavedWork& saved = autosave_->saved();
    saved.storage().release();
    saved.storage().refresh();
    saved.takeUp(slot);
    visited_.reset();
}

}  // namespace glassbox

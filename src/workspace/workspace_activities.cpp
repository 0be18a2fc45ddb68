// The part of Workspace that runs predictions, stops and exercises.

#include <algorithm>

#include "workspace/workspace.h"

namespace glassbox {

void Workspace::countHands(std::size_t choice, int more) {
    constexpr int kMostHands = 999;
    work_->tally.at(choice) = std::clamp(work_->tally.at(choice) + more, 0, kMostHands);
}

void Workspace::setRevealed(bool revealed) {
    if (!step().prediction) return;
    work_->progress.revealed = revealed;
    work_->unsaved = true;
    work_->stop = 0;
    if (step().prediction->after != step().scene) load(work_->stagedScene(), Aside::Example);
}

void Workspace::showOutcome(bool after) {
    if (step().prediction) load(after ? step().prediction->after : step().scene, Aside::Example);
}

void Workspace::goToStop(std::size_t stop) {
    work_->stop = std::min(stop, step().walk.stops.size());
    load(work_->stagedScene(), Aside::Example);
}

void Workspace::takeHint() {
    if (!step().exercise) return;
    work_->progress.hints = std::min(work_->progress.hints + 1, step().exercise->hints.size());
    work_->unsaved = true;
    saveSoon();
}

void Workspace::showSolution() {
    if (!step().exercise) return;
    load(step().exercise->solution, Aside::ShowMe, true);
}

const Grade* Workspace::grade() {
    if (!step().exercise || work_->paused()) return nullptr;
    const bool stale = gradedRevision_ != cache_.revision() && !movedAt_;
    if (!grader_ || stale) {
        if (!grader_) grader_.emplace(step(), display_);
        grade_ = grader_->grade(scene());
        gradedRevision_ = cache_.revision();
        solvers_.clear();
    }
    if (gestureChanged_ || gradedRevision_ != cache_.revision()) return &grade_;
    if (grade_.passed) {
        autosave_.noteAnswer(*work_);
    } else if (work_->saved && work_->saved->progress.passed && work_->edited() &&
               !work_->unsaved) {
        autosave_.withdrawAnswer(*work_, *work_->saved);
    }
    return &grade_;
}

bool Workspace::findingsHeld() {
    if (work_->paused() || work_->awaitsReveal()) return true;
    if (!step().staging.holdFindings || !step().exercise) return false;
    return !grade()->passed;
}

bool Workspace::wouldSolve(std::string_view name, const std::function<void(Scene&)>& edit) {
    if (!solving() || !grade()) return false;
    if (const auto known = solvers_.find(name); known != solvers_.end()) return known->second;
    Scene edited = scene();
    edit(edited);
    return solvers_[std::string(name)] = grader_->grade(edited).passed;
}

bool Workspace::solving() { return step().exercise && !(grade() && grade()->passed); }

}  // namespace glassbox

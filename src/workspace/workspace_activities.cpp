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
    const Grade& result = grading_.grade(*work_, cache_.revision(), clock_.moving());
    if (!inGesture()) grading_.record(*work_, cache_.revision());
    return &result;
}

bool Workspace::findingsHeld() {
    if (work_->paused() || work_->awaitsReveal()) return true;
    if (!step().staging.holdFindings || !step().exercise) return false;
    return !grade()->passed;
}

bool Workspace::wouldSolve(std::string_view name, const std::function<void(Scene&)>& edit) {
    return solving() && grade() && grading_.wouldSolve(scene(), name, edit);
}

bool Workspace::solving() { return step().exercise && !(grade() && grade()->passed); }

}  // namespace glassbox

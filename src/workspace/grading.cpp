#include "workspace/grading.h"

namespace glassbox {

const Grade& Grading::grade(const StepWork& work, std::uint64_t revision, bool moving) {
    if (grader_ && (revision_ == revision || moving)) return grade_;
    if (!grader_) grader_.emplace(work.step(), *gpu_);
    grade_ = grader_->grade(work.history.current());
    revision_ = revision;
    solvers_.clear();
    return grade_;
}

void Grading::record(StepWork& work, std::uint64_t revision) {
    if (revision_ != revision) return;
    if (grade_.passed) {
        autosave_->noteAnswer(work);
    } else if (work.saved && work.saved->progress.passed && work.edited() && !work.unsaved) {
        autosave_->withdrawAnswer(work, *work.saved);
    }
}

bool Grading::wouldSolve(const Scene& scene, std::string_view name,
                         const std::function<void(Scene&)>& edit) {
    if (const auto known = solvers_.find(name); known != solvers_.end()) return known->second;
    Scene edited = scene;
    edit(edited);
    return solvers_[std::string(name)] = grader_->grade(edited).passed;
}

}  // namespace glassbox

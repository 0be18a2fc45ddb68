#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "course/exercise.h"
#include "workspace/autosave.h"

namespace glassbox {

/// Grades the open exercise once for each revision of its scene, and records the passes.
class Grading {
public:
    /// Both must outlive it.
    Grading(Gpu& gpu, Autosave& autosave) : gpu_(&gpu), autosave_(&autosave) {}

    /// For when another step opens.
    void restart() { grader_.reset(); }
    /// The step must have an exercise. While the scene is `moving`, an older grade will do.
    const Grade& grade(const StepWork& work, std::uint64_t revision, bool moving);
    /// Stores or withdraws the pass, if the last grade is of this revision.
    void record(StepWork& work, std::uint64_t revision);
    /// Call it after grade(). The answer is kept under `name` until the scene is graded again.
    bool wouldSolve(const Scene& scene, std::string_view name,
                    const std::function<void(Scene&)>& edit);

private:
    Gpu* gpu_;
    Autosave* autosave_;
    std::optional<Grader> grader_;
    Grade grade_;
    std::uint64_t revision_ = 0;
    std::map<std::string, bool, std::less<>> solvers_;
};

}  // namespace glassbox

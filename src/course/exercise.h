#pragma once

#include <string>
#include <vector>

#include "course/checkers.h"
#include "course/lesson.h"
#include "pipeline/gpu.h"

namespace glassbox {

struct CheckResult {
    std::string label;  ///< "Matches the target picture"
    bool constraint = false;
    bool passed = false;
    std::string detail;  ///< Why not: "it takes 96 buffer bytes".
};

struct Grade {
    bool passed = false;
    std::vector<CheckResult> results;  ///< The checks, then the constraints.
};

/// How a step's scenes are drawn for checking: small, at the step's time.
View checkingView(const Step& step);

/// Judges attempts at one exercise by their outcome. Keep it while the step is open: it draws the
/// target once. An answer with an error that the solution lacks does not pass. What moves must also
/// pass, at four later moments, each check that the solution does.
class Grader {
public:
    /// The step must have an exercise. It and the GPU must outlive the grader.
    Grader(const Step& step, Gpu& gpu);

    Grade grade(const Scene& scene) const { return grade(attempt(scene)); }

    /// For a caller that wants the attempt's picture or analysis too. It refers to `scene`.
    Attempt attempt(const Scene& scene) const;
    Grade grade(const Attempt& judged) const;

private:
    struct LaterMoment {
        View view;
        Image target;
        Grade ofSolution;
    };
    Grade gradeOnce(const Attempt& judged) const;
    void refuseErrors(const Attempt& judged, Grade& grade) const;
    Attempt attemptAt(const Scene& scene, const LaterMoment& moment) const;
    const std::vector<LaterMoment>& laterMoments() const;

    const Step* step_;
    Gpu* gpu_;
    View view_;
    Image target_;
    mutable std::vector<LaterMoment> later_;  // Filled when first needed.
};

}  // namespace glassbox

#include "course/exercise.h"

#include <algorithm>

#include <fmt/format.h>

#include "diagnose/diagnose.h"

namespace glassbox {
namespace {

/// Small enough to check every edit, and no multiple of ten, so that round coordinates do not put
/// edges exactly through the centres of pixels.
constexpr Size kGradingRoom{228, 128};

/// Uneven, so that no speed of turning shows the same side each time.
constexpr double kSecondsLater[] = {1.7, 4.3, 7.9, 11.3};

bool mayFailLater(const Scene& answer, const Scene& solution) {
    if (!answer.crowd || answer.crowd != solution.crowd)
        return isAnimated(answer) || isAnimated(solution);
    // A crowd shows its shapes from every side at once, so only another motion can differ.
    return !std::ranges::equal(answer.draws, solution.draws, {}, &Draw::uniforms, &Draw::uniforms);
}

std::vector<Finding> errorsOf(const Attempt& attempt) {
    const Attempt::Setting& setting = attempt.setting();
    std::vector<Finding> findings = diagnose(attempt.scene(), attempt.analysis(), setting.gpu,
                                             setting.view, Effort::WithoutFixes);
    std::erase_if(findings,
                  [](const Finding& finding) { return finding.severity != Severity::Error; });
    return findings;
}

}  // namespace

View checkingView(const Step& step) {
    return {.size = fitAspect(step.scene.state.aspect, kGradingRoom), .time = step.staging.time};
}

Grader::Grader(const Step& step, Gpu& gpu)
    : step_(&step),
      gpu_(&gpu),
      view_(checkingView(step)),
      target_(gpu.render(step.exercise->solution, view_)) {}

Attempt Grader::attempt(const Scene& scene) const {
    return {scene, {step_->scene, step_->exercise->solution, target_, view_, *gpu_}};
}

Attempt Grader::attemptAt(const Scene& scene, const LaterMoment& moment) const {
    return {scene, {step_->scene, step_->exercise->solution, moment.target, moment.view, *gpu_}};
}

const std::vector<Grader::LaterMoment>& Grader::laterMoments() const {
    if (!later_.empty()) return later_;
    const Scene& solution = step_->exercise->solution;
    for (const double seconds : kSecondsLater) {
        const View view{.size = view_.size, .time = view_.time + seconds};
        LaterMoment& moment = later_.emplace_back(LaterMoment{view, gpu_->render(solution, view)});
        moment.ofSolution = gradeOnce(attemptAt(solution, moment));
    }
    return later_;
}

Grade Grader::grade(const Attempt& judged) const {
    Grade grade = gradeOnce(judged);
    if (grade.passed) refuseErrors(judged, grade);
    if (!grade.passed || !mayFailLater(judged.scene(), step_->exercise->solution)) return grade;
    for (const LaterMoment& moment : laterMoments()) {
        const Grade later = gradeOnce(attemptAt(judged.scene(), moment));
        for (std::size_t i = 0; i < later.results.size(); ++i) {
            if (later.results[i].passed || !moment.ofSolution.results[i].passed) continue;
            grade.passed = grade.results[i].passed = false;
            grade.results[i].detail = fmt::format("at {:.1f} s on the clock, {}", moment.view.time,
                                                  later.results[i].detail);
        }
        if (!grade.passed) break;
    }
    return grade;
}

// A picture can match by luck: Glassbox leaves out what GL would read past the end, for one.
void Grader::refuseErrors(const Attempt& judged, Grade& grade) const {
    const std::vector<Finding> errors = errorsOf(judged);
    if (errors.empty()) return;
    const std::vector<Finding> intended = errorsOf(attempt(step_->exercise->solution));
    for (const Finding& error : errors) {
        if (std::ranges::count(intended, error.id, &Finding::id) > 0) continue;
        grade.passed = false;
        grade.results.push_back(
            {.label = "No error is left", .constraint = true, .detail = error.message});
        return;
    }
}

Grade Grader::gradeOnce(const Attempt& judged) const {
    const Exercise& exercise = *step_->exercise;
    const std::vector<Checker> checkers = allCheckers();
    Grade grade;
    for (const std::vector<Check>* checks : {&exercise.checks, &exercise.constraints}) {
        for (const Check& check : *checks) {
            const auto checker = std::ranges::find(checkers, check.checker, &Checker::name);
            const Shortfall shortfall = checker->run(check.argument, judged);
            grade.results.push_back({.label = check.label,
                                     .constraint = checks == &exercise.constraints,
                                     .passed = !shortfall,
                                     .detail = shortfall.value_or("")});
        }
    }
    grade.passed = std::ranges::all_of(grade.results, &CheckResult::passed);
    return grade;
}

}  // namespace glassbox

#include "diagnose/rules.h"

#include <algorithm>

#include "diagnose/pictures.h"

namespace glassbox::rules {
namespace {

template <class Subject>
void runRules(const Subject& subject, Report& report) {
    for (const Kind& kind : kKinds) {
        if (const auto* rule = std::get_if<RuleFor<Subject>>(&kind.rule)) (*rule)(subject, report);
    }
}

/// Nobody reads more, and each further one costs drawing.
constexpr std::ptrdiff_t kMaxProblems = 40;
constexpr std::ptrdiff_t kMaxNotes = 40;

/// Drops the suspicions from `first` on that were already made, and the notes that are too many.
void dropRepeats(std::vector<Suspicion>& list, std::size_t first) {
    auto kept = list.begin() + static_cast<std::ptrdiff_t>(first);
    for (auto next = kept; next != list.end(); ++next) {
        const bool repeated = std::any_of(
            list.begin(), kept, [&](const Suspicion& old) { return old.isSameAs(*next); });
        const bool excess = !next->isProblem() && kept - list.begin() > kMaxProblems + kMaxNotes;
        if (!repeated && !excess) std::iter_swap(kept++, next);
    }
    list.erase(kept, list.end());
}

/// An analysis follows only the first instance, so its loss counts only if the others are lost too.
void examineDraw(const DrawEvidence& draw, Report& report) {
    const auto known = std::ssize(report.list);
    runRules(draw, report);
    if (draw.range.instances.value_or(1) <= 1) return;
    const auto isLoss = [](const Suspicion& suspicion) {
        return suspicion.kind->symptom && suspicion.kind->phase >= Phase::Clipping;
    };
    const auto first = report.list.begin() + known;
    if (std::none_of(first, report.list.end(), isLoss)) return;
    if (draw.all.thorough() && countUnlike(sketch(draw.all, alone(draw)),
                                           toRgba(draw.scene.state.clearColor), kSameColour) == 0)
        return;
    report.list.erase(std::remove_if(first, report.list.end(), isLoss), report.list.end());
}

}  // namespace

bool Report::hasProblem(Phase first, Phase last) const {
    return std::ranges::any_of(list, [&](const Suspicion& suspicion) {
        return suspicion.isProblem() && (!suspicion.item || suspicion.item == item) &&
               suspicion.kind->phase >= first && suspicion.kind->phase <= last;
    });
}

bool Report::has(KindId id) const {
    return std::ranges::any_of(list, [&](const Suspicion& suspicion) {
        return suspicion.kind == id.kind && suspicion.item == item;
    });
}

std::vector<Suspicion> examine(const Scene& scene, const Analysis& analysis, Gpu& gpu,
                               const View& view, Effort effort) {
    Evidence evidence{scene, analysis, gpu, view, effort, {}};
    Report report;
    runRules(evidence, report);

    evidence.programs.reserve(scene.programs.size());
    for (const DrawAnalysis& draw : analysis.draws) {
        if (std::ranges::count_if(report.list, &Suspicion::isProblem) >= kMaxProblems) break;
        const std::size_t known = report.list.size();
        const std::size_t index = indexOfName(scene.programs, draw.draw.program).value();
        report.item = draw.item;
        auto program = std::ranges::find_if(evidence.programs, [&](const ProgramEvidence& seen) {
            return &seen.source == &scene.programs[index];
        });
        if (program == evidence.programs.end()) {
            evidence.programs.emplace_back(scene.programs[index], *analysis.programs[index]);
            program = evidence.programs.end() - 1;
            runRules(*program, report);
        }
        if (program->linked.linked) examineDraw(DrawEvidence(evidence, draw, *program), report);
        dropRepeats(report.list, known);
    }
    std::ranges::stable_sort(report.list, {}, &Suspicion::kind);
    return std::move(report.list);
}

}  // namespace glassbox::rules

#include "diagnose/diagnose.h"

#include <algorithm>

#include "diagnose/pictures.h"
#include "diagnose/rules.h"

namespace glassbox {
namespace {

using rules::Suspicion;
using Suspicions = std::vector<Suspicion>;

constexpr rules::KindId kOutOfSight = "out-of-sight";
constexpr rules::KindId kInputConstant = "input-constant";

bool isAmong(const Suspicion& wanted, const Suspicions& list) {
    return std::ranges::any_of(list, [&](const Suspicion& one) { return one.isSameAs(wanted); });
}

/// A fix that was tried, and what was still wrong after it.
struct Trial {
    Fix fix;
    Suspicions remaining;
    /// Each problem that is left counts for more than all the new notes.
    int flaws = 0;
};

/// Tries fixes on copies of the scene, as many as the scene's size allows.
class Laboratory {
public:
    Laboratory(const Scene& scene, const Analysis& analysis, Gpu& gpu, const View& view,
               const Suspicions& before)
        : scene_(rules::reduced(scene)), gpu_(gpu), view_(view), before_(before) {
        constexpr std::size_t kVerticesInAll = 1'000'000;
        constexpr std::size_t kCostOfADraw = 4000;
        std::size_t cost = 1;
        for (const DrawAnalysis& draw : analysis.draws) {
            cost += kCostOfADraw + draw.assembly.elements.size();
        }
        trialsLeft_ = std::clamp<std::size_t>(kVerticesInAll / cost, 3, 48);
    }

    /// Of the fixes that remove the suspicion, the one that leaves least wrong.
    std::optional<Trial> bestFix(const Suspicion& suspicion) {
        std::optional<Trial> best;
        for (const Fix& fix : suspicion.candidates) {
            if (trialsLeft_ == 0 || (best && best->flaws == 0)) break;
            --trialsLeft_;
            std::optional<Trial> trial = attempt(suspicion, fix);
            if (trial && (!best || trial->flaws < best->flaws)) best = std::move(trial);
        }
        return best;
    }

private:
    std::optional<Trial> attempt(const Suspicion& suspicion, const Fix& fix) {
        Scene changed = scene_;
        try {
            fix.apply(changed);
        } catch (const FieldError&) {
            return std::nullopt;  // The scene cannot hold the value, so it is no fix.
        }
        changed = rules::reduced(std::move(changed));
        const Analysis analysis = gpu_.analyse(changed, view_, std::nullopt);
        Trial trial{fix, rules::examine(changed, analysis, gpu_, view_, Effort::Thorough)};
        for (const Suspicion& left : trial.remaining) {
            if (left.isSameAs(suspicion)) return std::nullopt;
            const bool isNew = !isAmong(left, before_) && !wasHidden(left, suspicion);
            // Moving a shape from one place out of sight to another mends nothing.
            if (left.kind == kOutOfSight.kind && left.item == suspicion.item &&
                (suspicion.isGuess || suspicion.kind->symptom)) {
                return std::nullopt;
            }
            trial.flaws += left.isProblem() ? 100 : isNew;
            if (!left.isProblem()) continue;
            // Mending one stage may bring a later stage's mistake to light, but must add none.
            if (isNew && left.kind->phase <= suspicion.kind->phase) return std::nullopt;
            if (suspicion.isGuess && left.item == suspicion.item &&
                left.kind->phase != rules::Phase::Portability) {
                return std::nullopt;
            }
        }
        return trial;
    }

    /// Whether a problem that shows after a fix was there before, and only could not be seen.
    bool wasHidden(const Suspicion& problem, const Suspicion& mended) const {
        if (mended.hidesLaterLines && problem.field == mended.field && problem.line > mended.line)
            return true;
        return std::ranges::any_of(before_, [&](const Suspicion& old) {
            return old.kind == kInputConstant.kind && old.field == problem.field;
        });
    }

    Scene scene_;
    Gpu& gpu_;
    View view_;
    const Suspicions& before_;
    std::size_t trialsLeft_;
};

Finding findingOf(const Suspicion& suspicion) {
    Finding finding;
    finding.id = suspicion.kind->id;
    finding.severity = suspicion.kind->severity;
    finding.field = suspicion.field;
    finding.message = suspicion.message;
    finding.item = suspicion.item;
    finding.line = suspicion.line;
    return finding;
}

/// The finding that a symptom follows from, where no tried fix has shown that it does not.
Finding* likelyCause(const Suspicion& symptom, std::vector<Finding>& earlier) {
    std::vector<Finding*> causes;
    for (Finding& finding : earlier) {
        if (finding.severity != Severity::Note && (!finding.item || finding.item == symptom.item)) {
            causes.push_back(&finding);
        }
    }
    const bool cleared = causes.empty() || (causes.size() == 1 && causes[0]->fix);
    return cleared ? nullptr : causes[0];
}

/// The rules write C's names. A shader's log is the driver's, and stays as it is.
void reword(Finding& finding, Profile profile) {
    if (finding.line == 0) finding.message = inWordsOf(profile, finding.message);
    if (finding.fix && finding.line == 0)
        finding.fix->label = inWordsOf(profile, finding.fix->label);
    for (Finding& consequence : finding.consequences) reword(consequence, profile);
}

}  // namespace

std::span<const Named<Severity>> namesOf(Severity) {
    static constexpr Named<Severity> kNames[] = {
        {Severity::Note, "note"}, {Severity::Warning, "warning"}, {Severity::Error, "error"}};
    return kNames;
}

std::vector<Finding> diagnose(const Scene& scene, const Analysis& analysis, Gpu& gpu,
                              const View& view, Effort effort) {
    const View whole = view.whole();
    const Suspicions suspicions = rules::examine(scene, analysis, gpu, whole, effort);
    std::optional<Laboratory> laboratory;
    if (effort == Effort::Thorough) laboratory.emplace(scene, analysis, gpu, whole, suspicions);

    std::vector<Finding> findings;
    std::vector<bool> explained(suspicions.size());
    for (std::size_t i = 0; i < suspicions.size(); ++i) {
        const Suspicion& suspicion = suspicions[i];
        if (explained[i]) continue;
        if (Finding* cause = suspicion.kind->symptom ? likelyCause(suspicion, findings) : nullptr) {
            cause->consequences.push_back(findingOf(suspicion));
            continue;
        }
        std::optional<Trial> trial = laboratory ? laboratory->bestFix(suspicion) : std::nullopt;
        if (suspicion.isGuess && !trial) continue;
        Finding& finding = findings.emplace_back(findingOf(suspicion));
        if (!trial) continue;
        finding.fix = std::move(trial->fix);
        // Any matrix may have lost the shape; the one whose change brings it back is to blame.
        if (suspicion.kind->phase == rules::Phase::Clipping && !finding.fix->field.empty())
            finding.field = finding.fix->field;
        if (finding.severity == Severity::Note) continue;
        for (std::size_t later = i + 1; later < suspicions.size(); ++later) {
            if (explained[later] || isAmong(suspicions[later], trial->remaining)) continue;
            explained[later] = true;
            if (suspicions[later].isProblem()) {
                finding.consequences.push_back(findingOf(suspicions[later]));
            }
        }
    }
    for (Finding& finding : findings) reword(finding, view.profile);
    std::ranges::stable_partition(
        findings, [](const Finding& finding) { return finding.severity != Severity::Note; });
    return findings;
}

Repair repair(Scene scene, Gpu& gpu, const View& view) {
    constexpr std::size_t kMaxFixes = 32;
    Repair result{std::move(scene), {}};
    while (result.applied.size() < kMaxFixes) {
        const Analysis analysis = gpu.analyse(result.scene, view, std::nullopt);
        const std::vector<Finding> findings = diagnose(result.scene, analysis, gpu, view);
        const auto fixable = std::ranges::find_if(findings, [](const Finding& finding) {
            return finding.fix && finding.severity != Severity::Note;
        });
        if (fixable == findings.end()) break;
        fixable->fix->apply(result.scene);
        result.applied.push_back(fixable->fix->label);
    }
    return result;
}

}  // namespace glassbox

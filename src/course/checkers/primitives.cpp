// Checkers that look at what the pipeline did.

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "course/checkers.h"
#include "diagnose/diagnose.h"
#include "scene/field_values.h"
#include "scene/text.h"

namespace glassbox {
namespace {

template <Verdict Wanted>
std::string describeVerdicts(const FieldValue& argument, const Scene&) {
    const auto count = valueAs<std::int64_t>(argument);
    return fmt::format("{} primitive{} {}", count, count == 1 ? " is" : "s are", nameOf(Wanted));
}

template <Verdict Wanted>
Shortfall countVerdicts(const FieldValue& argument, const Attempt& attempt) {
    std::size_t count = 0;
    for (const DrawAnalysis& draw : attempt.analysis().draws) count += draw.counts[Wanted];
    if (std::cmp_equal(count, valueAs<std::int64_t>(argument))) return std::nullopt;
    return fmt::format("{} {} {}, not {}", count, count == 1 ? "is" : "are", nameOf(Wanted),
                       valueAs<std::int64_t>(argument));
}

/// Fails, in these words, at the first primitive that is not `good`, and if there is none at all.
Shortfall everyPrimitive(const Attempt& attempt, std::string_view fault,
                         bool (*good)(const DrawAnalysis&, const Judgement&)) {
    bool any = false;
    for (const DrawAnalysis& draw : attempt.analysis().draws) {
        for (std::size_t i = 0; i < draw.primitives.size(); ++i) {
            if (!good(draw, draw.primitives[i].judgement))
                return fmt::format("{} {} {}", primitiveNoun(draw.corners()), i, fault);
            any = true;
        }
    }
    return any ? Shortfall() : "nothing is drawn";
}

std::string describeFacing(const FieldValue& argument, const Scene&) {
    requireTrue(argument);
    return "Every triangle faces front";
}

Shortfall checkFacing(const FieldValue&, const Attempt& attempt) {
    return everyPrimitive(attempt, "does not face front",
                          [](const DrawAnalysis& draw, const Judgement& judged) {
                              return judged.winding == draw.input.state.frontFace;
                          });
}

std::string describeUnclipped(const FieldValue& argument, const Scene&) {
    requireTrue(argument);
    return "Nothing is clipped";
}

Shortfall checkUnclipped(const FieldValue&, const Attempt& attempt) {
    return everyPrimitive(attempt, "is not wholly inside clip space",
                          [](const DrawAnalysis&, const Judgement& judged) {
                              return !judged.clipped && judged.verdict != Verdict::Undefined;
                          });
}

/// `true`, or how far any coordinate in clip space may be from the solution's.
double positionTolerance(const FieldValue& argument) {
    constexpr double kUsual = 0.01;
    if (argument == FieldValue(true)) return kUsual;
    const auto tolerance = valueAs<double>(argument);
    if (!(tolerance >= 0)) throw FieldError("Expected true or a distance.");
    return tolerance;
}

std::string describePositions(const FieldValue& argument, const Scene&) {
    positionTolerance(argument);
    return "Every vertex lands where it should";
}

/// Sees what a picture cannot, such as a depth with the wrong sign.
Shortfall comparePositions(const FieldValue& argument, const Attempt& attempt) {
    const Attempt::Setting& setting = attempt.setting();
    const Analysis wanted = setting.gpu.analyse(setting.solution, setting.view, std::nullopt);
    const std::vector<DrawAnalysis>& draws = attempt.analysis().draws;
    if (draws.size() != wanted.draws.size()) return "the number of draws is different";
    for (std::size_t draw = 0; draw < draws.size(); ++draw) {
        const auto &mine = draws[draw].shaded, &theirs = wanted.draws[draw].shaded;
        if (mine.numbers != theirs.numbers || mine.clip.size() != theirs.clip.size())
            return "other vertices are drawn";
        for (std::size_t i = 0; i < mine.clip.size(); ++i) {
            for (int axis = 0; axis < 4; ++axis) {
                if (std::abs(mine.clip[i][axis] - theirs.clip[i][axis]) <=
                    positionTolerance(argument))
                    continue;
                return fmt::format("vertex {} has the wrong {}", mine.numbers[i], "xyzw"[axis]);
            }
        }
    }
    return std::nullopt;
}

std::string describeWarnings(const FieldValue& argument, const Scene&) {
    requireTrue(argument);
    return "No warning is left";
}

Shortfall checkWarnings(const FieldValue&, const Attempt& attempt) {
    const std::vector<Finding> findings =
        diagnose(attempt.scene(), attempt.analysis(), attempt.setting().gpu, attempt.setting().view,
                 Effort::WithoutFixes);
    const auto count = std::ranges::count_if(
        findings, [](const Finding& finding) { return finding.severity != Severity::Note; });
    if (count == 0) return std::nullopt;
    return counted(count, "warning") + (count == 1 ? " is left" : " are left");
}

}  // namespace

std::span<const Checker> primitiveCheckers() {
    static constexpr Checker kCheckers[] = {
        {"drawn", describeVerdicts<Verdict::Drawn>, countVerdicts<Verdict::Drawn>},
        {"culled", describeVerdicts<Verdict::Culled>, countVerdicts<Verdict::Culled>},
        {"all_front", describeFacing, checkFacing},
        {"unclipped", describeUnclipped, checkUnclipped},
        {"positions", describePositions, comparePositions},
        {"no_warnings", describeWarnings, checkWarnings}};
    return kCheckers;
}

}  // namespace glassbox

// The parameters of matrices that are built from steps.

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "diagnose/whole_view.h"

namespace glassbox::rules {
namespace {

std::string triple(const glm::dvec3& vector) { return tuple(glm::dvec4(vector, 0), 3); }

class StepCheck {
public:
    StepCheck(const DrawEvidence& draw, const MatrixUniform& matrix, std::size_t step,
              Report& report)
        : draw_(draw), matrix_(matrix), step_(step), report_(report) {}

    void operator()(const Translate&) {}

    void operator()(const Rotate& rotate) {
        if (rotate.axis != glm::dvec3(0)) return;
        add("rotation-axis", "axis",
            "The rotation's axis is (0, 0, 0). It has no direction, so the matrix is NaN.")
            .offer(replace("Turn about z", Rotate{rotate.degrees, {0, 0, 1}, rotate.speed}));
    }

    void operator()(const Scale& scale) {
        // Scaling z by 0 is a common way to flatten a scene, and often harmless.
        if (scale.by.x * scale.by.y * scale.by.z != 0 || !draw_.isLost()) return;
        Scale whole = scale;
        for (int i = 0; i < 3; ++i) whole.by[i] = scale.by[i] == 0 ? 1 : scale.by[i];
        add("matrix-singular", "scale",
            fmt::format("Scaling by {} squashes the shape flat. The scale that changes nothing is "
                        "1, not 0.",
                        triple(scale.by)))
            .offer(replace("Scale by " + triple(whole.by), whole));
    }

    void operator()(const LookAt& look) {
        const glm::dvec3 sight = look.target - look.eye;
        if (sight == glm::dvec3(0)) {
            add("lookat-no-direction", "eye",
                fmt::format("The camera stands at {} and looks at that same point, so it has no "
                            "direction and the matrix is NaN.",
                            triple(look.eye)))
                .offer(replace("Move the eye back by 3",
                               LookAt{look.eye + glm::dvec3(0, 0, 3), look.target, look.up}));
        } else if (glm::length(glm::cross(sight, look.up)) <=
                   1e-9 * glm::length(sight) * glm::length(look.up)) {
            const glm::dvec3 up = sight.x == 0 && sight.z == 0
                                      ? glm::dvec3(0, 0, sight.y < 0 ? -1 : 1)
                                      : glm::dvec3(0, 1, 0);
            add("lookat-parallel-up", "up",
                fmt::format(
                    "The camera looks along {} and its up vector is {}. Up must point across "
                    "the line of sight, or the camera has no right and no top.",
                    triple(sight), triple(look.up)))
                .offer(replace("Set up to " + triple(up), LookAt{look.eye, look.target, up}));
        }
    }

    void operator()(const Ortho& box) {
        if (box.left != box.right && box.bottom != box.top && box.zNear != box.zFar) return;
        Ortho open = box;
        for (const auto& [low, high] : {std::pair(&open.left, &open.right),
                                        {&open.bottom, &open.top},
                                        {&open.zNear, &open.zFar}}) {
            if (*low != *high) continue;
            *low -= 1;
            *high += 1;
        }
        if (box.left == box.right && box.bottom > box.left && box.top > box.left) {
            add("projection-planes", "ortho",
                fmt::format("Left and right are both {}, so the box has no width. Its sides go "
                            "left, right, bottom, top, not x, y, width, height.",
                            number(box.left)))
                .offer(replace("Swap right and bottom", Ortho{box.left, box.bottom, box.right,
                                                              box.top, box.zNear, box.zFar}))
                .offer(replace("Move the two planes apart", open));
            return;
        }
        add("projection-planes", box.zNear == box.zFar ? "near" : "ortho",
            fmt::format(
                "The box is {} wide, {} high and {} deep. The projection divides by each, so "
                "none may be 0.",
                number(box.right - box.left), number(box.top - box.bottom),
                number(box.zFar - box.zNear)))
            .offer(replace("Move the two planes apart", open));
    }

    void operator()(const Perspective& lens) {
        checkFieldOfView(lens);
        Perspective fixed = lens;
        const bool reversedDepth =
            draw_.state.depthTest && draw_.state.depthFunc >= DepthFunc::Greater;
        if (lens.zNear <= 0 || lens.zFar <= 0 || lens.zNear == lens.zFar ||
            (lens.zNear > lens.zFar && !reversedDepth)) {
            fixed.zNear = std::min(std::abs(lens.zNear), std::abs(lens.zFar));
            fixed.zFar = std::max(std::abs(lens.zNear), std::abs(lens.zFar));
            if (fixed.zFar == fixed.zNear || lens.zFar == 0)
                fixed.zFar = std::max(fixed.zFar * 100, 100.0);
            if (fixed.zNear == 0 || lens.zNear == lens.zFar) fixed.zNear = fixed.zFar / 1000;
            add("projection-planes", lens.zNear <= 0 ? "near" : "far",
                fmt::format(
                    "Near is {} and far is {}. Both are distances in front of the eye, so a "
                    "perspective needs 0 < near < far.",
                    number(lens.zNear), number(lens.zFar)))
                .offer(replace(fmt::format("Set near to {} and far to {}", number(fixed.zNear),
                                           number(fixed.zFar)),
                               fixed));
        }
        if (std::isnormal(lens.aspect) && !fitsViewport(draw_, lens.aspect)) {
            fixed = lens;
            fixed.aspect = 0;
            add("aspect-mismatch", "aspect", describeAspect(draw_, lens.aspect))
                .offer(replace("Follow the viewport's shape", fixed));
        }
    }

    /// For a step whose numbers are not impossible in any of the ways above.
    template <class Step>
    void checkFinite(const Step& step) {
        if (isFinite(matrixOf(step, momentOf(draw_.scene, draw_.all.view)))) return;
        report_
            .add("uniform-not-finite", fmt::format("{}.{}", matrix_.field, step_),
                 fmt::format("Step {} of '{}' holds NaN or infinity, which spreads to everything "
                             "worked out from it.",
                             step_, matrix_.name))
            .offer(replace("Give the step its usual values", Step{}));
    }

private:
    void checkFieldOfView(const Perspective& lens) {
        if (lens.degrees > 3.2 && lens.degrees < 180) return;
        const bool isRadians = lens.degrees > 0.15 && lens.degrees < 3;
        Perspective fixed = lens;
        fixed.degrees = isRadians ? std::round(glm::degrees(lens.degrees)) : Perspective{}.degrees;
        // A long lens on something far away is no mistake.
        if (lens.degrees > 0 && lens.degrees < 180 && !isCutOff(draw_)) return;
        add("fov-range", "perspective",
            fmt::format("The field of view is {} degrees. {}", number(lens.degrees),
                        isRadians ? "That looks like radians, and shows only a speck of the scene."
                                  : "It must lie between 0 and 180; 45 to 90 is usual."))
            .offer(replace(fmt::format("Set it to {} degrees", fixed.degrees), fixed));
    }

    Suspicion& add(KindId id, std::string_view key, std::string message) {
        return report_.add(id, fmt::format("{}.{}.{}", matrix_.field, step_, key),
                           std::move(message));
    }

    Fix replace(std::string label, const TransformStep& step) const {
        Transform steps = *matrix_.steps;
        steps[step_] = step;
        return setUniform(std::move(label), draw_.index, matrix_.name, std::move(steps));
    }

    const DrawEvidence& draw_;
    const MatrixUniform& matrix_;
    std::size_t step_;
    Report& report_;
};

/// 0 for a projection, 1 for a camera, 2 for what places the model.
int stepRank(const TransformStep& step) {
    if (std::holds_alternative<Perspective>(step) || std::holds_alternative<Ortho>(step)) return 0;
    return std::holds_alternative<LookAt>(step) ? 1 : 2;
}

/// Whether a step of this kind stands before a translation, and so acts on it.
template <class Step>
bool actsOnATranslation(const Transform& steps) {
    const auto first = std::ranges::find_if(
        steps, [](const TransformStep& step) { return std::holds_alternative<Step>(step); });
    return std::any_of(first, steps.end(), [](const TransformStep& step) {
        return std::holds_alternative<Translate>(step);
    });
}

void checkStepOrder(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    Transform sorted = *matrix.steps;
    std::ranges::stable_sort(sorted, {}, stepRank);
    if (sorted != *matrix.steps) {
        // Turning or shifting the finished picture is a trick that has its uses.
        const auto lens = std::ranges::find(*matrix.steps, 0, stepRank);
        const bool cameraAfter = lens != matrix.steps->end() &&
                                 std::ranges::count(matrix.steps->begin(), lens, 1, stepRank) > 0;
        if (!cameraAfter && !isCutOff(draw)) return;
        report
            .add("multiplication-order", matrix.field,
                 fmt::format("The steps of '{}' are in the wrong order. The last acts on a vertex "
                             "first, so the projection comes first in the list, then the camera.",
                             matrix.name))
            .offer(
                setUniform("Put the projection and camera first", draw.index, matrix.name, sorted))
            .guess(!cameraAfter);
    } else if (draw.isLost() && std::ranges::count(sorted, 2, stepRank) > 1) {
        // A turned translation is also how something orbits, now and then out of view.
        if (!actsOnATranslation<Scale>(sorted) &&
            (!actsOnATranslation<Rotate>(sorted) || isLeftOutOfView(draw))) {
            return;
        }
        std::reverse(std::ranges::find(sorted, 2, stepRank), sorted.end());
        report
            .add(
                "multiplication-order", matrix.field,
                fmt::format("The last step of '{}' acts on a vertex first, so a turn or scale that "
                            "stands before a translation turns or scales the translation too.",
                            matrix.name))
            .offer(setUniform("Reverse the steps", draw.index, matrix.name, sorted))
            .guess();
    }
}

}  // namespace

void checkSteps(const DrawEvidence& draw, Report& report) {
    for (const MatrixUniform& matrix : matricesOf(draw)) {
        if (!matrix.steps) continue;
        for (std::size_t i = 0; i < matrix.steps->size(); ++i) {
            const TransformStep& step = (*matrix.steps)[i];
            const std::size_t known = report.list.size();
            StepCheck check(draw, matrix, i, report);
            std::visit(check, step);
            if (report.list.size() == known)
                std::visit([&](const auto& one) { check.checkFinite(one); }, step);
        }
        checkStepOrder(draw, matrix, report);
    }
}

}  // namespace glassbox::rules

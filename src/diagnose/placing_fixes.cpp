#include "diagnose/placing_fixes.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "calls/fetch.h"
#include "diagnose/fixes.h"
#include "diagnose/transforms.h"
#include "diagnose/wording.h"

namespace glassbox::rules {

std::optional<Bounds> dataBounds(const DrawEvidence& draw) {
    if (!draw.position()) return std::nullopt;
    const Pointer pointer = draw.pointer(*draw.position()->attribute);
    std::optional<Bounds> bounds;
    for (const std::uint32_t vertex : draw.analysis.shaded.numbers) {
        const glm::dvec4 value = fetch(pointer, vertex).value_or(glm::dvec4(0));
        bounds = bounds ? Bounds{glm::min(bounds->lowest, value), glm::max(bounds->highest, value)}
                        : Bounds{value, value};
    }
    return bounds;
}

void offerData(Suspicion& suspicion, const DrawEvidence& draw, std::string label,
               std::function<double(double, int)> edit) {
    if (const Feed* position = draw.position()) {
        suspicion.offer(
            editAttributeValues(std::move(label), draw, *position->attribute, std::move(edit)));
    }
}

void offerTranslations(Suspicion& suspicion, const DrawEvidence& draw, bool inDepth) {
    const auto mend = [&](glm::dvec3 by) {
        if (!inDepth) return glm::dvec3(0, 0, by.z);
        if (!draw.hasPerspective()) return glm::dvec3(by.x, by.y, 0);
        return glm::dvec3(by.x, by.y,
                          clipBounds(draw.analysis).highest.w < 0 && by.z > 0 ? -by.z : -3);
    };
    for (const MatrixUniform& matrix : suspectMatrices(draw)) {
        const auto label = [&](glm::dvec3 by) {
            return fmt::format("Make '{}' translate by {}", matrix.name,
                               tuple(glm::dvec4(by, 0), 3));
        };
        if (!matrix.steps) {
            const glm::dvec3 by = mend(matrix.value[3]);
            if (matrix.side < 4 || !isAffine(matrix.value) || by == glm::dvec3(matrix.value[3]))
                continue;
            glm::dmat4 moved = matrix.value;
            moved[3] = glm::dvec4(by, 1);
            suspicion.offer(
                setUniform(label(by), draw.index, matrix.name, matrix.numbersOf(moved)));
            continue;
        }
        for (std::size_t i = 0; i < matrix.steps->size(); ++i) {
            Transform steps = *matrix.steps;
            if (auto* translate = std::get_if<Translate>(&steps[i])) {
                translate->by = mend(translate->by);
                if (steps != *matrix.steps)
                    suspicion.offer(
                        setUniform(label(translate->by), draw.index, matrix.name, steps));
            } else if (auto* look = std::get_if<LookAt>(&steps[i]);
                       look && look->target != glm::dvec3(0)) {
                const bool swapped = look->eye == glm::dvec3(0);
                if (swapped) look->eye = look->target;
                look->target = glm::dvec3(0);
                suspicion.offer(
                    setUniform(swapped ? "Swap the eye and its target" : "Look at the origin",
                               draw.index, matrix.name, steps));
            } else if (auto* box = std::get_if<Ortho>(&steps[i]); box && inDepth) {
                box->zNear = -std::abs(box->zFar);
                suspicion.offer(setUniform("Set near to " + number(box->zNear), draw.index,
                                           matrix.name, steps));
            } else if (auto* lens = std::get_if<Perspective>(&steps[i]); lens && inDepth) {
                const Bounds bounds = clipBounds(draw.analysis);
                if (bounds.lowest.w <= 0) continue;
                lens->zNear =
                    std::min(lens->zNear, std::exp2(std::floor(std::log2(bounds.lowest.w / 2))));
                lens->zFar = std::max(lens->zFar, std::ceil(bounds.highest.w * 2));
                suspicion.offer(setUniform(fmt::format("Set near to {} and far to {}",
                                                       number(lens->zNear), number(lens->zFar)),
                                           draw.index, matrix.name, steps));
            }
        }
    }
}

void offerFit(Suspicion& suspicion, const DrawEvidence& draw) {
    const std::optional<Bounds> data = dataBounds(draw);
    if (!data || draw.hasPerspective()) return;
    const glm::dvec4 centre = (data->lowest + data->highest) / 2.0;
    const double half = std::max(data->highest.x - centre.x, data->highest.y - centre.y) * 1.25;
    if (!(half > 0)) return;
    for (const MatrixUniform& matrix : matricesOf(draw)) {
        if (matrix.side != 4) continue;
        const double depth =
            std::max({std::abs(data->lowest.z), std::abs(data->highest.z), 0.5}) * 2;
        const Ortho box{std::floor(centre.x - half),
                        std::ceil(centre.x + half),
                        std::floor(centre.y - half),
                        std::ceil(centre.y + half),
                        -depth,
                        depth};
        suspicion.offer(
            setUniform(fmt::format("Make '{}' an orthographic box round the shape", matrix.name),
                       draw.index, matrix.name, Transform{box}));
    }
    offerData(suspicion, draw, "Fit the positions into -1 to 1", [=](double value, int i) {
        return i < 2 ? std::round((value - centre[i]) / half * 1e4) / 1e4 : value;
    });
}

}  // namespace glassbox::rules

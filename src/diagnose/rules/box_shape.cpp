// An orthographic box whose shape is not the viewport's.

#include <algorithm>
#include <cmath>

#include "diagnose/geometry.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

struct StatedBox {
    double aspect = 1;  ///< Width over height.
    Field field;
    Fix reshape;  ///< Gives it the viewport's shape, round the same centre.
};

std::optional<StatedBox> boxOfSteps(const DrawEvidence& draw, const MatrixUniform& matrix,
                                    double wanted) {
    Transform steps = *matrix.steps;
    Ortho* box = steps.empty() ? nullptr : std::get_if<Ortho>(&steps.front());
    if (!box) return std::nullopt;
    const double aspect = std::abs((box->right - box->left) / (box->top - box->bottom));
    const double centre = (box->left + box->right) / 2;
    for (double* side : {&box->left, &box->right})
        *side = std::round((centre + (*side - centre) * wanted / aspect) * 1e4) / 1e4;
    std::string label =
        fmt::format("Set left to {} and right to {}", number(box->left), number(box->right));
    return StatedBox{aspect, matrix.field + ".0.ortho",
                     setUniform(std::move(label), draw.index, matrix.name, steps)};
}

/// As numbers a box is a scale and a shift like any other, so only its name tells it.
std::optional<StatedBox> boxOfNumbers(const DrawEvidence& draw, const MatrixUniform& matrix,
                                      double wanted) {
    const std::string name = lowerCase(matrix.name);
    glm::dmat4 m = matrix.value;
    const bool isNamedSo = name.find("proj") != name.npos || name.find("ortho") != name.npos;
    const bool keepsAxes = m[0] == glm::dvec4(m[0][0], 0, 0, 0) &&
                           m[1] == glm::dvec4(0, m[1][1], 0, 0) && m[2][0] == 0 && m[2][1] == 0;
    if (!isNamedSo || matrix.side != 4 || !keepsAxes || !isAffine(m) || m == glm::dmat4(1))
        return std::nullopt;
    const double aspect = std::abs(m[1][1] / m[0][0]);
    m[0][0] *= aspect / wanted;
    m[3][0] *= aspect / wanted;
    return StatedBox{
        aspect, matrix.field,
        setUniform("Use the viewport's aspect", draw.index, matrix.name, matrix.numbersOf(m))};
}

/// A solid, or a shape as wide as it is high, has proportions that the eye knows. A graph or a
/// backdrop has none.
bool hasProportions(const DrawEvidence& draw, double boxAspect) {
    const Bounds bounds = clipBounds(draw.analysis);
    const glm::dvec4 size = bounds.highest - bounds.lowest;
    constexpr double kWholePicture = 1.99;
    if (draw.analysis.corners() != 3 || std::min(size.x, size.y) > kWholePicture) return false;
    return std::abs(size.x * boxAspect / size.y - 1) < 0.03 || surfaceOf(trianglesOf(draw)).closed;
}

}  // namespace

void checkBoxShape(const DrawEvidence& draw, Report& report) {
    if (draw.analysis.counts[Verdict::Drawn] == 0 || draw.hasPerspective()) return;
    const double wanted = momentOf(draw.scene, draw.all.view).aspect;
    for (const MatrixUniform& matrix : matricesOf(draw)) {
        const std::optional<StatedBox> box =
            matrix.steps ? boxOfSteps(draw, matrix, wanted) : boxOfNumbers(draw, matrix, wanted);
        if (!box || !std::isnormal(box->aspect) || fitsViewport(draw, box->aspect)) continue;
        report
            .add(hasProportions(draw, box->aspect) ? KindId("aspect-mismatch")
                                                   : KindId("box-stretches"),
                 box->field, describeAspect(draw, box->aspect))
            .offer(box->reshape);
    }
}

}  // namespace glassbox::rules

// Matrices that are typed as numbers, read back into what made them.

#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "diagnose/products.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

Fix setMatrix(std::string label, const DrawEvidence& draw, const MatrixUniform& matrix,
              const glm::dmat4& value) {
    return setUniform(std::move(label), draw.index, matrix.name, matrix.numbersOf(value));
}

/// The whole number of degrees that gives this focal length when taken as radians.
std::optional<int> degreesTakenAsRadians(double focal) {
    const double degrees = glm::degrees(2 * std::atan(1 / focal));
    const auto isRound = [](double x, double step) {
        return std::abs(std::remainder(x, step)) < 0.004 * step;
    };
    if (focal > 0 &&
        (isRound(degrees, 1) || isRound(glm::radians(degrees), 0.1) || isRound(focal, 0.05)))
        return std::nullopt;
    for (int meant = 20; meant <= 130; meant += focal > 0 ? 5 : 1) {
        if (std::abs(focal * std::tan(meant / 2.0) - 1) < 2e-3) return meant;
    }
    return std::nullopt;
}

void checkFocalLength(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    const double focal = m[1][1];
    const double degrees = glm::degrees(2 * std::atan(1 / focal));
    const auto withDegrees = [&](double meant) {
        glm::dmat4 fixed = m;
        fixed[1][1] = 1 / std::tan(glm::radians(meant) / 2);
        fixed[0][0] = fixed[1][1] * (focal == 0 || m[0][0] == 0 ? 1 : m[0][0] / focal);
        return setMatrix(fmt::format("Use a field of view of {} degrees", meant), draw, matrix,
                         fixed);
    };
    if (const std::optional<int> meant = degreesTakenAsRadians(focal)) {
        report
            .add("fov-in-degrees", matrix.field,
                 fmt::format(
                     "'{0}' scales y by {1}, which is 1 / tan({2} / 2) with {2} taken as "
                     "radians, not degrees. {3}",
                     matrix.name, number(focal), *meant,
                     focal < 0 ? "It is negative, so the picture is upside down and the wrong size."
                               : fmt::format("The field of view comes out as {} degrees.",
                                             number(degrees))))
            .offer(withDegrees(*meant));
    } else if (focal == 0 || (focal < 0 && m[0][0] < 0) ||
               (std::abs(degrees) < 3.2 && isCutOff(draw))) {
        const bool twice = degrees > 0.15 && degrees < 3;
        report
            .add("fov-range", matrix.field,
                 fmt::format("'{}' scales y by {}, which is a field of view of {} degrees. {}",
                             matrix.name, number(focal), number(degrees),
                             twice ? "That is an angle in radians converted to radians again."
                                   : "45 to 90 is usual."))
            .offer(withDegrees(twice ? std::round(glm::degrees(degrees)) : 60));
    } else if (const double aspect = std::abs(focal / m[0][0]); !fitsViewport(draw, aspect)) {
        glm::dmat4 fixed = m;
        fixed[0][0] = std::abs(focal) / momentOf(draw.scene, draw.all.view).aspect;
        report.add("aspect-mismatch", matrix.field, describeAspect(draw, aspect))
            .offer(setMatrix("Use the viewport's aspect", draw, matrix, fixed));
    }
}

void checkPlanes(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    const double side = -m[2][3];  // -1 in a left-handed projection, which looks along +z.
    const double zNear = m[3][2] / (side * m[2][2] - 1);
    const double zFar = m[3][2] / (side * m[2][2] + 1);
    const bool endless = std::abs(side * m[2][2] + 1) < 1e-5;
    const bool reversed = draw.state.depthTest && draw.state.depthFunc >= DepthFunc::Greater;
    if (zNear > 0 && (endless || zFar > zNear || reversed)) return;
    // A matrix that only copies z to w teaches perspective, and needs no planes.
    if (!draw.isLost() && !draw.state.depthTest && m[3][2] != 0) return;
    if (!draw.isLost() && !draw.state.depthTest && side * m[2][2] != -1) return;

    const bool coincide = !std::isfinite(m[2][2]);
    const bool usable =
        std::isfinite(zNear + zFar) && zNear != 0 && std::abs(zNear) != std::abs(zFar);
    const double n = usable ? std::min(std::abs(zNear), std::abs(zFar)) : 0.1;
    const double f = usable ? std::max(std::abs(zNear), std::abs(zFar)) : 100;
    glm::dmat4 fixed = m;
    fixed[2][2] = side * (f + n) / (n - f);
    fixed[3][2] = 2 * f * n / (n - f);
    report
        .add("projection-planes", matrix.field,
             coincide ? fmt::format("'{}' divides by far - near, and that is 0. A perspective "
                                    "needs 0 < near < far.",
                                    matrix.name)
             : m[3][2] == 0
                 ? fmt::format("'{}' has its near plane at 0, so every vertex gets the same "
                               "depth. A perspective needs 0 < near < far.",
                               matrix.name)
                 : fmt::format("'{}' has near {} and far {}. Both are distances in front of the "
                               "eye, so a perspective needs 0 < near < far.",
                               matrix.name, number(zNear), number(zFar)))
        .offer(setMatrix(fmt::format("Set near to {} and far to {}", number(n), number(f)), draw,
                         matrix, fixed));
}

/// A view matrix whose right and up rows are zero, while the row of its direction is not.
bool checkCollapsedCamera(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    const glm::dvec3 back = glm::row(m, 2);
    // One library gives zeros for them, another NaN.
    const auto isLost = [&](int row) { return !(glm::length(glm::row(m, row)) > 1e-6); };
    const bool collapsed = isLost(0) && isLost(1) && std::isfinite(back.x + back.y + back.z);
    const bool merelyScaled = back == glm::dvec3(0, 0, 1) && m[3][2] == 0;
    if (!collapsed || !isAffine(m) || std::abs(glm::length(back) - 1) > 1e-3 || merelyScaled)
        return false;
    const glm::dvec3 up =
        std::abs(back.y) > 0.9 ? glm::dvec3(0, 0, back.y > 0 ? -1 : 1) : glm::dvec3(0, 1, 0);
    const glm::dvec3 right = glm::normalize(glm::cross(up, back));
    const glm::dmat4 fixed =
        glm::row(glm::row(m, 0, glm::dvec4(right, 0)), 1, glm::dvec4(glm::cross(back, right), 0));
    report
        .add("lookat-parallel-up", matrix.field,
             fmt::format("'{}' looks along {} and makes every x and y 0. That is what lookAt gives "
                         "when the up vector is parallel to the line of sight.",
                         matrix.name, tuple(glm::dvec4(-back, 0), 3)))
        .offer(setMatrix("Use the up vector " + tuple(glm::dvec4(up, 0), 3), draw, matrix, fixed));
    return true;
}

void checkDepthPrecision(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    if (!draw.state.depthTest || !isPerspective(m) || draw.analysis.shaded.clip.empty()) return;
    const double zNear = m[3][2] / (-m[2][3] * m[2][2] - 1);
    const double distance = draw.analysis.shaded.clip.front().w;
    const double step = distance * distance / (zNear * 0x1p24);  // Of a 24-bit depth buffer.
    if (!(zNear > 0 && zNear < 0.005 && distance > 0 && step > distance / 100)) return;
    Suspicion& suspicion = report.add(
        "depth-precision", matrix.field,
        fmt::format("The near plane is at {}, so at a distance of {} the depth buffer cannot tell "
                    "apart what is closer together than {}.",
                    number(zNear), number(distance), number(step)));
    if (matrix.steps) return;
    glm::dmat4 fixed = m;
    fixed[3][2] *= 0.1 / zNear;
    suspicion.offer(setMatrix("Move the near plane to 0.1", draw, matrix, fixed));
}

bool checkTransposed(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    const glm::dmat4 turned = glm::transpose(m);
    const bool translates = isAffine(turned) && !isAffine(m);
    const bool projects = isPerspective(turned) && !isPerspective(m) && m[3][2] == -1;
    if (multipliesFromTheRight(draw, matrix.name) || draw.program.vertex.mentions("transpose"))
        return false;
    if (matrix.side == 3) {
        // In 2D the bottom row of a mat3 plays the part of w.
        if (m[2] != glm::dvec4(0, 0, 1, 0) || (m[0][2] == 0 && m[1][2] == 0)) return false;
    } else if (!translates && !projects) {
        if (isAffine(m) || isPerspective(m) || !isCutOff(draw)) return false;
        report
            .add("matrix-transposed", matrix.field,
                 fmt::format("'{}' is stored row by row, but GL reads a matrix column by column.",
                             matrix.name))
            .offer(setMatrix("Transpose the matrix", draw, matrix, turned))
            .guess();
        return false;
    }
    // The identity with z added to w is the usual first lesson in perspective.
    glm::dmat4 flattened = m;
    flattened[2][3] = 0;
    if (flattened == glm::dmat4(1) && m[2][3] > 0 && !draw.isLost()) return false;

    const int last = matrix.side - 1;
    Suspicion& suspicion = report.add(
        "matrix-transposed", matrix.field,
        fmt::format("'{}' looks stored row by row, but GL reads column by column. {}", matrix.name,
                    projects
                        ? "The -1 that makes the perspective is element 14 and belongs in 11."
                        : fmt::format("Its translation {} lies in the bottom row, where it {}.",
                                      tuple(glm::row(m, last), last),
                                      last == 3 ? "changes w instead" : "moves nothing")));
    suspicion.offer(setMatrix("Transpose the matrix", draw, matrix, turned));
    if (translates) {
        suspicion.offer(setMatrix("Clear the bottom row", draw, matrix,
                                  glm::row(m, 3, glm::dvec4(0, 0, 0, 1))));
    }
    return true;
}

void checkSingular(const DrawEvidence& draw, const MatrixUniform& matrix, Report& report) {
    const glm::dmat4& m = matrix.value;
    if (!draw.isLost() || std::abs(glm::determinant(m)) > 1e-18) return;
    glm::dmat4 fixed = m;
    std::string empty;
    for (int i = 0; i < 4; ++i) {
        if (glm::dvec3(glm::row(m, i)) != glm::dvec3(0) || (i == 3 && m[3][3] != 0)) continue;
        if (i == 2 && draw.analysis.counts[Verdict::Degenerate] == 0) continue;
        fixed[i][i] = 1;
        empty += fmt::format("{}{}", empty.empty() ? "" : " and ", "xyzw"[i]);
    }
    const bool flattensOnly =
        empty == "z" || (empty.empty() && draw.analysis.counts[Verdict::Degenerate] == 0);
    Suspicion& suspicion = report.add(
        "matrix-singular", matrix.field,
        empty.empty()
            ? fmt::format("The determinant of '{}' is 0: it squashes the shape flat.", matrix.name)
            : fmt::format("'{}' gives every vertex the same {}, so the shape collapses. The "
                          "matrix that changes nothing has ones on its diagonal.",
                          matrix.name, empty));
    suspicion.guess(flattensOnly);
    if (!empty.empty()) suspicion.offer(setMatrix("Put ones on the diagonal", draw, matrix, fixed));
    if (!flattensOnly)
        suspicion.offer(setMatrix("Set it to the identity", draw, matrix, glm::dmat4(1)));
}

}  // namespace

void checkMatrices(const DrawEvidence& draw, Report& report) {
    for (const MatrixUniform& matrix : matricesOf(draw)) {
        checkDepthPrecision(draw, matrix, report);
        if (matrix.steps) continue;
        if (!isFinite(matrix.value)) {
            if (isPerspective(matrix.value)) checkPlanes(draw, matrix, report);
            checkCollapsedCamera(draw, matrix, report);
            continue;
        }
        if (std::ranges::all_of(matrix.numbersOf(matrix.value), [](double x) { return x == 0; })) {
            report
                .add("matrix-zero", matrix.field,
                     fmt::format("'{}' is all zeros, so it sends every vertex to 0. A matrix that "
                                 "changes nothing is the identity, with ones on its diagonal.",
                                 matrix.name))
                .offer(setMatrix("Set it to the identity", draw, matrix, glm::dmat4(1)));
        } else if (checkTransposed(draw, matrix, report) ||
                   checkCollapsedCamera(draw, matrix, report)) {
            continue;
        } else if (isPerspective(matrix.value)) {
            checkFocalLength(draw, matrix, report);
            checkPlanes(draw, matrix, report);
        } else {
            checkSingular(draw, matrix, report);
        }
    }
}

}  // namespace glassbox::rules

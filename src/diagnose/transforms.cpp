#include "diagnose/transforms.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include "diagnose/geometry.h"
#include "diagnose/whole_view.h"
#include "diagnose/wording.h"

namespace glassbox::rules {

Numbers MatrixUniform::numbersOf(const glm::dmat4& matrix) const {
    Numbers numbers;
    for (int i = 0; i < side * side; ++i) {
        // People will read these, and a float holds no more.
        numbers.push_back(std::round(matrix[i / side][i % side] * 1e7) / 1e7 + 0.0);
    }
    return numbers;
}

std::vector<MatrixUniform> matricesOf(const DrawEvidence& draw) {
    std::vector<MatrixUniform> matrices;
    for (const Variable& uniform : draw.program.linked.uniforms) {
        const auto set = draw.draw.uniforms.find(uniform.name);
        const int side = uniform.type.columns;
        if (side < 2 || side != uniform.type.rows || set == draw.draw.uniforms.end() ||
            !draw.program.positionIngredients.contains(uniform.name) ||
            (draw.scene.crowd && uniform.name == kModelUniform)) {
            continue;
        }
        const Numbers numbers = evaluate(set->second, momentOf(draw.scene, draw.all.view));
        if (std::ssize(numbers) != uniform.type.components()) continue;
        MatrixUniform matrix{uniform.name, uniformField(draw.index, uniform.name), side};
        for (int i = 0; i < side * side; ++i) matrix.value[i / side][i % side] = numbers[i];
        matrix.steps = std::get_if<Transform>(&set->second);
        matrices.push_back(std::move(matrix));
    }
    return matrices;
}

bool isFinite(const glm::dmat4& matrix) {
    const glm::dvec4 sums = matrix * glm::dvec4(1);
    return std::isfinite(sums.x + sums.y + sums.z + sums.w);
}

bool isAffine(const glm::dmat4& matrix) { return glm::row(matrix, 3) == glm::dvec4(0, 0, 0, 1); }

bool isPerspective(const glm::dmat4& m) {
    return std::abs(m[2][3]) == 1 && m[3][3] == 0 && m[3][0] == 0 && m[3][1] == 0 &&
           m[0] == glm::dvec4(m[0][0], 0, 0, 0) && m[1] == glm::dvec4(0, m[1][1], 0, 0);
}

bool mirrors(const MatrixUniform& matrix) {
    const glm::dmat4& m = matrix.value;
    if (isPerspective(m)) return m[0][0] * m[1][1] < 0;
    if (!isAffine(m)) return glm::determinant(m) > 0;
    // An orthographic projection turns z round, which changes no winding on the screen.
    const bool keepsZApart = m[0][2] == 0 && m[1][2] == 0 && m[2][0] == 0 && m[2][1] == 0;
    if (keepsZApart) return m[0][0] * m[1][1] - m[0][1] * m[1][0] < 0;
    return glm::determinant(m) < 0;
}

std::vector<MatrixUniform> suspectMatrices(const DrawEvidence& draw) {
    const auto seen = std::ranges::find_if(draw.all.analysis.draws, [&](const DrawAnalysis& other) {
        return &other != &draw.analysis && other.counts[Verdict::Drawn] > 0;
    });
    const auto isOwn = [&](const MatrixUniform& matrix) {
        if (seen == draw.all.analysis.draws.end()) return true;
        const auto theirs = seen->draw.uniforms.find(matrix.name);
        return theirs == seen->draw.uniforms.end() ||
               theirs->second != draw.draw.uniforms.at(matrix.name);
    };
    std::vector<MatrixUniform> matrices = matricesOf(draw);
    std::ranges::stable_sort(matrices, std::greater{}, [&](const MatrixUniform& matrix) {
        const bool moves = draw.isLost() && isFinite(matrix.value) && isAffine(matrix.value);
        const bool negatesW = glm::row(matrix.value, 3) == glm::dvec4(0, 0, 0, -1);
        return std::tuple(negatesW, isOwn(matrix),
                          moves ? glm::length(glm::dvec3(matrix.value[3])) : 0);
    });
    return matrices;
}

Field placingField(const DrawEvidence& draw) {
    const std::vector<MatrixUniform> matrices = suspectMatrices(draw);
    const auto moves = std::ranges::find_if(
        matrices, [](const MatrixUniform& m) { return !isPerspective(m.value); });
    if (moves != matrices.end()) return moves->field;
    if (const Feed* position = draw.position())
        return bufferField(draw.bufferOf(*position->attribute).name, "data");
    return draw.program.field(glsl::Stage::Vertex);
}

bool isProjected(const DrawEvidence& draw) {
    return draw.hasPerspective() ||
           std::ranges::any_of(matricesOf(draw), [](const MatrixUniform& matrix) {
               const glm::dmat4& m = matrix.value;
               const bool isBox = matrix.steps && !matrix.steps->empty() &&
                                  std::holds_alternative<Ortho>(matrix.steps->front());
               return isBox || (m[0][0] > 0 && m[0][2] == 0 && m[1][2] == 0 && m[2][2] < 0 &&
                                glm::determinant(m) < 0);
           });
}

bool isCutOff(const DrawEvidence& draw) {
    return !draw.scene.crowd && (draw.isLost() || isMostlyOutside(draw.analysis)) &&
           !isLeftOutOfView(draw);
}

bool fitsViewport(const DrawEvidence& draw, double aspect) {
    const glm::dvec4 shares = draw.scene.state.viewport;
    const auto isNear = [&](double shape) { return aspect > shape / 1.1 && aspect < shape * 1.1; };
    return isNear(momentOf(draw.scene, draw.all.view).aspect) ||
           isNear(draw.scene.state.aspect * shares.z / shares.w);
}

std::string describeAspect(const DrawEvidence& draw, double aspect) {
    const double viewport = momentOf(draw.scene, draw.all.view).aspect;
    return fmt::format(
        "The projection is made for a width of {} times the height, but the viewport's is {} "
        "times, so everything is {}.",
        number(aspect), number(viewport),
        aspect < 0          ? "mirrored"
        : aspect > viewport ? "too narrow"
                            : "too wide");
}

}  // namespace glassbox::rules

// A position that is projected twice.

#include <algorithm>

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include "diagnose/code_edits.h"
#include "diagnose/products.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

template <class Step>
bool isStepOf(const TransformStep& step) {
    return std::holds_alternative<Step>(step);
}

/// Whether it is a perspective times any matrices that only turn, move and scale. Its z and its w
/// then both measure the distance along one line.
bool holdsPerspective(const glm::dmat4& matrix) {
    const glm::dvec3 z = glm::row(matrix, 2), w = glm::row(matrix, 3);
    return !isAffine(glm::transpose(matrix)) && glm::determinant(matrix) != 0 &&
           glm::length(glm::cross(z, w)) < 1e-4 * glm::length(z) * glm::length(w);
}

template <class Step>
std::ptrdiff_t projectionsIn(const MatrixUniform& matrix) {
    if (matrix.steps) return std::ranges::count_if(*matrix.steps, isStepOf<Step>);
    return std::is_same_v<Step, Perspective> && holdsPerspective(matrix.value) ? 1 : 0;
}

std::optional<Fix> dropFactor(const DrawEvidence& draw, const Factor& factor) {
    const glsl::Tree& tree = draw.program.vertex.tree();
    const glsl::Expression* product = factor.source->parent;
    if (!product || product->text != "*") return std::nullopt;
    const auto left = tree.spanOf(*product->operands[0]);
    const auto right = tree.spanOf(*product->operands[1]);
    if (!left || !right) return std::nullopt;
    const bool isLeft = product->operands[0] == factor.source;
    return CodeEdit(draw.program, glsl::Stage::Vertex)
        .replace(
            isLeft ? glsl::Span{left->offset, right->offset} : glsl::Span{left->end, right->end},
            "")
        .fix(fmt::format("Take {} out at line {}", factor.text, factor.source->line));
}

/// Takes out the projection that acts first.
template <class Step>
Fix dropStep(const DrawEvidence& draw, const MatrixUniform& matrix) {
    Transform steps = *matrix.steps;
    steps.erase(std::find_if(steps.rbegin(), steps.rend(), isStepOf<Step>).base() - 1);
    return setUniform(fmt::format("Take a projection out of {}", matrix.name), draw.index,
                      matrix.name, std::move(steps));
}

template <class Step>
void checkRepeated(const DrawEvidence& draw, const Product& product,
                   const std::vector<MatrixUniform>& matrices, Report& report) {
    std::vector<std::pair<const Factor*, const MatrixUniform*>> projections;
    for (const Factor& factor : product) {
        const auto matrix = std::ranges::find(matrices, factor.text, &MatrixUniform::name);
        if (matrix != matrices.end())
            projections.insert(projections.end(), projectionsIn<Step>(*matrix),
                               {&factor, &*matrix});
    }
    if (projections.size() < 2) return;
    const auto [outerFactor, outer] = projections[0];
    const auto [innerFactor, inner] = projections[1];
    const bool inValue = outerFactor == innerFactor;
    std::string cause =
        fmt::format("Both '{}' and '{}' hold a projection", outer->name, inner->name);
    if (outer == inner) {
        cause = inValue ? fmt::format("'{}' holds two projections", outer->name)
                        : fmt::format("The shader multiplies by '{}' twice", outer->name);
    }
    Suspicion& suspicion =
        report
            .add("projected-twice",
                 inValue ? inner->field : draw.program.field(glsl::Stage::Vertex),
                 cause + ", so positions that are in clip space already are projected again.")
            .atLine(inValue ? 0 : outerFactor->source->line);
    if (inner->steps && (inValue || outer != inner)) suspicion.offer(dropStep<Step>(draw, *inner));
    if (inValue) return;
    // Of a matrix that is only a projection, and a combined one, the first can go.
    const bool dropsInner = outer == inner || isPerspective(inner->value);
    suspicion.offer(dropFactor(draw, dropsInner ? *innerFactor : *outerFactor));
}

}  // namespace

void checkProjections(const DrawEvidence& draw, Report& report) {
    const std::vector<MatrixUniform> matrices = matricesOf(draw);
    if (matrices.empty()) return;
    for (const Product& product : productsOf(draw)) {
        checkRepeated<Perspective>(draw, product, matrices, report);
        checkRepeated<Ortho>(draw, product, matrices, report);
    }
}

}  // namespace glassbox::rules

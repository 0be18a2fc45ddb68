// The order in which the vertex shader multiplies its matrices.

#include <algorithm>
#include <numeric>

#include <glm/matrix.hpp>

#include "diagnose/code_edits.h"
#include "diagnose/products.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

/// 0 for a projection, 1 for a view, 2 for a model and 3 for the vector; nothing if unknown.
std::optional<int> factorRank(const Factor& factor, const std::vector<MatrixUniform>& matrices) {
    if (!factor.isMatrix) return 3;
    const auto matrix = std::ranges::find(matrices, factor.text, &MatrixUniform::name);
    const std::string name = lowerCase(factor.text);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (matrix != matrices.end()) {
        const bool projects = !isAffine(matrix->value) && !isAffine(glm::transpose(matrix->value));
        if (projects) return 0;
    }
    if (has("proj") || has("ortho") || has("persp")) return 0;
    if (has("view") || has("cam")) return 1;
    if (has("model") || has("world")) return 2;
    return std::nullopt;
}

std::optional<Fix> reorder(const DrawEvidence& draw, const Product& product,
                           const std::vector<std::size_t>& order) {
    CodeEdit edit(draw.program, glsl::Stage::Vertex);
    std::string label = "Write";
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::string_view text = product[order[i]].text;
        if (order[i] != i) edit.replace(*product[i].source, std::string(text));
        label += fmt::format("{}{}", i == 0 ? " " : " * ", text);
    }
    return edit.fix(std::move(label));
}

/// Whether the order changes the result at all, as it does not for an identity.
bool orderMatters(const Product& product, const std::vector<std::size_t>& order,
                  const std::vector<MatrixUniform>& matrices) {
    glm::dmat4 written(1);
    glm::dmat4 sorted(1);
    for (std::size_t i = 0; i < product.size(); ++i) {
        for (const auto& [total, at] : {std::pair(&written, i), std::pair(&sorted, order[i])}) {
            if (!product[at].isMatrix) continue;
            const auto matrix = std::ranges::find(matrices, product[at].text, &MatrixUniform::name);
            if (matrix == matrices.end()) return true;
            *total *= matrix->value;
        }
    }
    if (!product.front().isMatrix) written = glm::transpose(written);
    const glm::dmat4 difference = written - sorted;
    return std::ranges::any_of(std::array{0, 1, 2, 3},
                               [&](int i) { return glm::length(difference[i]) > 1e-6; });
}

/// A projection's value under the view's name, and the view's under the projection's.
bool checkSwappedValues(const DrawEvidence& draw, const Product& product,
                        const std::vector<MatrixUniform>& matrices, Report& report) {
    const auto named = std::ranges::find(matrices, product.front().text, &MatrixUniform::name);
    const auto holder = std::ranges::find_if(
        matrices, [](const MatrixUniform& matrix) { return isPerspective(matrix.value); });
    if (named == matrices.end() || holder == matrices.end() || !isAffine(named->value) ||
        factorRank(product.front(), {}) != 0 ||
        factorRank({.text = holder->name, .isMatrix = true}, {}).value_or(0) == 0) {
        return false;
    }
    report
        .add("matrices-swapped", named->field,
             fmt::format(
                 "'{}' holds the perspective and '{}' does not: each was given the other's value.",
                 holder->name, named->name))
        .offer(Fix{"Swap the two values",
                   [index = draw.index, a = named->name, b = holder->name](Scene& scene) {
                       auto& uniforms = scene.draws.at(index).uniforms;
                       std::swap(uniforms[a], uniforms[b]);
                   }});
    return true;
}

/// Puts a matrix into the position's product, where its name says that it belongs.
std::optional<Fix> multiplyIn(const DrawEvidence& draw, const std::string& name,
                              const std::vector<MatrixUniform>& matrices) {
    const glsl::Value* position = draw.program.vertex.flow->resultOf("gl_Position");
    if (!position) return std::nullopt;
    const int rank = factorRank({.text = name, .isMatrix = true}, {}).value_or(2);
    const glsl::Expression* place = nullptr;
    for (const Factor& factor : productOf(draw, *position)) {
        place = factor.source;
        if (factorRank(factor, matrices).value_or(2) > rank) break;
    }
    if (!place) place = position->source;
    if (!place) return std::nullopt;
    const bool isSum = place->text == "+" || place->text == "-";
    return CodeEdit(draw.program, glsl::Stage::Vertex)
        .surround(*place, name + (isSum ? " * (" : " * "), isSum ? ")" : "")
        .fix(fmt::format("Multiply by {}", name));
}

void checkUnusedMatrices(const DrawEvidence& draw, const std::vector<MatrixUniform>& matrices,
                         Report& report) {
    for (const glsl::Declaration& declared : draw.program.vertex.declarations) {
        const auto set = draw.draw.uniforms.find(declared.name);
        const Role role = roleOfName(declared.name);
        if (declared.type != "mat4" || declared.used || set == draw.draw.uniforms.end() ||
            draw.program.fragment.mentions(declared.name) || role == Role::Normal ||
            role == Role::TextureCoordinate) {
            continue;
        }
        // Programs that serve several purposes are often handed a combined matrix and its parts.
        if (draw.hasPerspective() && !isCutOff(draw)) continue;
        if (evaluate(set->second, momentOf(draw.scene, draw.all.view)) ==
            MatrixUniform{}.numbersOf(glm::dmat4(1)))
            continue;
        report
            .add("matrix-unused", draw.program.field(glsl::Stage::Vertex),
                 fmt::format("'{}' is declared and set, but the vertex shader never multiplies by "
                             "it. GL applies no matrix by itself.",
                             declared.name))
            .atLine(declared.line)
            .offer(multiplyIn(draw, declared.name, matrices))
            .subject = declared.name;
    }
}

void checkOne(const DrawEvidence& draw, const Product& product,
              const std::vector<MatrixUniform>& matrices, Report& report) {
    std::vector<std::size_t> order(product.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<std::size_t> asWritten = order;
    const auto rank = [&](std::size_t i) { return factorRank(product[i], matrices); };
    std::string written;
    for (const Factor& factor : product)
        written += fmt::format("{}{}", written.empty() ? "" : " * ", factor.text);
    const auto add = [&](std::string_view why) -> Suspicion& {
        return report
            .add("multiplication-order", draw.program.field(glsl::Stage::Vertex),
                 fmt::format("The shader multiplies {}. {}", written, why))
            .atLine(product.front().source->line);
    };

    if (!product.front().isMatrix) {
        // With matrices stored row by row, the vector belongs on the left.
        const bool byColumns = std::ranges::any_of(matrices, [](const MatrixUniform& matrix) {
            const glm::dmat4& m = matrix.value;
            return matrix.steps || (isAffine(m) && !isAffine(glm::transpose(m))) ||
                   (isPerspective(m) && m[3][2] != -1);
        });
        std::ranges::reverse(order);
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rank(i).value_or(2); });
        if (!byColumns || !orderMatters(product, order, matrices)) return;
        add("A vector on the left is multiplied by the transposed matrix; it belongs on the right.")
            .offer(reorder(draw, product, order));
        return;
    }
    constexpr std::string_view kWhy =
        "The factor nearest the vertex acts first, so the order is projection, view, model.";
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rank(i).value_or(2); });
    if (order != asWritten && orderMatters(product, order, matrices)) {
        const bool allKnown =
            std::ranges::all_of(order, [&](std::size_t i) { return rank(i).has_value(); });
        if (allKnown || isCutOff(draw))
            add(kWhy).offer(reorder(draw, product, order)).guess(!allKnown);
        return;
    }
    const auto unknown = std::ranges::count_if(order, [&](std::size_t i) { return !rank(i); });
    if (!draw.isLost() || unknown < 2) return;
    const auto first =
        std::ranges::find_if(order, [&](std::size_t i) { return rank(i).value_or(2) == 2; });
    std::reverse(first, order.end() - (product.back().isMatrix ? 0 : 1));
    add("The factor nearest the vertex acts first; these are the other way round.")
        .offer(reorder(draw, product, order))
        .guess();
}

}  // namespace

void checkProduct(const DrawEvidence& draw, Report& report) {
    const std::vector<MatrixUniform> matrices = matricesOf(draw);
    checkUnusedMatrices(draw, matrices, report);
    if (matrices.empty()) return;
    for (const Product& product : productsOf(draw)) {
        if (!checkSwappedValues(draw, product, matrices, report))
            checkOne(draw, product, matrices, report);
    }
}

}  // namespace glassbox::rules

#include "glsl/fold.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <numeric>

namespace glassbox::glsl {
namespace {

using Components = std::vector<double>;

/// An operator or a function that works on each component by itself.
struct Componentwise {
    std::string_view name;
    std::size_t operands;
    double (*apply)(const double* x);
};

constexpr double kRadiansInADegree = std::numbers::pi / 180;

constexpr Componentwise kComponentwise[] = {
    {"+", 1, [](const double* x) { return x[0]; }},
    {"-", 1, [](const double* x) { return -x[0]; }},
    {"!", 1, [](const double* x) { return x[0] == 0 ? 1.0 : 0.0; }},
    {"+", 2, [](const double* x) { return x[0] + x[1]; }},
    {"-", 2, [](const double* x) { return x[0] - x[1]; }},
    {"*", 2, [](const double* x) { return x[0] * x[1]; }},
    {"/", 2, [](const double* x) { return x[0] / x[1]; }},
    {"%", 2, [](const double* x) { return std::fmod(x[0], x[1]); }},
    {"<<", 2, [](const double* x) { return x[0] * std::exp2(x[1]); }},
    {">>", 2, [](const double* x) { return std::floor(x[0] / std::exp2(x[1])); }},
    {"radians", 1, [](const double* x) { return x[0] * kRadiansInADegree; }},
    {"degrees", 1, [](const double* x) { return x[0] / kRadiansInADegree; }},
    {"sin", 1, [](const double* x) { return std::sin(x[0]); }},
    {"cos", 1, [](const double* x) { return std::cos(x[0]); }},
    {"tan", 1, [](const double* x) { return std::tan(x[0]); }},
    {"asin", 1, [](const double* x) { return std::asin(x[0]); }},
    {"acos", 1, [](const double* x) { return std::acos(x[0]); }},
    {"atan", 1, [](const double* x) { return std::atan(x[0]); }},
    {"atan", 2, [](const double* x) { return std::atan2(x[0], x[1]); }},
    {"pow", 2, [](const double* x) { return std::pow(x[0], x[1]); }},
    {"exp", 1, [](const double* x) { return std::exp(x[0]); }},
    {"log", 1, [](const double* x) { return std::log(x[0]); }},
    {"exp2", 1, [](const double* x) { return std::exp2(x[0]); }},
    {"log2", 1, [](const double* x) { return std::log2(x[0]); }},
    {"sqrt", 1, [](const double* x) { return std::sqrt(x[0]); }},
    {"inversesqrt", 1, [](const double* x) { return 1 / std::sqrt(x[0]); }},
    {"abs", 1, [](const double* x) { return std::abs(x[0]); }},
    {"floor", 1, [](const double* x) { return std::floor(x[0]); }},
    {"ceil", 1, [](const double* x) { return std::ceil(x[0]); }},
    {"fract", 1, [](const double* x) { return x[0] - std::floor(x[0]); }},
    {"mod", 2, [](const double* x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }},
    {"min", 2, [](const double* x) { return std::min(x[0], x[1]); }},
    {"max", 2, [](const double* x) { return std::max(x[0], x[1]); }},
    {"clamp", 3, [](const double* x) { return std::min(std::max(x[0], x[1]), x[2]); }},
    {"mix", 3, [](const double* x) { return x[0] + (x[1] - x[0]) * x[2]; }},
};

Components foldComponentwise(const Value& value) {
    const auto* found = std::ranges::find_if(kComponentwise, [&](const Componentwise& row) {
        return row.name == value.text && row.operands == value.operands.size();
    });
    if (found == std::end(kComponentwise)) return {};
    Components result(value.type.components());
    for (std::size_t i = 0; i < result.size(); ++i) {
        double x[3] = {};
        for (std::size_t k = 0; k < found->operands; ++k) {
            const Components& operand = value.operands[k]->numbers;
            x[k] = operand[i % operand.size()];  // A scalar serves every component.
        }
        result[i] = found->apply(x);
    }
    return result;
}

Components foldConstructor(const Value& value) {
    const Type& type = value.type;
    const Value& first = *value.operands[0];
    Components result;
    if (value.operands.size() == 1 && type.isMatrix() && !first.type.isVector()) {
        // A scalar goes on the diagonal, and a matrix into the corner of the identity.
        const bool isScalar = first.type.isScalar();
        for (int i = 0; i < type.components(); ++i) {
            const int column = i / type.rows, row = i % type.rows;
            const bool isGiven = !isScalar && column < first.type.columns && row < first.type.rows;
            const double diagonal = isScalar ? first.numbers[0] : 1;
            result.push_back(isGiven ? first.numbers[column * first.type.rows + row]
                                     : (column == row ? diagonal : 0));
        }
        return result;
    }
    for (const Value* operand : value.operands)
        result.insert(result.end(), operand->numbers.begin(), operand->numbers.end());
    if (result.size() == 1 || std::ssize(result) > type.components())
        result.resize(type.components(), first.numbers[0]);
    return result;
}

Components foldMatrixProduct(const Value& left, const Value& right) {
    // A vector is a row on the left and a column on the right.
    const int rows = left.type.isVector() ? 1 : left.type.rows;
    const int inner = right.type.rows;
    if (left.type.components() != rows * inner) return {};
    Components result;
    for (int i = 0; i < rows * right.type.columns; ++i) {
        double& sum = result.emplace_back();
        for (int k = 0; k < inner; ++k)
            sum += left.numbers[k * rows + i % rows] * right.numbers[i / rows * inner + k];
    }
    return result;
}

Components foldCall(const Value& value) {
    if (builtInType(value.text)) return foldConstructor(value);
    Components a = value.operands.front()->numbers;
    const Components& b = value.operands.back()->numbers;
    if (a.size() != b.size()) return foldComponentwise(value);
    const double dot = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    if (value.text == "dot") return {dot};
    if (value.text == "length") return {std::sqrt(dot)};
    if (value.text == "cross" && a.size() == 3)
        return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    if (value.text != "normalize") return foldComponentwise(value);
    for (double& component : a) component /= std::sqrt(dot);
    return a;
}

Components foldPart(const Value& value) {
    const Components& whole = value.operands[0]->numbers;
    std::vector<int> picked = swizzleOf(value.text);
    if (value.kind == Value::Kind::Index) {
        const double index = value.operands[1]->numbers[0];
        if (!(index >= 0 && index < 4)) return {};
        picked.resize(value.type.rows);
        std::iota(picked.begin(), picked.end(), static_cast<int>(index) * value.type.rows);
    }
    Components result;
    for (const int index : picked) {
        if (index < std::ssize(whole)) result.push_back(whole[index]);
    }
    return result;
}

Components foldAsFloats(const Value& value) {
    using enum Value::Kind;
    if (value.kind == Literal) {
        const std::string text(value.text);
        if (value.type.base == Type::Base::Bool) return {text == "true" ? 1.0 : 0.0};
        return {value.type.isFloat()
                    ? std::strtod(text.c_str(), nullptr)
                    : static_cast<double>(std::strtoull(text.c_str(), nullptr, 0))};
    }
    if (value.operands.empty()) return {};
    if (value.kind == Call) return foldCall(value);
    if (value.kind == Swizzle || value.kind == Index) return foldPart(value);
    if (value.isMatrixProduct() && !value.operands[0]->type.isScalar() &&
        !value.operands[1]->type.isScalar()) {
        return foldMatrixProduct(*value.operands[0], *value.operands[1]);
    }
    return value.kind == Unary || value.kind == Binary ? foldComponentwise(value) : Components{};
}

}  // namespace

std::vector<double> fold(const Value& value) {
    const bool hasConstantOperands = std::ranges::none_of(
        value.operands, [](const Value* operand) { return operand->numbers.empty(); });
    if (!value.type.isNumeric() || !hasConstantOperands) return {};
    Components result = foldAsFloats(value);
    if (std::ssize(result) != value.type.components()) return {};
    for (double& component : result) {
        if (value.type.isInteger()) component = std::trunc(component);
        if (value.type.base == Type::Base::Bool) component = component != 0;
    }
    return result;
}

}  // namespace glassbox::glsl

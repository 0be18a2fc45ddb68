#include "glsl/constant.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

/// From the loosest binding to the tightest.
constexpr std::array<std::string_view, 7> kOperatorLevels{
    "||", "&&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
constexpr std::size_t kMaxConstantTokens = 64;

double combine(std::string_view op, double a, double b) {
    if (op == "||") return a != 0 || b != 0;
    if (op == "&&") return a != 0 && b != 0;
    if (op == "==") return a == b;
    if (op == "!=") return a != b;
    if (op == "<") return a < b;
    if (op == ">") return a > b;
    if (op == "<=") return a <= b;
    if (op == ">=") return a >= b;
    if (op == "<<") return a * std::exp2(b);
    if (op == ">>") return std::floor(a / std::exp2(b));
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (op == "%") return std::fmod(a, b);
    return a == std::trunc(a) && b == std::trunc(b) ? std::trunc(a / b) : a / b;
}

/// NaN for a function that it does not know, or a wrong number of arguments.
double callBuiltIn(std::string_view name, const std::vector<double>& x) {
    if (x.size() == 1) {
        if (name == "abs") return std::abs(x[0]);
        if (name == "floor") return std::floor(x[0]);
        if (name == "ceil") return std::ceil(x[0]);
        if (name == "round") return std::round(x[0]);
        if (name == "trunc") return std::trunc(x[0]);
        if (name == "sqrt") return std::sqrt(x[0]);
        if (name == "exp2") return std::exp2(x[0]);
        if (name == "log2") return std::log2(x[0]);
    } else if (x.size() == 2) {
        if (name == "min") return std::min(x[0], x[1]);
        if (name == "max") return std::max(x[0], x[1]);
        if (name == "pow") return std::pow(x[0], x[1]);
    } else if (x.size() == 3 && name == "clamp") {
        return std::min(std::max(x[0], x[1]), x[2]);
    }
    return std::nan("");
}

/// Whatever it cannot work out is NaN and sets `failed`.
struct ConstantParser {
    Tokens tokens;
    const Constants& constants;
    std::size_t at = 0;
    bool failed = false;

    double conditional() {
        const double condition = binary();
        if (textAt(tokens, at) != "?") return condition;
        ++at;
        const double ifTrue = conditional();
        if (textAt(tokens, at++) != ":") return fail();
        const double ifFalse = conditional();
        return condition != 0 ? ifTrue : ifFalse;
    }

    /// From the opening bracket on.
    double call(std::string_view name) {
        std::vector<double> arguments;
        do {
            ++at;
            arguments.push_back(conditional());
        } while (textAt(tokens, at) == ",");
        const double value = callBuiltIn(name, arguments);
        return textAt(tokens, at++) == ")" && !std::isnan(value) ? value : fail();
    }

    double binary(std::size_t level = 0) {
        if (level == kOperatorLevels.size()) return unary();
        double value = binary(level + 1);
        while (isListed(kOperatorLevels[level], textAt(tokens, at))) {
            const std::string_view op = tokens[at++].text;
            value = combine(op, value, binary(level + 1));
        }
        return value;
    }

    double unary() {
        if (at >= tokens.size()) return fail();
        const Token& token = tokens[at++];
        if (token.text == "-") return -unary();
        if (token.text == "+" || token.text == "float") return unary();
        if (token.text == "!") return unary() == 0;
        if (token.text == "int" || token.text == "uint") return std::trunc(unary());
        if (token.text == "(") {
            const double value = conditional();
            return textAt(tokens, at++) == ")" ? value : fail();
        }
        if (token.kind == TokenKind::Number) {
            return std::strtod(std::string(token.text).c_str(), nullptr);
        }
        if (textAt(tokens, at) == "(") return call(token.text);
        const auto named = constants.find(token.text);
        return named == constants.end() ? fail() : named->second;
    }

    double fail() {
        failed = true;
        return std::nan("");
    }
};

}  // namespace

std::optional<double> evaluateConstant(Tokens expression, const Constants& constants) {
    if (expression.size() > kMaxConstantTokens) return std::nullopt;
    ConstantParser parser{expression, constants};
    const double value = parser.conditional();
    if (parser.failed || parser.at != expression.size() || std::isnan(value)) return std::nullopt;
    return value;
}

}  // namespace glassbox::glsl

#include "glsl/conversions.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "glsl/initialisers.h"

namespace glassbox::glsl {
namespace {

/// A stretch of text that gives integers where floats are wanted.
struct Conversion {
    Span span;
    const Expression* expression = nullptr;
};

/// The text inside a macro, or inside one of its arguments, that an expression is a copy of.
std::optional<Span> spanInMacro(const Tree& tree, const Expression& expression) {
    constexpr std::size_t kMaxTokens = 64;
    if (expression.end - expression.first > kMaxTokens) return std::nullopt;
    for (std::size_t i = expression.first + 1; i < expression.end; ++i) {
        if (tree.text.find_first_not_of(" \t", tree.code[i - 1].end()) != tree.code[i].offset)
            return std::nullopt;
    }
    return Span{tree.code[expression.first].offset, tree.code[expression.end - 1].end()};
}

/// Inner ones first. Text inside a macro is converted if every use of the macro wants that.
std::vector<Conversion> conversionsIn(const Tree& tree) {
    std::map<std::size_t, int> copies;
    for (const Token& token : tree.code) ++copies[token.offset];
    std::vector<Conversion> found;
    std::map<std::tuple<std::size_t, std::size_t, int>, int> wanted;
    for (const Expression& expression : tree.expressions) {
        if (!expression.becomesFloat) continue;
        if (const std::optional<Span> span = tree.spanOf(expression)) {
            found.push_back({*span, &expression});
        } else if (const std::optional<Span> inner = spanInMacro(tree, expression)) {
            if (++wanted[{inner->offset, inner->end, expression.type.rows}] ==
                copies[inner->offset])
                found.push_back({*inner, &expression});
        }
    }
    return found;
}

bool isDecimalInteger(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return text.find_first_not_of("0123456789") == std::string_view::npos &&
           (text == "0" || !text.starts_with('0'));
}

}  // namespace

Conversions integerConversions(const Tree& tree) {
    Conversions result;
    if (!tree.isWhole) return result;
    std::vector<Splice> openings;
    for (const Conversion& conversion : conversionsIn(tree)) {
        const Span span = conversion.span;
        const std::string_view text =
            std::string_view(tree.text).substr(span.offset, span.length());
        const int rows = conversion.expression->type.rows;
        const bool isDecimal = isDecimalInteger(text);
        std::string open = rows == 1 ? "float(" : "vec" + std::to_string(rows) + "(";
        if (isDecimal) open.clear();
        const char* close = isDecimal ? ".0" : ")";
        if (result.splices.empty())
            result = {{},
                      conversion.expression->line,
                      std::string(text),
                      std::string(open).append(text).append(close)};
        if (!isDecimal) openings.push_back({span.offset, 0, open});
        result.splices.push_back({span.end, 0, close});
    }
    // Of two that start at one place, the outer opens first.
    result.splices.insert(result.splices.end(), openings.rbegin(), openings.rend());
    return result;
}

Conversions implicitConversions(std::string_view source) {
    const std::shared_ptr<const Tree> tree = parse(std::string(source));
    Conversions result = integerConversions(*tree);
    for (Splice& splice : withoutInitialisers(tree)) result.splices.push_back(std::move(splice));
    return result;
}

}  // namespace glassbox::glsl

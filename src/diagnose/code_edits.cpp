#include "diagnose/code_edits.h"

#include <fmt/core.h>

#include "diagnose/fixes.h"

namespace glassbox::rules {

CodeEdit& CodeEdit::replace(std::optional<glsl::Span> span, std::string text) {
    isPossible_ &= span.has_value();
    if (span) splices_.push_back({span->offset, span->length(), std::move(text)});
    return *this;
}

CodeEdit& CodeEdit::replace(const glsl::Expression& expression, std::string text) {
    using enum glsl::Expression::Kind;
    const glsl::Expression* parent = expression.parent;
    const bool isOperand = parent && parent->kind != Call && parent->kind != Assign;
    if (isOperand && text.find(" * ") != std::string::npos) text = "(" + text + ")";
    return replace(tree_.spanOf(expression), std::move(text));
}

CodeEdit& CodeEdit::replaceToken(std::size_t at, std::string text) {
    return replace(tree_.spanOf(at, at + 1), std::move(text));
}

CodeEdit& CodeEdit::appendToToken(std::size_t at, std::string text) {
    const std::size_t end = tree_.places.at(at).end;
    isPossible_ &= at + 1 == tree_.places.size() || tree_.places[at + 1].end != end;
    return replace(glsl::Span{end, end}, std::move(text));
}

CodeEdit& CodeEdit::surround(const glsl::Expression& expression, std::string before,
                             std::string after) {
    const std::optional<glsl::Span> span = tree_.spanOf(expression);
    if (!span) return replace(span, "");
    return replace(glsl::Span{span->offset, span->offset}, std::move(before))
        .replace(glsl::Span{span->end, span->end}, std::move(after));
}

std::optional<Fix> CodeEdit::fix(std::string label) const {
    if (!isPossible_) return std::nullopt;
    return setField(std::move(label), field_, glsl::applySplices(tree_.text, splices_));
}

std::optional<Fix> pickInstead(const ProgramEvidence& program, glsl::Stage stage,
                               const glsl::Component& component, int index) {
    if (!component.letterAt) return std::nullopt;
    const std::size_t at = *component.letterAt;
    for (const std::string_view letters : {"xyzw", "rgba", "stpq"}) {
        if (letters.find(program.outline(stage).tree().text[at]) == std::string_view::npos)
            continue;
        return CodeEdit(program, stage)
            .replace(glsl::Span{at, at + 1}, {letters[index]})
            .fix(fmt::format("Take {}.{}", component.value->text, letters[index]));
    }
    return std::nullopt;
}

}  // namespace glassbox::rules

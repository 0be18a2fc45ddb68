#include "glsl/preprocess.h"

#include <algorithm>
#include <map>

#include "glsl/constant.h"

namespace glassbox::glsl {
namespace {

constexpr std::size_t kMaxExpansionSteps = 200'000;
constexpr int kMaxMacroDepth = 40;

struct Macro {
    bool takesArguments = false;
    std::vector<Tokens> parameters;
    Tokens body;
    bool expanding = false;
};

/// One #if with its #elif and #else.
struct Conditional {
    bool active = true;
    bool settled = false;  ///< A branch was certainly taken, so the later ones are not.
};

bool belongsToDriver(std::string_view name) {
    return name.starts_with("GL_") || name.starts_with("__");
}

class Preprocessor {
public:
    Expansion run(Tokens tokens) {
        Expansion result;
        for (std::size_t i = 0; i < tokens.size() && !explodedAt_;) {
            if (tokens[i].kind == TokenKind::Directive) {
                const Tokens body = directiveBody(tokens, i);
                obey(directiveName(tokens[i]), body);
                i += body.size() + 1;
                continue;
            }
            std::size_t end = i;
            while (end < tokens.size() && tokens[end].kind != TokenKind::Directive) ++end;
            if (active()) expand(tokens.subspan(i, end - i), result.code, 0, &result.places);
            i = end;
        }
        result.explodedAt = explodedAt_;
        return result;
    }

private:
    bool active() const { return conditionals_.empty() || conditionals_.back().active; }

    void obey(std::string_view name, Tokens body) {
        if (name.starts_with("if")) {
            conditionals_.push_back({.settled = !active()});
            enterBranch(name, body);
        } else if ((name == "elif" || name == "else") && !conditionals_.empty()) {
            enterBranch(name, body);
        } else if (name == "endif" && !conditionals_.empty()) {
            conditionals_.pop_back();
        } else if (name == "define" && active() && !body.empty()) {
            define(body);
        } else if (name == "undef" && active()) {
            macros_.erase(textAt(body, 0));
        }
    }

    void enterBranch(std::string_view name, Tokens body) {
        Conditional& conditional = conditionals_.back();
        const std::optional<bool> holds = conditional.settled ? false : test(name, body);
        conditional.active = holds.value_or(true);
        conditional.settled = conditional.settled || holds.value_or(false);
    }

    std::optional<bool> test(std::string_view name, Tokens body) {
        if (name == "else") return true;
        if (name == "ifdef" || name == "ifndef") {
            if (belongsToDriver(textAt(body, 0))) return std::nullopt;
            return macros_.contains(textAt(body, 0)) == (name == "ifdef");
        }
        std::vector<Token> resolved;
        for (std::size_t i = 0; i < body.size(); ++i) {
            resolved.push_back(body[i]);
            if (body[i].text != "defined") continue;
            const bool bracketed = textAt(body, i + 1) == "(";
            const std::string_view macro = textAt(body, i + (bracketed ? 2 : 1));
            if (belongsToDriver(macro)) return std::nullopt;
            resolved.back() = {TokenKind::Number, macros_.contains(macro) ? "1" : "0"};
            i += bracketed ? 3 : 1;
        }
        std::vector<Token> expanded;
        expand(resolved, expanded, 0);
        const std::optional<double> value = evaluateConstant(expanded);
        return value ? std::optional(*value != 0) : std::nullopt;
    }

    void define(Tokens line) {
        Macro macro;
        macro.takesArguments = textAt(line, 1) == "(" && line[1].offset == line[0].end();
        std::size_t start = 1;
        if (macro.takesArguments) {
            const std::size_t close = closingBracket(line, 1);
            if (close == line.size()) return;
            macro.parameters = splitAt(line.subspan(2, close - 2), ",");
            start = close + 1;
        }
        macro.body = line.subspan(start);
        macros_[line[0].text] = std::move(macro);
    }

    bool spend(std::size_t steps, int line) {
        steps_ += steps;
        if (steps_ > kMaxExpansionSteps && !explodedAt_) explodedAt_ = line;
        return !explodedAt_;
    }

    std::vector<Token> substitute(const Macro& macro, Tokens arguments, int line, int depth) {
        std::map<std::string_view, std::vector<Token>> values;
        const std::vector<Tokens> parts = splitAt(arguments, ",");
        for (std::size_t i = 0; i < std::min(parts.size(), macro.parameters.size()); ++i) {
            expand(parts[i], values[textAt(macro.parameters[i], 0)], depth + 1);
        }
        std::vector<Token> body;
        for (const Token& token : macro.body) {
            const auto value = values.find(token.text);
            const Tokens piece = value == values.end() ? Tokens(&token, 1) : Tokens(value->second);
            if (!spend(piece.size() + 1, line)) break;
            body.insert(body.end(), piece.begin(), piece.end());
        }
        for (Token& token : body) token.line = line;
        return body;
    }

    void expand(Tokens tokens, std::vector<Token>& out, int depth,
                std::vector<Span>* places = nullptr) {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const int line = tokens[i].line;
            const std::size_t offset = tokens[i].offset;
            if (!spend(depth > kMaxMacroDepth ? kMaxExpansionSteps : 1, line)) return;
            out.push_back(tokens[i]);
            // A macro may end in the name of another, whose arguments follow here.
            for (const std::size_t start = out.size() - 1; out.size() > start;) {
                const auto found = macros_.find(out.back().text);
                if (found == macros_.end() || found->second.expanding) break;
                Macro& macro = found->second;
                Tokens arguments;
                if (macro.takesArguments) {
                    if (textAt(tokens, i + 1) != "(") break;
                    const std::size_t close = closingBracket(tokens, i + 1);
                    if (!spend(close - i, line) || close == tokens.size()) break;
                    arguments = tokens.subspan(i + 2, close - i - 2);
                    i = close;
                }
                out.pop_back();
                const std::vector<Token> body = substitute(macro, arguments, line, depth);
                macro.expanding = true;
                expand(body, out, depth + 1);
                macro.expanding = false;
                if (out.empty() || !isFunctionLike(out.back().text)) break;
            }
            if (places) places->resize(out.size(), {offset, tokens[i].end()});
        }
    }

    bool isFunctionLike(std::string_view name) const {
        const auto found = macros_.find(name);
        return found != macros_.end() && found->second.takesArguments;
    }

    std::map<std::string_view, Macro> macros_;
    std::vector<Conditional> conditionals_;
    std::size_t steps_ = 0;
    std::optional<int> explodedAt_;
};

}  // namespace

Expansion preprocess(Tokens tokens) { return Preprocessor().run(tokens); }

}  // namespace glassbox::glsl

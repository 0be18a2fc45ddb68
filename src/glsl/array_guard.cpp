#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "glsl/constant.h"
#include "glsl/guards.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

constexpr double kMaxArrayNumbers = 2048;

/// The type of floats that has the shape of GLSL 4's `double`, `dvec3` or `dmat4`; else the word.
std::string_view inSinglePrecision(std::string_view word) {
    if (word == "double") return "float";
    return word.starts_with("dvec") || word.starts_with("dmat") ? word.substr(1) : word;
}

/// Adds up the numbers that the shader's variables hold.
class ArrayCheck {
public:
    explicit ArrayCheck(Tokens code) : code_(code) {}

    std::optional<Refusal> run() {
        for (std::size_t i = 0; i < code_.size() && !refusal_; ++i) {
            if (code_[i].text == "struct" && textAt(code_, i + 2) == "{") {
                struct_ = code_[i + 1].text;
                structEnd_ = closingBracket(code_, i + 2);
                structs_[struct_] = 0;
                i += 2;
            } else if (i == structEnd_) {
                declare(i, structs_[struct_]);
            } else if (const auto known = structs_.find(code_[i].text); known != structs_.end()) {
                declare(i, known->second);
            } else if (const std::string_view type = inSinglePrecision(code_[i].text);
                       classify(type) == WordKind::Type) {
                declare(i, componentsOf(type));
            }
        }
        return refusal_;
    }

private:
    /// The product of the sizes in the square brackets that start at `at`, which moves past them.
    double elements(std::size_t& at) {
        double product = 1;
        while (textAt(code_, at) == "[") {
            const std::size_t close = closingBracket(code_, at);
            const Tokens size = code_.subspan(at + 1, close - at - 1);
            if (const auto value = evaluateConstant(size, constants_)) {
                product *= std::max(*value, 1.0);
            } else if (std::ranges::any_of(size, [&](const Token& t) { return isOpaque(t); })) {
                refusal_ = tooComplex(code_[at].line,
                                      "Glassbox cannot tell how large this array is. Write its "
                                      "size as a number or as plain arithmetic.");
            }
            at = close + 1;
        }
        return product;
    }

    bool isOpaque(const Token& token) const {
        return token.text == "?" || opaque_.contains(token.text) ||
               (classify(token.text) == WordKind::BuiltIn && token.text != "length" &&
                !token.text.starts_with("gl_"));
    }

    void declare(std::size_t type, double numbersEach) {
        std::size_t at = type + 1;
        numbersEach *= elements(at);
        // Parameters and the like end at a closing bracket, and a declaration at its semicolon.
        while (at < code_.size() && code_[at].kind == TokenKind::Word &&
               classify(code_[at].text) != WordKind::Type && textAt(code_, at + 1) != "(") {
            const Token& name = code_[at++];
            count(name, numbersEach * elements(at), isUniform(type));
            const std::size_t value = at + 1;
            while (at < code_.size() && !isListed(", ; ) } {", code_[at].text) &&
                   !lacksSemicolon(at)) {
                at = isListed("( [", code_[at].text) ? closingBracket(code_, at) + 1 : at + 1;
            }
            if (hasQualifier(type, "const") && value < at && at < code_.size()) {
                remember(name.text, code_.subspan(value, at - value));
            }
            if (textAt(code_, at++) != ",") break;
        }
    }

    /// No expression has a word straight after a value. Reading on from each declaration to the end
    /// of such text would take quadratic time.
    bool lacksSemicolon(std::size_t at) const {
        return code_[at].kind == TokenKind::Word &&
               (code_[at - 1].kind != TokenKind::Symbol || isListed("] )", code_[at - 1].text));
    }

    bool hasQualifier(std::size_t type, std::string_view word) const {
        return textAt(code_, type - 1) == word || textAt(code_, type - 2) == word;
    }
    bool isUniform(std::size_t type) const { return hasQualifier(type, "uniform"); }

    void remember(std::string_view name, Tokens value) {
        if (const auto number = evaluateConstant(value, constants_)) {
            constants_[name] = *number;
        } else {
            opaque_.insert(name);
        }
    }

    void count(const Token& name, double numbers, bool uniform) {
        if (structEnd_ < code_.size() && &name < &code_[structEnd_]) {
            structs_[struct_] += numbers;
        } else if (numbers > 16) {
            // The driver keeps uniforms apart, so they cost the compiler less.
            total_ += uniform ? numbers / 4 : numbers;
        }
        if (total_ <= kMaxArrayNumbers || refusal_) return;
        refusal_ = {"shader-array-too-large", name.line,
                    fmt::format("'{}' holds {:.0f} numbers. Arrays of more than {} numbers in all "
                                "stall the compiler; put such data in a buffer or a texture.",
                                name.text, numbers, kMaxArrayNumbers)};
    }

    Tokens code_;
    Constants constants_;
    std::set<std::string_view> opaque_;  // Constants whose value could not be worked out.
    Constants structs_;                  // The numbers that each holds.
    std::string_view struct_;
    std::size_t structEnd_ = std::string_view::npos;
    double total_ = 0;
    std::optional<Refusal> refusal_;
};

}  // namespace

std::optional<Refusal> checkArrays(Tokens code) { return ArrayCheck(code).run(); }

}  // namespace glassbox::glsl

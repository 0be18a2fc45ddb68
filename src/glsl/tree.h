#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/preprocess.h"
#include "glsl/types.h"

namespace glassbox::glsl {

struct Expression;
struct Function;

/// A variable, a parameter or a member of a struct. Its places are indices into Tree::code.
struct Symbol {
    std::string_view name;
    Type type;
    std::string_view storage;  ///< "const", "in", "uniform" and so on, as written; or nothing.
    bool isFlat = false;
    bool isGlobal = false;
    bool inBlock = false;  ///< Belongs to an interface block.
    bool isUsed = false;
    std::optional<int> location;
    std::size_t storageAt = 0, typeAt = 0, typeEnd = 0, nameAt = 0;
    const Expression* initialiser = nullptr;
};

struct Expression {
    enum class Kind : std::uint8_t {
        Missing,  ///< Stands where the text has no expression.
        Literal,
        Name,
        Call,    ///< Of a function or a constructor.
        Member,  ///< Of a struct, or a swizzle.
        Index,
        Unary,
        Binary,
        Assign,  ///< Also `+=` and the like, and `++` with one operand.
        Choice,  ///< `a ? b : c`
    };

    Kind kind = Kind::Missing;
    std::string_view text;  ///< The literal, the name or the operator.
    Type type;
    std::vector<const Expression*> operands;
    const Expression* parent = nullptr;
    const Symbol* symbol = nullptr;      ///< What a Name names; null if that is not declared.
    const Function* function = nullptr;  ///< What a Call calls, if that is the shader's own.
    std::size_t first = 0, end = 0;      ///< In Tree::code, with any brackets around it.
    std::size_t at = 0;                  ///< Where `text` is.
    int line = 0;
    bool isConstant = false;    ///< A constant expression, as GLSL defines them.
    bool becomesFloat = false;  ///< Integers where floats are wanted.
};

struct Statement {
    enum class Kind : std::uint8_t { Block, Evaluate, Declare, Return, Branch, Loop };

    Kind kind = Kind::Block;
    const Expression* expression = nullptr;  ///< Also the condition of a Branch or a Loop.
    const Symbol* symbol = nullptr;          ///< What is declared.
    std::vector<Statement> body;
};

struct Function {
    std::string_view name;
    Type result;
    std::vector<const Symbol*> parameters;
    std::optional<Statement> body;
    std::size_t first = 0, bodyAt = 0;  ///< Where its definition and its body start in Tree::code.
};

/// A semicolon or a closing bracket that the grammar asks for and the text lacks.
struct Omission {
    std::string_view symbol;
    std::size_t before = 0;  ///< In Tree::code.
};

/// A shader with its macros expanded, its names resolved and a type on every expression.
struct Tree {
    Tree() = default;
    /// Its parts point at each other.
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    std::string text;
    std::vector<Token> code;
    std::vector<Span> places;            ///< For each of `code`, as in Expansion.
    std::deque<Expression> expressions;  ///< Each after its operands.
    std::deque<Symbol> symbols;
    std::deque<Function> functions;
    std::vector<const Symbol*> globals;  ///< In the order of the text, built-in ones aside.
    std::map<std::string_view, std::vector<const Symbol*>> structs;
    std::optional<Omission> omission;  ///< The first.
    bool isWhole = true;               ///< False if nesting or macros went beyond all reason.

    /// The definition of main(), or null.
    const Function* main() const;
    /// Where these tokens stand in `text`. Nothing if they are only part of what a macro gives.
    std::optional<Span> spanOf(std::size_t first, std::size_t end) const;
    std::optional<Span> spanOf(const Expression& expression) const {
        return spanOf(expression.first, expression.end);
    }
    /// As the author wrote it; empty if it has no span.
    std::string_view spelling(const Expression& expression) const;
};

/// Takes any text, in time that is linear in its length, and passes over what is not GLSL.
std::shared_ptr<const Tree> parse(std::string text);

}  // namespace glassbox::glsl

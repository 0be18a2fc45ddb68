#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "glsl/tree.h"

namespace glassbox::glsl {

/// Something that a shader computes. Variables, brackets and the shader's own functions are gone
/// from it, so the ordinary spellings of one computation give the same values.
struct Value {
    enum class Kind : std::uint8_t {
        Unknown,
        Literal,
        Input,  ///< One reading of an input, a uniform or a built-in variable.
        Call,   ///< Of a built-in function or a constructor.
        Swizzle,
        Member,
        Index,
        Unary,
        Binary,
        Update,  ///< The first operand, with the second written to the part that `text` names.
        Either,  ///< One of the operands after the first, which is the condition.
    };

    Kind kind = Kind::Unknown;
    std::string_view text;  ///< The name, the operator or the letters.
    Type type;
    std::vector<const Value*> operands;
    const Expression* source = nullptr;  ///< Null only if it is Unknown.
    std::vector<double> numbers;         ///< Its components, by columns, if they are constant.
    std::size_t index = 0;               ///< In Flow::values.

    bool isCall(std::string_view name) const { return kind == Kind::Call && text == name; }
    bool isBinary(std::string_view symbol) const { return kind == Kind::Binary && text == symbol; }
    bool isInput(std::string_view name) const { return kind == Kind::Input && text == name; }
    /// A product in the sense of linear algebra.
    bool isMatrixProduct() const {
        return isBinary("*") && (operands[0]->type.isMatrix() || operands[1]->type.isMatrix());
    }
};

/// What main() computes.
struct Flow {
    struct Result {
        const Value* value = nullptr;
        const Expression* assignment = nullptr;  ///< The last.
    };

    std::shared_ptr<const Tree> tree;
    std::deque<Value> values;  ///< Each after its operands.
    /// What the global variables that main() assigns to hold at its end.
    std::map<std::string_view, Result> results;
    std::map<const Symbol*, const Value*> initialValues;  ///< Of uniforms.
    bool isWhole = true;  ///< If not, the shader was too large to follow and the rest is empty.

    /// Null if main() does not assign to it.
    const Value* resultOf(std::string_view name) const;
};

/// Follows main() through a bounded number of steps.
std::shared_ptr<const Flow> flowOf(std::shared_ptr<const Tree> tree);

}  // namespace glassbox::glsl

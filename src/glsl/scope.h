#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "glsl/tree.h"

namespace glassbox::glsl {

/// The parser's knowledge of names, with which it gives each new expression its meaning and type.
class Scope {
public:
    explicit Scope(Tree& tree) : tree_(tree) {}

    void open() { variables_.emplace_back(); }
    void close() { variables_.pop_back(); }
    bool isGlobal() const { return variables_.size() == 1; }

    /// A name that the branches of an #if give two types has none.
    Symbol& declare(const Symbol& symbol);
    /// The function with this name and these parameters, which a prototype may have announced.
    Function& declare(const Function& function);
    std::optional<Type> typeNamed(std::string_view name) const;

    /// Fills in what follows from the kind, the text and the operands. A Call whose type is an
    /// array is a constructor of one.
    void resolve(Expression& expression, std::span<Expression* const> operands);
    static void convert(Expression& expression, const Type& wanted);

private:
    void resolveName(Expression& name);
    void resolveCall(Expression& call, std::span<Expression* const> arguments);
    Type typeOfMember(const Type& whole, std::string_view name) const;
    const Function* overloadFor(std::string_view name, std::span<const Type> arguments) const;

    Tree& tree_;
    std::vector<std::map<std::string_view, Symbol*>> variables_{1};
    std::map<std::string_view, std::vector<Function*>> overloads_;
};

}  // namespace glassbox::glsl

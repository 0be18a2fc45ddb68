#include "glsl/scope.h"

#include <algorithm>

namespace glassbox::glsl {
namespace {

/// More overloads of one name, or members of one struct, are not searched.
constexpr std::size_t kMaxSearched = 128;

enum class Match : std::uint8_t { None, Converted, Exact };

Match matchOf(const Function& function, std::span<const Type> arguments) {
    if (function.parameters.size() != arguments.size()) return Match::None;
    Match match = Match::Exact;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Type& wanted = function.parameters[i]->type;
        if (arguments[i] == wanted) continue;
        const bool converts = arguments[i].isInteger() && arguments[i].asFloat() == wanted;
        if (!converts && arguments[i].isKnown()) return Match::None;
        match = Match::Converted;
    }
    return match;
}

/// Makes floats of both if one is.
void balance(Expression& a, Expression& b) {
    Scope::convert(a, b.type);
    Scope::convert(b, a.type);
}

}  // namespace

Symbol& Scope::declare(const Symbol& symbol) {
    Symbol& added = tree_.symbols.emplace_back(symbol);
    added.isGlobal = isGlobal();
    if (added.isGlobal) tree_.globals.push_back(&added);
    const auto [entry, isNew] = variables_.back().try_emplace(added.name, &added);
    if (!isNew && entry->second->type != added.type) entry->second->type = {};
    return added;
}

Function& Scope::declare(const Function& function) {
    std::vector<Function*>& known = overloads_[function.name];
    for (Function* other : known) {
        if (std::ranges::equal(other->parameters, function.parameters, {}, &Symbol::type,
                               &Symbol::type)) {
            return *other;
        }
    }
    Function& added = tree_.functions.emplace_back(function);
    if (known.size() < kMaxSearched) {
        known.push_back(&added);
    } else {
        tree_.isWhole = false;
    }
    return added;
}

std::optional<Type> Scope::typeNamed(std::string_view name) const {
    if (!name.empty() && tree_.structs.contains(name))
        return Type{.base = Type::Base::Struct, .name = name};
    return builtInType(name);
}

void Scope::convert(Expression& expression, const Type& wanted) {
    expression.becomesFloat = wanted.isFloat() && expression.type.isInteger();
}

void Scope::resolve(Expression& expression, std::span<Expression* const> operands) {
    using enum Expression::Kind;
    expression.isConstant = std::ranges::all_of(operands, &Expression::isConstant);
    switch (expression.kind) {
        case Missing: break;
        case Literal: expression.type = typeOfLiteral(expression.text); break;
        case Name: resolveName(expression); break;
        case Call: resolveCall(expression, operands); break;
        case Member: expression.type = typeOfMember(operands[0]->type, expression.text); break;
        case Index: expression.type = operands[0]->type.element(); break;
        case Unary: expression.type = operands[0]->type; break;
        case Binary:
            if (expression.text != ",") balance(*operands[0], *operands[1]);
            expression.type = typeOfBinary(expression.text, operands[0]->type, operands[1]->type);
            break;
        case Assign:
            expression.type = operands[0]->type;
            expression.isConstant = false;
            if (operands.size() == 2) convert(*operands[1], expression.type);
            break;
        case Choice:
            balance(*operands[1], *operands[2]);
            if (operands[2]->type.isKnown())
                expression.type = operands[operands[1]->becomesFloat ? 2 : 1]->type;
            break;
    }
}

void Scope::resolveName(Expression& name) {
    Symbol* symbol = nullptr;
    for (auto names = variables_.rbegin(); names != variables_.rend() && !symbol; ++names) {
        if (const auto found = names->find(name.text); found != names->end())
            symbol = found->second;
    }
    if (!symbol && name.text.starts_with("gl_")) {
        symbol = &tree_.symbols.emplace_back(
            Symbol{.name = name.text,
                   .type = typeOfBuiltInVariable(name.text),
                   .storage = name.text.starts_with("gl_Max") ? "const" : "",
                   .isGlobal = true});
        variables_.front()[name.text] = symbol;
    }
    if (!symbol) return;
    symbol->isUsed = true;
    name.symbol = symbol;
    name.type = symbol->type;
    name.isConstant = symbol->storage == "const";
}

void Scope::resolveCall(Expression& call, std::span<Expression* const> arguments) {
    std::vector<Type> types;
    for (const Expression* argument : arguments) types.push_back(argument->type);
    Signature signature{call.type, {}};
    call.function = overloadFor(call.text, types);
    if (call.type.isArray) {
        signature.parameters.assign(types.size(), call.type.element());
    } else if (call.function) {
        signature.result = call.function->result;
        for (const Symbol* parameter : call.function->parameters)
            signature.parameters.push_back(parameter->type);
        call.isConstant = false;
    } else if (const std::optional<Type> made = typeNamed(call.text)) {
        signature.result = *made;
        if (made->base == Type::Base::Struct) {
            const std::vector<const Symbol*>& members = tree_.structs.at(call.text);
            for (std::size_t i = 0; i < std::min(members.size(), types.size()); ++i)
                signature.parameters.push_back(members[i]->type);
        }
    } else {
        signature = builtInSignature(call.text, types);
    }
    call.type = signature.result;
    for (std::size_t i = 0; i < std::min(types.size(), signature.parameters.size()); ++i)
        convert(*arguments[i], signature.parameters[i]);
}

Type Scope::typeOfMember(const Type& whole, std::string_view name) const {
    if (whole.isArray) return name == "length" ? Type{Type::Base::Int} : Type{};
    if (whole.base == Type::Base::Struct) {
        const std::vector<const Symbol*>& members = tree_.structs.at(whole.name);
        for (std::size_t i = 0; i < std::min(members.size(), kMaxSearched); ++i) {
            if (members[i]->name == name) return members[i]->type;
        }
    }
    const auto picked = static_cast<int>(swizzleOf(name).size());
    return whole.isNumeric() && picked > 0 ? Type{whole.base, picked} : Type{};
}

/// GLSL takes the overload that fits exactly, or else the only one that fits after conversions.
const Function* Scope::overloadFor(std::string_view name, std::span<const Type> arguments) const {
    const auto known = overloads_.find(name);
    if (known == overloads_.end()) return nullptr;
    std::vector<const Function*> converting;
    for (const Function* function : known->second) {
        const Match match = matchOf(*function, arguments);
        if (match == Match::Exact) return function;
        if (match == Match::Converted) converting.push_back(function);
    }
    return converting.size() == 1 ? converting[0] : nullptr;
}

}  // namespace glassbox::glsl

#include "glsl/types.h"

#include <algorithm>

#include "glsl/tokens.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

using Base = Type::Base;

constexpr std::string_view kFloatFunctions =
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 "
    "log2 sqrt inversesqrt floor trunc round roundEven ceil fract mod modf mix step smoothstep "
    "cross normalize faceforward reflect refract inverse matrixCompMult dFdx dFdy fwidth";

/// Of a function that takes floats, and scalars beside vectors.
Signature floatSignature(std::span<const Type> arguments) {
    Signature signature{{Base::Float}, {}};
    for (const Type& argument : arguments) {
        signature.parameters.push_back(argument.asFloat());
        if (argument.components() > signature.result.components())
            signature.result = argument.asFloat();
    }
    return signature;
}

Signature samplingSignature(std::string_view name, std::span<const Type> arguments) {
    const std::string_view sampler = arguments[0].name;
    if (name == "textureSize") {
        const bool layered = sampler.ends_with("3D") || sampler.ends_with("Array");
        return {{Base::Int, layered ? 3 : (sampler.ends_with("1D") ? 1 : 2)}, {}};
    }
    Signature signature = floatSignature(arguments);
    if (name.starts_with("texelFetch")) signature.parameters.clear();
    if (name.ends_with("Offset") && !signature.parameters.empty()) signature.parameters.resize(2);
    signature.result = {Base::Float, sampler.ends_with("Shadow") ? 1 : 4};
    if (!sampler.starts_with('s'))
        signature.result.base = sampler.starts_with('i') ? Base::Int : Base::Uint;
    return signature;
}

}  // namespace

Type Type::element() const {
    if (isArray) return {base, rows, columns, false, name};
    return isNumeric() ? Type{base, columns > 1 ? rows : 1} : Type{};
}

std::optional<Type> builtInType(std::string_view word) {
    if (classify(word) != WordKind::Type) return std::nullopt;
    if (word == "void") return Type{Base::Void};
    if (word.find("sampler") != std::string_view::npos)
        return Type{.base = Base::Sampler, .name = word};
    if (word.starts_with("mat")) return Type{Base::Float, word.back() - '0', word[3] - '0'};
    switch (word.front()) {
        case 'b': return Type{Base::Bool, componentsOf(word)};
        case 'i': return Type{Base::Int, componentsOf(word)};
        case 'u': return Type{Base::Uint, componentsOf(word)};
        default: return Type{Base::Float, componentsOf(word)};
    }
}

Type typeOfBuiltInVariable(std::string_view name) {
    if (isListed("gl_VertexID gl_InstanceID gl_PrimitiveID", name)) return {Base::Int};
    if (isListed("gl_Position gl_FragCoord gl_FragColor", name)) return {Base::Float, 4};
    if (isListed("gl_PointSize gl_FragDepth", name)) return {Base::Float};
    if (name == "gl_PointCoord") return {Base::Float, 2};
    if (name == "gl_FrontFacing") return {Base::Bool};
    return name == "gl_FragData" ? Type{Base::Float, 4, 1, true} : Type{};
}

Type typeOfLiteral(std::string_view literal) {
    const auto hasAny = [&](const char* marks) {
        return literal.find_first_of(marks) != std::string_view::npos;
    };
    if (literal == "true" || literal == "false") return {Base::Bool};
    if (hasAny(".eE") && !hasAny("xX")) return {Base::Float};
    return {hasAny("uU") ? Base::Uint : Base::Int};
}

Type typeOfBinary(std::string_view symbol, const Type& left, const Type& right) {
    if (symbol == ",") return right;
    if (isListed("|| ^^ && == != < > <= >=", symbol)) return {Base::Bool};
    if (!left.isNumeric() || !right.isNumeric()) return {};
    if (symbol == "*" && left.isMatrix() && !right.isScalar())
        return {Base::Float, left.rows, right.columns};
    if (symbol == "*" && left.isVector() && right.isMatrix()) return {Base::Float, right.columns};
    Type result = right.components() > left.components() ? right : left;
    result.base = right.isFloat() ? Base::Float : left.base;
    return result;
}

Signature builtInSignature(std::string_view name, std::span<const Type> arguments) {
    if (arguments.empty()) return {};
    const Type& first = arguments[0];
    if (first.base == Base::Sampler)
        return name.starts_with("tex") ? samplingSignature(name, arguments) : Signature{};
    const bool allKnown = std::ranges::all_of(arguments, &Type::isKnown);
    const bool hasFloat = std::ranges::any_of(arguments, &Type::isFloat);
    Signature signature = floatSignature(arguments);
    if (isListed("abs sign min max clamp", name)) {
        if (!hasFloat) return {allKnown ? first : Type{}, {}};
    } else if (isListed("lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual isnan "
                        "isinf not",
                        name)) {
        if (!hasFloat) signature.parameters.clear();
        signature.result.base = Base::Bool;
    } else if (isListed("length distance dot determinant", name)) {
        signature.result = {Base::Float};
        return signature;
    } else if (name == "transpose") {
        signature.result = {Base::Float, first.columns, first.rows};
    } else if (name == "outerProduct") {
        signature.result = {Base::Float, first.rows, arguments.back().rows};
    } else if (!isListed(kFloatFunctions, name)) {
        return {isListed("any all", name) ? Type{Base::Bool} : Type{}, {}};
    }
    if (!allKnown) signature.result = {};
    return signature;
}

std::vector<int> swizzleOf(std::string_view letters) {
    for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
        if (letters.size() > 4 || letters.find_first_not_of(set) != std::string_view::npos)
            continue;
        std::vector<int> picked;
        for (const char letter : letters) picked.push_back(static_cast<int>(set.find(letter)));
        return picked;
    }
    return {};
}

}  // namespace glassbox::glsl

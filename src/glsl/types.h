#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The types of GLSL's own numbers, variables, operators and functions.

namespace glassbox::glsl {

struct Type {
    enum class Base : std::uint8_t { Unknown, Void, Bool, Int, Uint, Float, Sampler, Struct };

    Base base = Base::Unknown;
    int rows = 1;  ///< The components of a vector, or of one column of a matrix.
    int columns = 1;
    bool isArray = false;
    std::string_view name;  ///< Of a struct or a sampler type.

    bool operator==(const Type&) const = default;
    bool isKnown() const { return base != Base::Unknown; }
    bool isFloat() const { return base == Base::Float && !isArray; }
    bool isInteger() const { return (base == Base::Int || base == Base::Uint) && !isArray; }
    /// A scalar, a vector or a matrix.
    bool isNumeric() const { return base >= Base::Bool && base <= Base::Float && !isArray; }
    bool isScalar() const { return isNumeric() && rows == 1; }
    bool isVector() const { return isNumeric() && rows > 1 && columns == 1; }
    bool isMatrix() const { return isNumeric() && columns > 1; }
    int components() const { return rows * columns; }
    /// The same shape, made of floats.
    Type asFloat() const { return {Base::Float, rows, columns}; }
    /// What a subscript gives.
    Type element() const;
};

struct Signature {
    Type result;
    std::vector<Type> parameters;  ///< May stop short of the last ones.
};

/// Nothing if the word is not a built-in type.
std::optional<Type> builtInType(std::string_view word);
Type typeOfBuiltInVariable(std::string_view name);
Type typeOfLiteral(std::string_view literal);
Type typeOfBinary(std::string_view symbol, const Type& left, const Type& right);
/// The form of a built-in function that takes these arguments.
Signature builtInSignature(std::string_view name, std::span<const Type> arguments);

/// The components that "xy" or "bgr" picks; none if that is no swizzle.
std::vector<int> swizzleOf(std::string_view letters);

}  // namespace glassbox::glsl

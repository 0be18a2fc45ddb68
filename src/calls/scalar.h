#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "calls/gl_names.h"

namespace glassbox {

/// How one number is stored in a buffer.
enum class Scalar : std::uint8_t { I8, U8, I16, U16, I32, U32, U64, F16, F32, F64 };

std::span<const Named<Scalar>> namesOf(Scalar);

std::size_t sizeOf(Scalar type);
constexpr bool isInteger(Scalar type) { return type <= Scalar::U64; }

/// The number that a pointer or draw call of this type takes the bytes to be.
Scalar scalarOf(DataType type);
inline std::size_t sizeOf(DataType type) { return sizeOf(scalarOf(type)); }

struct Range {
    double lowest;
    double highest;
};
/// The finite values that the type can hold.
Range rangeOf(Scalar type);

/// Whether storing `value` loses nothing but a float's last digits.
bool fits(Scalar type, double value);

/// Little-endian, at any alignment.
double loadScalar(Scalar type, const std::byte* from);
/// Stores the nearest value that the type can hold.
void storeScalar(Scalar type, double value, std::byte* to);

}  // namespace glassbox

#include "calls/scalar.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <glm/gtc/packing.hpp>

namespace glassbox {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
T loadAs(const std::byte* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
void storeAs(T value, std::byte* to) {
    std::memcpy(to, &value, sizeof value);
}

template <class T>
constexpr Range rangeOfType() {
    return {static_cast<double>(std::numeric_limits<T>::lowest()),
            static_cast<double>(std::numeric_limits<T>::max())};
}

}  // namespace

std::span<const Named<Scalar>> namesOf(Scalar) {
    using enum Scalar;
    static constexpr Named<Scalar> kNames[] = {
        {F32, "f32"}, {F16, "f16"}, {F64, "f64"}, {I8, "i8"},   {U8, "u8"},
        {I16, "i16"}, {U16, "u16"}, {I32, "i32"}, {U32, "u32"}, {U64, "u64"}};
    return kNames;
}

std::size_t sizeOf(Scalar type) {
    constexpr std::size_t kSizes[] = {1, 1, 2, 2, 4, 4, 8, 2, 4, 8};
    return kSizes[static_cast<std::size_t>(type)];
}

Scalar scalarOf(DataType type) {
    switch (type) {
        case DataType::Byte: return Scalar::I8;
        case DataType::UnsignedByte: return Scalar::U8;
        case DataType::Short: return Scalar::I16;
        case DataType::UnsignedShort: return Scalar::U16;
        case DataType::Int: return Scalar::I32;
        case DataType::UnsignedInt: return Scalar::U32;
        case DataType::HalfFloat: return Scalar::F16;
        case DataType::Double: return Scalar::F64;
        case DataType::Float: break;
    }
    return Scalar::F32;
}

Range rangeOf(Scalar type) {
    switch (type) {
        case Scalar::I8: return rangeOfType<std::int8_t>();
        case Scalar::U8: return rangeOfType<std::uint8_t>();
        case Scalar::I16: return rangeOfType<std::int16_t>();
        case Scalar::U16: return rangeOfType<std::uint16_t>();
        case Scalar::I32: return rangeOfType<std::int32_t>();
        case Scalar::U32: return rangeOfType<std::uint32_t>();
        case Scalar::U64: return {0, 0x1p53};  // Values pass through doubles, exact up to here.
        case Scalar::F16: return {-65504, 65504};
        case Scalar::F32: return rangeOfType<float>();
        case Scalar::F64: break;
    }
    return rangeOfType<double>();
}

bool fits(Scalar type, double value) {
    const Range range = rangeOf(type);
    if (isInteger(type)) {
        return value >= range.lowest && value <= range.highest && value == std::floor(value);
    }
    // The shortest spelling of the largest float is a little above it.
    return !std::isfinite(value) || std::abs(value) / (1 + 1e-7) <= range.highest;
}

double loadScalar(Scalar type, const std::byte* from) {
    switch (type) {
        case Scalar::I8: return loadAs<std::int8_t>(from);
        case Scalar::U8: return loadAs<std::uint8_t>(from);
        case Scalar::I16: return loadAs<std::int16_t>(from);
        case Scalar::U16: return loadAs<std::uint16_t>(from);
        case Scalar::I32: return loadAs<std::int32_t>(from);
        case Scalar::U32: return loadAs<std::uint32_t>(from);
        case Scalar::U64: return static_cast<double>(loadAs<std::uint64_t>(from));
        case Scalar::F16: return glm::unpackHalf1x16(loadAs<std::uint16_t>(from));
        case Scalar::F32: return loadAs<float>(from);
        case Scalar::F64: break;
    }
    return loadAs<double>(from);
}

void storeScalar(Scalar type, double value, std::byte* to) {
    if (isInteger(type)) value = std::isnan(value) ? 0 : std::round(value);
    if (isInteger(type) || std::isfinite(value)) {
        const Range range = rangeOf(type);
        value = std::clamp(value, range.lowest, range.highest);
    } else if (std::isnan(value)) {
        value = std::numeric_limits<double>::quiet_NaN();  // The one NaN that a file can spell.
    }
    if (isInteger(type)) {
        const auto whole = static_cast<std::int64_t>(value);
        std::memcpy(to, &whole, sizeOf(type));
    } else if (type == Scalar::F16) {
        storeAs(glm::packHalf1x16(static_cast<float>(value)), to);
    } else if (type == Scalar::F32) {
        storeAs(static_cast<float>(value), to);
    } else {
        storeAs(value, to);
    }
}

}  // namespace glassbox

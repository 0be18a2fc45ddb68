#include "calls/fetch.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "calls/scalar.h"

namespace glassbox {
namespace {

constexpr std::int64_t kLargestGlInt = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t kLargestWebGlStride = 255;
/// GL 4.4 set this limit, and drivers keep to it whichever version is asked for.
constexpr std::int64_t kLargestStride = 2048;

/// The rule of GL 4.2 and ES 3, which drivers follow whatever version they report.
double normalize(double value, Scalar type) {
    return std::max(value / rangeOf(type).highest, -1.0);
}

/// Reads the 32 bits of a component as the receiver's type.
double reinterpretComponent(double value, bool sentAsInteger, BaseType receiver) {
    const std::uint32_t bits = sentAsInteger
                                   ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value))
                                   : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    if (receiver == BaseType::Int) return static_cast<std::int32_t>(bits);
    if (receiver == BaseType::Uint) return bits;
    return std::bit_cast<float>(bits);
}

}  // namespace

Fault pointerFault(const Layout& layout, Profile profile) {
    const bool webGl = isWebGl(profile);
    if (layout.size < 1 || layout.size > 4) return Fault::PointerSize;
    if (layout.stride < 0) return Fault::NegativeStride;
    if (layout.stride > (webGl ? kLargestWebGlStride : kLargestStride))
        return Fault::StrideTooLarge;
    if (layout.integer && !isInteger(layout.type)) return Fault::PointerType;
    if (!webGl) return Fault::None;
    const bool isLater = layout.type == DataType::Int || layout.type == DataType::UnsignedInt ||
                         layout.type == DataType::HalfFloat;
    if (layout.type == DataType::Double || (isLater && profile == Profile::WebGl1))
        return Fault::PointerType;
    if (layout.offset < 0 || layout.offset > kLargestGlInt) return Fault::PointerOffset;
    return isAligned(layout) ? Fault::None : Fault::PointerMisaligned;
}

bool isAligned(const Layout& layout) {
    // Each size is a power of two.
    return (static_cast<std::uint64_t>(layout.stride | layout.offset) &
            (sizeOf(layout.type) - 1)) == 0;
}

BaseType deliveredType(const Layout& layout) {
    if (!layout.integer) return BaseType::Float;
    return isIndexType(layout.type) ? BaseType::Uint : BaseType::Int;
}

std::int64_t elementBytes(const Layout& layout) {
    return layout.size * static_cast<std::int64_t>(sizeOf(layout.type));
}

std::int64_t effectiveStride(const Layout& layout) {
    return layout.stride == 0 ? elementBytes(layout) : layout.stride;
}

ByteRange bytesRead(const Layout& layout, std::uint32_t vertex) {
    constexpr std::int64_t kFarOutside = std::int64_t{1} << 61U;
    const std::int64_t begin = std::clamp(layout.offset, -kFarOutside, kFarOutside) +
                               std::min(effectiveStride(layout) * vertex, kFarOutside);
    return {begin, begin + elementBytes(layout)};
}

std::int64_t verticesInside(const Layout& layout, std::size_t bufferBytes) {
    const std::int64_t lastStart = static_cast<std::int64_t>(bufferBytes) - elementBytes(layout);
    if (layout.offset < 0 || layout.offset > lastStart) return 0;
    return (lastStart - layout.offset) / effectiveStride(layout) + 1;
}

std::int64_t verticesInside(const Pointer& pointer) {
    if (!pointer.bytes || isRefused(pointer.layout)) return 0;
    return verticesInside(pointer.layout, pointer.bytes->size());
}

std::optional<glm::dvec4> fetch(const Pointer& pointer, std::uint32_t vertex) {
    glm::dvec4 value(0, 0, 0, 1);
    if (!pointer.enabled) return pointer.constant;
    if (vertex >= verticesInside(pointer)) return std::nullopt;

    const Layout& layout = pointer.layout;
    const Scalar type = scalarOf(layout.type);
    const std::byte* from = pointer.bytes->data() + bytesRead(layout, vertex).begin;
    for (int i = 0; i < layout.size; ++i, from += sizeOf(type)) {
        value[i] = loadScalar(type, from);
        if (layout.normalized && !layout.integer && isInteger(type))
            value[i] = normalize(value[i], type);
    }
    return value;
}

std::optional<glm::dvec4> fetchAs(const Pointer& pointer, std::uint32_t vertex, BaseType receiver) {
    std::optional<glm::dvec4> value = fetch(pointer, vertex);
    if (!value || !pointer.enabled) return value;
    for (int i = 0; i < 4; ++i) {
        (*value)[i] = reinterpretComponent((*value)[i], pointer.layout.integer, receiver);
    }
    return value;
}

std::vector<InputSlot> inputSlots(const LinkedProgram& program) {
    std::vector<InputSlot> slots;
    for (std::size_t i = 0; i < program.inputs.size(); ++i) {
        const Variable& input = program.inputs[i];
        const int end = input.location + input.type.columns * input.arraySize;
        for (int location = input.location; location < std::min(end, kAttributeLocations);
             ++location) {
            slots.push_back({i, location, input.type.base});
        }
    }
    return slots;
}

}  // namespace glassbox

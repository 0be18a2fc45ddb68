#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include "calls/draw_input.h"

namespace glassbox {

/// Why GL refuses a pointer call outright.
Fault pointerFault(const Layout& layout, Profile profile);
/// Whether desktop GL does.
inline bool isRefused(const Layout& layout) {
    return pointerFault(layout, Profile::Desktop) != Fault::None;
}
/// Whether every component starts at a multiple of its size.
bool isAligned(const Layout& layout);
/// The kind of number that the pointer hands to a shader.
BaseType deliveredType(const Layout& layout);

// The rest need a layout that is not refused.

/// Bytes that one vertex reads.
std::int64_t elementBytes(const Layout& layout);
/// The stride, with 0 standing for tightly packed.
std::int64_t effectiveStride(const Layout& layout);

/// offset + vertex * stride. It may lie outside the buffer, and saturates far outside any.
ByteRange bytesRead(const Layout& layout, std::uint32_t vertex);
/// Vertices 0 to this number less one lie wholly inside a buffer of that size.
std::int64_t verticesInside(const Layout& layout, std::size_t bufferBytes);
/// The same for the pointer's own buffer; 0 without one, or if its layout is refused.
std::int64_t verticesInside(const Pointer& pointer);

/// The four components that the pointer delivers, or nothing if their bytes do not exist.
std::optional<glm::dvec4> fetch(const Pointer& pointer, std::uint32_t vertex);
/// The same as a shader input of type `receiver` sees them. Where one is an integer and the other
/// is not, GL leaves the value undefined; Glassbox passes the bits on, as drivers do.
std::optional<glm::dvec4> fetchAs(const Pointer& pointer, std::uint32_t vertex, BaseType receiver);

/// One location that a program reads. A matrix input takes one for each column.
struct InputSlot {
    std::size_t input = 0;  ///< Index into LinkedProgram::inputs.
    int location = 0;
    BaseType base = BaseType::Float;
};
std::vector<InputSlot> inputSlots(const LinkedProgram& program);

}  // namespace glassbox

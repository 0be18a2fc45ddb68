#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "calls/faults.h"
#include "calls/layout.h"
#include "calls/limits.h"
#include "calls/linked_program.h"
#include "calls/raster_state.h"

namespace glassbox {

/// One row of a vertex array's table.
struct Pointer {
    bool enabled = false;
    Layout layout;
    Bytes bytes;  ///< Null if no buffer was bound when the pointer was set, or it never was.
    std::optional<std::size_t> buffer;     ///< Index into Scene::buffers.
    std::optional<std::size_t> attribute;  ///< Index into Mesh::attributes of what set it.
    std::int64_t divisor = 0;              ///< Above 0, it moves on once in so many instances.
    glm::dvec4 constant{0, 0, 0, 1};       ///< What is read while it is not enabled.
};

struct ByteRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;
    bool operator==(const ByteRange&) const = default;
};

/// Everything that GL holds when a draw call is made. It follows the calls, not the scene: a
/// pointer that GL refused, or a call that is switched off, leaves no trace here.
struct DrawInput {
    DrawRange range;
    Bytes indices;                              ///< Null without an index buffer.
    std::optional<std::uint32_t> restartIndex;  ///< The index that starts a new strip, fan or loop.
    Profile profile = Profile::Desktop;
    Fault fault = Fault::None;  ///< Of what is bound, for a range that has none of its own.
    std::array<Pointer, kAttributeLocations> pointers;
    std::shared_ptr<const LinkedProgram> program;  ///< Null if no linked program is in use.
    std::vector<Numbers> uniforms;                 ///< Parallel to LinkedProgram::uniforms.
    RasterState state;
    Viewport viewport;
};

}  // namespace glassbox

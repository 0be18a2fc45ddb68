#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "calls/draw_input.h"
#include "calls/scalar.h"

namespace glassbox {

/// What is wrong with a draw call's own arguments.
Fault rangeFault(const DrawRange& range, Profile profile);

/// One place in the sequence of vertices that a draw call asks for.
struct Element {
    enum class Kind : std::uint8_t {
        Vertex,
        MissingVertex,  ///< Some input's bytes do not exist.
        MissingIndex,   ///< The index itself lies past the end of the index buffer.
        Restart,        ///< It starts a new strip, fan or loop.
    };
    std::uint32_t vertex = 0;  ///< Its number in the buffers, gl_VertexID.
    Kind kind = Kind::Vertex;
};

/// Positions in the list of elements. Only the first cornersOf(mode) count.
using Corners = std::array<std::uint32_t, 3>;

struct Assembly {
    Fault fault = Fault::None;
    bool refused = false;  ///< For that fault, the call draws nothing at all.
    std::vector<Element> elements;
    /// Elements beyond the limit that are not listed; the data ends before any of them.
    std::int64_t unlisted = 0;
    std::vector<Corners> primitives;
    /// Elements that are too few to make a primitive.
    std::vector<std::uint32_t> leftovers;
};

/// WebGL2 always restarts there.
inline std::uint32_t largestIndex(DataType type) { return UINT32_MAX >> (32 - 8 * sizeOf(type)); }

/// Validates the call in 64 bits, reads the indices and groups the vertices.
Assembly assemble(const DrawInput& input);

/// Whether every corner has all its data.
bool isDefined(const Assembly& assembly, const Corners& corners, Mode mode);

/// How many vertices have data for every input that the program reads; nothing if it reads none.
std::optional<std::int64_t> verticesAvailable(const DrawInput& input);

}  // namespace glassbox

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "calls/gl_names.h"

namespace glassbox {

/// Bytes that never change, so equal pointers mean equal contents and copies cost nothing.
using Bytes = std::shared_ptr<const std::vector<std::byte>>;

/// The arguments of glVertexAttribPointer that say how to read a buffer.
struct Layout {
    std::int64_t size = 4;
    DataType type = DataType::Float;
    bool normalized = false;
    bool integer = false;  ///< Set through glVertexAttribIPointer.
    std::int64_t stride = 0;
    std::int64_t offset = 0;
    bool operator==(const Layout&) const = default;
};

/// The arguments of glDrawArrays or glDrawElements, and of their longer forms.
struct DrawRange {
    Mode mode = Mode::Triangles;
    std::int64_t first = 0;
    std::int64_t count = 0;
    std::optional<DataType> indexType;  ///< Makes it glDrawElements.
    std::int64_t indexOffset = 0;
    std::optional<std::int64_t> instances;  ///< Makes it an instanced call.
    std::int64_t baseVertex = 0;            ///< Added to each index. WebGL has none.
    auto operator<=>(const DrawRange&) const = default;
};

/// In pixels, from the bottom left.
struct Viewport {
    int x = 0, y = 0, width = 0, height = 0;
    bool operator==(const Viewport&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

}  // namespace glassbox

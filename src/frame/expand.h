#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frame/frame.h"

namespace glassbox {

/// What many items can share: a draw of the scene with one program and one state.
struct DrawKind {
    std::uint32_t draw = 0;
    std::uint32_t mesh = 0;
    std::uint32_t program = 0;
    RasterState state;
    bool hidden = false;

    // Known once the set-up is recorded.
    Name vertexArray = 0;
    /// An input without an array that reads something other than GL's initial value.
    struct ConstantInput {
        std::int64_t location = 0;
        std::uint32_t attribute = 0;
    };
    std::vector<ConstantInput> constants;
};

struct DrawItem {
    ItemId id = 0;
    std::uint32_t kind = 0;
    CrowdObject object;  ///< Only in a crowd.
};

std::vector<DrawKind> drawKinds(const Scene& scene);
/// Everything that is not hidden, in the scene's order.
std::vector<DrawItem> expand(const Scene& scene, std::optional<ItemId> only);
/// The first item of each kind, and `focus`.
std::vector<DrawItem> expandSamples(const Scene& scene, std::size_t kindCount,
                                    std::optional<ItemId> focus);

/// The matrices that strategies know by name.
inline constexpr std::string_view kViewUniform = "view";
inline constexpr std::string_view kProjectionUniform = "projection";

/// Nothing unless the draw sets that uniform to 16 numbers.
std::optional<glm::dmat4> matrixUniform(const Draw& draw, std::string_view name, Moment moment);

}  // namespace glassbox

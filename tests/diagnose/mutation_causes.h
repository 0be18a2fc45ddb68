#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "diagnose/finding.h"

namespace glassbox {

/// A finding that is the right cause although it stands at another field than the mutated one,
/// because the broken scene cannot show which of two fields was changed.
struct OtherEnd {
    std::string_view mutatedKey;
    std::vector<std::string_view> ids;
};

inline const std::vector<OtherEnd> kOtherEnds{
    // Less data than the draw asks for, or a draw that asks for more than there is.
    {".data", {"count-too-large", "count-in-components", "index-out-of-range", "range-start"}},
    // Data that has moved, or a matrix that does not follow it.
    {".data", {"outside-clip-volume", "outside-depth-range", "camera-inside"}},
    {".eye", {"outside-depth-range"}},
    // The colour, or the background.
    {".data", {"same-as-background"}},
    // The type that is stored, or the type that is read.
    {".type", {"type-mismatch", "index-type-mismatch"}},
    {".index_type", {"index-buffer-missing"}},
    // Where the indices start, or how many are drawn.
    {".index_offset", {"vertices-unused"}},
    // The winding, or what is culled. Only triangles are.
    {".cull", {"all-culled"}},
    {".mode", {"all-culled"}},
    {".scale", {"all-culled"}},
    {".front_face", {"matrix-mirrors"}},
    // Corners that lie outside while their triangle reaches in.
    {".mode", {"outside-clip-volume"}},
};

/// A uniform's steps and numbers, and a buffer's values, count as one field.
inline std::string_view wholeValueOf(std::string_view field) {
    for (const std::string_view start : {".uniforms.", ".data"}) {
        const std::size_t at = field.find(start);
        if (at != field.npos) return field.substr(0, field.find('.', at + start.size()));
    }
    return field;
}

inline bool namesCause(const Finding& finding, std::string_view mutated) {
    if (wholeValueOf(finding.field) == wholeValueOf(mutated)) return true;
    return std::ranges::any_of(kOtherEnds, [&](const OtherEnd& other) {
        return mutated.ends_with(other.mutatedKey) && std::ranges::count(other.ids, finding.id) > 0;
    });
}

}  // namespace glassbox

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "scene/scene.h"

namespace glassbox {

struct Image {
    Size size;
    /// Top row first, as in an image file.
    std::vector<Rgba> pixels;

    const Rgba& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.width + x];
    }
    bool operator==(const Image&) const = default;
};

/// The largest difference in any of red, green and blue.
inline int colourDistance(Rgba a, Rgba b) {
    // Most pixels of pictures that are compared are equal.
    if (std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b)) return 0;
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}
/// A colour as GL stores it in the picture.
Rgba toRgba(const glm::dvec4& colour);

/// Pixels further than `tolerance` from `colour`.
std::size_t countUnlike(const Image& image, Rgba colour, int tolerance = 0);
/// Pixels further than `tolerance` apart; all of them if the sizes differ.
std::size_t countDifferences(const Image& a, const Image& b, int tolerance = 0);

/// The largest size of that shape inside `room`, at least one pixel a side.
Size fitAspect(double aspect, Size room);

}  // namespace glassbox

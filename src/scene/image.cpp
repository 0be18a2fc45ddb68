#include "scene/image.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace glassbox {

Rgba toRgba(const glm::dvec4& colour) {
    const auto channel = [](double value) {
        return static_cast<std::uint8_t>(value > 0 ? std::lround(std::min(value, 1.0) * 255) : 0);
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b), channel(colour.a)};
}

std::size_t countUnlike(const Image& image, Rgba colour, int tolerance) {
    return static_cast<std::size_t>(std::ranges::count_if(
        image.pixels, [&](Rgba pixel) { return colourDistance(pixel, colour) > tolerance; }));
}

std::size_t countDifferences(const Image& a, const Image& b, int tolerance) {
    if (a.size != b.size) return std::max(a.pixels.size(), b.pixels.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (colourDistance(a.pixels[i], b.pixels[i]) > tolerance) ++count;
    }
    return count;
}

Size fitAspect(double aspect, Size room) {
    aspect = aspect > 0 ? std::clamp(aspect, 0.125, 8.0) : 1.0;
    const double height = std::min<double>(room.height, room.width / aspect);
    return {std::max(1, static_cast<int>(std::lround(height * aspect))),
            std::max(1, static_cast<int>(std::lround(height)))};
}

}  // namespace glassbox

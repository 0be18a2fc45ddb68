#pragma once

#include <algorithm>
#include <cmath>

#include "calls/fetch.h"
#include "ui/field_registry.h"

namespace glassbox::ui {

/// Where the bytes of one buffer lie across the screen.
struct ByteRuler {
    float left = 0, right = 0;
    double firstByte = 0;  ///< At `left`.
    double pixelsPerByte = 1;

    double bytesInView() const { return (right - left) / pixelsPerByte; }
    double byteAt(float x) const { return firstByte + (x - left) / pixelsPerByte; }
    ByteRange visible() const {
        return {static_cast<std::int64_t>(std::floor(firstByte)),
                static_cast<std::int64_t>(std::ceil(byteAt(right)))};
    }

    /// Stops well off the screen, since a stride can be any number.
    float xOf(std::int64_t byte) const {
        constexpr double kOffScreen = 4000;
        const double x = left + (static_cast<double>(byte) - firstByte) * pixelsPerByte;
        return static_cast<float>(std::round(std::clamp(x, left - kOffScreen, right + kOffScreen)));
    }
    /// Leaves a hairline between neighbours.
    Rect rectOf(ByteRange range, float top, float height) const {
        return {{xOf(range.begin), top}, {xOf(range.end) - 1, top + height}};
    }
};

}  // namespace glassbox::ui

#include "scene/pixel_rows.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <fmt/format.h>

#include "calls/limits.h"
#include "scene/field_values.h"

namespace glassbox {
namespace {

Rgba parseHexColour(std::string_view word) {
    Rgba colour{0, 0, 0, 255};
    bool valid = word.starts_with('#') && (word.size() == 7 || word.size() == 9);
    for (std::size_t i = 0; valid && i < word.size() / 2; ++i) {
        const char* digits = word.data() + 1 + 2 * i;
        valid = std::from_chars(digits, digits + 2, colour[i], 16).ptr == digits + 2;
    }
    if (!valid) throw FieldError(fmt::format("\"{:.20}\" is not #rrggbb or #rrggbbaa.", word));
    return colour;
}

}  // namespace

FieldValue readPixelRows(const Texture& texture) {
    std::vector<std::string> rows(texture.height);
    for (std::size_t i = 0; i < texture.pixels.size(); ++i) {
        const auto [r, g, b, a] = texture.pixels[i];
        std::string& row = rows[rows.size() - 1 - i / texture.width];
        row += fmt::format("{}#{:02x}{:02x}{:02x}", row.empty() ? "" : " ", r, g, b);
        if (a != 255) row += fmt::format("{:02x}", a);
    }
    return rows;
}

void writePixelRows(Texture& texture, const FieldValue& value) {
    const auto rows = valueAs<std::vector<std::string>>(value);
    std::vector<Rgba> pixels;
    std::size_t width = 0;
    for (std::size_t done = 1; done <= rows.size(); ++done) {
        std::istringstream words(rows[rows.size() - done]);
        for (std::string word; words >> word;) pixels.push_back(parseHexColour(word));
        if (done == 1) width = pixels.size();
        if (pixels.size() != done * width) throw FieldError("The rows differ in length.");
    }
    if (pixels.empty() || std::max(width, rows.size()) > kMaxTextureSide) {
        throw FieldError(fmt::format("A texture has 1 to {} pixels a side.", kMaxTextureSide));
    }
    texture.width = static_cast<int>(width);
    texture.height = static_cast<int>(rows.size());
    texture.pixels = Texels(pixels);
}

}  // namespace glassbox

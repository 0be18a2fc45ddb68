#include "scene/column_names.h"

#include <algorithm>
#include <array>

#include "scene/text.h"

namespace glassbox {
namespace {

using Spellings = std::array<std::string_view, 4>;

/// Any of the stems followed by the nth ending is a name for the nth of the usual ones.
struct ColumnFamily {
    Spellings usual;
    std::array<std::string_view, 7> stems;
    Spellings endings;
};

constexpr Spellings kAxes{"x", "y", "z", "w"}, kChannels{"r", "g", "b", "a"};
constexpr Spellings kChannelWords{"red", "green", "blue", "alpha"};
constexpr Spellings kNormalAxes{"nx", "ny", "nz", "nw"}, kTextureAxes{"u", "v", "p", "q"};

constexpr ColumnFamily kColumnFamilies[] = {
    {kAxes, {"", "p", "pos", "position", "v", "vert", "vertex"}, kAxes},
    {kChannels, {"", "c", "col", "color", "colour", "diffuse", "vertex"}, kChannels},
    {kChannels, {"", "c", "col", "color", "colour", "diffuse", "vertex"}, kChannelWords},
    {kNormalAxes, {"n", "nor", "nrm", "norm", "normal", "vn", "vertexnormal"}, kAxes},
    {kTextureAxes, {"", "t", "tc", "tex", "texture", "texcoord", "uv"}, kTextureAxes},
    {kTextureAxes, {"", "t", "tc", "tex", "texture", "texcoord", "uv"}, {"s", "t", "p", "q"}},
    {kTextureAxes, {"st", "t", "tc", "tex", "texture", "texcoord", "uv"}, kAxes}};

}  // namespace

std::optional<std::string> usualColumnName(std::string_view name) {
    std::string letters = lowerCase(name.substr(0, name.find_first_of("[(")));
    std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
    for (const ColumnFamily& family : kColumnFamilies) {
        for (std::size_t i = 0; i < family.endings.size(); ++i) {
            if (!letters.ends_with(family.endings[i])) continue;
            const std::string_view stem(letters.data(), letters.size() - family.endings[i].size());
            if (std::ranges::count(family.stems, stem) > 0) return std::string(family.usual[i]);
        }
    }
    return std::nullopt;
}

}  // namespace glassbox

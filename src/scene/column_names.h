#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glassbox {

/// The short name for what a column holds, however a header spells it: "x" of "pos_x" or "X [m]",
/// "r" of "Red", "nx" of "normal.x", "u" of "s". Nothing for a name that says none of these.
std::optional<std::string> usualColumnName(std::string_view name);

}  // namespace glassbox

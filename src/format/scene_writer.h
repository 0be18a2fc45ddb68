#pragma once

#include <string>
#include <string_view>

#include "scene/fields.h"

// Scenes inside other files.

namespace glassbox {

/// A TOML string that reads back as `text`.
std::string tomlString(std::string_view text);
/// The same, without quotes where a key needs none.
std::string tomlKey(std::string_view text);
std::string tomlValue(const FieldValue& value);

/// The scene's keys and tables, to follow the header of the table at `path`: "step.scene".
/// The file has to name formatFor(scene).
std::string formatSceneTable(const Scene& scene, std::string_view path);

}  // namespace glassbox

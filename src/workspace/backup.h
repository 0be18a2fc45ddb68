#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "workspace/saved_work.h"

namespace glassbox {

/// All saved work as a zip archive of scene files.
std::string packBackup(const SavedWork& saved);

/// Adds what such an archive holds and storage lacks. A notebook is never merged with one that is
/// here, and takes its place only if that one is empty. Returns the number of scenes added, or
/// nothing for an archive of something else. Throws FileError, and has then added nothing.
std::optional<std::size_t> restoreBackup(SavedWork& saved, const std::filesystem::path& file);

}  // namespace glassbox

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "format/file_error.h"

namespace glassbox {

// Text that names a file is UTF-8 on every platform.
std::filesystem::path toPath(std::string_view utf8);
std::string toUtf8(const std::filesystem::path& path);

/// Throws FileError, naming `file`, beyond kMaxFileBytes.
void requireWithinFileLimit(std::size_t bytes, std::string_view file);

/// All of a file's bytes. Throws FileError, also beyond kMaxFileBytes.
std::string readFile(const std::filesystem::path& path);

/// At most the first `count` of them. Throws FileError.
std::string readStart(const std::filesystem::path& path, std::size_t count);

/// A file's bytes as UTF-8: those that Notepad calls Unicode are converted. Throws FileError.
std::string textOf(std::string bytes, std::string_view file);
inline std::string readText(const std::filesystem::path& path) {
    return textOf(readFile(path), toUtf8(path));
}

/// The files directly in a folder, by name, without hidden ones. Throws FileError.
std::vector<std::filesystem::path> listFiles(const std::filesystem::path& folder);

/// Throws FileError if a command's output is its own input under any name.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// Replaces the file in one step: after any failure the old one is still whole. Throws FileError.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace glassbox

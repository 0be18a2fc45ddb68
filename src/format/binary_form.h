#pragma once

#include <cstddef>
#include <string>

#include "format/toml_reading.h"
#include "scene/scene.h"

// A large buffer or texture is stored as the bytes that GL receives, in base64, under this key.

namespace glassbox {

inline constexpr std::string_view kBytesKey = "bytes";

/// Whether there are too many for anyone to read as numbers.
bool takesBinaryForm(const Bytes& bytes);

/// A TOML string of several lines.
std::string tomlBytes(const Bytes& bytes);

// Both read the table's kBytesKey, and throw FileError. A buffer must already have its types.
void readBinaryForm(TableReader& table, Buffer& buffer);
void readBinaryForm(TableReader& table, Texture& texture);

}  // namespace glassbox

#pragma once

#include <string_view>

namespace glassbox {

/// For a file that could not be read as one of Glassbox's own: throws a FileError that says what
/// it is, if its bytes or its name tell. Returns if it may be one of ours with a mistake in it.
void refuseForeignFile(std::string_view bytes, std::string_view file);

}  // namespace glassbox

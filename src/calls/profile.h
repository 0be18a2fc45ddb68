#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace glassbox {

/// Which GL a list of calls is made to. Each has all the functions of those before it.
enum class Profile : std::uint8_t { WebGl1, WebGl2, Desktop };

constexpr bool isWebGl(Profile profile) { return profile != Profile::Desktop; }

/// A text that names GL's functions and constants as C does, with those names as the profile has
/// them: "glGenBuffers" and "GL_FLOAT" are "gl.createBuffer" and "gl.FLOAT" in WebGL.
std::string inWordsOf(Profile profile, std::string_view text);

}  // namespace glassbox

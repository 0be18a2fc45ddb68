#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

// Small operations on text that several modules need.

namespace glassbox {

/// ASCII's control characters, line breaks and tabs among them.
constexpr bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

/// Of the ASCII letters.
std::string lowerCase(std::string_view text);
/// In quotes, and short enough for a message.
std::string quoteBriefly(std::string_view text);
/// Safe between tags and in an attribute's double quotes.
std::string escapeHtml(std::string_view text);

/// "20,000" of "20000".
std::string groupThousands(std::string digits);
std::string withThousands(std::integral auto number) {
    return groupThousands(std::to_string(number));
}

std::string pluralOf(std::string_view noun);
/// "1 vertex", "3 vertices", "2,400 bytes".
std::string counted(std::integral auto count, std::string_view noun) {
    return withThousands(count) + " " + (count == 1 ? std::string(noun) : pluralOf(noun));
}
/// "point", "line" or "triangle".
std::string_view primitiveNoun(int corners);

}  // namespace glassbox

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glassbox {

inline constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr std::string_view kBase64Url =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Padded with "=", except in the alphabet for URLs.
std::string toBase64(std::string_view bytes, std::string_view digits);
/// Passes over white space and stops at any other character that is not a digit.
std::string fromBase64(std::string_view text, std::string_view digits);
/// Nothing if the text holds more than kBase64's digits, their padding and white space.
std::optional<std::string> fromPureBase64(std::string_view text);

}  // namespace glassbox

#include "format/base64.h"

#include <array>
#include <cstdint>

namespace glassbox {
namespace {

constexpr std::string_view kBase64Blanks = " \t\n\v\f\r";

/// Leaves in `text` what follows the digits.
std::string takeBase64(std::string_view& text, std::string_view digits) {
    constexpr std::uint8_t kBlank = 64, kOther = 65;
    std::array<std::uint8_t, 256> meanings{};
    meanings.fill(kOther);
    for (const unsigned char blank : kBase64Blanks) meanings[blank] = kBlank;
    for (std::uint8_t i = 0; i < kBlank; ++i) meanings[static_cast<unsigned char>(digits[i])] = i;

    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0, count = 0;
    for (; !text.empty(); text.remove_prefix(1)) {
        const std::uint8_t digit = meanings[static_cast<unsigned char>(text.front())];
        if (digit == kBlank) continue;
        if (digit == kOther) break;
        bits = bits << 6U | digit;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count & 255U);
    }
    return bytes;
}

}  // namespace

std::string toBase64(std::string_view bytes, std::string_view digits) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    unsigned bits = 0, count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
    }
    if (count > 0) text += digits[bits << (6 - count) & 63U];
    while (digits != kBase64Url && text.size() % 4 != 0) text += '=';
    return text;
}

std::string fromBase64(std::string_view text, std::string_view digits) {
    return takeBase64(text, digits);
}

std::optional<std::string> fromPureBase64(std::string_view text) {
    std::string bytes = takeBase64(text, kBase64);
    while (text.starts_with('=')) text.remove_prefix(1);
    if (text.find_first_not_of(kBase64Blanks) != std::string_view::npos) return std::nullopt;
    return bytes;
}

}  // namespace glassbox

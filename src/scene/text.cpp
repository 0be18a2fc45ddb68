#include "scene/text.h"

#include <cctype>

#include <fmt/core.h>

namespace glassbox {

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string quoteBriefly(std::string_view text) {
    std::size_t length = 24;
    if (text.size() <= length) return '"' + std::string(text) + '"';
    while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // Inside a UTF-8 character.
    return '"' + std::string(text.substr(0, length)) + "...\"";
}

std::string escapeHtml(std::string_view text) {
    std::string html;
    for (const char c : text) {
        switch (c) {
            case '&': html += "&amp;"; break;
            case '<': html += "&lt;"; break;
            case '>': html += "&gt;"; break;
            case '"': html += "&quot;"; break;
            default: html += c;
        }
    }
    return html;
}

std::string groupThousands(std::string digits) {
    const std::size_t sign = digits.starts_with('-') ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string pluralOf(std::string_view noun) {
    if (noun.ends_with("ex")) return fmt::format("{}ices", noun.substr(0, noun.size() - 2));
    return fmt::format("{}s", noun);
}

std::string_view primitiveNoun(int corners) {
    if (corners == 1) return "point";
    return corners == 2 ? "line" : "triangle";
}

}  // namespace glassbox

#pragma once

#include "format/paste.h"
#include "scene/text.h"

// The parts of parsePaste. They take text with plain spaces and minus signs, and no comments.
namespace glassbox::paste {

/// Nothing if the text holds no bracketed list of numbers.
std::optional<PastedData> readArrayLiteral(std::string_view text);
PastedData readTable(std::string_view text, Comma comma);

/// A whole word as a finite number: "-.5f", "1e-3", "0xFF", "255u".
std::optional<double> parseLiteral(std::string_view word);
/// A number or a sum, as calculate() reads it. Throws a PasteError.
double calculateAt(std::size_t line, std::string_view text, bool inC);

/// Throws a PasteError that starts with the line.
[[noreturn]] void fail(std::size_t line, const std::string& cause, bool needsComma = false);

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
constexpr bool contains(std::string_view text, auto part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace glassbox::paste

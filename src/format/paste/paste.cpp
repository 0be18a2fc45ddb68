#include "format/paste.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include "calls/limits.h"
#include "format/arithmetic.h"
#include "format/paste/readers.h"

namespace glassbox {
namespace paste {
namespace {

bool startsLineComment(std::string_view text) {
    // A spreadsheet's "#DIV/0!" and a column called "#" are not comments.
    return text.starts_with("//") || text.starts_with("```") || text.starts_with("# ") ||
           text.starts_with("#\n") ||
           (text.size() > 1 && text[0] == '#' && text[1] >= 'a' && text[1] <= 'z');
}

/// Keeps every line break, so that messages can count lines.
std::string withoutComments(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        std::size_t length = 0;
        if (startsLineComment(rest)) {
            length = std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            if (!contains(rest.substr(2), "*/")) {
                const std::string_view before(text.data(), at);
                fail(std::ranges::count(before, '\n') + 1, "the comment /* is never closed.");
            }
            length = rest.find("*/", 2) + 2;
        }
        std::replace_if(&text[at], &text[at] + length, [](char c) { return c != '\n'; }, ' ');
    }
    return text;
}

}  // namespace

std::optional<double> parseLiteral(std::string_view word) {
    const std::size_t start = word.find_first_not_of("+-");
    if (start > 1 || !(isDigit(word[start]) || word[start] == '.')) return std::nullopt;
    const std::string terminated(word);
    char* end = nullptr;
    const double value = std::strtod(terminated.c_str(), &end);
    const std::string_view suffix = end;
    const bool whole = suffix.empty() || (suffix.size() == 1 && contains("fFuUlLd", suffix[0]));
    if (end == terminated.c_str() || !whole || !std::isfinite(value)) return std::nullopt;
    return value;
}

double calculateAt(std::size_t line, std::string_view text, bool inC) {
    try {
        const Calculation result = calculate(text);
        if (!std::isfinite(result.value)) fail(line, quoteBriefly(text) + " is not a number.");
        if (inC && result.differsInC) {
            fail(line, fmt::format("in C, {} drops the remainder of a division. Write one of its "
                                   "numbers with a point, or write the result.",
                                   quoteBriefly(text)));
        }
        return result.value;
    } catch (const ArithmeticError& error) {
        const std::string_view why = error.what();
        fail(line, why.starts_with(quoteBriefly(text))
                       ? std::string(why)
                       : fmt::format("{} cannot be worked out. {}", quoteBriefly(text), why));
    }
}

void fail(std::size_t line, const std::string& cause, bool needsComma) {
    throw PasteError(fmt::format("Line {}: {}", line, cause), needsComma);
}

}  // namespace paste

PastedData parsePaste(std::string_view text, Comma comma) {
    if (text.size() > kMaxFileBytes) {
        throw PasteError(fmt::format("The text is longer than {} MiB.", kMaxFileBytes >> 20U));
    }
    if (paste::contains(text, '\0')) {
        throw PasteError("This is not UTF-8 text. Open the file and copy the numbers from there.");
    }
    const std::string plain = paste::withoutComments(withPlainCharacters(text));
    if (std::ranges::none_of(plain, paste::isDigit)) {
        throw PasteError("There are no numbers in the text.");
    }
    std::optional<PastedData> array = paste::readArrayLiteral(plain);
    return array ? std::move(*array) : paste::readTable(plain, comma);
}

}  // namespace glassbox

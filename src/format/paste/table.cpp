#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "format/paste/readers.h"
#include "scene/text.h"

namespace glassbox::paste {
namespace {

struct TextLine {
    std::size_t number = 0;
    std::string_view text;
};
using Cells = std::vector<std::string_view>;

/// What stands between cells.
enum class Gap : std::uint8_t { Semicolon, Tab, Comma, CommaAndSpace, CommaOrSpace, Spaces };

std::string_view trim(std::string_view text, std::string_view unwanted = " \t") {
    const std::size_t first = text.find_first_not_of(unwanted);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

/// Without the empty ones, such as a spreadsheet's ";;;".
std::vector<TextLine> linesOf(std::string_view text) {
    std::vector<TextLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!trim(line, " \t,;\"").empty()) lines.push_back({number, line});
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

/// "1/2/2024" and "2024-01-02" are what a spreadsheet makes of a number that it takes for a day.
bool isDate(std::string_view word) {
    return isDigit(word[0]) && word.find_first_not_of("0123456789/-") == std::string_view::npos &&
           (std::ranges::count(word, '/') == 2 || std::ranges::count(word, '-') == 2);
}

std::optional<double> parseNumber(std::string_view word) {
    if (const std::optional<double> literal = parseLiteral(word)) return literal;
    if (std::ranges::none_of(word, isDigit) || contains(word, ' ') || isDate(word))
        return std::nullopt;
    try {
        return calculateAt(0, word, false);
    } catch (const PasteError&) {
        return std::nullopt;  // It may be a name or a title.
    }
}

/// Makes one word of "1.0f / 3". Where only spaces part the cells, a lone "-" may be an empty one.
std::string withTightSums(std::string_view text) {
    const std::string_view operators =
        text.find_first_of(",;\t") == std::string_view::npos ? "*/" : "*/+-";
    const auto endsValue = [](char c) { return isDigit(c) || contains(".f)", c); };
    std::string tight;
    tight.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool spaced = text[at] == ' ' && at > 0 && at + 3 < text.size() &&
                            text[at + 2] == ' ' && contains(operators, text[at + 1]) &&
                            endsValue(text[at - 1]);
        tight += text[spaced ? at + 1 : at];
        if (spaced) at += 2;
    }
    return tight;
}

/// The first thing in the text that is no number, however commas are read; else empty.
std::string_view firstWord(std::string_view text) {
    constexpr std::string_view kBetween = " \t,;\"";
    for (text = trim(text, kBetween); !text.empty();) {
        const std::string_view word = text.substr(0, text.find_first_of(kBetween));
        if (!parseNumber(word)) return word;
        text = trim(text.substr(word.size()), kBetween);
    }
    return {};
}

bool isAllNumbers(const TextLine& line) { return firstWord(line.text).empty(); }

bool isTightComma(std::string_view text, std::size_t at) {
    return text[at] == ',' && at > 0 && isDigit(text[at - 1]) && at + 1 < text.size() &&
           isDigit(text[at + 1]);
}

bool endsCell(std::string_view text, std::size_t at, Gap gap) {
    switch (gap) {
        case Gap::Semicolon: return text[at] == ';';
        case Gap::Tab: return text[at] == '\t';
        case Gap::Comma: return text[at] == ',';
        case Gap::CommaAndSpace: return text[at] == ',' && !isTightComma(text, at);
        case Gap::CommaOrSpace: return text[at] == ',' || isBlank(text[at]);
        case Gap::Spaces: break;
    }
    return isBlank(text[at]);
}

Cells cellsOf(std::string_view text, Gap gap) {
    Cells cells;
    bool quoted = false;
    for (std::size_t at = 0, start = 0; at <= text.size(); ++at) {
        if (at < text.size() && text[at] == '"') quoted = !quoted;
        if (at < text.size() && (quoted || !endsCell(text, at, gap))) continue;
        const std::string_view cell = trim(text.substr(start, at - start), " \t\";");
        if (!cell.empty() || gap < Gap::CommaOrSpace) cells.push_back(cell);
        start = at + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

/// The punctuation between numbers, outside quotes.
struct Punctuation {
    bool semicolon = false, tab = false;
    bool looseComma = false;        ///< Not between two digits.
    bool commasSeparate = false;    ///< Something rules decimal commas out.
    std::optional<TextLine> tight;  ///< The first line with a comma between two digits.

    void scan(const TextLine& line) {
        const std::string_view text = trim(line.text, " \t;");
        bool quoted = false, wordHasComma = false;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char c = text[at];
            if (c == '"') quoted = !quoted;
            if (quoted) continue;
            semicolon |= c == ';';
            tab |= c == '\t';
            commasSeparate |= c == '.';
            if (isTightComma(text, at)) {
                if (!tight) tight = line;
                commasSeparate |= wordHasComma;
                wordHasComma = true;
            } else if (c == ',') {
                looseComma = true;
                commasSeparate |= at + 1 < text.size() && !isBlank(text[at + 1]);
            } else if (isBlank(c)) {
                wordHasComma = false;
            }
        }
    }
};

Gap findGap(std::span<const TextLine> above, std::span<const TextLine> rows, Comma comma) {
    Punctuation seen;
    for (const TextLine& row : rows) {
        if (isAllNumbers(row)) seen.scan(row);
    }
    if (seen.semicolon) return Gap::Semicolon;
    if (seen.tab && !seen.looseComma) return Gap::Tab;
    if (!seen.tight) return seen.looseComma ? Gap::Comma : Gap::Spaces;
    if (comma == Comma::Decimal) return seen.looseComma ? Gap::CommaAndSpace : Gap::Spaces;
    const std::size_t names = above.empty() ? 0 : cellsOf(above.back().text, Gap::Comma).size();
    const bool headerAgrees = names > 1 && names == cellsOf(rows[0].text, Gap::Comma).size();
    if (comma == Comma::Separator) return Gap::CommaOrSpace;
    if (seen.commasSeparate || headerAgrees) return Gap::Comma;
    fail(seen.tight->number,
         fmt::format("in {} a comma could separate two numbers or be a decimal comma.",
                     quoteBriefly(trim(seen.tight->text))),
         true);
}

/// Reads cells as numbers, and checks that the table keeps to one decimal mark.
class CellReader {
public:
    void read(std::string_view cell, std::size_t line, std::vector<double>& values) {
        std::string plain(cell);
        std::ranges::replace(plain, ',', '.');
        const std::optional<double> value = parseNumber(plain);
        if (!value) {
            const bool grouped = std::ranges::count(plain, '.') > 1 || contains(cell, ' ');
            fail(line, quoteBriefly(cell) + " is not a number." +
                           (grouped && isAllNumbers({line, cell})
                                ? " Remove thousands separators, and separate all numbers alike."
                                : ""));
        }
        if (contains(cell, '.') && !point_) point_ = {line, cell};
        if (contains(cell, ',')) {
            if (!comma_) comma_ = {line, cell};
            const std::size_t digits = cell.size() - cell.find(',') - 1;
            couldBeThousands_ &= digits == 3 && std::abs(*value) >= 1 && std::abs(*value) < 1000;
        }
        values.push_back(*value);
    }

    void checkMarks(bool commaIsDecimal) const {
        if (comma_ && point_) {
            fail(comma_->number, fmt::format("{} has a comma, but {} in line {} has a decimal "
                                             "point. Use one mark, and no thousands separators.",
                                             quoteBriefly(comma_->text), quoteBriefly(point_->text),
                                             point_->number));
        }
        if (comma_ && couldBeThousands_ && !commaIsDecimal) {
            fail(comma_->number, fmt::format("the comma in {} could be decimal or mark thousands. "
                                             "Write a decimal point, or remove it.",
                                             quoteBriefly(comma_->text)));
        }
    }

private:
    std::optional<TextLine> point_, comma_;  // The first cell with each.
    bool couldBeThousands_ = true;
};

/// Which cells hold something in any row: spreadsheets have margins and spacer columns.
std::vector<bool> usedColumns(std::span<const TextLine> rows, Gap gap) {
    std::vector<bool> used;
    for (const TextLine& row : rows) {
        const Cells cells = cellsOf(row.text, gap);
        used.resize(std::max(used.size(), cells.size()));
        for (std::size_t i = 0; i < cells.size(); ++i) used[i] = used[i] || !cells[i].empty();
    }
    return used;
}

Cells filledCells(const TextLine& line, Gap gap) {
    Cells cells = cellsOf(line.text, gap);
    std::erase(cells, std::string_view());
    return cells;
}

/// What a spreadsheet or a script writes where it has no number: "#DIV/0!", "Err:502", "NaN".
bool isErrorValue(std::string_view cell) {
    const std::string lower = lowerCase(trim(cell, "+-"));
    return (cell.size() > 1 && cell[0] == '#') || lower.starts_with("err:") ||
           std::ranges::count(
               std::initializer_list<std::string_view>{"nan", "inf", "infinity", "na", "n/a",
                                                       "null", "none", "undefined"},
               lower) > 0;
}

/// A title is skipped, but a first row with a mistake in it must not pass for one.
void refuseFaultyRow(const TextLine& line, Gap gap, std::size_t columns) {
    const Cells cells = filledCells(line, gap);
    const auto isNumber = [](std::string_view cell) { return isAllNumbers({0, cell}); };
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, isNumber));
    const bool rowLike = cells.size() == columns || 2 * numbers > cells.size();
    const auto word = std::ranges::find_if_not(cells, isNumber);
    if (word == cells.end()) return;
    const bool nearlyNumbers = cells.size() == columns && std::ranges::all_of(cells, [](auto cell) {
                                   const std::string_view digits = trim(cell, "+-.");
                                   return !digits.empty() && isDigit(digits[0]);
                               });
    if ((numbers > 0 && rowLike) || nearlyNumbers || std::ranges::any_of(cells, isErrorValue)) {
        fail(line.number, quoteBriefly(*word) + " is not a number.");
    }
}

std::vector<std::string> headerNames(std::span<const TextLine> above, Gap gap,
                                     std::size_t columns) {
    if (above.empty()) return {};
    // Two full lines in a row are names and their units. Spaces cannot tell that from a title.
    const bool hasUnits = above.size() > 1 && columns > 1 && gap < Gap::CommaOrSpace &&
                          filledCells(above[above.size() - 2], gap).size() == columns;
    const TextLine& line = above[above.size() - (hasUnits ? 2 : 1)];
    const Cells cells = filledCells(line, gap);
    if (cells.size() == columns) return {cells.begin(), cells.end()};
    const bool allWords = std::ranges::none_of(cells, [](auto c) { return contains(c, ' '); });
    if (cells.size() > 1 && allWords && gap != Gap::Spaces) {
        fail(line.number, fmt::format("the header has {} names, but the rows have {}.",
                                      cells.size(), counted(columns, "number")));
    }
    return {};
}

/// The inside of an array in code, where a line is not a row unless all are as long.
bool isRunningList(std::span<const TextLine> rows, Gap gap) {
    return gap == Gap::Comma && contains(trim(rows[0].text), ", ") &&
           std::all_of(rows.begin(), rows.end() - 1,
                       [](const TextLine& row) { return trim(row.text).ends_with(','); });
}

}  // namespace

PastedData readTable(std::string_view text, Comma comma) {
    const std::string tight = withTightSums(text);
    const std::vector<TextLine> lines = linesOf(tight);
    auto firstRow = std::ranges::find_if(lines, isAllNumbers);
    if (firstRow == lines.end()) {
        fail(lines.back().number, quoteBriefly(firstWord(lines.back().text)) +
                                      " is not a number, and every line has such text. Copy the "
                                      "numbers without labels or units.");
    }
    const std::span<const TextLine> above(lines.begin(), firstRow), rows(firstRow, lines.end());
    const Gap gap = findGap(above, rows, comma);
    const std::vector<bool> used = usedColumns(rows, gap);

    PastedData data;
    data.columns = filledCells(rows[0], gap).size();
    for (const TextLine& line : above) refuseFaultyRow(line, gap, data.columns);
    data.names = headerNames(above, gap, std::ranges::count(used, true));

    const bool mayBeRagged = data.names.empty() && isRunningList(rows, gap);
    bool ragged = false;
    CellReader reader;
    for (const TextLine& row : rows) {
        const Cells cells = cellsOf(row.text, gap);
        const std::size_t before = data.values.size();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (!cells[i].empty()) {
                reader.read(cells[i], row.number, data.values);
            } else if (used[i]) {
                fail(row.number, fmt::format("cell {} is empty.", i + 1));
            }
        }
        const std::size_t count = data.values.size() - before;
        ragged |= count != data.columns;
        if (ragged && !mayBeRagged) {
            fail(row.number, fmt::format("there are {} numbers, but line {} has {}.", count,
                                         rows[0].number, data.columns));
        }
    }
    reader.checkMarks(gap == Gap::Semicolon || comma == Comma::Decimal);
    if (ragged || (rows.size() == 1 && data.names.empty())) data.columns = 0;
    return data;
}

}  // namespace glassbox::paste

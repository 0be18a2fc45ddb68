#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "calls/scalar.h"

namespace glassbox {

/// Numbers copied from source code, a spreadsheet or a CSV file.
struct PastedData {
    /// Row after row; never empty, and the last row is complete.
    std::vector<double> values;
    /// Values in a row, or 0 where the text does not show rows: one line, or code whose lines
    /// differ in length. The user then chooses.
    std::size_t columns = 0;
    /// One for each column if the text has a header, else none.
    std::vector<std::string> names;
    /// What the code declares, as in `GLushort indices[]` or `new Float32Array`.
    std::optional<Scalar> type;

    std::size_t rows() const { return columns == 0 ? 1 : values.size() / columns; }
    bool operator==(const PastedData&) const = default;
};

/// What a comma between two digits means in a table.
enum class Comma : std::uint8_t {
    AsShown,    ///< Whatever the rest of the text proves; an error if it proves nothing.
    Separator,  ///< "1,5" is two numbers.
    Decimal,    ///< "1,5" is one and a half.
};

/// The message is for the user, and names the line and the cause.
struct PasteError : std::runtime_error {
    explicit PasteError(const std::string& message, bool ambiguousComma = false)
        : std::runtime_error(message), needsComma(ambiguousComma) {}

    /// Parsing again with Comma::Separator or Comma::Decimal settles it.
    bool needsComma;
};

/// Reads UTF-8 text. Throws PasteError rather than guess.
PastedData parsePaste(std::string_view text, Comma comma = Comma::AsShown);

}  // namespace glassbox

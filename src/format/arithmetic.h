#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

// Numbers as programmers write them. Number fields and pasted data are both read here.

namespace glassbox {

/// The message is a sentence for the user.
struct ArithmeticError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Calculation {
    double value = 0;
    /// It divides whole numbers with a remainder, which C drops and `value` keeps.
    bool differsInC = false;
};

/// Works out "0.5f", "6 * sizeof(float)", "(void*)(3 * 4)" or "-sqrt(3) / 2".
/// Throws ArithmeticError.
Calculation calculate(std::string_view text);

/// The same for text typed into a field, which may also be "0,5" or "20 000". A `whole` field takes
/// "20,000" and "20.000" for thousands, and refuses fractions. Throws ArithmeticError.
double readTypedNumber(std::string_view text, bool whole);

/// With what web pages, word processors and Windows put in place of a keyboard's characters undone.
std::string withPlainCharacters(std::string_view text);

}  // namespace glassbox

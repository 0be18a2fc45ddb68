#include "scene/field_values.h"

#include <cmath>

#include <fmt/format.h>

#include "scene/overloaded.h"

namespace glassbox {
namespace {

[[noreturn]] void refuseKind(std::string_view wanted, const FieldValue& value) {
    const std::string found = std::visit(
        Overloaded{[](const std::string& text) { return fmt::format("the text \"{:.40}\"", text); },
                   [](const std::vector<double>& numbers) {
                       return fmt::format("a list of {}", numbers.size());
                   },
                   [](const std::vector<std::string>& texts) {
                       return fmt::format("a list of {} texts", texts.size());
                   },
                   [](auto single) { return fmt::to_string(single); }},
        value);
    throw FieldError(fmt::format("Expected {}, not {}.", wanted, found));
}

template <class T>
const T& exactly(std::string_view wanted, const FieldValue& value) {
    if (!std::holds_alternative<T>(value)) refuseKind(wanted, value);
    return std::get<T>(value);
}

bool isSingleNumber(const FieldValue& value) {
    return std::holds_alternative<double>(value) || std::holds_alternative<std::int64_t>(value);
}

}  // namespace

void refuseName(std::string_view typed, std::span<const std::string> names) {
    const bool prefixed = spellsGlName(typed.substr(0, 3), "");
    throw FieldError(fmt::format("Unknown name \"{:.60}\". {}", typed,
                                 suggestName(typed.substr(prefixed ? 3 : 0), names)));
}

FieldValue toFieldValue(const std::set<std::string, std::less<>>& value) {
    return std::vector<std::string>(value.begin(), value.end());
}

void assignValue(bool& to, const FieldValue& value) { to = exactly<bool>("true or false", value); }

void assignValue(std::int64_t& to, const FieldValue& value) {
    const double* number = std::get_if<double>(&value);
    if (number && *number == std::floor(*number) && std::abs(*number) < 0x1p63) {
        to = static_cast<std::int64_t>(*number);
    } else {
        to = exactly<std::int64_t>("a whole number", value);
    }
}

void assignValue(double& to, const FieldValue& value) {
    const std::int64_t* whole = std::get_if<std::int64_t>(&value);
    to = whole ? static_cast<double>(*whole) : exactly<double>("a number", value);
}

void assignValue(std::string& to, const FieldValue& value) {
    to = exactly<std::string>("text in quotes", value);
}

void assignValue(std::vector<double>& to, const FieldValue& value) {
    to = isSingleNumber(value) ? std::vector{valueAs<double>(value)}
                               : exactly<std::vector<double>>("a list of numbers", value);
}

void assignValue(std::vector<std::string>& to, const FieldValue& value) {
    if (const std::string* single = std::get_if<std::string>(&value)) {
        to = {*single};
    } else if (value == FieldValue(std::vector<double>())) {
        to.clear();  // An empty list in a file has no kind.
    } else {
        to = exactly<std::vector<std::string>>("a list of texts", value);
    }
}

void assignValue(std::set<std::string, std::less<>>& to, const FieldValue& value) {
    const auto texts = valueAs<std::vector<std::string>>(value);
    to = {texts.begin(), texts.end()};
}

std::vector<double> numbersOf(const FieldValue& value, std::size_t count) {
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (!numbers || numbers->size() != count) {
        refuseKind(fmt::format("a list of {} numbers", count), value);
    }
    return *numbers;
}

}  // namespace glassbox

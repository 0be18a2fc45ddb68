#pragma once

#include <type_traits>

#include "scene/fields.h"
#include "scene/spelling.h"

// Between a member's own type and FieldValue. assignValue() throws FieldError for a value of the
// wrong kind, before it changes anything.

namespace glassbox {

template <class Enum>
concept NamedEnum = std::is_enum_v<Enum>;

inline FieldValue toFieldValue(FieldValue value) { return value; }
FieldValue toFieldValue(const std::set<std::string, std::less<>>& value);

void assignValue(bool& to, const FieldValue& value);
void assignValue(std::int64_t& to, const FieldValue& value);
void assignValue(double& to, const FieldValue& value);
void assignValue(std::string& to, const FieldValue& value);
/// One number counts as a list of one, and likewise one text.
void assignValue(std::vector<double>& to, const FieldValue& value);
void assignValue(std::vector<std::string>& to, const FieldValue& value);
void assignValue(std::set<std::string, std::less<>>& to, const FieldValue& value);

template <class T>
T valueAs(const FieldValue& value);

/// Exactly `count` numbers.
std::vector<double> numbersOf(const FieldValue& value, std::size_t count);

template <glm::length_t N>
FieldValue toFieldValue(const glm::vec<N, double>& value) {
    return std::vector<double>(&value[0], &value[0] + N);
}

template <glm::length_t N>
void assignValue(glm::vec<N, double>& to, const FieldValue& value) {
    const std::vector<double> numbers = numbersOf(value, N);
    for (glm::length_t i = 0; i < N; ++i) to[i] = numbers[i];
}

template <NamedEnum Enum>
std::vector<std::string> allNames() {
    std::vector<std::string> names;
    for (const Named<Enum>& entry : namesOf(Enum{})) names.emplace_back(entry.name);
    return names;
}

[[noreturn]] void refuseName(std::string_view typed, std::span<const std::string> names);

template <NamedEnum Enum>
FieldValue toFieldValue(Enum value) {
    return std::string(nameOf(value));
}

template <NamedEnum Enum>
void assignValue(Enum& to, const FieldValue& value) {
    const auto typed = valueAs<std::string>(value);
    const std::optional<Enum> parsed = parseName<Enum>(typed);
    if (!parsed) refuseName(typed, allNames<Enum>());
    to = *parsed;
}

template <NamedEnum Enum>
void assignValue(std::vector<Enum>& to, const FieldValue& value) {
    std::vector<Enum> parsed;
    for (const std::string& name : valueAs<std::vector<std::string>>(value)) {
        parsed.push_back(valueAs<Enum>(name));
    }
    to = std::move(parsed);
}

template <class T>
FieldValue toFieldValue(const std::optional<T>& value) {
    return value ? toFieldValue(*value) : std::string();
}

template <class T>
void assignValue(std::optional<T>& to, const FieldValue& value) {
    to = value == FieldValue(std::string()) ? std::nullopt : std::optional(valueAs<T>(value));
}

template <class T>
T valueAs(const FieldValue& value) {
    T typed{};
    assignValue(typed, value);
    return typed;
}

}  // namespace glassbox

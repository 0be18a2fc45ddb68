// The keys of a RasterState, made from the table of settings.

#include <cmath>

#include <fmt/format.h>

#include "calls/settings.h"
#include "scene/field_values.h"
#include "scene/keys.h"

namespace glassbox {
namespace {

using ParameterKind = Parameter::Kind;

std::vector<std::string> constantNames(const Parameter& parameter) {
    std::vector<std::string> names;
    names.reserve(parameter.constants.size());
    for (const Constant& constant : parameter.constants) names.emplace_back(constant.name);
    return names;
}

FieldValue readSetting(const Setting& setting, const RasterState& state) {
    const Setting::Values values = setting.read(state);
    const ParameterKind kind = setting.parameter(0).kind;
    if (kind == ParameterKind::Constant) {
        std::vector<std::string> names(setting.count);
        for (std::size_t i = 0; i < setting.count; ++i)
            names[i] = setting.parameter(i).nameOfConstant(values[i]);
        return setting.count == 1 ? FieldValue(names[0]) : FieldValue(names);
    }
    if (setting.count > 1) return Numbers(values.begin(), values.begin() + setting.count);
    if (kind == ParameterKind::Flag) return values[0] != 0;
    return kind == ParameterKind::Real ? FieldValue(values[0])
                                       : FieldValue(static_cast<std::int64_t>(values[0]));
}

double constantNamed(const Parameter& parameter, const std::string& typed) {
    for (const Constant& constant : parameter.constants) {
        if (spellsGlName(typed, constant.name)) return constant.value;
    }
    refuseName(typed, constantNames(parameter));
}

void writeSetting(const Setting& setting, RasterState& state, const FieldValue& value) {
    Setting::Values values{};
    const ParameterKind kind = setting.parameter(0).kind;
    if (kind == ParameterKind::Constant) {
        const auto names = setting.count == 1 ? std::vector{valueAs<std::string>(value)}
                                              : valueAs<std::vector<std::string>>(value);
        if (names.size() != setting.count)
            throw FieldError(
                fmt::format("Expected a list of {} names, not {}.", setting.count, names.size()));
        for (std::size_t i = 0; i < setting.count; ++i)
            values[i] = constantNamed(setting.parameter(i), names[i]);
    } else if (setting.count > 1) {
        std::ranges::copy(numbersOf(value, setting.count), values.begin());
        const auto isOnOrOff = [](double flag) { return flag == 0 || flag == 1; };
        if (kind == ParameterKind::Flag && !std::ranges::all_of(values, isOnOrOff))
            throw FieldError("Expected 1 for on and 0 for off.");
    } else if (kind == ParameterKind::Flag) {
        values[0] = valueAs<bool>(value) ? 1 : 0;
    } else if (kind == ParameterKind::Real) {
        values[0] = valueAs<double>(value);
    } else {
        values[0] = static_cast<double>(valueAs<std::int64_t>(value));
        if (values[0] < INT32_MIN || values[0] > UINT32_MAX)
            throw FieldError("Expected a number of at most 32 bits.");
    }
    setting.write(state, values);
}

/// A key's functions hold nothing, so each row gets its own.
template <std::size_t Row>
Key<RasterState> settingKey() {
    const Setting& setting = allSettings()[Row];
    Key<RasterState> key{
        .name = setting.key,
        .read = [](const RasterState& state) { return readSetting(allSettings()[Row], state); },
        .write = [](RasterState& state,
                    const FieldValue& value) { writeSetting(allSettings()[Row], state, value); }};
    if (setting.count == 1 && setting.parameter(0).kind == ParameterKind::Constant) {
        key.choices = [] { return constantNames(allSettings()[Row].parameter(0)); };
    }
    return key;
}

}  // namespace

std::span<const Key<RasterState>> keysOf(const RasterState&) {
    constexpr std::size_t kMostSettings = 40;
    static const std::vector<Key<RasterState>> keys =
        []<std::size_t... Row>(std::index_sequence<Row...>) {
            const std::array makers{settingKey<Row>...};
            std::vector<Key<RasterState>> made;
            for (std::size_t row = 0; row < allSettings().size(); ++row)
                made.push_back(makers.at(row)());
            return made;
        }(std::make_index_sequence<kMostSettings>{});
    return keys;
}

}  // namespace glassbox

#include "calls/functions.h"

#include <algorithm>

#include "calls/gl_names.h"

namespace glassbox {
namespace {

using Kind = Parameter::Kind;

constexpr std::string_view kObjectWords[] = {"buffer", "array", "texture", "shader", "program"};

Parameter integer(std::string_view name) { return {name, Kind::Integer}; }
Parameter count(std::string_view name) { return {name, Kind::Count}; }
Parameter real(std::string_view name) { return {name, Kind::Real}; }
Parameter flag(std::string_view name) { return {name, Kind::Flag}; }
Parameter note(std::string_view name) { return {name, Kind::Note}; }
Parameter offset() { return {"offset", Kind::Offset}; }
Parameter data() { return {"data", Kind::Data}; }
Parameter named(Object object) {
    return {kObjectWords[static_cast<std::size_t>(object)], Kind::Named, object};
}
Parameter made(Object object) { return {"names", Kind::Made, object}; }

/// The only face that core GL's glPolygonMode takes.
enum class BothFaces : std::uint8_t {};
/// A filter or a wrap.
enum class TextureSetting : std::uint8_t {};

template <class Enum>
void addConstants(Parameter& parameter) {
    for (const Named<Enum>& entry : namesOf(Enum{})) {
        parameter.constants.push_back({static_cast<std::uint32_t>(entry.value), entry.name});
    }
}

template <class Enum>
Parameter constant(std::string_view name) {
    Parameter parameter{name, Kind::Constant};
    if constexpr (std::is_same_v<Enum, BothFaces>) {
        parameter.constants = {
            {static_cast<std::uint32_t>(Face::FrontAndBack), nameOf(Face::FrontAndBack)}};
    } else if constexpr (std::is_same_v<Enum, TextureSetting>) {
        addConstants<MinFilter>(parameter);
        addConstants<Wrap>(parameter);
    } else {
        addConstants<Enum>(parameter);
    }
    return parameter;
}

}  // namespace

std::string_view Parameter::nameOfConstant(double value) const {
    for (const Constant& constant : constants) {
        if (constant.value == value) return constant.name;
    }
    return {};
}

std::span<const FunctionInfo> allFunctions() {
    static const std::vector<FunctionInfo> functions{
#define X(name, since, ...) {"gl" #name, Profile::since, {__VA_ARGS__}},
        GLASSBOX_FUNCTIONS(X)
#undef X
    };
    return functions;
}

}  // namespace glassbox

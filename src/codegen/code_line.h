#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "calls/profile.h"
#include "scene/fields.h"

namespace glassbox {

enum class Language : std::uint8_t { Cpp, WebGl };

constexpr Profile profileOf(Language language) {
    return language == Language::Cpp ? Profile::Desktop : Profile::WebGl2;
}
constexpr Language languageOf(Profile profile) {
    return isWebGl(profile) ? Language::WebGl : Language::Cpp;
}

enum class CodeStyle : std::uint8_t {
    Plain,
    Keyword,
    Function,
    Constant,
    Number,
    Variable,
    Comment
};

struct CodeSpan {
    std::string text;
    CodeStyle style = CodeStyle::Plain;
    /// The scene field that this argument shows, or empty.
    Field field;
    /// Which number it is, if the field holds a list.
    int element = -1;
    /// The parameter's name in GL's reference, such as "stride".
    std::string_view parameter;
    bool whole = false;  ///< A number that must be an integer.
};

using CodeLine = std::vector<CodeSpan>;

std::string plainText(const CodeLine& line);

}  // namespace glassbox

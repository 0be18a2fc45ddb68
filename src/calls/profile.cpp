#include "calls/profile.h"

#include <algorithm>
#include <cctype>

namespace glassbox {
namespace {

bool isNameLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string webGlName(std::string name) {
    if (name == "GL_TRUE" || name == "GL_FALSE") return name == "GL_TRUE" ? "true" : "false";
    // An extension and the GL_ES macro belong to GLSL, which is the same everywhere.
    const bool isConstant =
        std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }) && name != "GL_ES";
    if (name.starts_with("GL_") && isConstant) return "gl." + name.substr(3);
    if (name.size() < 3 || !name.starts_with("gl") || name[2] < 'A' || name[2] > 'Z') return name;
    // WebGL makes and deletes one object at a time.
    const bool generates = name.starts_with("glGen") && name.ends_with('s');
    if (generates) name.replace(0, 5, "glCreate");
    if (generates || (name.starts_with("glDelete") && name.ends_with('s'))) name.pop_back();
    name[2] = static_cast<char>(std::tolower(name[2]));
    return name.insert(2, ".");
}

}  // namespace

std::string inWordsOf(Profile profile, std::string_view text) {
    if (!isWebGl(profile)) return std::string(text);
    std::string words;
    while (!text.empty()) {
        const auto length =
            std::max<std::size_t>(std::ranges::find_if_not(text, isNameLetter) - text.begin(), 1);
        words += webGlName(std::string(text.substr(0, length)));
        text.remove_prefix(length);
    }
    return words;
}

}  // namespace glassbox

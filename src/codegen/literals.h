#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "calls/linked_program.h"
#include "codegen/code_line.h"
#include "scene/buffer.h"

// Values and users' text, spelled so that they mean nothing else in the program around them.
namespace glassbox {

/// The shortest that reads back as the same float: "0.5f" in C++, "0.5" in JavaScript.
std::string floatLiteral(double value, Language language);
std::string doubleLiteral(double value, Language language);
/// One number of a uniform as GL receives it: an integer loses its fraction and stays in range.
std::string componentLiteral(double value, BaseType base, Language language);
/// The numbers of a buffer that is short enough to be read at a glance; else none.
std::vector<std::string> valuesIfFew(const Buffer& buffer);
/// "GL_FLOAT" or "gl.FLOAT".
std::string glConstant(std::string_view name, Language language);

/// In double quotes, on one line.
std::string stringLiteral(std::string_view text, Language language);
/// A raw string or a template literal, whose lines are those of the text.
std::string multilineLiteral(std::string_view text, Language language);
/// One line that can follow "//" in C++ and inside a script element.
std::string commentText(std::string_view typed);

/// "my mesh #2" gives "myMesh2". Never empty, and it may be a keyword: add a suffix.
std::string camelCase(std::string_view name);

}  // namespace glassbox

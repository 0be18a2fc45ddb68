#pragma once

#include <set>
#include <string>
#include <vector>

#include "calls/call_list.h"
#include "codegen/code_line.h"
#include "codegen/export/source_text.h"
#include "scene/image.h"

namespace glassbox::exporter {

/// What the code uses that the program around it has to supply.
enum class Need : std::uint8_t {
    Time,
    Aspect,
    Matrices,
    LookAt,
    Ortho,
    Perspective,
    Pack,
    Array,
    Crowd
};

/// An export before it is put into a C++ file or a page.
struct Parts {
    Language language;
    Size size;
    glm::dvec4 viewport;
    SourceText data;   ///< Shaders, vertices and pixels.
    SourceText setup;  ///< Runs once there is a context.
    SourceText frame;  ///< May use `width` and `height`, and `time` and `aspect` if needed.
    std::set<Need> needs;
    WindowNeeds window;
    std::vector<std::string> warnings;
    /// How the calls differ from the scene's although the picture does not. They head the file.
    std::vector<std::string> notes;
    int glslVersion = 330;  ///< The newest that a shader names, which the context has to have.

    bool cpp() const { return language == Language::Cpp; }
    /// One of two spellings.
    std::string spell(std::string_view inCpp, std::string_view inJavaScript) const {
        return std::string(cpp() ? inCpp : inJavaScript);
    }
    /// What turns the picture's aspect into the viewport's: " * 0.5f", or nothing.
    std::string aspectFactor() const;
    /// Tells the user, and the reader of `where`.
    void warn(SourceText& where, const std::string& warning);
};

std::string cppProgram(const Parts& parts);
std::string webPage(const Parts& parts);

}  // namespace glassbox::exporter

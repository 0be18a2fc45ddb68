#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnose/evidence.h"
#include "glsl/trace.h"

namespace glassbox::rules {

/// An edit of a shader, told in terms of its tree.
class CodeEdit {
public:
    CodeEdit(const ProgramEvidence& program, glsl::Stage stage)
        : field_(program.field(stage)), tree_(program.outline(stage).tree()) {}

    CodeEdit& replace(std::optional<glsl::Span> span, std::string text);
    /// Adds brackets where the new text would otherwise bind to its neighbours.
    CodeEdit& replace(const glsl::Expression& expression, std::string text);
    CodeEdit& replaceToken(std::size_t at, std::string text);
    CodeEdit& appendToToken(std::size_t at, std::string text);
    CodeEdit& surround(const glsl::Expression& expression, std::string before, std::string after);

    /// Nothing if one of the places is inside a macro.
    std::optional<Fix> fix(std::string label) const;

private:
    Field field_;
    const glsl::Tree& tree_;
    std::vector<glsl::Splice> splices_;
    bool isPossible_ = true;
};

/// Has the swizzle that picks this component of an input pick another.
std::optional<Fix> pickInstead(const ProgramEvidence& program, glsl::Stage stage,
                               const glsl::Component& component, int index);

}  // namespace glassbox::rules

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnose/evidence.h"
#include "glsl/log.h"

namespace glassbox::rules {

/// What a compiler's error means to a beginner, and the edits that may mend it.
struct Advice {
    std::string hint;  ///< A sentence, or nothing.
    std::vector<Fix> fixes;
    int line = 0;
    bool isSyntax = false;  ///< The compiler read no further.
};

/// For text that was damaged on its way out of a C or JavaScript string. What a compiler says of
/// such text only misleads.
std::optional<Advice> adviceOnStrings(const ProgramEvidence& program, glsl::Stage stage);

/// The `out` of a fragment shader that also writes gl_FragColor, or null.
const glsl::Declaration* outputBesideOldColour(const ProgramEvidence& program, glsl::Stage stage);
/// For such a shader in a browser, whose compiler speaks of locations and of an extension.
std::optional<Advice> adviceOnTwoOutputs(const ProgramEvidence& program, glsl::Stage stage,
                                         const glsl::LogEntry& error);

/// Compilers word their errors in many ways, so the advice comes from the shader's own tree. The
/// error says where to look.
Advice adviceOn(const ProgramEvidence& program, glsl::Stage stage, const glsl::LogEntry& error);

}  // namespace glassbox::rules

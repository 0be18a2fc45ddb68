#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "glsl/tokens.h"
#include "glsl/translate.h"

// The GLSL that bounds a shader's loops, and the uniforms through which gl/loop_limit steers it.

namespace glassbox::glsl {

/// An ivec4: how often kLoopBudget is doubled for a vertex and for a fragment, the Trial, and how
/// many pixels of the picture one pixel of a trial is wider than its own. All zero, as after
/// linking, draws the picture with the plain budget.
inline constexpr std::string_view kLoopsUniform = "glassboxLoops";
/// An ivec4: the cells that a trial runs, counted along the rows. If the first is negative, all.
inline constexpr std::string_view kChosenUniform = "glassboxChosen";

/// In a trial, only what had a loop stopped leaves a fragment, in its cell of a square grid.
enum class Trial : std::uint8_t {
    None,
    Vertices,   ///< To be drawn as points. A vertex's number gives its cell.
    Fragments,  ///< To be drawn with a viewport that is smaller by pixelsPerSample().
};

constexpr int gridSide(Trial trial) { return trial == Trial::Vertices ? 256 : 48; }

/// Odd, so that a sample's centre is the centre of one of the picture's pixels.
constexpr int pixelsPerSample(int longestSide) {
    return ((longestSide - 1) / gridSide(Trial::Fragments) + 1) | 1;
}

/// What a `discard` becomes. A trial has to hear from a discarded fragment too. Some drivers run a
/// discarded fragment on, so its loops are ended as well. The `else` keeps the author's own apart.
inline constexpr std::string_view kGuardedDiscard =
    "if ((glassboxDone = true) && glassboxLoops[2] != 0) {} else discard";

/// To go before the author's code. No loop turns once `glassboxDone` is set.
std::string loopGuardDeclarations(Stage stage);

/// Statements that call `glassboxMain`, and return in a trial. After them `glassboxStopped` is the
/// line of a loop that was stopped, or 0, if `alwaysReports` or in a trial.
std::string loopGuardStatements(Stage stage, bool setsPointSize, bool alwaysReports);

/// Makes gl_FragCoord's x and y so many times as large. `factor` is GLSL.
std::vector<Splice> scalingFragCoord(Tokens tokens, std::string_view factor);

}  // namespace glassbox::glsl

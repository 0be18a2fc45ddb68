#include "glsl/loop_guard.h"

#include <fmt/core.h>

#include "glsl/guards.h"

// What follows the author's code calls no built-in function and names no component, since the
// author may have taken those words for variables or macros.

namespace glassbox::glsl {
namespace {

constexpr std::string_view kGuardDeclarations = R"(uniform highp ivec4 glassboxLoops;
uniform highp ivec4 glassboxChosen;
highp int glassboxWork = 0;
highp int glassboxLine = 0;
highp int glassboxStopped = 0;
bool glassboxDone = false;
bool {0}(int work, int line) {{
    glassboxWork += work;
    glassboxLine = glassboxDone ? glassboxLine : line;
    bool more = glassboxWork <= ({1:.0f} << glassboxLoops[{2}]);
    glassboxStopped = more || glassboxDone || glassboxStopped != 0 ? glassboxStopped : line;
    return more && !glassboxDone;
}}
bool glassboxIsLeftOut(int cell) {{
    return glassboxChosen.x >= 0 && !any(equal(glassboxChosen, ivec4(cell)));
}}
)";

/// Mesa's software driver ends loops by itself after 65,535 turns in all, and gives each later
/// loop one turn. A loop of two or more turns shows whether that has happened.
constexpr std::string_view kNoticeDriversLimit = R"(
    highp int glassboxTurns = 0;
    while (glassboxTurns < glassboxLoops[3] + 2) glassboxTurns++;
    if (glassboxStopped == 0 && glassboxTurns != glassboxLoops[3] + 2) glassboxStopped = glassboxLine;
)";

/// The multiplier is a prime, which spreads the vertices of instances over the grid.
constexpr std::string_view kVertexStatements = R"(
highp int glassboxCell = (gl_VertexID + gl_InstanceID * 7919) % ({side} * {side});
glassboxDone = glassboxLoops[2] == 1 && glassboxIsLeftOut(glassboxCell);
glassboxMain();
if ({reports} || glassboxLoops[2] == 1) {{ {notice} }}
if (glassboxLoops[2] == 1) {{
    highp vec2 glassboxPlace = vec2(glassboxCell % {side}, glassboxCell / {side}) + 0.5;
    gl_Position = vec4(glassboxPlace * 2.0 / {side}.0 - 1.0, glassboxStopped == 0 ? 2.0 : 0.0, 1.0);
    {pointSize}
    return;
}}
)";

constexpr std::string_view kFragmentStatements = R"(
highp int glassboxCell = int(gl_FragCoord[0]) + int(gl_FragCoord[1]) * {side};
glassboxDone = glassboxLoops[2] == 1 || (glassboxLoops[2] == 2 && glassboxIsLeftOut(glassboxCell));
glassboxMain();
if ({reports} || glassboxLoops[2] == 2) {{ {notice} }}
if (glassboxLoops[2] == 2 && glassboxStopped == 0) discard;
if (glassboxLoops[2] != 0) return;
)";

}  // namespace

std::string loopGuardDeclarations(Stage stage) {
    return fmt::format(kGuardDeclarations, kTurnFunction, kLoopBudget,
                       stage == Stage::Vertex ? 0 : 1);
}

std::string loopGuardStatements(Stage stage, bool setsPointSize, bool alwaysReports) {
    const bool vertex = stage == Stage::Vertex;
    return fmt::format(fmt::runtime(vertex ? kVertexStatements : kFragmentStatements),
                       fmt::arg("side", gridSide(vertex ? Trial::Vertices : Trial::Fragments)),
                       fmt::arg("reports", alwaysReports), fmt::arg("notice", kNoticeDriversLimit),
                       fmt::arg("pointSize", setsPointSize ? "gl_PointSize = 1.0;" : ""));
}

std::vector<Splice> scalingFragCoord(Tokens tokens, std::string_view factor) {
    std::vector<Splice> splices;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool isDeclared = textAt(tokens, i - 1) == "vec4";
        if (tokens[i].text != "gl_FragCoord" || isDeclared) continue;
        splices.push_back({tokens[i].offset, tokens[i].text.size(),
                           fmt::format("(gl_FragCoord * vec4(vec2({}), 1.0, 1.0))", factor)});
    }
    return splices;
}

}  // namespace glassbox::glsl

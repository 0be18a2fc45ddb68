// Shaders that Glassbox refuses, that do not compile or link, or whose loops do not end.

#include <algorithm>
#include <cmath>

#include "diagnose/compile_advice.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/stopped_loops.h"
#include "glsl/constant.h"
#include "glsl/log.h"
#include "glsl/words.h"

namespace glassbox::rules {
namespace {

using glsl::Stage;

std::vector<glsl::LogEntry> errorsIn(std::string_view log) {
    std::vector<glsl::LogEntry> entries = glsl::parseLog(log);
    std::erase_if(entries, [](const auto& entry) { return entry.level != glsl::LogLevel::Error; });
    return entries;
}

void reportRefusal(const glsl::Refusal& refusal, const Field& field, Report& report) {
    KindId id = "shader-too-complex";
    for (const KindId other : {KindId("shader-too-long"), KindId("shader-array-too-large")}) {
        if (other.kind->id == refusal.id) id = other;
    }
    report.add(id, field, refusal.message).atLine(refusal.line);
}

/// To follow the message of a shader that does not compile or link.
std::string versionCause(const ProgramEvidence& program) {
    const std::string& note = program.linked.versionNote;
    return note.empty() ? "" : " " + note + " Whatever came later fails for that reason.";
}

bool checkStage(const ProgramEvidence& program, Stage stage, Report& report) {
    const glsl::Translation translation =
        glsl::translate(program.text(stage), stage, glsl::Target::Core330);
    if (translation.refusal) {
        reportRefusal(*translation.refusal, program.field(stage), report);
        return false;
    }
    const auto add = [&](const std::string& why, Advice advice) {
        Suspicion& suspicion =
            report.add("compile-error", program.field(stage),
                       fmt::format("The {} shader does not compile{}{}", stageName(stage),
                                   advice.line > 0 ? fmt::format(" at line {}", advice.line) : "",
                                   why + (advice.hint.empty() ? "." : ". " + advice.hint) +
                                       versionCause(program)));
        suspicion.atLine(advice.line).candidates = std::move(advice.fixes);
        suspicion.hidesLaterLines = advice.isSyntax;
        return false;
    };
    if (auto advice = adviceOnStrings(program, stage)) return add("", std::move(*advice));
    const std::vector<glsl::LogEntry> errors =
        errorsIn(stage == Stage::Vertex ? program.linked.vertexLog : program.linked.fragmentLog);
    // Later errors mostly follow from the first; the editor shows them all.
    return errors.empty() || add(": " + errors[0].text, adviceOn(program, stage, errors[0]));
}

void reportSwappedShaders(const ProgramEvidence& program, Report& report) {
    report
        .add("shaders-swapped", program.field(Stage::Vertex),
             "The two shaders are in each other's place: the one that sets gl_Position is given "
             "to GL as the fragment shader.")
        .offer(Fix{"Swap the two shaders", [name = program.source.name](Scene& scene) {
                       if (Program* edited = findByName(scene.programs, name))
                           std::swap(edited->vertex, edited->fragment);
                   }});
}

/// Finds `1 / 2`, which is 0.
void checkIntegerDivision(const ProgramEvidence& program, Stage stage, Report& report) {
    const std::vector<glsl::Token> tokens = glsl::tokenize(program.text(stage));
    bool wantsInteger = false;
    for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
        if (glsl::isListed("; { }", tokens[i].text)) wantsInteger = false;
        if (glsl::isListed("int uint ivec2 ivec3 ivec4 [", tokens[i].text)) wantsInteger = true;
        const glsl::Token& left = tokens[i];
        const glsl::Token& right = tokens[i + 2];
        // In `x * 1 / 2` the product comes first, and may be a float.
        if (wantsInteger || left.inDirective || tokens[i + 1].text != "/" ||
            glsl::isListed("* / %", tokens[i - 1].text) || !glsl::isIntLiteral(left) ||
            !glsl::isIntLiteral(right)) {
            continue;
        }
        const double exact = glsl::evaluateConstant({&left, 1}).value_or(0) /
                             glsl::evaluateConstant({&right, 1}).value_or(1);
        if (exact == std::trunc(exact)) continue;
        report
            .add("integer-division", program.field(stage),
                 fmt::format("{} / {} divides two integers, so it is {} and not {}.", left.text,
                             right.text, number(std::trunc(exact)), number(exact)))
            .atLine(left.line)
            .offer(editShader(fmt::format("Write {}.0 / {}.0", left.text, right.text), program,
                              stage, {{left.end(), 0, ".0"}, {right.end(), 0, ".0"}}));
    }
}

}  // namespace

void checkCompilation(const ProgramEvidence& program, Report& report) {
    if (program.linked.linked) {
        for (const Stage stage : kStages) checkIntegerDivision(program, stage, report);
        return;
    }
    if (program.fragment.writes("gl_Position") && !program.vertex.mentions("gl_Position"))
        return reportSwappedShaders(program, report);
    const bool vertexCompiles = checkStage(program, Stage::Vertex, report);
    if (!checkStage(program, Stage::Fragment, report) || !vertexCompiles) return;
    const std::vector<glsl::LogEntry> errors = errorsIn(program.linked.linkLog);
    const Stage blamed = program.vertex.mentions("main") ? Stage::Fragment : Stage::Vertex;
    report.add("link-error", program.field(blamed),
               fmt::format("Both shaders compile, but they do not link: {}.",
                           errors.empty() ? "the driver gives no reason" : errors.front().text) +
                   versionCause(program));
}

void checkLoops(const DrawEvidence& draw, Report& report) {
    if (!draw.all.thorough()) return;
    for (const Stage stage : kStages) {
        if (!draw.program.outline(stage).hasLoop()) continue;
        const View view{.size = draw.all.view.size, .time = draw.all.view.time};
        const int line = stoppedLoop(reduced(alone(draw)), draw.draw.program, stage, view,
                                     draw.all.gpu, Fragments::Sample);
        if (line == 0) continue;
        report
            .add("loop-stopped", draw.program.field(stage),
                 fmt::format("The loop at line {} of the {} shader did not end in a long trial, so "
                             "Glassbox stops it early, and the picture is not what the shader "
                             "would give.",
                             line, stageName(stage)))
            .atLine(line);
    }
}

}  // namespace glassbox::rules

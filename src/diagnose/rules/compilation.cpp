// Shaders that Glassbox refuses, that do not compile or link, or whose loops do not end.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "diagnose/code_edits.h"
#include "diagnose/compile_advice.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/stopped_loops.h"
#include "glsl/log.h"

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
    if (program.outline(stage).tree().code.empty()) {
        report.add("shader-empty", program.field(stage),
                   fmt::format("The {} shader is empty: it has no code, not even a main(). If its "
                               "text comes from a file, that file may not have been found.",
                               stageName(stage)));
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
    if (errors.empty()) return true;
    if (auto advice = adviceOnTwoOutputs(program, stage, errors[0]))
        return add("", std::move(*advice));
    return add(": " + errors[0].text, adviceOn(program, stage, errors[0]));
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

/// The value of a decimal integer that is written out, and no macro's.
std::optional<double> writtenInteger(const glsl::Tree& tree, const glsl::Expression& operand) {
    const glsl::Expression& literal =
        operand.text == "-" && operand.operands.size() == 1 ? *operand.operands[0] : operand;
    if (literal.kind != glsl::Expression::Kind::Literal) return std::nullopt;
    const glsl::Token& token = tree.code[literal.at];
    if (!glsl::isIntLiteral(token) || tree.places[literal.at].offset != token.offset)
        return std::nullopt;
    const double value = std::strtod(std::string(token.text).c_str(), nullptr);
    return &literal == &operand ? value : -value;
}

/// Whether the integer arithmetic that this is part of ends as a float.
bool endsAsFloat(const glsl::Expression& expression) {
    using enum glsl::Expression::Kind;
    constexpr int kMaxOperators = 16;
    const glsl::Expression* whole = &expression;
    for (int i = 0; i < kMaxOperators && !whole->becomesFloat && whole->parent; ++i) {
        const glsl::Expression& parent = *whole->parent;
        if (parent.kind == Call) return !parent.function && parent.type.isFloat();
        if (parent.kind != Binary && parent.kind != Unary) break;
        whole = &parent;
    }
    return whole->becomesFloat;
}

/// Finds `1 / 2`, which is 0.
void checkIntegerDivision(const ProgramEvidence& program, Stage stage, Report& report) {
    constexpr int kMaxReported = 8;
    const glsl::Tree& tree = program.outline(stage).tree();
    int reported = 0;
    for (const glsl::Expression& division : tree.expressions) {
        if (division.text != "/" || !endsAsFloat(division)) continue;
        const std::optional<double> left = writtenInteger(tree, *division.operands[0]);
        const std::optional<double> right = writtenInteger(tree, *division.operands[1]);
        if (!left || !right || *right == 0 || std::fmod(*left, *right) == 0) continue;
        if (++reported > kMaxReported) return;
        const std::string mended = fmt::format("{:.1f} / {:.1f}", *left, *right);
        report
            .add("integer-division", program.field(stage),
                 fmt::format("{:.0f} / {:.0f} divides two integers, so it is {} and not {}.", *left,
                             *right, number(std::trunc(*left / *right) + 0.0),
                             number(*left / *right)))
            .atLine(division.line)
            .offer(CodeEdit(program, stage)
                       .replace(tree.spanOf(division.operands[0]->first, division.operands[1]->end),
                                mended)
                       .fix("Write " + mended));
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
    const Stage blamed = program.vertex.tree().main() ? Stage::Fragment : Stage::Vertex;
    std::string reason = errors.empty() ? "the driver gives no reason" : errors.front().text;
    if (!program.outline(blamed).mentions("main"))
        reason = fmt::format("the {} shader has no main()", stageName(blamed));
    report.add("link-error", program.field(blamed),
               fmt::format("Both shaders compile, but they do not link: {}.", reason) +
                   versionCause(program));
}

void checkLoops(const DrawEvidence& draw, Report& report) {
    if (!draw.all.thorough()) return;
    for (const Stage stage : kStages) {
        if (!draw.program.outline(stage).hasLoop()) continue;
        const View view = draw.all.view.whole();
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

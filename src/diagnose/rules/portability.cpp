// GLSL that Glassbox or this driver lets pass and that others refuse.

#include <algorithm>

#include "diagnose/compile_advice.h"
#include "diagnose/rules.h"
#include "glsl/conversions.h"
#include "glsl/words.h"

namespace glassbox::rules {
namespace {

using glsl::Stage;
using glsl::Token;

/// Where the line of the first token outside a directive starts.
std::size_t startOfCode(glsl::Tokens tokens) {
    std::size_t at = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        at = tokens[i].offset;
        // A declaration needs the default precision before it.
        if (tokens[i].text == "precision")
            i += 3;
        else if (tokens[i].kind != glsl::TokenKind::Directive && !tokens[i].inDirective)
            break;
    }
    return at;
}

void checkOldWords(const ProgramEvidence& program, Stage stage, glsl::Tokens tokens,
                   Report& report) {
    const glsl::Outline& outline = program.outline(stage);
    const glsl::Declaration* declared = outputBesideOldColour(program, stage);
    std::string output = outline.mentions("fragColour") ? "fragColour2" : "fragColour";
    if (declared) output = declared->name;
    std::vector<glsl::Splice> splices;
    std::string advice;
    const Token* first = nullptr;
    for (const Token& token : tokens) {
        const bool isColour = token.text == "gl_FragColor" || token.text == "gl_FragData";
        const auto modern = glsl::modernWord(token.text, stage);
        // In a directive the word may be a shim that maps it to the new one.
        if ((!isColour && !modern) || token.inDirective || !outline.mentions(token.text)) continue;
        splices.push_back(
            {token.offset, token.text.size(), isColour ? output : std::string(*modern)});
        if (first) continue;
        first = &token;
        advice = isColour ? "declare an 'out vec4' instead" : fmt::format("write '{}'", *modern);
        if (isColour && declared) advice = fmt::format("write to '{}' instead", output);
    }
    if (!first) return;
    if (!declared && (outline.mentions("gl_FragColor") || outline.mentions("gl_FragData"))) {
        splices.push_back({startOfCode(tokens), 0,
                           fmt::format("out vec4 {}{};\n", output,
                                       outline.mentions("gl_FragData") ? "[1]" : "")});
    }
    report
        .add("old-glsl-in-core", program.field(stage),
             fmt::format("'{}' is not part of GLSL {} {}: {}. It draws here, but strict compilers "
                         "refuse it.",
                         first->text, outline.version.number,
                         outline.version.isEs() ? "es" : "core", advice))
        .atLine(first->line)
        .offer(editShader("Use the current words", program, stage, std::move(splices)));
}

std::optional<Fix> setVersion(const ProgramEvidence& program, Stage stage, glsl::Tokens tokens,
                              const std::string& version) {
    glsl::Splice splice{0, 0, fmt::format("#version {}\n", version)};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != glsl::TokenKind::Directive ||
            glsl::directiveName(tokens[i]) != "version") {
            continue;
        }
        const std::size_t end = tokens[i + glsl::directiveBody(tokens, i).size()].end();
        if (i > 0) return std::nullopt;
        splice = {tokens[i].offset, end - tokens[i].offset, "#version " + version};
    }
    return editShader("Write #version " + version, program, stage, {splice});
}

void checkVersion(const ProgramEvidence& program, Stage stage, glsl::Tokens tokens,
                  Report& report) {
    const glsl::Outline& outline = program.outline(stage);
    const glsl::Version& version = outline.version;
    const glsl::Version& other = program.vertex.version;
    const bool known = glsl::isListed(
        version.profile == "es" ? "300 310 320"
                                : "100 110 120 130 140 150 330 400 410 420 430 440 450 460",
        std::to_string(version.number));
    std::string problem;
    if (version.number == 0 && !outline.oldDialect) {
        problem =
            "has no #version line, so GL takes it for its oldest GLSL, which has no 'in' "
            "and 'out' variables";
    } else if (version.number != 0 && !known) {
        problem = "names a version of GLSL that does not exist";
    } else if (version.number != 0 && tokens.front().line != version.line) {
        problem = "has code before its #version line";
    } else if (stage == Stage::Fragment && (version.isEs() || other.isEs()) &&
               std::max(version.number, 100) != std::max(other.number, 100) && other.number != 0) {
        problem = "is not in the same version of GLSL as the vertex shader";
    }
    if (!problem.empty()) {
        const bool es = version.number == 300 || other.isEs() || outline.mentions("precision");
        report
            .add("glsl-version", program.field(stage),
                 fmt::format("The {} shader {}. Glassbox translates it, but a driver would refuse.",
                             stageName(stage), problem))
            .atLine(std::max(version.line, 1))
            .offer(setVersion(program, stage, tokens, es ? "300 es" : "330 core"))
            .offer(setVersion(program, stage, tokens, es ? "330 core" : "300 es"));
    } else if (version.number > (version.isEs() ? 300 : 330)) {
        report
            .add("glsl-version-newer", program.field(stage),
                 fmt::format("The {} shader asks for GLSL {}. Browsers and older drivers lack it, "
                             "and there Glassbox compiles it as the newest that they have.",
                             stageName(stage), version.number))
            .atLine(version.line);
    }
}

/// Finds `float x = 1;` and `position * 2`, which desktop GLSL converts and GLSL ES does not.
void checkConversions(const ProgramEvidence& program, Stage stage, Report& report) {
    const glsl::Tree& tree = program.outline(stage).tree();
    glsl::Conversions found = glsl::integerConversions(tree);
    if (found.splices.empty()) return;
    report
        .add("int-as-float", program.field(stage),
             fmt::format("Line {} uses the integer {} as a float. Glassbox converts it, as desktop "
                         "GLSL does, but GLSL ES, and so WebGL, refuses the shader.",
                         found.line, found.before))
        .atLine(found.line)
        .offer(setField("Write " + found.after, program.field(stage),
                        glsl::applySplices(tree.text, std::move(found.splices))));
}

}  // namespace

void checkPortability(const ProgramEvidence& program, Report& report) {
    if (!program.linked.linked) return;
    for (const Stage stage : kStages) {
        const glsl::Outline& outline = program.outline(stage);
        const std::vector<Token> tokens = glsl::tokenize(program.text(stage));
        if (tokens.empty()) continue;
        checkVersion(program, stage, tokens, report);
        if (outline.version.number >= 140 && outline.version.profile != "compatibility") {
            checkOldWords(program, stage, tokens, report);
        }
        if (!outline.version.isEs()) continue;
        checkConversions(program, stage, report);
        const bool hasPrecision =
            outline.mentions("lowp") || outline.mentions("mediump") || outline.mentions("highp");
        if (stage == Stage::Fragment && !hasPrecision && !outline.declarations.empty()) {
            report
                .add("precision-missing", program.field(stage),
                     "A GLSL ES fragment shader has no default precision for float. Glassbox "
                     "supplies one, but WebGL refuses the shader as it is.")
                .atLine(outline.declarations.front().line)
                .offer(editShader("Add precision mediump float", program, stage,
                                  {{startOfCode(tokens), 0, "precision mediump float;\n"}}));
        }
    }
}

}  // namespace glassbox::rules

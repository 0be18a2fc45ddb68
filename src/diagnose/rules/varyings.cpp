// What one stage must hand to the next: gl_Position, the varyings and the colour.

#include <algorithm>

#include "diagnose/code_edits.h"
#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

using glsl::Declaration;
using glsl::Stage;
using glsl::Storage;

/// The vertex output that an unmatched fragment input was most likely meant to be.
const Declaration* likelyPartner(const ProgramEvidence& program, const Declaration& input) {
    const Declaration* partner = nullptr;
    for (const Declaration& output : program.vertex.declarations) {
        if (output.storage != Storage::Out || program.fragment.find(Storage::In, output.name)) {
            continue;
        }
        if (isSimilarName(output.name, input.name)) return &output;
        if (!partner && output.type == input.type) partner = &output;
    }
    return partner;
}

void reportUnmatched(const ProgramEvidence& program, const Declaration& input, Report& report) {
    const Declaration* partner = likelyPartner(program, input);
    const Field field = program.field(Stage::Fragment);
    if (!partner) {
        report
            .add("varying-unmatched", field,
                 fmt::format("The fragment shader reads '{}', but the vertex shader has no output "
                             "of that name, so it has no value.{}",
                             input.name,
                             program.vertex.find(Storage::In, input.name)
                                 ? " An attribute reaches it only through a vertex output."
                                 : ""))
            .atLine(input.line);
        return;
    }
    report
        .add("varying-unmatched", field,
             fmt::format("The fragment shader reads '{}', but the vertex shader writes '{}'. The "
                         "two stages are joined by name, so the value never arrives.",
                         input.name, partner->name))
        .atLine(input.line)
        .offer(setField(fmt::format("Rename {} to {}", input.name, partner->name), field,
                        glsl::renameWord(program.source.fragment, input.name, partner->name)));
}

/// Assigns the one input of its type that the vertex shader does nothing with.
std::optional<Fix> passInputOn(const ProgramEvidence& program, const Declaration& output) {
    const Declaration* idle = nullptr;
    for (const Declaration& input : program.vertex.declarations) {
        if (input.storage != Storage::In || input.used || input.type != output.type) continue;
        if (idle) return std::nullopt;
        idle = &input;
    }
    if (!idle) return std::nullopt;
    const std::string statement = fmt::format("{} = {};", output.name, idle->name);
    return startMainWith("Add " + statement, program, statement);
}

void checkVarying(const ProgramEvidence& program, const Declaration& input, Report& report) {
    const Declaration* output = program.vertex.find(Storage::Out, input.name);
    if (!output) {
        if (input.used) reportUnmatched(program, input, report);
    } else if (output->type != input.type || output->flat != input.flat) {
        report
            .add("varying-type", program.field(Stage::Fragment),
                 fmt::format("'{}' leaves the vertex shader as {}{} and enters the fragment shader "
                             "as {}{}. Both must declare it alike.",
                             input.name, output->flat ? "flat " : "", output->type,
                             input.flat ? "flat " : "", input.type))
            .atLine(input.line);
    } else if (input.used && !program.vertex.writes(input.name)) {
        report
            .add("varying-unwritten", program.field(Stage::Vertex),
                 fmt::format("The vertex shader declares the output '{}' but never assigns to it, "
                             "so the fragment shader reads an undefined value.",
                             input.name))
            .atLine(output->line)
            .offer(passInputOn(program, *output));
    }
}

}  // namespace

void checkUniformsForVaryings(const DrawEvidence& draw, Report& report) {
    const ProgramEvidence& program = draw.program;
    const glsl::Tree& tree = program.fragment.tree();
    for (const glsl::Symbol* uniform : tree.globals) {
        if (uniform->storage != "uniform" || !uniform->isUsed || uniform->initialiser ||
            !program.vertex.writes(uniform->name) || draw.draw.uniforms.contains(uniform->name)) {
            continue;
        }
        const Declaration* output = program.vertex.find(Storage::Out, uniform->name);
        if (!output || output->type != tree.code[uniform->typeAt].text) continue;
        const std::string qualifier = program.fragment.oldDialect ? "varying"
                                      : output->flat              ? "flat in"
                                                                  : "in";
        report
            .add("varying-declared-uniform", program.field(Stage::Fragment),
                 fmt::format("The vertex shader hands on '{}', but the fragment shader declares it "
                             "as a uniform. That is another variable, which nothing sets.",
                             uniform->name))
            .atLine(tree.code[uniform->nameAt].line)
            .offer(CodeEdit(program, Stage::Fragment)
                       .replaceToken(uniform->storageAt, qualifier)
                       .fix("Declare it as " + qualifier))
            .subject = uniform->name;
    }
}

void checkVaryings(const ProgramEvidence& program, Report& report) {
    // Text that does not compile is no evidence of anything else.
    const bool compiles = program.linked.linked || report.has("link-error");
    if (!compiles || !program.vertex.mentions("main") || !program.fragment.mentions("main")) return;
    for (const Declaration& input : program.fragment.declarations) {
        // A built-in input may be declared again, to give it a layout.
        if (input.storage == Storage::In && !input.name.starts_with("gl_"))
            checkVarying(program, input, report);
    }
    if (!program.vertex.writes("gl_Position")) {
        report
            .add("position-unwritten", program.field(Stage::Vertex),
                 "The vertex shader never assigns to gl_Position, so no vertex has a place in the "
                 "picture.")
            .atLine(glsl::lineOfWord(program.source.vertex, "main"));
    }
    if (!program.fragment.writes(program.colourOutput)) {
        report
            .add("colour-unwritten", program.field(Stage::Fragment),
                 program.colourOutput.empty()
                     ? "The fragment shader has no output, so its fragments have no colour. "
                       "Declare an 'out vec4' and assign to it."
                     : fmt::format("The fragment shader never assigns to its output '{}', so the "
                                   "colour is undefined.",
                                   program.colourOutput))
            .atLine(glsl::lineOfWord(program.source.fragment, "main"));
    }
}

}  // namespace glassbox::rules

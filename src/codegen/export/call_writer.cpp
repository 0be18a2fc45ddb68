#include "codegen/export/call_writer.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "calls/settings.h"
#include "codegen/export/caution.h"
#include "codegen/export/data.h"
#include "codegen/literals.h"

namespace glassbox::exporter {
namespace {

/// For the first heading of each kind.
std::string_view explanationOf(Origin::Part part) {
    switch (part) {
        case Origin::Part::Program: return "compile two shaders and link them.";
        case Origin::Part::Mesh:
            return "copy the numbers into buffers, where they are only bytes, and say how to read "
                   "them. Each pointer remembers the buffer that is bound when it is set.";
        case Origin::Part::Texture: return "copy the pixels to the GPU and say how to sample them.";
        case Origin::Part::State: return "say where to draw, and wipe the last picture.";
        case Origin::Part::Draw:
            return "a draw call uses whatever is bound and set at that moment.";
        case Origin::Part::Instancing:
            return "model and tint are inputs of the vertex shader here, not uniforms. They come "
                   "from a buffer, and a divisor of 1 makes them move on once an instance.";
        default: return {};
    }
}

}  // namespace

void CallWriter::writeSetup() {
    // Instanced programs follow the scene's own, which then draw nothing.
    const bool instanced = frame_.programs.size() > scene_.programs.size();
    writeData(parts_, scene_, frame_, listing_.names(), instanced ? scene_.programs.size() : 0);
    std::set<Origin::Part> explained;
    for (std::size_t i = 0; i < frame_.setup.size(); ++i) {
        if (instanced && frame_[i].origin.part == Origin::Part::Program) continue;
        writeHeading(i, parts_.setup, explained);
        write(frame_[i], parts_.setup);
    }
}

void CallWriter::writeFrame() {
    std::set<Origin::Part> explained;
    for (std::size_t i = frame_.setup.size(); i < frame_.size(); ++i) {
        writeHeading(i, parts_.frame, explained);
        write(frame_[i], parts_.frame);
    }
}

void CallWriter::writeHeading(std::size_t index, SourceText& out,
                              std::set<Origin::Part>& explained) const {
    const std::string heading = listing_.heading(index);
    if (heading.empty()) return;
    const Origin::Part part = frame_[index].origin.part;
    const std::string_view explanation = explained.insert(part).second ? explanationOf(part) : "";
    out.blank();
    out.comment(explanation.empty() ? heading : fmt::format("{}: {}", heading, explanation));
}

void CallWriter::write(const Command& command, SourceText& out) {
    const std::optional<Caution> caution = review(state_, command);
    const bool leftOut = caution && caution->leaveOut;
    CodeLine statement = listing_.statement(command, runningValues(command));
    const std::string function =
        std::ranges::find(statement, CodeStyle::Function, &CodeSpan::style)->text;

    writeBefore(command, out);
    if (caution) {
        parts_.warn(out, fmt::format("{} ({}) {}{}", function, fieldOf(scene_, frame_, command),
                                     caution->reason,
                                     leftOut && !command.forgotten ? " It is commented out." : ""));
    }
    std::string text = plainText(statement);
    if (text.find("std::array") != std::string::npos) parts_.needs.insert(Need::Array);
    if (setsPointer(command.call.function)) {
        text += "  // " + plainText(listing_.remark(command));
    }
    out.line(leftOut ? "// " + text : text);
    // Later calls still name the object that was not made.
    if (const std::string* name = createdName(command.call);
        name && leftOut && statement[0].style == CodeStyle::Keyword) {
        out.line(parts_.spell("GLuint " + *name + " = 0;", "const " + *name + " = null;"));
    }
    writeAfter(command, out);
}

const std::string* CallWriter::createdName(const Call& call) const {
    const std::vector<Parameter>& parameters = infoOf(call.function).parameters;
    const Parameter& last = parameters.back();
    return last.kind == Parameter::Kind::Made
               ? &listing_.names().of(last.object, call.name(parameters.size() - 1))
               : nullptr;
}

void CallWriter::writeBefore(const Command& command, SourceText& out) const {
    const Call& call = command.call;
    if (const std::string* name = createdName(call);
        name && parts_.cpp() && functionName(call).starts_with("glGen"))
        out.line("GLuint " + *name + " = 0;");
    if (!call.is(GlFunction::LinkProgram) || !state_.find(Object::Program, call.name(0))) return;
    // The pointers use numbers, which another driver could deal out otherwise.
    const LinkedProgram& program = *frame_.programs[indexOfNamed(call.name(0))];
    for (const Variable& input : program.inputs) {
        out.line(fmt::format(
            "{}({}, {}, {});", parts_.spell("glBindAttribLocation", "gl.bindAttribLocation"),
            listing_.names().of(Object::Program, call.name(0)), input.location,
            stringLiteral(exportedName(program.source, input.name, parts_.language),
                          parts_.language)));
    }
}

void CallWriter::writeAfter(const Command& command, SourceText& out) const {
    const Call& call = command.call;
    const Identifiers& names = listing_.names();
    if (call.is(GlFunction::CompileShader) && !command.forgotten &&
        state_.find(Object::Shader, call.name(0)))
        out.line("reportCompileErrors(" + names.shader(call.name(0)).shader + ");");
    if (!call.is(GlFunction::LinkProgram)) return;
    const Identifiers::OfProgram& ofProgram = names.programs[indexOfNamed(call.name(0))];
    const LinkedProgram& program = *frame_.programs[indexOfNamed(call.name(0))];
    const bool exists = state_.find(Object::Program, call.name(0)).has_value();
    if (exists) out.line("reportLinkErrors(" + ofProgram.program + ");");
    for (std::size_t i = 0; i < program.uniforms.size(); ++i) {
        if (program.uniforms[i].member) continue;
        const std::string query = fmt::format(
            "{}({}, {})", parts_.spell("glGetUniformLocation", "gl.getUniformLocation"),
            ofProgram.program,
            stringLiteral(exportedName(program.source, program.uniforms[i].name, parts_.language),
                          parts_.language));
        out.line(fmt::format("{} {} = {};", parts_.spell("const GLint", "const"),
                             ofProgram.uniforms[i].location,
                             exists ? query : parts_.spell("-1", "null")));
    }
    out.blank();
}

std::string CallWriter::runningValues(const Command& command) {
    const Call& call = command.call;
    if (const Variable* uniform = frame_.uniformOf(command))
        return uniformValues(command, *uniform);
    if (call.is(GlFunction::Viewport)) return boxValues(scene_.state.viewport);
    if (call.is(GlFunction::Scissor))
        return boxValues(rasterStateOf(scene_, scene_.draws[command.origin.index]).scissor);
    const bool instanced = frame_.programs.size() > scene_.programs.size();
    if (instanced && isDraw(call.function)) return "instanceCount";
    const bool ofInstances =
        call.is(GlFunction::BufferData) && call.argument<BufferUsage>(3) == BufferUsage::Stream;
    return ofInstances ? "instanceCount * sizeof(Instance)" : "";
}

std::string CallWriter::boxValues(const glm::dvec4& shares) const {
    std::vector<std::string> values;
    for (int i = 0; i < 4; ++i) {
        const double share = shares[i];
        const std::string side = i % 2 == 0 ? "width" : "height";
        const std::string scaled = side + " * " + doubleLiteral(share, parts_.language);
        values.push_back(share == 0   ? "0"
                         : share == 1 ? side
                                      : parts_.spell("int(std::lround(" + scaled + "))",
                                                     "Math.round(" + scaled + ")"));
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

std::string CallWriter::uniformValues(const Command& command, const Variable& variable) {
    const UniformValue* given = uniformValueOf(scene_, frame_, command);
    const bool single = variable.arraySize == 1;
    const auto pointerTo = [&](const std::string& matrix) {
        return parts_.spell("glm::value_ptr(" + matrix + ")", matrix + ".toFloat32Array()");
    };
    if (variable.member) {
        const auto* transform = std::get_if<Transform>(given);
        if (transform && variable.type == kMat4 && !variable.member->rowMajor)
            return pointerTo(values_.matrix(variable.name, *transform));
        if (!std::get_if<Clock>(given) || variable.type != GlslType{}) return {};
        parts_.needs.insert(Need::Time);
        return parts_.spell("&time", "new Float32Array([time])");
    }
    if (scene_.crowd && variable.name == kModelUniform && variable.type == kMat4)
        return pointerTo("model");
    if (scene_.crowd && variable.name == kTintUniform && variable.type.base == BaseType::Float &&
        variable.type.columns == 1 && single) {
        std::vector<std::string> channels;
        channels.reserve(variable.type.rows);
        for (int i = 0; i < variable.type.rows; ++i)
            channels.push_back(fmt::format("object.tint.{}", "rgba"[i]));
        return fmt::format("{}", fmt::join(channels, ", "));
    }
    if (const auto* transform = std::get_if<Transform>(given);
        transform && variable.type == kMat4) {
        return pointerTo(values_.matrix(variable.name, *transform));
    }
    if (std::get_if<Clock>(given) && variable.components() == 1) {
        parts_.needs.insert(Need::Time);
        return variable.type.base == BaseType::Float ? "time" : parts_.spell("int(time)", "time");
    }
    const UniformCall uniform = UniformCall::of(command.call);
    if (uniform.count == 1 && variable.type.columns == 1) return {};
    return values_.array(variable, frame_.valuesOf(uniform));
}

void CallWriter::writeChange(const RasterState& from, const RasterState& to,
                             SourceText& out) const {
    for (const Call& call : callsBetween(from, to)) {
        if (infoOf(call.function).since > frame_.profile) continue;
        const bool isBox = call.is(GlFunction::Scissor);
        out.line(plainText(listing_.statement(
            {call, {}}, isBox ? boxValues(inShares(to, frame_.window).scissor) : "")));
    }
}

}  // namespace glassbox::exporter

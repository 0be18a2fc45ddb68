#include "calls/gl_state.h"

#include <algorithm>

#include "calls/assembly.h"
#include "calls/fetch.h"
#include "calls/model.h"
#include "calls/settings.h"

namespace glassbox {
namespace {

/// What the table of functions alone can tell.
Fault argumentFault(const Call& call, Profile profile) {
    const FunctionInfo& function = infoOf(call.function);
    if (profile < function.since) return Fault::NoSuchFunction;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        if (parameter.kind == Parameter::Kind::Constant &&
            parameter.nameOfConstant(call.arguments[i]).empty()) {
            return parameter.name == "internalformat" ? Fault::UnknownInternalFormat
                                                      : Fault::UnknownConstant;
        }
        if (parameter.kind == Parameter::Kind::Count && call.arguments[i] < 0)
            return Fault::Negative;
    }
    return Fault::None;
}

}  // namespace

Fault Model::make(const Call& call) {
    using F = GlFunction;
    if (isDraw(call.function)) return draw(rangeOfDraw(call));
    switch (call.function) {
        case F::CreateShader:
            create(state_.shaders, Object::Shader, call.name(1)).stage =
                call.argument<ShaderStage>(0);
            break;
        case F::CreateProgram: create(state_.programs, Object::Program, call.name(0)); break;
        case F::GenBuffers: create(state_.buffers, Object::Buffer, call.name(0)); break;
        case F::GenVertexArrays:
            create(state_.vertexArrays, Object::VertexArray, call.name(0));
            break;
        case F::GenTextures: create(state_.textures, Object::Texture, call.name(0)); break;
        case F::ShaderSource: return run(&Model::shaderSource, call);
        case F::CompileShader: return run(&Model::compileShader, call);
        case F::DeleteShader: return deleteShaderOrProgram(Object::Shader, call.name(0));
        case F::DeleteProgram: return deleteShaderOrProgram(Object::Program, call.name(0));
        case F::AttachShader: return run(&Model::attachShader, call);
        case F::DetachShader: return run(&Model::detachShader, call);
        case F::LinkProgram: return run(&Model::linkProgram, call);
        case F::UseProgram: return run(&Model::useProgram, call);
        case F::Uniform: return uniform(UniformCall::of(call));
        case F::UniformBlockBinding: return run(&Model::uniformBlockBinding, call);
        case F::BindBuffer: return run(&Model::bindBuffer, call);
        case F::BindBufferBase: return run(&Model::bindBufferBase, call);
        case F::BindBufferRange: return run(&Model::bindBufferRange, call);
        case F::BufferData: return run(&Model::bufferData, call);
        case F::BufferSubData: return run(&Model::bufferSubData, call);
        case F::MapBufferRange: return run(&Model::mapBufferRange, call);
        case F::UnmapBuffer: return run(&Model::unmapBuffer, call);
        case F::DeleteBuffers: return run(&Model::deleteBuffers, call);
        case F::BindVertexArray: return run(&Model::bindVertexArray, call);
        case F::DeleteVertexArrays: return run(&Model::deleteVertexArrays, call);
        case F::EnableVertexAttribArray: return enableArray(call.argument<Whole>(0), true);
        case F::DisableVertexAttribArray: return enableArray(call.argument<Whole>(0), false);
        case F::VertexAttribPointer:
        case F::VertexAttribIPointer:
            return vertexAttribPointer(call.argument<Whole>(0), layoutOfPointer(call));
        case F::VertexAttribDivisor: return run(&Model::vertexAttribDivisor, call);
        case F::VertexAttrib4f: return run(&Model::vertexAttrib4f, call);
        case F::ActiveTexture: return run(&Model::activeTexture, call);
        case F::BindTexture: return run(&Model::bindTexture, call);
        case F::PixelStorei: return run(&Model::pixelStorei, call);
        case F::TexImage2D: return run(&Model::texImage2D, call);
        case F::TexSubImage2D: return run(&Model::texSubImage2D, call);
        case F::TexParameteri: return run(&Model::texParameteri, call);
        case F::GenerateMipmap: return run(&Model::generateMipmap, call);
        case F::DeleteTextures: return run(&Model::deleteTextures, call);
        case F::Viewport: return run(&Model::viewport, call);
        case F::ClearColor:
            state_.clearColor = {call.arguments[0], call.arguments[1], call.arguments[2],
                                 call.arguments[3]};
            state_.clearColorBy = by_;
            break;
        case F::ClearDepth:
            state_.clearDepth = call.arguments[0] > 0 ? std::min(call.arguments[0], 1.0) : 0;
            state_.clearDepthBy = by_;
            break;
        case F::ClearStencil: state_.clearStencil = call.argument<Whole>(0); break;
        case F::Clear: return run(&Model::clear, call);
        case F::PrimitiveRestartIndex: state_.restartIndex = call.argument<std::uint32_t>(0); break;
        case F::NotCovered: return Fault::NotCovered;
        default: return changeSetting(call);
    }
    return Fault::None;
}

Fault Model::changeSetting(const Call& call) {
    const bool on = call.is(GlFunction::Enable);
    if (!settingOf(call)) {
        if (webGl_) return Fault::UnknownConstant;
        const bool sizesPoints = call.argument<Capability>(0) == Capability::ProgramPointSize;
        (sizesPoints ? state_.programPointSize : state_.primitiveRestart) = on;
        return Fault::None;
    }
    const bool isExtreme =
        call.is(GlFunction::BlendEquation) && !usesFactors(call.argument<BlendEquation>(0));
    if (isExtreme && state_.profile == Profile::WebGl1) return Fault::UnknownConstant;
    const std::span<const Setting> settings = allSettings();
    for (std::size_t i = 0; i < settings.size(); ++i) {
        if (!settings[i].isSetBy(call)) continue;
        Setting::Values values{on ? 1.0 : 0.0};
        if (!settings[i].isSwitch())
            std::copy_n(call.arguments.begin() + settings[i].firstArgument, settings[i].count,
                        values.begin());
        settings[i].write(state_.raster, values);
        state_.settingsBy[i] = by_;
    }
    state_.rasterChangedAt = state_.clock;
    return Fault::None;
}

Fault Model::viewport(Whole x, Whole y, Whole width, Whole height) {
    if (std::max({std::abs(x), std::abs(y), width, height}) > 2 * Whole{kMaxPictureSide})
        return Fault::BeyondDrivers;
    state_.viewport = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width),
                       static_cast<int>(height)};
    state_.viewportBy = by_;
    return Fault::None;
}

Fault Model::clear(Whole mask) {
    return (mask & ~(kColourBit | kDepthBit | kStencilBit)) == 0 ? Fault::None
                                                                 : Fault::UnknownBuffers;
}

Fault Model::draw(const DrawRange& range) {
    const Fault fault = rangeFault(range, state_.profile);
    return fault != Fault::None ? fault : state_.bindingFault(range);
}

GlState::GlState(const CallList& calls)
    : list(&calls),
      profile(calls.profile),
      raster(initialRasterState(calls.window)),
      viewport{0, 0, calls.window.width, calls.window.height},
      settingsBy(allSettings().size()) {
    constants.fill({0, 0, 0, 1});
}

Fault GlState::apply(const Command& command, std::size_t index) {
    ++clock;
    if (!command.forgotten && neverMade.empty()) {
        const Fault fault = argumentFault(command.call, profile);
        return fault != Fault::None ? fault : Model(*this, index).make(command.call);
    }
    Call call = command.call;
    const std::vector<Parameter>& parameters = infoOf(call.function).parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Parameter::Kind kind = parameters[i].kind;
        if (kind != Parameter::Kind::Made && kind != Parameter::Kind::Named) continue;
        const std::pair object(parameters[i].object, call.name(i));
        if (kind == Parameter::Kind::Named && neverMade.contains(object)) call.arguments[i] = 0;
        if (kind == Parameter::Kind::Made && command.forgotten) neverMade.insert(object);
        if (kind == Parameter::Kind::Made && !command.forgotten) neverMade.erase(object);
    }
    if (command.forgotten) return Fault::None;
    const Fault fault = argumentFault(call, profile);
    return fault != Fault::None ? fault : Model(*this, index).make(call);
}

std::optional<BufferId> GlState::boundBuffer(BufferTarget target) const {
    if (target == BufferTarget::ElementArray) return boundVertexArray().indexBuffer;
    return target == BufferTarget::Array ? arrayBuffer : uniformBuffer;
}

std::optional<std::uint32_t> GlState::find(Object kind, Name name) const {
    const auto found = names.find({kind, name});
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

GlState stateAfter(const CallList& list, std::size_t calls) {
    GlState state(list);
    for (CallCursor cursor(list, calls); !cursor.finished(); cursor.advance()) state.apply(cursor);
    return state;
}

Fault fullFaultOf(const GlState& before, const Command& command) {
    if (command.forgotten) return Fault::None;
    if (!isDraw(command.call.function)) return GlState(before).apply(command, 0);
    const Fault fault = argumentFault(command.call, before.profile);
    return fault != Fault::None ? fault
                                : assemble(before.drawInput(rangeOfDraw(command.call))).fault;
}

}  // namespace glassbox

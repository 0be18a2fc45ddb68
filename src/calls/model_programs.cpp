// Shaders, programs and uniforms.

#include <algorithm>
#include <cmath>

#include "calls/model.h"

namespace glassbox {
namespace {

/// Booleans are set by any of the functions, and samplers by glUniform1i alone.
bool functionSuits(GlslType function, GlslType uniform) {
    if (function.rows != uniform.rows || function.columns != uniform.columns) return false;
    if (uniform.isSampler()) return function.base == BaseType::Int;
    return uniform.base == BaseType::Bool || function.base == uniform.base;
}

/// A location outlives the program that it was asked of.
const ProgramState* programCalled(const GlState& state, Name name) {
    const auto found =
        std::find_if(state.programs.rbegin(), state.programs.rend(),
                     [&](const ProgramState& program) { return program.name == name; });
    return found == state.programs.rend() ? nullptr : &*found;
}

}  // namespace

Fault Model::lookUp(Object kind, Name name, std::uint32_t& index) const {
    const std::optional<std::uint32_t> found = state_.find(kind, name);
    if (!found) return name == 0 ? Fault::NoShaderOrProgram : Fault::DeletedShaderOrProgram;
    index = *found;
    return Fault::None;
}

Fault Model::lookUpPair(Name program, Name shader, std::uint32_t& whole,
                        std::uint32_t& part) const {
    if (program == 0 || shader == 0) return Fault::NoShaderOrProgram;
    const Fault fault = lookUp(Object::Program, program, whole);
    return fault != Fault::None ? fault : lookUp(Object::Shader, shader, part);
}

// A deleted program keeps its name while it is in use, and a deleted shader while it is attached.
void Model::collectDeleted() {
    std::set<ShaderId> attached;
    const auto forget = [&](Object kind, Name name, std::size_t index) {
        if (state_.find(kind, name) == index) state_.names.erase({kind, name});
    };
    for (std::size_t i = 0; i < state_.programs.size(); ++i) {
        ProgramState& program = state_.programs[i];
        if (program.deleted && &program != state_.usedProgram()) {
            program.shaders.clear();
            forget(Object::Program, program.name, i);
        }
        attached.insert(program.shaders.begin(), program.shaders.end());
    }
    for (std::uint32_t i = 0; i < state_.shaders.size(); ++i) {
        if (state_.shaders[i].deleted && !attached.contains(ShaderId{i}))
            forget(Object::Shader, state_.shaders[i].name, i);
    }
}

Fault Model::shaderSource(Name shader, std::size_t source) {
    std::uint32_t index = 0;
    if (const Fault fault = lookUp(Object::Shader, shader, index); fault != Fault::None)
        return fault;
    state_.shaders[index].source = source;
    state_.shaders[index].sourceBy = by_;
    return Fault::None;
}

Fault Model::compileShader(Name shader) {
    std::uint32_t index = 0;
    if (const Fault fault = lookUp(Object::Shader, shader, index); fault != Fault::None)
        return fault;
    ShaderState& target = state_.shaders[index];
    const LinkedProgram* result =
        target.source ? state_.list->programs[*target.source].get() : nullptr;
    target.compiled = result && (target.stage == ShaderStage::Vertex ? result->vertexCompiled
                                                                     : result->fragmentCompiled);
    return Fault::None;
}

Fault Model::deleteShaderOrProgram(Object kind, Name name) {
    std::uint32_t index = 0;
    if (const Fault fault = lookUp(kind, name, index); fault != Fault::None)
        return name == 0 || webGl_ ? Fault::None : fault;
    (kind == Object::Shader ? state_.shaders[index].deleted : state_.programs[index].deleted) =
        true;
    collectDeleted();
    return Fault::None;
}

Fault Model::attachShader(Name program, Name shader) {
    std::uint32_t whole = 0, part = 0;
    if (const Fault fault = lookUpPair(program, shader, whole, part); fault != Fault::None)
        return fault;
    std::vector<ShaderId>& shaders = state_.programs[whole].shaders;
    const auto clashes = [&](ShaderId other) {
        return other == ShaderId{part} ||
               (webGl_ && state_.shaders[indexOf(other)].stage == state_.shaders[part].stage);
    };
    if (std::ranges::any_of(shaders, clashes)) return Fault::AlreadyAttached;
    shaders.push_back(ShaderId{part});
    return Fault::None;
}

Fault Model::detachShader(Name program, Name shader) {
    std::uint32_t whole = 0, part = 0;
    if (const Fault fault = lookUpPair(program, shader, whole, part); fault != Fault::None)
        return fault;
    if (std::erase(state_.programs[whole].shaders, ShaderId{part}) == 0) return Fault::NotAttached;
    collectDeleted();
    return Fault::None;
}

Fault Model::linkProgram(Name program, std::size_t result) {
    std::uint32_t index = 0;
    if (const Fault fault = lookUp(Object::Program, program, index); fault != Fault::None)
        return fault;
    ProgramState& target = state_.programs[index];
    const ShaderState *vertex = nullptr, *fragment = nullptr;
    bool compiled = true;
    for (const ShaderId id : target.shaders) {
        const ShaderState& shader = state_.shaders[indexOf(id)];
        (shader.stage == ShaderStage::Vertex ? vertex : fragment) = &shader;
        compiled &= shader.compiled;
    }
    const std::shared_ptr<const LinkedProgram>& executable = state_.list->programs[result];
    // The desktop links one shader alone.
    const bool whole = vertex && fragment;
    target.linked = compiled && (whole ? executable->linked : !webGl_ && (vertex || fragment));
    if (!target.linked) return Fault::None;
    target.executable = executable;
    target.lacksStage = !whole;
    target.vertexBy = vertex ? vertex->sourceBy : std::nullopt;
    target.fragmentBy = fragment ? fragment->sourceBy : std::nullopt;
    target.uniforms.clear();
    for (const Variable& uniform : executable->uniforms)
        target.uniforms.push_back({uniform.initial, state_.clock});
    target.blockBindings.clear();
    for (const UniformBlock& block : executable->blocks)
        target.blockBindings.push_back(block.binding < kBlockBindings ? block.binding : 0);
    return Fault::None;
}

Fault Model::useProgram(Name program) {
    std::uint32_t index = 0;
    if (program != 0) {
        const Fault fault = lookUp(Object::Program, program, index);
        // WebGL binds nothing that is deleted, even while it lives on.
        if (webGl_ && (fault != Fault::None || state_.programs[index].deleted))
            return Fault::NeverMade;
        if (fault != Fault::None) return fault;
        if (!state_.programs[index].linked) return Fault::NotLinked;
    }
    const bool freesOne = state_.program && state_.usedProgram()->deleted;
    state_.program = program == 0 ? std::nullopt : std::optional(ProgramId{index});
    state_.programBy = by_;
    if (freesOne) collectDeleted();
    return Fault::None;
}

Fault Model::uniform(const UniformCall& call) {
    const bool isOwn = state_.program && state_.usedProgram()->name == call.program;
    const ProgramState* asked = isOwn ? state_.usedProgram() : programCalled(state_, call.program);
    // A program that was never linked gives -1 for every name, and in WebGL null.
    const bool located = call.location != -1 && asked && asked->executable;
    const bool isUnsigned = call.type.base == BaseType::Uint,
               isOblong = call.type.columns > 1 && call.type.columns != call.type.rows;
    if (state_.profile == Profile::WebGl1 && (isUnsigned || isOblong)) return Fault::NoSuchFunction;
    if (!located && webGl_) return Fault::None;
    if (!state_.program) return Fault::UniformWithoutProgram;
    if (!located) return Fault::None;
    if (webGl_ && !isOwn) return Fault::OtherProgramsUniform;
    if (webGl_ && !asked->linked) return Fault::NotLinked;
    if (call.transpose && state_.profile == Profile::WebGl1) return Fault::Transposed;

    // On the desktop a location is only a number, and it goes to whatever has that number now.
    ProgramState& program = state_.programs[indexOf(*state_.program)];
    // A program that lacks a shader lacks some uniforms too, and numbers the rest in its own way.
    const bool numbersUnknown = program.lacksStage || asked->lacksStage;
    if (numbersUnknown && !isOwn) return Fault::MissingStage;
    const std::optional<UniformElement> place = program.executable->uniformAt(call.location);
    if (!place) return Fault::OtherProgramsUniform;
    const Variable& variable = program.executable->uniforms[place->uniform];
    const bool suits = functionSuits(call.type, variable.type);
    if (!suits || (call.count > 1 && variable.arraySize == 1))
        return numbersUnknown ? Fault::MissingStage
               : suits        ? Fault::UniformNotArray
                              : Fault::UniformType;

    const auto components = static_cast<std::size_t>(variable.type.components());
    std::span<const double> values = state_.list->valuesOf(call);
    values =
        values.first(std::min(values.size(), (variable.arraySize - place->element) * components));
    for (std::size_t i = 0; variable.type.isSampler() && i < values.size(); ++i) {
        if (!(values[i] >= 0)) return Fault::NoSuchUnit;
        if (values[i] >= kTextureUnits) return Fault::BeyondDrivers;
    }
    UniformState& held = program.uniforms[place->uniform];
    double* to = held.values.data() + place->element * components;
    if (call.transpose) {
        const auto rows = static_cast<std::size_t>(call.type.rows), columns = components / rows;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t within = i % components;
            to[i - within + within % columns * rows + within / columns] = values[i];
        }
    } else if (variable.type.base == BaseType::Bool) {
        std::ranges::transform(values, to, [](double value) { return value != 0 ? 1.0 : 0.0; });
    } else {
        std::ranges::copy(values, to);
    }
    held.changedAt = state_.clock;
    held.setBy = by_;
    return Fault::None;
}

Fault Model::uniformBlockBinding(Name program, Whole block, Whole binding) {
    std::uint32_t index = 0;
    if (const Fault fault = lookUp(Object::Program, program, index); fault != Fault::None)
        return fault;
    ProgramState& target = state_.programs[index];
    if (target.lacksStage) return Fault::MissingStage;
    if (!target.linked || block >= std::ssize(target.blockBindings)) return Fault::NoSuchBlock;
    if (binding >= kBlockBindings) return Fault::BeyondDrivers;
    target.blockBindings[block] = binding;
    return Fault::None;
}

}  // namespace glassbox

#include "frame/frame.h"

#include <algorithm>

#include <fmt/format.h>

#include "calls/settings.h"

namespace glassbox {
namespace {

using F = GlFunction;

/// The key of the state that a call sets, or nothing for any other call.
std::string_view stateKey(const Call& call) {
    switch (call.function) {
        case F::Viewport: return "viewport";
        case F::ClearColor: return "clear_color";
        case F::ClearDepth: return "clear_depth";
        default: break;
    }
    const Setting* setting = settingOf(call);
    return setting ? setting->key : std::string_view();
}

Field drawCallField(const Scene& scene, const Frame& frame, const Command& command) {
    const std::size_t draw = command.origin.index;
    if (const Variable* uniform = frame.uniformOf(command))
        return uniformField(draw, uniform->name);
    switch (command.call.function) {
        case F::UseProgram:
        case F::BindBufferBase: return drawField(draw, "program");
        case F::BindVertexArray: return drawField(draw, "mesh");
        case F::ActiveTexture:
        case F::BindTexture: return drawField(draw, "textures");
        default: break;
    }
    const std::string_view key = isDraw(command.call.function) ? "" : stateKey(command.call);
    return key.empty() ? drawField(draw) : rasterField(scene, draw, key);
}

std::string_view programKey(const Call& call) {
    const std::vector<Parameter>& parameters = infoOf(call.function).parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].object != Object::Shader) continue;
        return stageOfShader(call.name(i)) == ShaderStage::Vertex ? "vertex" : "fragment";
    }
    return {};
}

std::string_view attributeKey(const Call& call) {
    switch (call.function) {
        case F::EnableVertexAttribArray: return "enabled";
        case F::BindBuffer: return "buffer";
        case F::VertexAttribDivisor: return "divisor";
        default: return {};
    }
}

std::string_view textureKey(const Texture& texture, const Call& call) {
    if (call.is(F::GenerateMipmap)) return "min_filter";
    if (!call.is(F::TexParameteri)) return {};
    switch (call.argument<TextureParameter>(1)) {
        case TextureParameter::MinFilter: return texture.minFilter ? "min_filter" : "filter";
        case TextureParameter::MagFilter: return "filter";
        case TextureParameter::WrapS: break;
        case TextureParameter::WrapT: return texture.wrapT ? "wrap_t" : "wrap";
    }
    return "wrap";
}

std::size_t trianglesSent(const DrawRange& range) {
    if (!isCoreMode(range.mode) || cornersOf(range.mode) < 3) return 0;
    const std::int64_t count = std::clamp<std::int64_t>(range.count, 2, kMaxVerticesPerDraw);
    return static_cast<std::size_t>(
        (range.mode == Mode::Triangles ? count / 3 : count - 2) *
        std::clamp<std::int64_t>(range.instances.value_or(1), 0, kMaxObjects));
}

}  // namespace

const Variable* Frame::uniformOf(const Command& command) const {
    if (!command.call.is(F::Uniform) && !command.call.is(F::BufferSubData)) return nullptr;
    return &programs[command.origin.program]->uniforms[command.origin.uniform];
}

std::string Frame::labelOf(Object kind, Name name) const {
    if (name == 0) return {};
    switch (kind) {
        case Object::Buffer: return bufferNames[indexOfNamed(name)];
        case Object::VertexArray: return vertexArrayNames[indexOfNamed(name)];
        case Object::Texture: return textureNames[indexOfNamed(name)];
        case Object::Shader: return programNames[programOfShader(name)];
        case Object::Program: break;
    }
    return programNames[indexOfNamed(name)];
}

Field fieldOf(const Scene& scene, const Frame& frame, const Command& command) {
    using Part = Origin::Part;
    const std::size_t index = command.origin.index;
    const Call& call = command.call;
    switch (command.origin.part) {
        case Part::Program: return programField(scene.programs[index].name, programKey(call));
        case Part::Buffer:
            return bufferField(scene.buffers[index].name, call.is(F::BufferData) ? "data" : "");
        case Part::Mesh:
            return meshField(scene.meshes[index].name,
                             call.is(F::BindBuffer) ? "index_buffer" : "");
        case Part::Attribute:
            return attributeField(scene.meshes[index].name, command.origin.detail,
                                  attributeKey(call));
        case Part::Texture:
            return textureField(scene.textures[index].name,
                                textureKey(scene.textures[index], call));
        case Part::State:
            return stateKey(call).empty() ? "state" : fmt::format("state.{}", stateKey(call));
        case Part::Draw: return drawCallField(scene, frame, command);
        case Part::Source: return {};
        case Part::Instancing: break;
    }
    return "strategy.instance";
}

std::optional<ItemId> firstUnreached(const Frame& frame) {
    for (std::size_t i = frame.view.calls.value_or(SIZE_MAX); i < frame.size(); ++i) {
        if (isDraw(frame[i].call.function)) return frame[i].origin.detail;
    }
    return std::nullopt;
}

bool isReached(const Frame& frame, ItemId item) {
    for (std::size_t i = frame.view.calls.value_or(SIZE_MAX); i < frame.size(); ++i) {
        if (isDraw(frame[i].call.function) && frame[i].origin.detail == item) return false;
    }
    return true;
}

CallCounts countCalls(const Frame& frame) {
    CallCounts counts;
    for (const Command& command : frame.perFrame) {
        if (command.forgotten) continue;
        ++counts.total;
        if (isDraw(command.call.function)) {
            ++counts.draws;
            counts.triangles += trianglesSent(rangeOfDraw(command.call));
            continue;
        }
        switch (command.call.function) {
            case F::UseProgram: ++counts.programBinds; break;
            case F::BindVertexArray: ++counts.vertexArrayBinds; break;
            case F::BindTexture: ++counts.textureBinds; break;
            case F::Uniform: ++counts.uniforms; break;
            case F::BufferData:
            case F::BufferSubData: ++counts.uploads; break;
            default: ++counts.stateChanges;
        }
    }
    return counts;
}

}  // namespace glassbox

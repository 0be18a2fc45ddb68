#include "calls/script.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <glad/gl.h>

#include "calls/gl_state.h"
#include "calls/settings.h"
#include "format/base64.h"
#include "glsl/translate.h"

namespace glassbox {
namespace {

using nlohmann::json;

std::string objectVariable(Object kind, Name name) {
    return fmt::format("{}{}", "batsp"[static_cast<std::size_t>(kind)], name);
}

std::string elementName(const Variable& uniform, std::size_t element) {
    return uniform.arraySize > 1 ? fmt::format("{}[{}]", uniform.name, element) : uniform.name;
}

json programFor(const LinkedProgram& program, Profile profile) {
    const auto source = [&](const std::string& text, glsl::Stage stage) {
        if (profile == Profile::WebGl1) return text;
        const auto target = isWebGl(profile) ? glsl::Target::Es300 : glsl::Target::Core330;
        return glsl::translate(text, stage, target, glsl::Guards::Off).source;
    };
    json described{{"vertex", source(program.source.vertex, glsl::Stage::Vertex)},
                   {"fragment", source(program.source.fragment, glsl::Stage::Fragment)},
                   {"inputs", json::object()},
                   {"uniforms", json::array()}};
    for (const Variable& input : program.inputs) described["inputs"][input.name] = input.location;
    for (const Variable& uniform : program.uniforms) {
        for (int i = 0; i < uniform.arraySize; ++i)
            described["uniforms"].push_back(elementName(uniform, i));
    }
    return described;
}

/// The function, the program and the name that give the location, transpose, and the values.
json uniformFor(const CallList& list, const Call& call) {
    const UniformCall uniform = UniformCall::of(call);
    const LinkedProgram& program = *list.programs[uniform.program - 1];
    const std::optional<UniformElement> place = program.uniformAt(uniform.location);
    const std::string function = functionName(call).substr(2);
    const std::span<const double> values = list.valuesOf(uniform);
    return {function.ends_with('v') ? function : function + "v",
            objectVariable(Object::Program, uniform.program),
            place ? elementName(program.uniforms[place->uniform], place->element) : "",
            uniform.transpose,
            Numbers(values.begin(), values.end()),
            uniform.count};
}

json callFor(const CallList& list, const Call& call) {
    if (call.is(GlFunction::Uniform)) return uniformFor(list, call);
    const FunctionInfo& function = infoOf(call.function);
    json described = json::array({function.name.substr(2)});
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        const bool isObject =
            parameter.kind == Parameter::Kind::Named || parameter.kind == Parameter::Kind::Made;
        described.push_back(isObject ? json(objectVariable(parameter.object, call.name(i)))
                                     : json(call.arguments[i]));
    }
    return described;
}

template <class Enum>
double numberOf(Enum value) {
    return static_cast<double>(value);
}

class Prober {
public:
    Prober(const GlState& state, Script& script) : state_(state), script_(script) {}

    void askAll() {
        askSettings();
        ask({"get", GL_VIEWPORT},
            {numberOf(state_.viewport.x), numberOf(state_.viewport.y),
             numberOf(state_.viewport.width), numberOf(state_.viewport.height)});
        ask({"get", GL_COLOR_CLEAR_VALUE},
            {state_.clearColor.r, state_.clearColor.g, state_.clearColor.b, state_.clearColor.a});
        ask({"get", GL_DEPTH_CLEAR_VALUE}, {state_.clearDepth});
        ask({"get", GL_UNPACK_ALIGNMENT}, {numberOf(state_.unpacking.alignment)});
        ask({"get", GL_ACTIVE_TEXTURE}, {numberOf(GL_TEXTURE0 + state_.activeUnit)});
        ask({"bound", GL_CURRENT_PROGRAM, "p"},
            {state_.program ? numberOf(state_.usedProgram()->name) : 0});
        ask({"bound", GL_ARRAY_BUFFER_BINDING, "b"}, {bufferName(state_.arrayBuffer)});
        ask({"bound", GL_ELEMENT_ARRAY_BUFFER_BINDING, "b"},
            {bufferName(state_.boundVertexArray().indexBuffer)});
        if (state_.profile != Profile::WebGl1) {
            ask({"bound", GL_VERTEX_ARRAY_BINDING, "a"},
                {numberOf(state_.boundVertexArray().name)});
            ask({"bound", GL_UNIFORM_BUFFER_BINDING, "b"}, {bufferName(state_.uniformBuffer)});
        }
        if (isWebGl(state_.profile) || state_.vertexArray != VertexArrayId{}) askAttributes();
        askTextures();
        for (const auto& [object, index] : state_.names) {
            if (object.first == Object::Program) askProgram(state_.programs[index]);
            if (object.first == Object::Buffer) askBuffer(state_.buffers[index]);
        }
    }

private:
    void ask(json probe, std::vector<double> answer) {
        script_.forPlayer["probes"].push_back(std::move(probe));
        script_.answers.push_back(std::move(answer));
    }
    double bufferName(std::optional<BufferId> id) const {
        return id ? state_.buffers[indexOf(*id)].name : 0;
    }

    /// The stencil's numbers are left to the pixels, since drivers report them clamped or widened.
    void askSettings() {
        static const std::map<std::string_view, std::vector<GLenum>> queries{
            {"cull_face", {GL_CULL_FACE_MODE}},
            {"front_face", {GL_FRONT_FACE}},
            {"depth_func", {GL_DEPTH_FUNC}},
            {"depth_write", {GL_DEPTH_WRITEMASK}},
            {"blend_func", {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB}},
            {"blend_equation", {GL_BLEND_EQUATION_RGB}},
            {"scissor", {GL_SCISSOR_BOX}},
            {"stencil_func", {GL_STENCIL_FUNC}},
            {"stencil_op",
             {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS}},
            {"polygon_offset", {GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS}},
            {"color_mask", {GL_COLOR_WRITEMASK}}};
        for (const Setting& setting : allSettings()) {
            const Setting::Values values = setting.read(state_.raster);
            if (setting.isSwitch()) ask({"get", setting.capability}, {values[0]});
            const auto found = queries.find(setting.key);
            if (found == queries.end()) continue;
            const std::size_t each = setting.count / found->second.size();
            for (std::size_t i = 0; i < found->second.size(); ++i)
                ask({"get", found->second[i]},
                    {values.begin() + i * each, values.begin() + (i + 1) * each});
        }
    }

    void askAttributes() {
        for (int i = 0; i < 8; ++i) {
            const AttributeState& row = state_.boundVertexArray().attributes[i];
            const auto askRow = [&](GLenum name, auto value) {
                ask({"attribute", name, i}, {numberOf(value)});
            };
            askRow(GL_VERTEX_ATTRIB_ARRAY_ENABLED, row.enabled);
            askRow(GL_VERTEX_ATTRIB_ARRAY_SIZE, row.layout.size);
            askRow(GL_VERTEX_ATTRIB_ARRAY_TYPE, row.layout.type);
            askRow(GL_VERTEX_ATTRIB_ARRAY_STRIDE, row.layout.stride);
            askRow(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, row.layout.normalized);
            askRow(GL_VERTEX_ATTRIB_ARRAY_POINTER, row.layout.offset);
            askRow(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, bufferName(row.buffer));
            if (state_.profile != Profile::WebGl1)
                askRow(GL_VERTEX_ATTRIB_ARRAY_DIVISOR, row.divisor);
        }
    }

    void askTextures() {
        for (int unit = 0; unit < 3; ++unit) {
            const TextureState& texture = state_.textures[indexOf(state_.units[unit])];
            ask({"unit", GL_TEXTURE0 + unit}, {});
            ask({"bound", GL_TEXTURE_BINDING_2D, "t"}, {numberOf(texture.name)});
            if (texture.name == 0 && isWebGl(state_.profile)) continue;
            ask({"texture", GL_TEXTURE_MIN_FILTER}, {numberOf(texture.sampling.minFilter)});
            ask({"texture", GL_TEXTURE_MAG_FILTER}, {numberOf(texture.sampling.magFilter)});
            ask({"texture", GL_TEXTURE_WRAP_S}, {numberOf(texture.sampling.wrapS)});
            ask({"texture", GL_TEXTURE_WRAP_T}, {numberOf(texture.sampling.wrapT)});
        }
    }

    void askProgram(const ProgramState& program) {
        if (program.deleted) return;
        const std::string variable = objectVariable(Object::Program, program.name);
        ask({"linked", variable}, {numberOf(program.linked)});
        for (std::size_t i = 0;
             program.linked && !program.lacksStage && i < program.uniforms.size(); ++i) {
            const Variable& uniform = program.executable->uniforms[i];
            const std::ptrdiff_t each = uniform.type.components();
            for (int element = 0; element < uniform.arraySize && !uniform.member; ++element) {
                const auto first = program.uniforms[i].values.begin() + element * each;
                ask({"uniform", variable, elementName(uniform, element)}, {first, first + each});
            }
        }
    }

    void askBuffer(const BufferState& buffer) {
        if (state_.profile == Profile::WebGl1 || !buffer.bytes || !buffer.written || buffer.mapped)
            return;
        // A sum that moves with every byte and its place.
        double sum = 0;
        for (std::size_t i = 0; i < buffer.bytes->size(); ++i)
            sum += numberOf((*buffer.bytes)[i]) * numberOf(i % 251 + 1);
        ask({"bytes", objectVariable(Object::Buffer, buffer.name)},
            {numberOf(buffer.bytes->size()), sum});
    }

    const GlState& state_;
    Script& script_;
};

}  // namespace

Script scriptOf(const CallList& calls) {
    Script script{{{"window", {calls.window.width, calls.window.height}},
                   {"context", calls.profile == Profile::WebGl1 ? "webgl" : "webgl2"}}};
    for (const auto& program : calls.programs)
        script.forPlayer["programs"].push_back(programFor(*program, calls.profile));
    for (const Bytes& bytes : calls.uploads)
        script.forPlayer["uploads"].push_back(
            toBase64({reinterpret_cast<const char*>(bytes->data()), bytes->size()}, kBase64));

    GlState state(calls);
    for (CallCursor cursor(calls); !cursor.finished(); cursor.advance()) {
        if (cursor.followsSwap()) {
            script.forPlayer["calls"].push_back(json::array({"Swap"}));
            script.faults.push_back(Fault::None);
        }
        const Command& command = cursor.command();
        const Fault fault =
            isDraw(command.call.function) ? fullFaultOf(state, command) : state.apply(cursor);
        if (command.forgotten) continue;
        script.hasPointsInViewport |=
            isDraw(command.call.function) &&
            state.viewport != Viewport{0, 0, calls.window.width, calls.window.height} &&
            (rangeOfDraw(command.call).mode == Mode::Points ||
             state.raster.polygonMode == PolygonMode::Point);
        script.forPlayer["calls"].push_back(callFor(calls, command.call));
        script.faults.push_back(fault);
    }
    Prober(state, script).askAll();
    return script;
}

}  // namespace glassbox

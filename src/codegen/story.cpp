#include "codegen/story.h"

#include <fmt/core.h>

namespace glassbox {
namespace {

using F = GlFunction;

std::string_view stageWord(Name shader) {
    return stageOfShader(shader) == ShaderStage::Vertex ? "vertex" : "fragment";
}

/// What a call does when GL takes it. Objects are named as they are found bound after it, since the
/// call itself names none.
struct Effect {
    const Frame& frame;
    const GlState& state;

    std::string buffer(std::optional<BufferId> id) const {
        return id ? frame.labelOf(Object::Buffer, state.buffers[indexOf(*id)].name) : "no buffer";
    }
    std::string vertexArray() const {
        const Name name = state.boundVertexArray().name;
        return name == 0 ? "the default vertex array" : frame.labelOf(Object::VertexArray, name);
    }
    std::string texture() const {
        const Name name = state.textures[indexOf(state.units[state.activeUnit])].name;
        return name == 0 ? "the default texture" : frame.labelOf(Object::Texture, name);
    }
    std::string program() const {
        return frame.labelOf(Object::Program, state.usedProgram()->name);
    }

    std::string ofBinding(const Call& call) const {
        const auto target = call.argument<BufferTarget>(0);
        const std::string bound = buffer(state.boundBuffer(target));
        if (target == BufferTarget::Uniform)
            return fmt::format("Later uploads for uniform blocks go to {}.", bound);
        if (target == BufferTarget::Array)
            return fmt::format(
                "Later uploads and pointers will use {}. Pointers already set keep their own.",
                bound);
        return fmt::format("The index buffer is stored in the bound vertex array: {} now has {}.",
                           vertexArray(), bound);
    }

    std::string ofUniform(const UniformCall& uniform) const {
        if (!state.program || !state.find(Object::Program, uniform.program) ||
            !state.programs[*state.find(Object::Program, uniform.program)].executable)
            return "Its program was never linked, so there is no location, and GL ignores the call "
                   "without an error.";
        if (state.usedProgram()->name != uniform.program) {
            return fmt::format(
                "A location is only a number. It was asked of {}, but the value goes to the "
                "program in use, {}.",
                frame.labelOf(Object::Program, uniform.program), program());
        }
        return fmt::format(
            "The value is stored in the program in use, {}, and stays until it is set again.",
            program());
    }

    std::string of(const Call& call) const {
        const auto first = call.argument<std::int64_t>(0);
        if (isDraw(call.function)) {
            return fmt::format(
                "Changes no state, and reads it all: program {} runs on what {}{} points at.",
                program(), state.boundVertexArray().name == 0 ? "" : "vertex array ",
                vertexArray());
        }
        switch (call.function) {
            case F::CreateShader:
                return fmt::format("Makes an empty {} shader.", stageWord(call.name(1)));
            case F::ShaderSource: return "Hands GL the shader's text. Nothing is checked yet.";
            case F::CompileShader:
                return "Compiles the text. A mistake goes to a log that you have to ask for.";
            case F::CreateProgram: return "Makes an empty program.";
            case F::AttachShader:
                return fmt::format("Adds the {} shader to the program.", stageWord(call.name(1)));
            case F::LinkProgram:
                return "Joins the shaders and gives inputs and uniforms their locations. It is not "
                       "in use yet.";
            case F::UseProgram:
                return state.program ? "Later uniform and draw calls use this program."
                                     : "That program was never made, so none is in use now.";
            case F::Uniform: return ofUniform(UniformCall::of(call));
            case F::UniformBlockBinding:
                return fmt::format("The block will read whichever buffer is at binding point {}.",
                                   call.argument<int>(2));
            case F::GenBuffers: return "Makes a buffer. It has no data and is not bound.";
            case F::BindBuffer: return ofBinding(call);
            case F::BindBufferBase:
                return fmt::format("Puts {} at binding point {}, and binds it for uploads too.",
                                   buffer(state.uniformBuffer), call.argument<int>(1));
            case F::BufferData:
            case F::BufferSubData:
                return fmt::format(
                    "The call names no buffer: its {} bytes go to the one that is bound, {}.",
                    call.argument<std::size_t>(call.is(F::BufferData) ? 1 : 2),
                    buffer(state.boundBuffer(call.argument<BufferTarget>(0))));
            case F::GenVertexArrays:
                return "Makes a vertex array: a table of pointers, all switched off.";
            case F::BindVertexArray:
                if (state.boundVertexArray().name != 0)
                    return "One call chooses a whole table of pointers, with its index buffer.";
                return fmt::format("That vertex array was never made, so {} is bound now.",
                                   isWebGl(state.profile) ? "WebGL's default one" : "none");
            case F::EnableVertexAttribArray:
                return fmt::format(
                    "Switches on row {} of {}. While a row is off, the shader reads (0, 0, 0, 1).",
                    first, vertexArray());
            case F::VertexAttribPointer:
            case F::VertexAttribIPointer:
                return fmt::format(
                    "Fills row {} of {}, which remembers what GL_ARRAY_BUFFER holds right now: {}.",
                    first, vertexArray(), buffer(state.arrayBuffer));
            case F::VertexAttribDivisor:
                return fmt::format("Row {} now moves on with the instances, not once a vertex.",
                                   first);
            case F::VertexAttrib4f:
                return fmt::format(
                    "While row {} is off, in any vertex array, every vertex reads this.", first);
            case F::GenTextures: return "Makes a texture. It has no pixels and is not bound.";
            case F::ActiveTexture:
                return fmt::format("Later texture calls act on unit {}.", state.activeUnit);
            case F::BindTexture:
                return fmt::format(
                    "The call names no unit: the texture goes to the active one, {}.",
                    state.activeUnit);
            case F::TexImage2D:
                return fmt::format("The pixels go to the texture on the active unit, {}.",
                                   texture());
            case F::GenerateMipmap:
                return fmt::format(
                    "Adds ever smaller copies to the texture on the active unit, {}.", texture());
            case F::TexParameteri:
                return fmt::format("The setting is stored in the texture on the active unit, {}.",
                                   texture());
            case F::Viewport: return "Says which pixels clip space, -1 to 1, is stretched over.";
            case F::ClearColor: return "Only stores the colour. Nothing is painted until glClear.";
            case F::ClearDepth: return "Only stores the depth. Nothing is written until glClear.";
            case F::Clear:
                return "Changes no state: it fills the picture with the stored clear colour.";
            default:
                return "Draws nothing: it holds for every later draw call until it is changed.";
        }
    }
};

}  // namespace

std::string storyOf(const Frame& frame, const GlState& before, const Command& command) {
    if (command.forgotten) return "This call is switched off, so the state stays as it was.";
    if (const Fault fault = fullFaultOf(before, command); fault != Fault::None)
        return describe(fault, frame.profile);
    GlState after = before;
    after.apply(command, 0);
    return inWordsOf(frame.profile, Effect{frame, after}.of(command.call));
}

}  // namespace glassbox

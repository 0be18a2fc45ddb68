#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "calls/profile.h"

// The one table of GL's functions: X(name, the first profile that has it, parameters).
// A note is no argument of GL's. It is what the driver answered, or what a pointer pointed at.

// clang-format off
/// These set members of RasterState, and reach the driver as they are.
#define GLASSBOX_SETTING_FUNCTIONS(X) \
    X(Enable, WebGl1, constant<Capability>("cap")) \
    X(Disable, WebGl1, constant<Capability>("cap")) \
    X(CullFace, WebGl1, constant<Face>("mode")) \
    X(FrontFace, WebGl1, constant<Winding>("mode")) \
    X(DepthFunc, WebGl1, constant<DepthFunc>("func")) \
    X(DepthMask, WebGl1, flag("flag")) \
    X(BlendFunc, WebGl1, constant<BlendFactor>("sfactor"), constant<BlendFactor>("dfactor")) \
    X(BlendEquation, WebGl1, constant<BlendEquation>("mode")) \
    X(Scissor, WebGl1, integer("x"), integer("y"), count("width"), count("height")) \
    X(StencilFunc, WebGl1, constant<DepthFunc>("func"), integer("ref"), integer("mask")) \
    X(StencilOp, WebGl1, constant<StencilOp>("sfail"), constant<StencilOp>("dpfail"), constant<StencilOp>("dppass")) \
    X(StencilMask, WebGl1, integer("mask")) \
    X(PolygonMode, Desktop, constant<BothFaces>("face"), constant<PolygonMode>("mode")) \
    X(PolygonOffset, WebGl1, real("factor"), real("units")) \
    X(ColorMask, WebGl1, flag("red"), flag("green"), flag("blue"), flag("alpha"))

#define GLASSBOX_FUNCTIONS(X) \
    GLASSBOX_SETTING_FUNCTIONS(X) \
    X(CreateShader, WebGl1, constant<ShaderStage>("type"), made(Object::Shader)) \
    X(ShaderSource, WebGl1, named(Object::Shader), note("source")) \
    X(CompileShader, WebGl1, named(Object::Shader)) \
    X(DeleteShader, WebGl1, named(Object::Shader)) \
    X(CreateProgram, WebGl1, made(Object::Program)) \
    X(AttachShader, WebGl1, named(Object::Program), named(Object::Shader)) \
    X(DetachShader, WebGl1, named(Object::Program), named(Object::Shader)) \
    X(LinkProgram, WebGl1, named(Object::Program), note("result")) \
    X(UseProgram, WebGl1, named(Object::Program)) \
    X(DeleteProgram, WebGl1, named(Object::Program)) \
    X(Uniform, WebGl1, integer("location"), count("count"), flag("transpose"), note("value"), note("type"), note("program")) \
    X(UniformBlockBinding, WebGl2, named(Object::Program), count("index"), count("binding")) \
    X(GenBuffers, WebGl1, made(Object::Buffer)) \
    X(BindBuffer, WebGl1, constant<BufferTarget>("target"), named(Object::Buffer)) \
    X(BindBufferBase, WebGl2, constant<BufferTarget>("target"), count("index"), named(Object::Buffer)) \
    X(BindBufferRange, WebGl2, constant<BufferTarget>("target"), count("index"), named(Object::Buffer), integer("offset"), integer("size")) \
    X(BufferData, WebGl1, constant<BufferTarget>("target"), count("size"), data(), constant<BufferUsage>("usage")) \
    X(BufferSubData, WebGl1, constant<BufferTarget>("target"), count("offset"), count("size"), data()) \
    X(MapBufferRange, Desktop, constant<BufferTarget>("target"), count("offset"), count("length"), integer("access")) \
    X(UnmapBuffer, Desktop, constant<BufferTarget>("target"), note("written")) \
    X(DeleteBuffers, WebGl1, named(Object::Buffer)) \
    X(GenVertexArrays, WebGl2, made(Object::VertexArray)) \
    X(BindVertexArray, WebGl2, named(Object::VertexArray)) \
    X(DeleteVertexArrays, WebGl2, named(Object::VertexArray)) \
    X(EnableVertexAttribArray, WebGl1, integer("index")) \
    X(DisableVertexAttribArray, WebGl1, integer("index")) \
    X(VertexAttribPointer, WebGl1, integer("index"), integer("size"), constant<DataType>("type"), flag("normalized"), integer("stride"), offset()) \
    X(VertexAttribIPointer, WebGl2, integer("index"), integer("size"), constant<DataType>("type"), integer("stride"), offset()) \
    X(VertexAttribDivisor, WebGl2, integer("index"), integer("divisor")) \
    X(VertexAttrib4f, WebGl1, integer("index"), real("x"), real("y"), real("z"), real("w")) \
    X(GenTextures, WebGl1, made(Object::Texture)) \
    X(ActiveTexture, WebGl1, integer("texture")) \
    X(BindTexture, WebGl1, constant<TextureTarget>("target"), named(Object::Texture)) \
    X(PixelStorei, WebGl1, constant<PixelStore>("pname"), count("param")) \
    X(TexImage2D, WebGl1, constant<TextureTarget>("target"), count("level"), constant<PixelFormat>("internalformat"), count("width"), count("height"), integer("border"), constant<PixelFormat>("format"), constant<DataType>("type"), data()) \
    X(TexSubImage2D, WebGl1, constant<TextureTarget>("target"), count("level"), count("xoffset"), count("yoffset"), count("width"), count("height"), constant<PixelFormat>("format"), constant<DataType>("type"), data()) \
    X(TexParameteri, WebGl1, constant<TextureTarget>("target"), constant<TextureParameter>("pname"), constant<TextureSetting>("param")) \
    X(GenerateMipmap, WebGl1, constant<TextureTarget>("target")) \
    X(DeleteTextures, WebGl1, named(Object::Texture)) \
    X(Viewport, WebGl1, integer("x"), integer("y"), count("width"), count("height")) \
    X(ClearColor, WebGl1, real("red"), real("green"), real("blue"), real("alpha")) \
    X(ClearDepth, WebGl1, real("depth")) \
    X(ClearStencil, WebGl1, integer("s")) \
    X(Clear, WebGl1, integer("mask")) \
    X(PrimitiveRestartIndex, Desktop, integer("index")) \
    X(DrawArrays, WebGl1, constant<Mode>("mode"), integer("first"), integer("count")) \
    X(DrawArraysInstanced, WebGl2, constant<Mode>("mode"), integer("first"), integer("count"), integer("instancecount")) \
    X(DrawElements, WebGl1, constant<Mode>("mode"), integer("count"), constant<DataType>("type"), offset()) \
    X(DrawElementsInstanced, WebGl2, constant<Mode>("mode"), integer("count"), constant<DataType>("type"), offset(), integer("instancecount")) \
    X(DrawElementsBaseVertex, Desktop, constant<Mode>("mode"), integer("count"), constant<DataType>("type"), offset(), integer("basevertex")) \
    X(DrawElementsInstancedBaseVertex, Desktop, constant<Mode>("mode"), integer("count"), constant<DataType>("type"), offset(), integer("instancecount"), integer("basevertex")) \
    X(NotCovered, WebGl1, note("name"))
// clang-format on

namespace glassbox {

enum class GlFunction : std::uint8_t {
#define X(name, ...) name,
    GLASSBOX_FUNCTIONS(X)
#undef X
};

enum class Object : std::uint8_t { Buffer, VertexArray, Texture, Shader, Program };

struct Constant {
    std::uint32_t value = 0;
    std::string_view name;
};

struct Parameter {
    enum class Kind : std::uint8_t {
        Integer,
        Count,  ///< An integer for which a negative value is an error.
        Real,
        Flag,
        Constant,
        Offset,  ///< Into a buffer. C passes it as a pointer.
        Named,   ///< An object's name.
        Made,    ///< The name of the object that the call makes.
        Data,    ///< Index into CallList::uploads, or kNoData.
        Note,
    };
    std::string_view name;
    Kind kind = Kind::Integer;
    Object object = Object::Buffer;
    std::vector<Constant> constants;  ///< All that the model knows for this parameter.

    /// Empty for a value that is none of them.
    std::string_view nameOfConstant(double value) const;
};

struct FunctionInfo {
    std::string_view name;  ///< "glBindBuffer"
    Profile since = Profile::WebGl1;
    std::vector<Parameter> parameters;
};

/// In the order of GlFunction.
std::span<const FunctionInfo> allFunctions();
inline const FunctionInfo& infoOf(GlFunction function) {
    return allFunctions()[static_cast<std::size_t>(function)];
}

}  // namespace glassbox

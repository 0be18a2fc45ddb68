#pragma once

#include "calls/gl_state.h"

namespace glassbox {

/// What each function does to a GlState, under GL's own names and with GL's own arguments.
/// Constants and counts have been checked against the table of functions. Each family of objects
/// has a file of its own.
class Model {
public:
    Model(GlState& state, std::size_t index)
        : state_(state), by_(static_cast<std::uint32_t>(index)), webGl_(isWebGl(state.profile)) {}

    Fault make(const Call& call);

private:
    using Whole = std::int64_t;

    template <class... Parameters>
    Fault run(Fault (Model::*function)(Parameters...), const Call& call) {
        return withArguments<Parameters...>(
            call, [&](Parameters... arguments) { return (this->*function)(arguments...); });
    }

    template <class State>
    State& create(std::vector<State>& objects, Object kind, Name name) {
        state_.names[{kind, name}] = static_cast<std::uint32_t>(objects.size());
        objects.emplace_back().name = name;
        return objects.back();
    }

    // gl_state.cpp
    Fault changeSetting(const Call& call);
    Fault viewport(Whole x, Whole y, Whole width, Whole height);
    Fault clear(Whole mask);
    Fault draw(const DrawRange& range);

    // model_programs.cpp
    Fault lookUp(Object kind, Name name, std::uint32_t& index) const;
    Fault lookUpPair(Name program, Name shader, std::uint32_t& whole, std::uint32_t& part) const;
    void collectDeleted();
    Fault shaderSource(Name shader, std::size_t source);
    Fault compileShader(Name shader);
    Fault deleteShaderOrProgram(Object kind, Name name);
    Fault attachShader(Name program, Name shader);
    Fault detachShader(Name program, Name shader);
    Fault linkProgram(Name program, std::size_t result);
    Fault useProgram(Name program);
    Fault uniform(const UniformCall& call);
    Fault uniformBlockBinding(Name program, Whole block, Whole binding);

    // model_buffers.cpp
    Fault bindBuffer(BufferTarget target, Name buffer);
    Fault bindBufferBase(BufferTarget target, Whole index, Name buffer);
    Fault bindBufferRange(BufferTarget target, Whole index, Name buffer, Whole offset, Whole size);
    Fault bufferData(BufferTarget target, Whole size, Whole data);
    Fault bufferSubData(BufferTarget target, Whole offset, Whole size, Whole data);
    Fault mapBufferRange(BufferTarget target, Whole offset, Whole length, Whole access);
    Fault unmapBuffer(BufferTarget target, Whole written);
    Fault deleteBuffers(Name buffer);
    Fault boundTo(BufferTarget target, BufferState*& buffer);
    void overwrite(BufferState& buffer, ByteRange range, const Bytes& bytes);
    Fault bindVertexArray(Name array);
    Fault deleteVertexArrays(Name array);
    Fault attributeAt(Whole location, AttributeState*& row);
    Fault enableArray(Whole location, bool enabled);
    Fault vertexAttribPointer(Whole location, const Layout& layout);
    Fault vertexAttribDivisor(Whole location, std::uint32_t divisor);
    Fault vertexAttrib4f(Whole location, float x, float y, float z, float w);

    // model_textures.cpp
    Fault activeTexture(Whole texture);
    Fault bindTexture(TextureTarget target, Name texture);
    Fault pixelStorei(PixelStore name, Whole value);
    Fault texImage2D(TextureTarget target, Whole level, PixelFormat stored, Whole width,
                     Whole height, Whole border, PixelFormat format, DataType type, Whole data);
    Fault texSubImage2D(TextureTarget target, Whole level, Whole x, Whole y, Whole width,
                        Whole height, PixelFormat format, DataType type, Whole data);
    Fault addImage(TextureState& texture, const ImageUpload& upload);
    Fault texParameteri(TextureTarget target, TextureParameter name, std::uint16_t value);
    Fault generateMipmap(TextureTarget target);
    Fault deleteTextures(Name texture);
    /// Null where WebGL has none bound. The desktop has a texture named 0.
    TextureState* boundTexture();

    GlState& state_;
    SetBy by_;
    bool webGl_;
};

}  // namespace glassbox

#include "gl/capture.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "gl/program.h"
#include "gl/vertex_inputs.h"

namespace glassbox::gl {
namespace {

/// WebGL2 records only draws without indices, so each run of vertices is drawn as points.
void drawAsPoints(std::span<const std::uint32_t> vertices) {
    for (std::size_t begin = 0, end = 0; begin < vertices.size(); begin = end) {
        end = begin + 1;
        while (end < vertices.size() && vertices[end] == vertices[end - 1] + 1) ++end;
        glDrawArrays(GL_POINTS, static_cast<GLint>(vertices[begin]),
                     static_cast<GLsizei>(end - begin));
    }
}

std::vector<float> recordOutputs(std::span<const std::uint32_t> vertices, std::size_t floatsEach) {
    std::vector<float> recorded(vertices.size() * floatsEach);
    const auto bytes = static_cast<GLsizeiptr>(recorded.size() * sizeof(float));
    const auto buffer = generate<BufferHandle>(glGenBuffers);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.name());
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_COPY);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    drawAsPoints(vertices);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, recorded.data());
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    return recorded;
}

/// Integer outputs are recorded as their bits.
void convertIntegers(ShadedVertices& shaded, std::size_t floatsEach) {
    std::size_t first = 0;
    for (const Variable& varying : shaded.varyings) {
        const auto components = static_cast<std::size_t>(varying.components());
        for (std::size_t row = first; varying.type.isInteger() && row < shaded.values.size();
             row += floatsEach) {
            for (float& value : std::span(shaded.values).subspan(row, components)) {
                value = varying.type.base == BaseType::Int
                            ? static_cast<float>(std::bit_cast<std::int32_t>(value))
                            : static_cast<float>(std::bit_cast<std::uint32_t>(value));
            }
        }
        first += components;
    }
}

}  // namespace

ShadedVertices captureVertices(Mirror& mirror, const DrawInput& input, const Assembly& assembly) {
    ShadedVertices shaded{.numbers = verticesToShade(assembly)};
    if (shaded.numbers.empty()) return shaded;
    const CaptureProgram& capture = captureProgram(driverProgram(*input.program));
    if (!capture.reflection.linked) return {};

    shaded.varyings = capture.varyings;
    std::size_t varyingFloats = 0;
    for (const Variable& varying : shaded.varyings) varyingFloats += varying.components();

    mirror.sendVariant(capture.handle.name(), capture.reflection);
    StandInArray vertexArray;
    vertexArray.bind(input, inputSlots(capture.reflection), mirror.pointerBuffers(),
                     shaded.numbers.back() + 1);
    LoopLimiter().prepare(capture.loops, {}, true, [&](bool) { drawAsPoints(shaded.numbers); });
    const std::vector<float> recorded = recordOutputs(shaded.numbers, 4 + varyingFloats);
    mirror.forgetVertexArray();

    shaded.clip.resize(shaded.numbers.size());
    shaded.values.resize(shaded.numbers.size() * varyingFloats);
    const float* from = recorded.data();
    for (std::size_t i = 0; i < shaded.numbers.size(); ++i, from += 4 + varyingFloats) {
        shaded.clip[i] = {from[0], from[1], from[2], from[3]};
        std::copy_n(from + 4, varyingFloats, shaded.values.data() + i * varyingFloats);
    }
    convertIntegers(shaded, varyingFloats);
    return shaded;
}

}  // namespace glassbox::gl

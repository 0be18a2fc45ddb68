#include "gl/vertex_inputs.h"

#include "calls/call.h"

namespace glassbox::gl {
namespace {

Layout repackedLayout(BaseType receiver) {
    if (receiver == BaseType::Float) return {};
    return {.type = receiver == BaseType::Int ? DataType::Int : DataType::UnsignedInt,
            .integer = true};
}

std::vector<std::byte> repack(const Pointer& pointer, BaseType receiver, std::uint32_t count) {
    const Scalar type = scalarOf(repackedLayout(receiver).type);
    std::vector<std::byte> bytes(std::size_t{count} * 4 * sizeOf(type));
    std::byte* to = bytes.data();
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const glm::dvec4 value =
            fetchAs(pointer, vertex, receiver).value_or(glm::dvec4(0, 0, 0, 1));
        for (int i = 0; i < 4; ++i, to += sizeOf(type)) storeScalar(type, value[i], to);
    }
    return bytes;
}

}  // namespace

void enablePointer(GLuint location, const Layout& layout, std::int64_t divisor) {
    const auto size = static_cast<GLint>(layout.size);
    const auto stride = static_cast<GLsizei>(layout.stride);
    const void* offset = bufferOffset(layout.offset);
    if (layout.integer) {
        glVertexAttribIPointer(location, size, constant(layout.type), stride, offset);
    } else {
        glVertexAttribPointer(location, size, constant(layout.type), layout.normalized, stride,
                              offset);
    }
    glVertexAttribDivisor(location, static_cast<GLuint>(divisor));
    glEnableVertexAttribArray(location);
}

bool isPortable(const Pointer& pointer, BaseType receiver) {
    return !pointer.enabled || (pointer.bytes && deliveredType(pointer.layout) == receiver &&
                                isPortable(pointer.layout));
}

void setConstantInput(const InputSlot& slot, const glm::dvec4& value) {
    const auto location = static_cast<GLuint>(slot.location);
    const Call components = makeCall({}, location, value.x, value.y, value.z, value.w);
    if (slot.base == BaseType::Int) {
        withArguments<GLuint, GLint, GLint, GLint, GLint>(components, glVertexAttribI4i);
    } else if (slot.base == BaseType::Uint) {
        withArguments<GLuint, GLuint, GLuint, GLuint, GLuint>(components, glVertexAttribI4ui);
    } else {
        withArguments<GLuint, GLfloat, GLfloat, GLfloat, GLfloat>(components, glVertexAttrib4f);
    }
}

void StandInArray::bind(const DrawInput& input, std::span<const InputSlot> slots,
                        std::span<const GLuint, kAttributeLocations> buffers,
                        std::uint32_t vertexCount) {
    vertexArray_ = generate<VertexArrayHandle>(glGenVertexArrays);
    bindAgain();
    buffers_.clear();
    for (const InputSlot& slot : slots) {
        const Pointer& pointer = input.pointers[slot.location];
        if (!pointer.enabled) {
            setConstantInput(slot, pointer.constant);
            continue;
        }
        const auto location = static_cast<GLuint>(slot.location);
        const auto needed = static_cast<std::uint32_t>(
            pointer.divisor > 0 ? (input.range.instances.value_or(1) - 1) / pointer.divisor + 1
                                : vertexCount);
        if (isPortable(pointer, slot.base) && verticesInside(pointer) >= needed) {
            glBindBuffer(GL_ARRAY_BUFFER, buffers[location]);
            enablePointer(location, pointer.layout, pointer.divisor);
        } else {
            upload(GL_ARRAY_BUFFER, repack(pointer, slot.base, needed));
            enablePointer(location, repackedLayout(slot.base), pointer.divisor);
        }
    }
}

void StandInArray::setIndices(std::span<const std::uint32_t> indices) {
    upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(indices));
}

void StandInArray::upload(GLenum target, std::span<const std::byte> bytes) {
    buffers_.push_back(generate<BufferHandle>(glGenBuffers));
    glBindBuffer(target, buffers_.back().name());
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

}  // namespace glassbox::gl

// Buffers and vertex arrays.

#include <algorithm>

#include "calls/fetch.h"
#include "calls/model.h"

namespace glassbox {
namespace {

/// Joins the range to those that it touches, and returns whether one now covers `size` bytes.
bool noteFilled(std::vector<ByteRange>& filled, ByteRange range, std::int64_t size) {
    std::erase_if(filled, [&](ByteRange other) {
        const bool touches = other.begin <= range.end && range.begin <= other.end;
        if (touches) range = {std::min(range.begin, other.begin), std::max(range.end, other.end)};
        return touches;
    });
    filled.push_back(range);
    return range.begin == 0 && range.end == size;
}

std::int64_t sizeOfBuffer(const BufferState& buffer) {
    return buffer.bytes ? std::ssize(*buffer.bytes) : 0;
}

}  // namespace

Fault Model::bindBuffer(BufferTarget target, Name buffer) {
    if (target == BufferTarget::Uniform && state_.profile == Profile::WebGl1)
        return Fault::UnknownConstant;
    const bool indices = target == BufferTarget::ElementArray;
    std::optional<BufferId> id;
    if (buffer != 0) {
        const std::optional<std::uint32_t> index = state_.find(Object::Buffer, buffer);
        if (!index) return Fault::NeverMade;
        std::optional<bool>& holdsIndices = state_.buffers[*index].holdsIndices;
        if (webGl_ && holdsIndices == !indices) return Fault::BufferRetargeted;
        holdsIndices = indices;
        state_.buffers[*index].feedsVertices |= target != BufferTarget::Uniform;
        id = BufferId{*index};
    }
    if (!indices) {
        (target == BufferTarget::Array ? state_.arrayBuffer : state_.uniformBuffer) = id;
        return Fault::None;
    }
    // With no vertex array bound, drivers keep it in one that core GL cannot draw with.
    VertexArrayState& table = state_.vertexArrays[indexOf(state_.vertexArray)];
    table.indexBuffer = id;
    table.indexBufferBy = by_;
    state_.verticesChangedAt = state_.clock;
    return Fault::None;
}

Fault Model::bindBufferBase(BufferTarget target, Whole index, Name buffer) {
    if (buffer != 0 && !state_.find(Object::Buffer, buffer)) return Fault::NeverMade;
    if (target != BufferTarget::Uniform) return Fault::UnknownConstant;
    if (index >= kBlockBindings) return Fault::BeyondDrivers;
    if (const Fault fault = bindBuffer(target, buffer); fault != Fault::None) return fault;
    state_.blockBindings[index] = {state_.uniformBuffer};
    return Fault::None;
}

Fault Model::bindBufferRange(BufferTarget target, Whole index, Name buffer, Whole offset,
                             Whole size) {
    constexpr Whole kCoarsestAlignment = 256;
    if (buffer != 0 && (offset < 0 || size <= 0)) return Fault::BadBlockRange;
    if (offset % kCoarsestAlignment != 0) return Fault::BeyondDrivers;
    if (const Fault fault = bindBufferBase(target, index, buffer); fault != Fault::None)
        return fault;
    if (buffer != 0) state_.blockBindings[index] = {state_.uniformBuffer, offset, size};
    return Fault::None;
}

Fault Model::boundTo(BufferTarget target, BufferState*& buffer) {
    if (target == BufferTarget::Uniform && state_.profile == Profile::WebGl1)
        return Fault::UnknownConstant;
    const std::optional<BufferId> id = state_.boundBuffer(target);
    if (!id) return Fault::NoBufferBound;
    buffer = &state_.buffers[indexOf(*id)];
    return Fault::None;
}

Fault Model::bufferData(BufferTarget target, Whole size, Whole data) {
    constexpr Whole kLargestBuffer = Whole{1} << 28U;
    BufferState* buffer = nullptr;
    if (const Fault fault = boundTo(target, buffer); fault != Fault::None) return fault;
    Bytes bytes = state_.list->upload(data);
    if (bytes && std::ssize(*bytes) < size) return Fault::DataTooShort;
    if (size > kLargestBuffer) return Fault::BeyondDrivers;
    buffer->written = bytes || size == 0;
    if (!bytes) {
        bytes = std::make_shared<const std::vector<std::byte>>(static_cast<std::size_t>(size));
    } else if (std::ssize(*bytes) > size) {
        bytes =
            std::make_shared<const std::vector<std::byte>>(bytes->begin(), bytes->begin() + size);
    }
    buffer->bytes = std::move(bytes);
    buffer->mapped.reset();
    buffer->filled.clear();
    buffer->dataBy = by_;
    state_.verticesChangedAt = state_.clock;
    return Fault::None;
}

void Model::overwrite(BufferState& buffer, ByteRange range, const Bytes& bytes) {
    if (!bytes || range.begin == range.end) return;
    std::vector<std::byte> changed = *buffer.bytes;
    std::copy_n(bytes->begin(), range.end - range.begin, changed.begin() + range.begin);
    buffer.bytes = std::make_shared<const std::vector<std::byte>>(std::move(changed));
    buffer.written = buffer.written || noteFilled(buffer.filled, range, sizeOfBuffer(buffer));
    buffer.dataBy = by_;
    if (buffer.feedsVertices) state_.verticesChangedAt = state_.clock;
}

Fault Model::bufferSubData(BufferTarget target, Whole offset, Whole size, Whole data) {
    BufferState* buffer = nullptr;
    if (const Fault fault = boundTo(target, buffer); fault != Fault::None) return fault;
    if (size > sizeOfBuffer(*buffer) - offset) return Fault::OutsideBuffer;
    if (buffer->mapped && buffer->mapped->begin < offset + size && offset < buffer->mapped->end)
        return Fault::BufferMapped;
    const Bytes bytes = state_.list->upload(data);
    if (bytes && std::ssize(*bytes) < size) return Fault::DataTooShort;
    overwrite(*buffer, {offset, offset + size}, bytes);
    return Fault::None;
}

Fault Model::mapBufferRange(BufferTarget target, Whole offset, Whole length, Whole access) {
    constexpr Whole kReadOrWrite = 3;
    BufferState* buffer = nullptr;
    if (const Fault fault = boundTo(target, buffer); fault != Fault::None) return fault;
    if (length == 0 || (access & kReadOrWrite) == 0) return Fault::EmptyMapping;
    if (length > sizeOfBuffer(*buffer) - offset) return Fault::OutsideBuffer;
    if (buffer->mapped) return Fault::BufferMapped;
    buffer->mapped = {offset, offset + length};
    return Fault::None;
}

Fault Model::unmapBuffer(BufferTarget target, Whole written) {
    BufferState* buffer = nullptr;
    if (const Fault fault = boundTo(target, buffer); fault != Fault::None) return fault;
    if (!buffer->mapped) return Fault::BufferNotMapped;
    const ByteRange range = *std::exchange(buffer->mapped, std::nullopt);
    if (const Bytes bytes = state_.list->upload(written)) {
        overwrite(*buffer,
                  {range.begin, std::min<Whole>(range.end, range.begin + std::ssize(*bytes))},
                  bytes);
    }
    return Fault::None;
}

// Only the context and the bound vertex array let go of it. Any other vertex array keeps it alive.
Fault Model::deleteBuffers(Name buffer) {
    const std::optional<std::uint32_t> index = state_.find(Object::Buffer, buffer);
    if (!index) return Fault::None;
    const auto release = [&](std::optional<BufferId>& binding) {
        if (binding == BufferId{*index}) binding.reset();
    };
    VertexArrayState& table = state_.vertexArrays[indexOf(state_.vertexArray)];
    for (std::optional<BufferId>* binding :
         {&state_.arrayBuffer, &state_.uniformBuffer, &table.indexBuffer})
        release(*binding);
    for (AttributeState& row : table.attributes) release(row.buffer);
    for (BlockBinding& binding : state_.blockBindings) release(binding.buffer);
    state_.buffers[*index].deleted = true;
    state_.buffers[*index].mapped.reset();
    state_.names.erase({Object::Buffer, buffer});
    state_.verticesChangedAt = state_.clock;
    return Fault::None;
}

Fault Model::bindVertexArray(Name array) {
    const std::optional<std::uint32_t> index =
        array == 0 ? 0 : state_.find(Object::VertexArray, array);
    if (!index) return Fault::NeverMade;
    state_.vertexArray = VertexArrayId{*index};
    state_.vertexArrayBy = by_;
    return Fault::None;
}

Fault Model::deleteVertexArrays(Name array) {
    const std::optional<std::uint32_t> index = state_.find(Object::VertexArray, array);
    if (!index) return Fault::None;
    if (state_.vertexArray == VertexArrayId{*index}) bindVertexArray(0);
    state_.vertexArrays[*index].deleted = true;
    state_.names.erase({Object::VertexArray, array});
    return Fault::None;
}

Fault Model::attributeAt(Whole location, AttributeState*& row) {
    if (location < 0 || location >= kAttributeLocations) return Fault::NoSuchLocation;
    if (!webGl_ && state_.vertexArray == VertexArrayId{}) return Fault::NoVertexArray;
    row = &state_.vertexArrays[indexOf(state_.vertexArray)].attributes[location];
    state_.verticesChangedAt = state_.clock;
    return Fault::None;
}

Fault Model::enableArray(Whole location, bool enabled) {
    AttributeState* row = nullptr;
    if (const Fault fault = attributeAt(location, row); fault != Fault::None) return fault;
    row->enabled = enabled;
    row->enabledBy = by_;
    return Fault::None;
}

Fault Model::vertexAttribPointer(Whole location, const Layout& layout) {
    AttributeState* row = nullptr;
    if (const Fault fault = attributeAt(location, row); fault != Fault::None) return fault;
    if (const Fault fault = pointerFault(layout, state_.profile); fault != Fault::None)
        return fault;
    if (!state_.arrayBuffer && layout.offset != 0) return Fault::PointerWithoutBuffer;
    row->buffer = state_.arrayBuffer;
    row->layout = layout;
    row->pointerBy = by_;
    return Fault::None;
}

Fault Model::vertexAttribDivisor(Whole location, std::uint32_t divisor) {
    AttributeState* row = nullptr;
    if (const Fault fault = attributeAt(location, row); fault != Fault::None) return fault;
    row->divisor = divisor;
    row->divisorBy = by_;
    return Fault::None;
}

Fault Model::vertexAttrib4f(Whole location, float x, float y, float z, float w) {
    if (location < 0 || location >= kAttributeLocations) return Fault::NoSuchLocation;
    state_.constants[location] = {x, y, z, w};
    state_.constantsBy[location] = by_;
    return Fault::None;
}

}  // namespace glassbox

#include "workspace/highlight.h"

#include <algorithm>

namespace glassbox {
namespace {

template <class Value>
std::vector<Value> ascendingSet(std::vector<Value> values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

bool namesAVertex(const Element& element) {
    return element.kind == Element::Kind::Vertex || element.kind == Element::Kind::MissingVertex;
}

/// Follows a selection through the pipeline, collecting what it meets in any order.
class LinkTracer {
public:
    std::vector<std::uint32_t> vertices;
    std::vector<std::size_t> primitives, calls;
    std::vector<std::vector<ByteRange>> bytes;

    LinkTracer(const Scene& scene, const Frame& frame, const DrawAnalysis* draw)
        : bytes(scene.buffers.size()), scene_(scene), frame_(frame), draw_(draw) {
        if (!draw) return;
        readers_ = readersOf(scene, *draw);
        mesh_ = indexOfName(scene.meshes, draw->draw.mesh);
    }

    void operator()(std::monostate /*nothing*/) {}

    void operator()(VertexRef ref) {
        if (!draw_) return;
        vertices = {ref.vertex};
        const std::vector<std::uint32_t> elements = elementsOfVertices();
        addPrimitivesUsing(elements);
        addReads(elements);
        for (const BufferReader& reader : readers_) addCallOf(reader);
        addDrawCall();
    }

    void operator()(PrimitiveRef ref) {
        if (!draw_ || ref.primitive >= draw_->primitives.size()) return;
        primitives = {ref.primitive};
        const auto elements =
            std::span(draw_->primitives[ref.primitive].elements).first(draw_->corners());
        addVerticesOf(elements);
        addReads(elements);
        addDrawCall();
    }

    void operator()(const BytesRef& ref) {
        if (ref.buffer >= bytes.size()) return;
        const ByteRange range{ref.begin, ref.end};
        bytes[ref.buffer].push_back(range);
        addSetupCalls([&](const Command& command) {
            return command.call.is(GlFunction::BufferData) &&
                   command.call.argument<std::size_t>(2) == ref.buffer;
        });
        if (!draw_) return;

        std::vector<std::uint32_t> indices;
        for (const BufferReader& reader : readers_) {
            if (reader.buffer != ref.buffer) continue;
            const std::span<const std::uint32_t> items = reader.itemsTouching(range);
            if (items.empty()) continue;
            std::vector<std::uint32_t>& list = reader.readsIndices() ? indices : vertices;
            list.insert(list.end(), items.begin(), items.end());
            addCallOf(reader);
        }
        addPrimitivesUsing(elementsOfVertices());
        // An index lights the primitives that it is part of, not all those of its vertex.
        addPrimitivesUsing(indices);
        addVerticesOf(indices);
    }

    void operator()(CallRef ref) {
        if (ref.call >= frame_.size()) return;
        calls = {ref.call};
        const Command& command = frame_[ref.call];
        const Origin& origin = command.origin;
        if (command.call.is(GlFunction::BindBuffer)) {
            addWholeBuffer(indexOfNamed(command.call.name(1)));
        } else if (origin.part == Origin::Part::Buffer) {
            addWholeBuffer(origin.index);
        } else if (origin.part == Origin::Part::Attribute && origin.index == mesh_) {
            for (const BufferReader& reader : readers_) {
                if (reader.attribute == origin.detail) addItems(reader, reader.items);
            }
        } else if (isTheDrawCall(command)) {
            vertices = verticesAsked(draw_->assembly);
            for (std::size_t i = 0; i < draw_->primitives.size(); ++i) primitives.push_back(i);
            for (const BufferReader& reader : readers_) addItems(reader, reader.items);
        }
    }

private:
    std::vector<std::uint32_t> elementsOfVertices() {
        vertices = ascendingSet(std::move(vertices));
        std::vector<std::uint32_t> found;
        const std::vector<Element>& elements = draw_->assembly.elements;
        for (std::uint32_t i = 0; i < elements.size(); ++i) {
            if (namesAVertex(elements[i]) &&
                std::ranges::binary_search(vertices, elements[i].vertex)) {
                found.push_back(i);
            }
        }
        return found;
    }

    void addVerticesOf(std::span<const std::uint32_t> elements) {
        for (const std::uint32_t position : elements) {
            const Element& element = draw_->assembly.elements[position];
            if (namesAVertex(element)) vertices.push_back(element.vertex);
        }
    }

    void addPrimitivesUsing(std::span<const std::uint32_t> elements) {
        if (elements.empty()) return;
        std::vector<bool> used(draw_->assembly.elements.size());
        for (const std::uint32_t position : elements) used[position] = true;
        for (std::size_t i = 0; i < draw_->primitives.size(); ++i) {
            const auto corners = std::span(draw_->primitives[i].elements).first(draw_->corners());
            if (std::ranges::any_of(corners, [&](std::uint32_t at) -> bool { return used[at]; })) {
                primitives.push_back(i);
            }
        }
    }

    void addItems(const BufferReader& reader, std::span<const std::uint32_t> items) {
        for (const std::uint32_t item : items) bytes[reader.buffer].push_back(reader.bytesOf(item));
    }

    /// The bytes of the lit vertices, and of the indices at these positions.
    void addReads(std::span<const std::uint32_t> elements) {
        for (const BufferReader& reader : readers_) {
            if (reader.items.empty()) continue;
            addItems(reader, reader.readsIndices() ? elements : std::span(vertices));
        }
    }

    void addWholeBuffer(std::size_t buffer) {
        if (buffer >= bytes.size()) return;
        bytes[buffer].push_back({0, std::ssize(*scene_.buffers[buffer].bytes())});
    }

    template <class Test>
    void addSetupCalls(const Test& test) {
        for (std::size_t i = 0; i < frame_.setup.size(); ++i) {
            if (test(frame_.setup[i])) calls.push_back(i);
        }
    }

    void addCallOf(const BufferReader& reader) {
        if (reader.items.empty()) return;
        if (reader.readsIndices()) {
            addDrawCall();
            return;
        }
        addSetupCalls([&](const Command& command) {
            return setsPointer(command.call.function) &&
                   command.origin.part == Origin::Part::Attribute &&
                   command.origin.index == mesh_ && command.origin.detail == reader.attribute;
        });
    }

    bool isTheDrawCall(const Command& command) const {
        return draw_ && isDraw(command.call.function) && command.origin.detail == draw_->item;
    }

    void addDrawCall() {
        for (std::size_t i = frame_.setup.size(); i < frame_.size(); ++i) {
            if (isTheDrawCall(frame_[i])) calls.push_back(i);
        }
    }

    const Scene& scene_;
    const Frame& frame_;
    const DrawAnalysis* draw_;
    std::vector<BufferReader> readers_;
    std::optional<std::size_t> mesh_;
};

}  // namespace

Highlight::Highlight(const Selection& selection, const Scene& scene, const Frame& frame,
                     const DrawAnalysis* draw)
    : selection_(selection) {
    if (std::holds_alternative<std::monostate>(selection)) return;
    LinkTracer tracer(scene, frame, draw);
    std::visit(tracer, selection);
    vertices_ = ascendingSet(std::move(tracer.vertices));
    primitives_ = ascendingSet(std::move(tracer.primitives));
    calls_ = ascendingSet(std::move(tracer.calls));
    for (std::vector<ByteRange>& ranges : tracer.bytes) bytes_.emplace_back(std::move(ranges));
}

bool Highlight::hasVertex(std::uint32_t vertex) const {
    return std::ranges::binary_search(vertices_, vertex);
}

bool Highlight::hasPrimitive(std::size_t primitive) const {
    return std::ranges::binary_search(primitives_, primitive);
}

bool Highlight::hasCall(std::size_t call) const { return std::ranges::binary_search(calls_, call); }

bool Highlight::hasBytes(std::size_t buffer, ByteRange range) const {
    return !bytesIn(buffer, range).empty();
}

bool Highlight::hasValue(const Scene& scene, std::size_t buffer, std::size_t index) const {
    const BytesRef value = valueRef(scene, buffer, index);
    return hasBytes(buffer, {value.begin, value.end});
}

std::span<const ByteRange> Highlight::bytes(std::size_t buffer) const {
    return buffer < bytes_.size() ? bytes_[buffer].ranges() : std::span<const ByteRange>();
}

std::span<const ByteRange> Highlight::bytesIn(std::size_t buffer, ByteRange window) const {
    return buffer < bytes_.size() ? bytes_[buffer].touching(window) : std::span<const ByteRange>();
}

BytesRef valueRef(const Scene& scene, std::size_t buffer, std::size_t index) {
    const Buffer& values = scene.buffers[buffer];
    return {buffer, static_cast<std::int64_t>(values.offsetOf(index)),
            static_cast<std::int64_t>(values.offsetOf(index + 1))};
}

}  // namespace glassbox

#include "calls/assembly.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "calls/fetch.h"

namespace glassbox {
namespace {

/// gl_VertexID is a signed 32-bit number.
constexpr std::int64_t kVertexNumbers = std::numeric_limits<std::int32_t>::max();

/// How far into the call the indices, or without them the vertices, last.
std::int64_t elementsWithData(const DrawInput& input, std::int64_t vertices) {
    const DrawRange& range = input.range;
    if (!range.indexType) return std::max<std::int64_t>(vertices - range.first, 0);
    return verticesInside({.size = 1, .type = *range.indexType, .offset = range.indexOffset},
                          input.indices->size());
}

void readElements(const DrawInput& input, std::int64_t vertices, std::int64_t withData,
                  std::span<Element> elements) {
    using Kind = Element::Kind;
    const DrawRange& range = input.range;
    const auto element = [&](std::int64_t vertex) {
        return Element{static_cast<std::uint32_t>(std::clamp<std::int64_t>(vertex, 0, UINT32_MAX)),
                       vertex >= 0 && vertex < vertices ? Kind::Vertex : Kind::MissingVertex};
    };
    if (!range.indexType) {
        std::int64_t vertex = std::min(range.first, std::int64_t{UINT32_MAX});
        for (Element& next : elements) next = element(vertex++);
        return;
    }
    const std::size_t size = sizeOf(*range.indexType);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (static_cast<std::int64_t>(i) >= withData) {
            elements[i] = {0, Kind::MissingIndex};
            continue;
        }
        std::uint32_t index = 0;
        std::memcpy(&index, input.indices->data() + range.indexOffset + i * size, size);
        elements[i] =
            index == input.restartIndex
                ? Element{index, Kind::Restart}
                : element(index + std::clamp(range.baseVertex, -kVertexNumbers, kVertexNumbers));
    }
}

/// Groups the elements [begin, end), which hold no restart.
void groupRun(Mode mode, std::uint32_t begin, std::uint32_t end, Assembly& assembly) {
    std::vector<Corners>& out = assembly.primitives;
    const auto corners = static_cast<std::uint32_t>(cornersOf(mode));
    const bool separate = mode == Mode::Points || mode == Mode::Lines || mode == Mode::Triangles;
    for (std::uint32_t i = begin; i + corners <= end; i += separate ? corners : 1) {
        if (mode == Mode::TriangleFan) {
            out.push_back({begin, i + 1, i + 2});
        } else if (mode == Mode::TriangleStrip && (i - begin) % 2 == 1) {
            out.push_back({i + 1, i, i + 2});  // Swapped, so that the whole strip faces one way.
        } else {
            out.push_back({i, corners > 1 ? i + 1 : i, i + corners - 1});
        }
    }
    const std::uint32_t count = end - begin;
    if (mode == Mode::LineLoop && count >= 2) out.push_back({end - 1, begin, begin});
    const std::uint32_t unused = separate || count < corners ? count % corners : 0;
    for (std::uint32_t i = end - unused; i < end; ++i) assembly.leftovers.push_back(i);
}

bool instancesHaveData(const DrawInput& input) {
    const std::int64_t last = input.range.instances.value_or(1) - 1;
    return std::ranges::all_of(inputSlots(*input.program), [&](const InputSlot& slot) {
        const Pointer& pointer = input.pointers[slot.location];
        return !pointer.enabled || pointer.divisor == 0 ||
               last / pointer.divisor < verticesInside(pointer);
    });
}

}  // namespace

Fault rangeFault(const DrawRange& range, Profile profile) {
    if (!isCoreMode(range.mode)) return Fault::OldMode;
    if (range.count < 0 || range.instances.value_or(0) < 0) return Fault::NegativeCount;
    if (!range.indexType) return range.first < 0 ? Fault::NegativeFirst : Fault::None;
    const bool needsExtension =
        profile == Profile::WebGl1 && range.indexType == DataType::UnsignedInt;
    if (!isIndexType(*range.indexType) || needsExtension) return Fault::IndexType;
    if (range.baseVertex != 0 && isWebGl(profile)) return Fault::NoSuchFunction;
    if (range.indexOffset < 0) return Fault::NegativeIndexOffset;
    const auto size = static_cast<std::int64_t>(sizeOf(*range.indexType));
    return range.indexOffset % size == 0 ? Fault::None : Fault::IndicesMisaligned;
}

std::optional<std::int64_t> verticesAvailable(const DrawInput& input) {
    std::optional<std::int64_t> available;
    if (!input.program) return available;
    for (const InputSlot& slot : inputSlots(*input.program)) {
        const Pointer& pointer = input.pointers[slot.location];
        if (!pointer.enabled || pointer.divisor > 0) continue;
        available = std::min(available.value_or(kVertexNumbers), verticesInside(pointer));
    }
    return available;
}

Assembly assemble(const DrawInput& input) {
    Assembly assembly{.fault = rangeFault(input.range, input.profile)};
    if (assembly.fault == Fault::None) assembly.fault = input.fault;
    if (assembly.fault == Fault::None && !input.program) assembly.fault = Fault::NoProgram;
    assembly.refused = !isMade(assembly.fault, input.profile);
    if (assembly.refused || input.range.instances == 0) return assembly;
    const std::int64_t instances = input.range.instances.value_or(1);
    if (instances > kMaxObjects ||
        instances * std::min(input.range.count, kMaxVerticesPerDraw) > kMaxInstancedVertices)
        return {Fault::TooManyVertices, true};

    const std::int64_t vertices =
        instancesHaveData(input) ? verticesAvailable(input).value_or(kVertexNumbers) : 0;
    const std::int64_t withData = elementsWithData(input, vertices);
    std::int64_t listed = input.range.count;
    if (listed > kMaxVerticesPerDraw) {
        if (withData > kMaxVerticesPerDraw) return {Fault::TooManyVertices, true};
        listed = std::min(listed, withData + 3);  // Enough to show a primitive without data.
        assembly.unlisted = input.range.count - listed;
    }
    assembly.elements.resize(static_cast<std::size_t>(listed));
    readElements(input, vertices, withData, assembly.elements);

    if (assembly.fault == Fault::None &&
        std::ranges::count(assembly.elements, Element::Kind::MissingVertex, &Element::kind) > 0) {
        assembly.fault = Fault::VerticesPastEnd;
    }

    const auto size = static_cast<std::uint32_t>(listed);
    for (std::uint32_t begin = 0, end = 0; begin < size; begin = ++end) {
        while (end < size && assembly.elements[end].kind != Element::Kind::Restart) ++end;
        groupRun(input.range.mode, begin, end, assembly);
    }
    if (assembly.unlisted > 0) assembly.leftovers.clear();
    return assembly;
}

bool isDefined(const Assembly& assembly, const Corners& corners, Mode mode) {
    return std::all_of(corners.begin(), corners.begin() + cornersOf(mode), [&](std::uint32_t i) {
        return assembly.elements[i].kind == Element::Kind::Vertex;
    });
}

}  // namespace glassbox

#include "pipeline/read_map.h"

#include <algorithm>
#include <numeric>

namespace glassbox {
namespace {

bool feedsAnInput(const DrawInput& input, int location) {
    if (!input.program) return false;
    return std::ranges::any_of(inputSlots(*input.program),
                               [&](const InputSlot& slot) { return slot.location == location; });
}

/// For a call that GL takes, with at least one instance.
std::vector<std::uint32_t> instanceRows(const DrawRange& range, std::int64_t divisor) {
    std::vector<std::uint32_t> rows((range.instances.value_or(1) - 1) / divisor + 1);
    std::iota(rows.begin(), rows.end(), 0U);
    return rows;
}

std::optional<BufferReader> indexReader(const Scene& scene, const DrawAnalysis& draw) {
    const DrawRange& range = draw.input.range;
    const Mesh* mesh = findByName(scene.meshes, draw.draw.mesh);
    if (!mesh || !draw.input.indices || !range.indexType) return std::nullopt;
    const std::optional<std::size_t> buffer = indexOfName(scene.buffers, mesh->indexBuffer);
    if (!buffer) return std::nullopt;

    BufferReader reader{
        .buffer = *buffer,
        .layout = {.size = 1, .type = *range.indexType, .offset = range.indexOffset}};
    reader.items.resize(draw.assembly.elements.size());
    std::iota(reader.items.begin(), reader.items.end(), 0U);
    return reader;
}

}  // namespace

ByteSet::ByteSet(std::vector<ByteRange> ranges) {
    std::ranges::sort(ranges, {}, &ByteRange::begin);
    for (const ByteRange& range : ranges) {
        if (range.begin >= range.end) continue;
        if (!ranges_.empty() && range.begin <= ranges_.back().end) {
            ranges_.back().end = std::max(ranges_.back().end, range.end);
        } else {
            ranges_.push_back(range);
        }
    }
}

std::span<const ByteRange> ByteSet::touching(ByteRange window) const {
    const auto first = std::ranges::upper_bound(ranges_, window.begin, {}, &ByteRange::end);
    return {first,
            std::ranges::lower_bound(first, ranges_.end(), window.end, {}, &ByteRange::begin)};
}

std::int64_t ByteSet::byteCount() const {
    std::int64_t count = 0;
    for (const ByteRange& range : ranges_) count += range.end - range.begin;
    return count;
}

std::span<const std::uint32_t> BufferReader::itemsTouching(ByteRange window) const {
    const auto first = std::ranges::partition_point(
        items, [&](std::uint32_t item) { return bytesOf(item).end <= window.begin; });
    return {first, std::partition_point(first, items.end(), [&](std::uint32_t item) {
                return bytesOf(item).begin < window.end;
            })};
}

std::vector<std::uint32_t> verticesAsked(const Assembly& assembly) {
    std::vector<std::uint32_t> vertices;
    for (const Element& element : assembly.elements) {
        if (element.kind == Element::Kind::Vertex || element.kind == Element::Kind::MissingVertex) {
            vertices.push_back(element.vertex);
        }
    }
    if (!std::ranges::is_sorted(vertices)) std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    return vertices;
}

std::vector<BufferReader> readersOf(const Scene& scene, const DrawAnalysis& draw) {
    const std::vector<std::uint32_t> vertices = verticesAsked(draw.assembly);
    std::vector<BufferReader> readers;
    for (int location = 0; location < kAttributeLocations; ++location) {
        const Pointer& pointer = draw.input.pointers[location];
        if (!pointer.enabled || !pointer.buffer || *pointer.buffer >= scene.buffers.size())
            continue;
        readers.push_back({.buffer = *pointer.buffer,
                           .location = location,
                           .attribute = pointer.attribute,
                           .layout = pointer.layout});
        if (!feedsAnInput(draw.input, location) || vertices.empty()) continue;
        readers.back().items =
            pointer.divisor > 0 ? instanceRows(draw.input.range, pointer.divisor) : vertices;
    }
    if (std::optional<BufferReader> indices = indexReader(scene, draw)) {
        readers.push_back(std::move(*indices));
    }
    return readers;
}

ReadMap mapReads(const Scene& scene, std::span<const BufferReader> readers, std::size_t buffer) {
    std::vector<ByteRange> reads;
    for (const BufferReader& reader : readers) {
        if (reader.buffer != buffer) continue;
        std::vector<ByteRange> own, merged(reads.size() + reader.items.size());
        own.reserve(reader.items.size());
        for (const std::uint32_t item : reader.items) own.push_back(reader.bytesOf(item));
        std::ranges::merge(reads, own, merged.begin(), {}, &ByteRange::begin, &ByteRange::begin);
        reads = std::move(merged);
    }

    const auto size = static_cast<std::int64_t>(scene.buffers[buffer].bytes()->size());
    std::vector<ByteRange> unread, overlaps, outside;
    std::int64_t reached = 0;
    for (const ByteRange& read : reads) {
        if (read.begin < 0) outside.push_back({read.begin, std::min<std::int64_t>(read.end, 0)});
        if (read.end > size) outside.push_back({std::max(read.begin, size), read.end});

        const std::int64_t begin = std::clamp<std::int64_t>(read.begin, 0, size);
        const std::int64_t end = std::clamp<std::int64_t>(read.end, 0, size);
        if (begin > reached) unread.push_back({reached, begin});
        if (begin < reached) overlaps.push_back({begin, std::min(end, reached)});
        reached = std::max(reached, end);
    }
    unread.push_back({reached, size});
    return {ByteSet(std::move(unread)), ByteSet(std::move(overlaps)), ByteSet(std::move(outside))};
}

}  // namespace glassbox

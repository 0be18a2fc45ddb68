#include "ui/views/byte_layout.h"

#include <algorithm>

#include <fmt/format.h>

#include "ui/views/pen.h"
#include "ui/views/wording.h"

namespace glassbox::ui {
namespace {

ByteLane attributeLane(const Scene& scene, const DrawAnalysis& draw, const Mesh& mesh,
                       std::size_t index, std::span<const BufferReader> readers) {
    const Attribute& attribute = mesh.attributes[index];
    ByteLane lane{.name = labelOf(attribute),
                  .attribute = index,
                  .reader = {.buffer = indexOfName(scene.buffers, attribute.buffer).value_or(0),
                             .layout = attribute.layout},
                  .isMeasured = !isRefused(attribute.layout),
                  .offsetField = attributeField(mesh.name, index, "offset"),
                  .strideField = attributeField(mesh.name, index, "stride")};
    const auto reader = std::ranges::find(readers, index, &BufferReader::attribute);
    if (reader != readers.end()) lane.reader = *reader;
    if (!lane.reader.items.empty()) {
        for (const Variable& input : draw.input.program->inputs) {
            if (attribute.name.empty() && input.location == lane.reader.location)
                lane.name = input.name;
        }
        return lane;
    }

    if (isRefused(attribute.layout)) {
        lane.silence = "GL refuses this pointer, so it reads nothing.";
    } else if (!attribute.enabled) {
        lane.silence = "Not enabled, so it reads nothing.";
    } else if (draw.assembly.elements.empty()) {
        lane.silence = whyNoVertices(&draw);
    } else {
        lane.silence = "It does not reach an input that the shaders use.";
        lane.isMeasured = false;
    }
    return lane;
}

ByteLane indexLane(const DrawAnalysis& draw, std::size_t buffer,
                   std::span<const BufferReader> readers) {
    ByteLane lane{.name = "index",
                  .reader = {.buffer = buffer},
                  .isMeasured = !readers.empty() && readers.back().readsIndices(),
                  .offsetField = drawField(draw.drawIndex, "index_offset")};
    if (lane.isMeasured) lane.reader = readers.back();
    if (!draw.input.range.indexType) {
        lane.silence = "glDrawArrays reads no indices.";
    } else if (lane.reader.items.empty()) {
        lane.silence = "The draw call reads no indices.";
    }
    return lane;
}

std::vector<ByteLane> lanesOf(const Scene& scene, const DrawAnalysis& draw,
                              std::span<const BufferReader> readers) {
    std::vector<ByteLane> lanes;
    const Mesh* mesh = findByName(scene.meshes, draw.draw.mesh);
    if (!mesh) return lanes;
    for (std::size_t i = 0; i < mesh->attributes.size(); ++i) {
        if (!findByName(scene.buffers, mesh->attributes[i].buffer)) continue;
        lanes.push_back(attributeLane(scene, draw, *mesh, i, readers));
    }
    if (const std::optional<std::size_t> buffer = indexOfName(scene.buffers, mesh->indexBuffer)) {
        lanes.push_back(indexLane(draw, *buffer, readers));
    }
    return lanes;
}

bool belongsToAMesh(const Scene& scene, const Buffer& buffer) {
    return std::ranges::any_of(scene.meshes, [&](const Mesh& mesh) {
        return mesh.indexBuffer == buffer.name ||
               std::ranges::count(mesh.attributes, buffer.name, &Attribute::buffer) > 0;
    });
}

ByteRange extentOf(const Buffer& buffer, const ReadMap& map) {
    constexpr std::int64_t kBeyond = 64;
    const std::int64_t size = std::ssize(*buffer.bytes());
    if (map.outside.empty()) return {0, size};
    return {std::clamp<std::int64_t>(map.outside.ranges().front().begin, -kBeyond, 0),
            std::clamp(map.outside.ranges().back().end, size, size + kBeyond)};
}

}  // namespace

int ByteLane::rows() const {
    if (reader.items.empty()) return 1;
    const std::int64_t stride = effectiveStride(reader.layout);
    return static_cast<int>(
        std::min<std::int64_t>((elementBytes(reader.layout) + stride - 1) / stride, 3));
}

std::vector<ByteStrip> stripsOf(const Scene& scene, const DrawAnalysis* draw) {
    std::vector<BufferReader> readers;
    std::vector<ByteStrip> strips;
    const auto stripFor = [&](std::size_t buffer) -> ByteStrip& {
        const auto found = std::ranges::find(strips, buffer, &ByteStrip::buffer);
        return found != strips.end() ? *found : strips.emplace_back(ByteStrip{buffer});
    };
    if (draw) {
        readers = readersOf(scene, *draw);
        for (ByteLane& lane : lanesOf(scene, *draw, readers)) {
            stripFor(lane.reader.buffer).lanes.push_back(std::move(lane));
        }
    }
    constexpr std::size_t kMostSearched = 64;
    for (std::size_t buffer = 0; buffer < std::min(scene.buffers.size(), kMostSearched); ++buffer) {
        if (!draw || !belongsToAMesh(scene, scene.buffers[buffer])) stripFor(buffer);
    }
    for (ByteStrip& strip : strips) {
        strip.map = mapReads(scene, readers, strip.buffer);
        strip.extent = extentOf(scene.buffers[strip.buffer], strip.map);
    }
    return strips;
}

std::string addressSum(const Scene& scene, const ByteLane& lane, std::uint32_t item) {
    const Layout& layout = lane.reader.layout;
    const ByteRange range = lane.reader.bytesOf(item);
    const std::optional<glm::dvec4> value = fetch(
        {.enabled = true, .layout = layout, .bytes = scene.buffers[lane.reader.buffer].bytes()},
        item);
    std::string result = "outside the buffer";
    if (value) result = briefTuple(std::span(&value->x, layout.size));
    if (value && !lane.attribute) result.insert(0, "vertex ");
    const std::string bytes = range.end - range.begin == 1
                                  ? fmt::format("byte {}", range.begin)
                                  : fmt::format("bytes {} to {}", range.begin, range.end - 1);
    return fmt::format("{} + {} × {} = {} → {}", layout.offset, item, effectiveStride(layout),
                       bytes, result);
}

}  // namespace glassbox::ui

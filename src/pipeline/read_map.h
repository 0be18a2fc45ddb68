#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "calls/fetch.h"
#include "pipeline/analysis.h"

namespace glassbox {

/// A set of bytes, held as ascending ranges that do not touch.
class ByteSet {
public:
    ByteSet() = default;
    /// The ranges may come in any order and may overlap.
    explicit ByteSet(std::vector<ByteRange> ranges);

    std::span<const ByteRange> ranges() const { return ranges_; }
    /// The ranges that have a byte in common with `window`.
    std::span<const ByteRange> touching(ByteRange window) const;
    bool touches(ByteRange window) const { return !touching(window).empty(); }
    bool empty() const { return ranges_.empty(); }
    std::int64_t byteCount() const;

private:
    std::vector<ByteRange> ranges_;
};

/// One way in which a draw call steps through a buffer: an attribute's pointer, or its indices.
struct BufferReader {
    std::size_t buffer = 0;                ///< Index into Scene::buffers.
    std::optional<int> location;           ///< Nothing for the indices.
    std::optional<std::size_t> attribute;  ///< Index into Mesh::attributes.
    Layout layout;
    /// The vertices that it is asked for, or the positions of the indices; ascending.
    std::vector<std::uint32_t> items;

    bool readsIndices() const { return !location; }
    ByteRange bytesOf(std::uint32_t item) const { return bytesRead(layout, item); }
    /// The items that read a byte of `window`.
    std::span<const std::uint32_t> itemsTouching(ByteRange window) const;
};

/// The distinct vertices that a draw asks for, with or without data; ascending.
std::vector<std::uint32_t> verticesAsked(const Assembly& assembly);

/// Every enabled pointer that has a buffer, by location, and then the indices. A pointer that feeds
/// no input of the program reads nothing.
std::vector<BufferReader> readersOf(const Scene& scene, const DrawAnalysis& draw);

/// What one draw call does with the bytes of one buffer.
struct ReadMap {
    ByteSet unread;
    ByteSet overlaps;  ///< Read as two different things.
    ByteSet outside;   ///< Asked for, but before the start or past the end.
};
ReadMap mapReads(const Scene& scene, std::span<const BufferReader> readers, std::size_t buffer);

}  // namespace glassbox

#include <algorithm>
#include <set>

#include <glm/geometric.hpp>

#include "calls/fetch.h"
#include "diagnose/layout_fit.h"

namespace glassbox::rules {
namespace {

// How much each thing counts against a layout.
constexpr int kImpossible = 100;
constexpr int kWrong = 20;
constexpr int kOdd = 6;  // Two of these together are enough for a finding.
constexpr int kUntidy = 2;

/// Vertices that are looked at; a layout repeats itself.
constexpr std::uint32_t kSampleVertices = 8;

class Misfit {
public:
    Misfit(const Buffer& buffer, const std::vector<ColumnGroup>& groups, std::int64_t needed)
        : buffer_(buffer),
          groups_(groups),
          bytes_(static_cast<std::int64_t>(buffer.bytes()->size())),
          row_(namedRowBytes(buffer)),
          needed_(needed) {}

    int operator()(const Readers& readers) const {
        int misfit = 0;
        Readers valid;
        for (const Reader& reader : readers) {
            if (isRefused(reader.layout) || reader.layout.offset < 0 ||
                reader.layout.offset >= bytes_) {
                misfit += kImpossible;
                continue;
            }
            valid.push_back(reader);
            misfit += againstValues(reader) + againstInput(reader) +
                      (row_ > 0 ? againstColumns(reader) : againstLook(reader));
        }
        return misfit + againstEachOther(valid) + (row_ > 0 ? 0 : againstLength(valid));
    }

private:
    /// Whether a component read here is one stored value, or a byte of a packed colour.
    bool readsAValue(std::int64_t byte, DataType type) const {
        const std::size_t index = buffer_.indexAt(static_cast<std::size_t>(byte));
        const Scalar stored = buffer_.typeOf(index);
        const Scalar read = scalarOf(type);
        if (read == Scalar::U8 && stored == Scalar::U32 && buffer_.value(index) > 0xFFFF)
            return true;
        if (static_cast<std::int64_t>(buffer_.offsetOf(index)) != byte) return false;
        return read == stored ||
               (isInteger(read) && isInteger(stored) && sizeOf(read) == sizeOf(stored) &&
                fits(read, buffer_.value(index)));
    }

    int againstValues(const Reader& reader) const {
        const Layout& layout = reader.layout;
        int misfit = effectiveStride(layout) < elementBytes(layout) ? kWrong : 0;
        const std::int64_t inside = verticesInside(layout, static_cast<std::size_t>(bytes_));
        // The first vertex shows a wrong type or offset, the later ones a wrong stride.
        bool wrong[2] = {false, false};
        for (std::uint32_t v = 0; v < std::clamp<std::int64_t>(inside, 1, kSampleVertices); ++v) {
            for (std::int64_t i = 0; i < layout.size; ++i) {
                const std::int64_t byte = bytesRead(layout, v).begin + i * bytesOf(layout.type);
                if (byte < bytes_ && !readsAValue(byte, layout.type)) wrong[v > 0] = true;
            }
        }
        if (wrong[0]) return misfit + 2 * kWrong;
        return misfit + (wrong[1] ? kWrong : 0);
    }

    static int againstInput(const Reader& reader) {
        const std::int64_t size = reader.layout.size;
        const bool spatial = reader.role == Role::Colour || reader.role == Role::Normal;
        const int least = reader.role == Role::Unknown ? 1 : 2 + spatial;
        if (size < std::min(least, reader.components)) return kWrong;
        return reader.components > 0 && size > reader.components ? kOdd : 0;
    }

    int againstColumns(const Reader& reader) const {
        const Layout& layout = reader.layout;
        const std::int64_t stride = effectiveStride(layout);
        int misfit = stride % row_ != 0 ? kWrong : (stride != row_) * kOdd;
        if (verticesInside(layout, static_cast<std::size_t>(bytes_)) < needed_) misfit += 2 * kOdd;
        if (layout.offset >= row_) misfit += 1;

        const std::int64_t used = std::min<std::int64_t>(
            layout.size, reader.components > 0 ? reader.components : layout.size);
        const std::int64_t start = layout.offset % row_;
        const std::int64_t end = start + used * bytesOf(layout.type);
        if (end > row_) return misfit + kWrong;
        if (groups_.empty()) return misfit;
        const ColumnGroup& first = *groupAt(groups_, buffer_, start);
        const ColumnGroup& last = *groupAt(groups_, buffer_, end - 1);
        const auto byteOf = [&](std::size_t column) {
            return static_cast<std::int64_t>(buffer_.offsetOf(column));
        };
        // One component may be picked from a group, but a vector starts where the group does.
        if (start != byteOf(first.first) && reader.components != 1) misfit += kWrong;
        if (end < byteOf(last.first + last.count)) {
            misfit += &first != &last || dropsData(reader, last) ? kWrong : kUntidy;
        }
        const bool betterExists = std::ranges::count(groups_, reader.role, &ColumnGroup::role) > 0;
        if (reader.role != Role::Unknown && first.role != reader.role && betterExists) {
            misfit += kWrong;
        }
        return misfit;
    }

    /// Whether the shader asks for a component that the pointer leaves out and that is not the
    /// default anyway.
    bool dropsData(const Reader& reader, const ColumnGroup& group) const {
        const auto next = static_cast<std::size_t>(reader.layout.size);
        if (reader.components <= reader.layout.size || next >= group.count) return false;
        // More than the usual sample, since a solid may start with many vertices in one plane.
        constexpr std::size_t kRowsSearched = 256;
        for (std::size_t row = 0; row < kRowsSearched; ++row) {
            const std::size_t index = row * buffer_.rowLength() + group.first + next;
            if (index < buffer_.size() && next < 3 && buffer_.value(index) != 0) return true;
        }
        return false;
    }

    /// The vertices that a pointer reaches before the buffer ends or the next block starts.
    std::int64_t supplyOf(const Reader& reader, const Readers& readers) const {
        std::int64_t end = bytes_;
        for (const Reader& other : readers) {
            if (other.layout.offset >= bytesRead(reader.layout, 2).begin)
                end = std::min(end, other.layout.offset);
        }
        return verticesInside(reader.layout, static_cast<std::size_t>(end));
    }

    /// Whether the one number between a position's y and the next data changes, as a z does.
    bool skipsZ(const Reader& reader, const Readers& readers) const {
        Layout wider = reader.layout;
        if (reader.role != Role::Position || reader.components < 3 || wider.size++ != 2 ||
            wider.stride == 0)
            return false;
        std::int64_t next = wider.stride;
        for (const Reader& other : readers) {
            if (other.layout.offset > wider.offset) next = std::min(next, other.layout.offset);
        }
        return next == bytesRead(wider, 0).end &&
               !isConstant(2, wider, verticesInside(wider, static_cast<std::size_t>(bytes_)));
    }

    /// Without columns, the buffer's length and the look of its numbers are all there is to go by.
    /// A wrong count would put every pointer at odds with the length, so only the worst counts.
    int againstLength(const Readers& readers) const {
        int worst = 0;
        for (const Reader& reader : readers) {
            const std::int64_t stride = effectiveStride(reader.layout);
            const std::int64_t inside = supplyOf(reader, readers);
            int misfit = inside < needed_ ? 2 * kOdd : (inside != needed_ && needed_ >= 3) * kOdd;
            if (bytes_ % stride != 0) misfit += kOdd;
            if (skipsZ(reader, readers)) misfit += kOdd;
            worst = std::max(worst, misfit);
        }
        return worst;
    }

    int againstLook(const Reader& reader) const {
        const Layout& layout = reader.layout;
        const std::int64_t inside = verticesInside(layout, static_cast<std::size_t>(bytes_));
        if (reader.role == Role::Position) {
            const bool lacksDepth =
                reader.inPerspective && layout.size < 3 && reader.components >= 3;
            return kOdd * (!isConstant(2, layout, inside) + lacksDepth);
        }
        const bool lacksAlpha =
            reader.role == Role::Colour && reader.components == 4 && !isConstant(3, layout, inside);
        const Pointer pointer{.enabled = true, .layout = layout, .bytes = buffer_.bytes()};
        for (std::uint32_t v = 0; v < std::min<std::int64_t>({inside, needed_, kSampleVertices});
             ++v) {
            const glm::dvec3 value = fetch(pointer, v).value_or(glm::dvec4(0));
            if (reader.role == Role::Normal
                    ? std::abs(glm::length(value) - 1) > 0.05
                    : reader.role != Role::Unknown && std::min({value.x, value.y, value.z}) < 0) {
                return kOdd;
            }
        }
        return kOdd * lacksAlpha;
    }

    /// Flat shapes and even opacity are so common that a z or an alpha which never changes confirms
    /// a layout.
    bool isConstant(int component, const Layout& layout, std::int64_t inside) const {
        if (layout.size <= component || inside < 3) return false;
        const Pointer pointer{.enabled = true, .layout = layout, .bytes = buffer_.bytes()};
        const auto sampled =
            std::clamp<std::int64_t>(std::min(inside, needed_), 3, kSampleVertices);
        for (std::uint32_t v = 1; v < sampled; ++v) {
            if ((*fetch(pointer, v))[component] != (*fetch(pointer, 0))[component]) return false;
        }
        return true;
    }

    bool overlap(const Reader& a, const Reader& b, const Readers& readers) const {
        const auto used = [](const Reader& reader, std::uint32_t vertex) {
            ByteRange range = bytesRead(reader.layout, vertex);
            if (reader.components > 0 && reader.components < reader.layout.size) {
                range.end = range.begin + reader.components * bytesOf(reader.layout.type);
            }
            return range;
        };
        // Blocks of one length fit each other, even if a count runs from one into the next.
        const std::int64_t supply = supplyOf(a, readers);
        const auto sampled = std::clamp<std::int64_t>(
            supply == supplyOf(b, readers) ? std::min(supply, needed_) : needed_, 1,
            kSampleVertices);
        for (std::uint32_t i = 0; i < sampled; ++i) {
            for (std::uint32_t j = 0; j < sampled; ++j) {
                if (used(a, i).begin < used(b, j).end && used(b, j).begin < used(a, i).end)
                    return true;
            }
        }
        return false;
    }

    int againstEachOther(const Readers& readers) const {
        std::int64_t read = 0;  // Bytes for each vertex, counting a shared start once.
        std::int64_t widest = row_;
        std::set<std::int64_t> starts;
        for (const Reader& reader : readers) {
            if (starts.insert(reader.layout.offset).second) read += elementBytes(reader.layout);
            widest = std::max(widest, effectiveStride(reader.layout));
        }
        const bool spare =
            read < widest || (row_ == 0 && needed_ >= 3 && 2 * read * needed_ <= bytes_);
        int misfit = read < widest ? 1 : 0;
        // Data that nothing reads at the start of a buffer is rare; a wrong count is not.
        if (!starts.empty() && *starts.begin() >= widest) misfit += 2 * kOdd;
        for (std::size_t i = 0; i < readers.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                // Attributes are mostly listed as they lie.
                if (row_ == 0 && readers[i].layout.offset < readers[j].layout.offset) misfit += 1;
                if (!overlap(readers[i], readers[j], readers)) continue;
                const Layout& a = readers[i].layout;
                const Layout& b = readers[j].layout;
                // Two inputs may share data on purpose, but hardly while other data goes unread.
                const bool shared =
                    effectiveStride(a) == effectiveStride(b) && !spare &&
                    (a.offset == b.offset ||
                     (readers[i].role != Role::Colour && readers[j].role != Role::Colour &&
                      needed_ * widest < bytes_ &&
                      (a.offset - b.offset) % effectiveStride(a) == 0));
                misfit += shared ? kUntidy : kWrong;
            }
        }
        return misfit;
    }

    const Buffer& buffer_;
    const std::vector<ColumnGroup>& groups_;
    std::int64_t bytes_, row_, needed_;
};

}  // namespace

int layoutMisfit(const Buffer& buffer, const std::vector<ColumnGroup>& groups,
                 const Readers& readers, std::int64_t verticesNeeded) {
    return Misfit(buffer, groups, verticesNeeded)(readers);
}

}  // namespace glassbox::rules

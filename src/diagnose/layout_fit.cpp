#include "diagnose/layout_fit.h"

#include <algorithm>

#include "calls/fetch.h"

namespace glassbox::rules {
namespace {

constexpr int kEnoughGain = 10;

std::optional<DataType> dataTypeOf(Scalar stored) {
    for (const Named<DataType>& entry : namesOf(DataType{})) {
        if (scalarOf(entry.value) == stored) return entry.value;
    }
    return std::nullopt;
}

/// Lists the layouts that are one plausible correction away.
class Corrections {
public:
    Corrections(const Buffer& buffer, const std::vector<ColumnGroup>& groups,
                const Readers& readers, std::int64_t needed)
        : readers_(readers) {
        const auto bytes = static_cast<std::int64_t>(buffer.bytes()->size());
        std::vector<std::int64_t> strides{namedRowBytes(buffer),
                                          needed > 0 && bytes % needed == 0 ? bytes / needed : 0};
        std::erase(strides, 0);  // Of two that fit, a stride in bytes is clearer than 0.
        std::vector<std::int64_t> offsets{0};
        std::int64_t packed = 0;
        for (const Reader& reader : readers) {
            const Layout& layout = reader.layout;
            packed += std::clamp<std::int64_t>(layout.size, 1, 4) * bytesOf(layout.type);
            offsets.insert(offsets.end(), {packed, packed * needed});
            if (layout.stride > 0 && layout.stride <= bytes) {
                strides.insert(strides.end(),
                               {layout.stride * bytesOf(layout.type), layout.stride});
            }
        }
        strides.insert(strides.end(), {packed, 0});
        for (const ColumnGroup& group : groups) {
            if (offsets.size() < 40)
                offsets.push_back(static_cast<std::int64_t>(buffer.offsetOf(group.first)));
        }

        const auto scaleOffset = [&](Layout& layout) {
            if (layout.offset > 0 && layout.offset < bytes) layout.offset *= bytesOf(layout.type);
        };
        const auto takeStoredType = [&](Layout& layout) {
            if (layout.offset < 0 || layout.offset >= bytes) return;
            const Scalar stored =
                buffer.typeOf(buffer.indexAt(static_cast<std::size_t>(layout.offset)));
            layout.type = dataTypeOf(stored).value_or(layout.type);
        };
        eachAndAll(takeStoredType);
        for (std::int64_t size = 1; size <= 4; ++size)
            eachAndAll([&](Layout& l) { l.size = size; });
        for (const std::int64_t stride : strides) eachAndAll([&](Layout& l) { l.stride = stride; });
        eachAndAll(scaleOffset);
        for (const std::int64_t offset : offsets) eachAndAll([&](Layout& l) { l.offset = offset; });
        packInTurn(packed);
        followColumns(buffer, groups);
        // Mistakes that come in pairs, where mending one alone may show no gain.
        for (const std::int64_t stride : strides) {
            eachAndAll([&](Layout& layout) {
                layout.stride = stride;
                scaleOffset(layout);
            });
        }
    }

    std::vector<Readers> list;

private:
    /// Interleaves the attributes in the order in which they are listed.
    void packInTurn(std::int64_t packed) {
        Readers& inTurn = list.emplace_back(readers_);
        std::int64_t next = 0;
        for (Reader& reader : inTurn) {
            reader.layout.stride = packed;
            reader.layout.offset = next;
            next +=
                std::clamp<std::int64_t>(reader.layout.size, 1, 4) * bytesOf(reader.layout.type);
        }
    }

    /// Points each attribute at the columns that are named for its role.
    void followColumns(const Buffer& buffer, const std::vector<ColumnGroup>& groups) {
        for (Reader& reader : list.emplace_back(readers_)) {
            const auto group = std::ranges::find(groups, reader.role, &ColumnGroup::role);
            if (reader.role == Role::Unknown || group == groups.end()) continue;
            Layout& layout = reader.layout;
            layout.type = dataTypeOf(buffer.typeOf(group->first)).value_or(layout.type);
            layout.size = static_cast<std::int64_t>(group->count);
            layout.stride = namedRowBytes(buffer);
            layout.offset = static_cast<std::int64_t>(buffer.offsetOf(group->first));
        }
    }

    template <class Edit>
    void eachAndAll(Edit edit) {
        Readers all = readers_;
        for (std::size_t i = 0; i < all.size(); ++i) {
            edit(all[i].layout);
            if (all[i].layout == readers_[i].layout) continue;
            list.emplace_back(readers_)[i] = all[i];
        }
        if (all.size() > 1) list.push_back(std::move(all));
    }

    const Readers& readers_;
};

int changesBetween(const Readers& before, const Readers& after) {
    int changes = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Layout& a = before[i].layout;
        const Layout& b = after[i].layout;
        changes += (a.size != b.size) + (a.type != b.type) + (a.stride != b.stride) +
                   (a.offset != b.offset);
    }
    return changes;
}

}  // namespace

Readers fitLayout(const Buffer& buffer, const Readers& readers, std::int64_t verticesNeeded) {
    constexpr int kMaxCorrections = 6;
    constexpr std::size_t kMaxReaders = 8;
    if (buffer.size() == 0 || readers.size() > kMaxReaders) return readers;
    const std::vector<ColumnGroup> groups = groupColumns(buffer);
    const auto misfit = [&](const Readers& tried) {
        return layoutMisfit(buffer, groups, tried, verticesNeeded);
    };
    const int original = misfit(readers);
    if (original < kEnoughGain) return readers;

    Readers best = readers;
    int least = original;
    for (int round = 0; round < kMaxCorrections; ++round) {
        const Readers start = best;
        const int before = least;
        for (const Readers& next : Corrections(buffer, groups, start, verticesNeeded).list) {
            const int cost = misfit(next) + changesBetween(readers, next);
            if (cost >= least) continue;
            least = cost;
            best = next;
        }
        if (least == before) break;
    }
    return original - misfit(best) >= kEnoughGain ? best : readers;
}

}  // namespace glassbox::rules

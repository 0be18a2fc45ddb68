#include "diagnose/columns.h"

#include <algorithm>

#include "calls/fetch.h"
#include "diagnose/wording.h"

namespace glassbox::rules {
namespace {

/// A column's name as a stem and a component: "nx" is "n" and 'x', "green" is "" and 'g'.
std::pair<std::string, char> splitColumnName(std::string_view name) {
    std::string stem = lowerCase(name);
    for (const std::string_view word : {"red", "green", "blue", "alpha"}) {
        if (stem == word) return {"", word.front()};
    }
    if (stem.empty()) return {"", ' '};
    const char component = stem.back();
    stem.pop_back();
    return {stem, component};
}

Role roleOfColumns(const std::string& stem, std::string_view components) {
    if (components == "rgba") return Role::Colour;
    if (components != "xyzw") return Role::TextureCoordinate;
    if (stem.empty() || stem == "p") return Role::Position;
    return stem == "n" ? Role::Normal : roleOfName(stem);
}

}  // namespace

std::vector<ColumnGroup> groupColumns(const Buffer& buffer) {
    std::vector<ColumnGroup> groups;
    for (std::size_t first = 0; first < buffer.columns.size(); first += groups.back().count) {
        ColumnGroup& group = groups.emplace_back(ColumnGroup{.first = first});
        const std::string stem = splitColumnName(buffer.columns[first]).first;
        for (const std::string_view components : {"xyzw", "rgba", "uv", "st"}) {
            std::size_t count = 0;
            while (count < components.size() && first + count < buffer.columns.size() &&
                   splitColumnName(buffer.columns[first + count]) ==
                       std::pair(stem, components[count])) {
                ++count;
            }
            if (count >= 2) group = {first, count, roleOfColumns(stem, components), true};
        }
    }
    return groups;
}

const ColumnGroup* groupAt(const std::vector<ColumnGroup>& groups, const Buffer& buffer,
                           std::int64_t byte) {
    if (byte < 0) return nullptr;
    const std::size_t column = buffer.indexAt(static_cast<std::size_t>(byte) % buffer.rowBytes());
    for (const ColumnGroup& group : groups) {
        if (column < group.first + group.count) return &group;
    }
    return nullptr;
}

std::string columnsAt(const Buffer& buffer, std::int64_t byte, std::int64_t count) {
    std::string names;
    const std::size_t first = buffer.indexAt(static_cast<std::size_t>(byte) % buffer.rowBytes());
    for (std::int64_t i = 0; i < count && !buffer.columns.empty(); ++i) {
        names += (i > 0 ? " " : "") + buffer.columns[(first + i) % buffer.columns.size()];
    }
    return names;
}

Role roleOfData(const DrawEvidence& draw, std::size_t attribute) {
    const Buffer& buffer = draw.bufferOf(attribute);
    const std::vector<ColumnGroup> groups = groupColumns(buffer);
    const ColumnGroup* group =
        groupAt(groups, buffer, draw.mesh.attributes[attribute].layout.offset);
    if (group && group->recognised) return group->role;
    const bool unshared =
        std::ranges::count(draw.mesh.attributes, buffer.name, &Attribute::buffer) == 1;
    return unshared ? roleOfName(buffer.name) : Role::Unknown;
}

std::string describeSource(const DrawEvidence& draw, std::size_t attribute) {
    const Buffer& buffer = draw.bufferOf(attribute);
    const Layout& layout = draw.mesh.attributes[attribute].layout;
    if (buffer.columns.empty() || isRefused(layout) || layout.offset < 0) {
        return fmt::format("'{}' from byte {}", buffer.name, layout.offset);
    }
    return fmt::format("{} of '{}'", columnsAt(buffer, layout.offset, layout.size), buffer.name);
}

}  // namespace glassbox::rules

#include "scene/edit_layout.h"

#include <algorithm>
#include <map>
#include <utility>

#include "scene/column_names.h"
#include "scene/edit_parts.h"
#include "scene/edit_vertices.h"

namespace glassbox {
namespace {

/// One column of a buffer, taken out so that it can be packed with others.
struct LooseColumn {
    std::string name;
    Scalar type = Scalar::F32;
    std::vector<double> values;
};

std::vector<LooseColumn> unpackColumns(const Buffer& buffer, std::size_t length) {
    std::vector<LooseColumn> columns;
    columns.reserve(length);
    for (std::size_t i = 0; i < length; ++i) {
        columns.push_back(
            {i < buffer.columns.size() ? buffer.columns[i] : std::to_string(i), buffer.typeOf(i)});
    }
    for (std::size_t i = 0; i < buffer.size(); ++i) {
        columns[i % length].values.push_back(buffer.value(i));
    }
    return columns;
}

Buffer packColumns(const std::string& name, std::span<const LooseColumn> columns) {
    std::vector<std::string> names;
    std::vector<Scalar> types;
    std::size_t rows = 0;
    for (const LooseColumn& column : columns) {
        names.push_back(column.name);
        types.push_back(column.type);
        rows = std::max(rows, column.values.size());
    }
    if (std::ranges::count(types, types.front()) == std::ssize(types)) types.resize(1);
    std::vector<double> values;
    for (std::size_t row = 0; row < rows; ++row) {
        for (const LooseColumn& column : columns) {
            values.push_back(row < column.values.size() ? column.values[row] : 0);
        }
    }
    return {name, std::move(names), std::move(types), values};
}

std::int64_t bytesOfColumns(std::span<const LooseColumn> columns) {
    std::size_t bytes = 0;
    for (const LooseColumn& column : columns) bytes += sizeOf(column.type);
    return static_cast<std::int64_t>(bytes);
}

std::vector<Attribute*> readersOf(Scene& scene, std::string_view buffer) {
    std::vector<Attribute*> readers;
    for (Mesh& mesh : scene.meshes) {
        for (Attribute& attribute : mesh.attributes) {
            if (attribute.buffer == buffer) readers.push_back(&attribute);
        }
    }
    return readers;
}

/// Where a pointer starts among a buffer's rows and columns.
struct PointerStart {
    std::int64_t row = 0;
    std::size_t column = 0;
};

PointerStart startOf(const Scene& scene, const Attribute& attribute) {
    const Buffer& buffer = *findByName(scene.buffers, attribute.buffer);
    const std::int64_t offset = attribute.layout.offset;
    if (offset < 0 || offset >= std::ssize(*buffer.bytes())) return {};
    const std::size_t value = buffer.indexAt(static_cast<std::size_t>(offset));
    const std::size_t length = valuesPerVertex(scene, buffer);
    return {static_cast<std::int64_t>(value / length), value % length};
}

/// The pointers into one buffer with where they start, measured before anything moves.
std::vector<std::pair<Attribute*, PointerStart>> startsIn(Scene& scene, std::string_view buffer) {
    std::vector<std::pair<Attribute*, PointerStart>> starts;
    for (Attribute* reader : readersOf(scene, buffer)) {
        starts.emplace_back(reader, startOf(scene, *reader));
    }
    return starts;
}

void removeUnlessIndices(Scene& scene, const std::string& buffer) {
    if (std::ranges::count(scene.meshes, buffer, &Mesh::indexBuffer) == 0) {
        removeBuffer(scene, buffer);
    }
}

std::vector<std::string> vertexBufferNames(const Scene& scene, std::string_view mesh) {
    std::vector<std::string> names;
    for (const std::size_t index : vertexBuffersOf(scene, *findByName(scene.meshes, mesh))) {
        names.push_back(scene.buffers[index].name);
    }
    return names;
}

std::string bufferNameFor(const Attribute& attribute) {
    return attribute.name.empty() ? "values" : attribute.name + "s";
}

void separateBuffer(Scene& scene, const std::string& name) {
    const Buffer& whole = *findByName(scene.buffers, name);
    const std::vector<LooseColumn> columns = unpackColumns(whole, valuesPerVertex(scene, whole));
    const auto starts = startsIn(scene, name);
    std::map<std::size_t, std::string> cuts;
    for (const auto& [reader, start] : starts) {
        cuts.try_emplace(start.column, bufferNameFor(*reader));
    }
    if (cuts.size() < 2) return;

    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        // Columns that nothing reads stay with a neighbour, so no number is lost.
        const std::size_t first = cut == cuts.begin() ? 0 : cut->first;
        const std::size_t end =
            std::next(cut) == cuts.end() ? columns.size() : std::next(cut)->first;
        const std::span part = std::span(columns).subspan(first, end - first);
        scene.buffers.push_back(packColumns(unusedName(scene.buffers, cut->second), part));
        for (const auto& [reader, start] : starts) {
            if (start.column != cut->first) continue;
            Layout& layout = reader->layout;
            const bool isTight = layout.size == std::ssize(part);
            reader->buffer = scene.buffers.back().name;
            layout.stride = isTight ? 0 : bytesOfColumns(part);
            layout.offset =
                start.row * bytesOfColumns(part) + bytesOfColumns(part.first(start.column - first));
        }
    }
    removeUnlessIndices(scene, name);
}

/// Points at `size` columns from `column` on.
void pointAt(Layout& layout, const Buffer& buffer, std::size_t column, std::size_t size) {
    layout.size = static_cast<std::int64_t>(size);
    layout.stride = static_cast<std::int64_t>(buffer.rowBytes());
    layout.offset = static_cast<std::int64_t>(buffer.offsetOf(column));
    for (const Named<DataType>& type : namesOf(DataType{})) {
        if (scalarOf(type.value) == buffer.typeOf(column)) layout.type = type.value;
    }
}

/// A pointer with the columns that it reads, and those that it will read in a new buffer.
struct Reading {
    Attribute* attribute = nullptr;
    std::size_t oldFirst = 0;
    std::vector<LooseColumn> old;
    std::size_t first = 0, size = 0;
};

/// The pointers of every mesh that has this buffer's rows among its vertices.
std::vector<Reading> readingsAround(Scene& scene, std::string_view buffer) {
    std::vector<Reading> readings;
    for (Mesh& mesh : scene.meshes) {
        if (std::ranges::count(mesh.attributes, buffer, &Attribute::buffer) == 0) continue;
        for (Attribute& attribute : mesh.attributes) {
            const Buffer& read = *findByName(scene.buffers, attribute.buffer);
            std::vector<LooseColumn> columns = unpackColumns(read, valuesPerVertex(scene, read));
            const std::size_t first = startOf(scene, attribute).column;
            columns.erase(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(first));
            const auto size =
                static_cast<std::size_t>(std::clamp<std::int64_t>(attribute.layout.size, 1, 4));
            columns.resize(std::min(size, columns.size()));
            readings.push_back({&attribute, first, std::move(columns)});
        }
    }
    return readings;
}

std::string meaningOf(const std::string& column) {
    return usualColumnName(column).value_or(column);
}

/// Gives each pointer the new columns that mean what its old ones did.
void matchByName(std::vector<Reading>& readings, const Buffer& replacement) {
    const std::vector<std::string>& names = replacement.columns;
    for (Reading& reading : readings) {
        // Columns named "c1" in two buffers have nothing in common.
        if (reading.attribute->buffer != replacement.name && !usualColumnName(reading.old[0].name))
            continue;
        reading.first =
            std::ranges::find(names, meaningOf(reading.old[0].name), meaningOf) - names.begin();
        while (reading.size < reading.old.size() && reading.first + reading.size < names.size() &&
               meaningOf(names[reading.first + reading.size]) ==
                   meaningOf(reading.old[reading.size].name)) {
            ++reading.size;
        }
    }
}

/// The buffer's other pointers stay in their places, unless the columns there are something else.
void matchByPlace(std::vector<Reading>& readings, const Buffer& replacement) {
    const bool namesCount =
        std::ranges::any_of(readings, [](const Reading& r) { return r.size > 0; });
    const auto isFree = [&](std::size_t column, const Reading& reading) {
        if (column >= replacement.rowLength()) return false;
        if (!namesCount) return true;
        const bool isOther =
            usualColumnName(replacement.columns[column]) && usualColumnName(reading.old[0].name);
        return (!isOther && std::ranges::none_of(readings, [&](const Reading& other) {
            return column >= other.first && column < other.first + other.size;
        }));
    };
    for (Reading& reading : readings) {
        if (reading.size > 0 || reading.attribute->buffer != replacement.name) continue;
        reading.first = reading.oldFirst;
        while (reading.size < reading.old.size() && isFree(reading.first + reading.size, reading))
            ++reading.size;
    }
}

/// Moves a pointer's old values to a buffer of their own, repeated until they fill `rows`.
void keepOldValues(Scene& scene, Reading& reading, std::size_t rows) {
    for (LooseColumn& column : reading.old) {
        const std::vector<double> values = std::exchange(column.values, std::vector<double>(rows));
        for (std::size_t i = 0; i < rows && !values.empty(); ++i)
            column.values[i] = values[i % values.size()];
    }
    Attribute& attribute = *reading.attribute;
    attribute.buffer = unusedName(scene.buffers, bufferNameFor(attribute));
    scene.buffers.push_back(packColumns(attribute.buffer, reading.old));
    pointAt(attribute.layout, scene.buffers.back(), 0, reading.old.size());
}

}  // namespace

void replaceBufferAndReaders(Scene& scene, const Buffer& replacement) {
    std::vector<Reading> readings = readingsAround(scene, replacement.name);
    matchByName(readings, replacement);
    matchByPlace(readings, replacement);
    replaceBuffer(scene, replacement);
    for (Reading& reading : readings) {
        Attribute& attribute = *reading.attribute;
        if (reading.size > 0) {
            const std::string left = std::exchange(attribute.buffer, replacement.name);
            pointAt(attribute.layout, replacement, reading.first, reading.size);
            if (!isReadByAMesh(scene, left)) removeBuffer(scene, left);
        } else if (attribute.buffer == replacement.name) {
            keepOldValues(scene, reading, replacement.rowCount());
        }
    }
    for (Draw& draw : scene.draws) {
        const Mesh& mesh = *findByName(scene.meshes, draw.mesh);
        if (!draw.range.indexType || mesh.indexBuffer != replacement.name) continue;
        const DataType type = *wholeRange(scene, mesh, draw.range.mode).indexType;
        const std::int64_t skipped =
            draw.range.indexOffset / static_cast<std::int64_t>(sizeOf(*draw.range.indexType));
        if (skipped >= 0 && std::cmp_less_equal(skipped, replacement.size())) {
            draw.range.indexOffset = skipped * static_cast<std::int64_t>(sizeOf(type));
        }
        draw.range.indexType = type;
    }
}

void interleave(Scene& scene, std::string_view mesh) {
    const std::vector<std::string> parts = vertexBufferNames(scene, mesh);
    if (parts.size() < 2) return;
    std::vector<LooseColumn> columns;
    std::vector<std::pair<Attribute*, PointerStart>> starts;
    for (const std::string& part : parts) {
        for (auto [reader, start] : startsIn(scene, part)) {
            start.column += columns.size();
            starts.emplace_back(reader, start);
        }
        const Buffer& buffer = *findByName(scene.buffers, part);
        for (LooseColumn& column : unpackColumns(buffer, valuesPerVertex(scene, buffer))) {
            columns.push_back(std::move(column));
        }
        while (bytesOfColumns(columns) % 4 != 0) columns.push_back({"pad", Scalar::U8});
    }

    const std::string name = unusedName(scene.buffers, "vertices");
    const std::int64_t stride = bytesOfColumns(columns);
    for (const auto& [reader, start] : starts) {
        reader->buffer = name;
        reader->layout.stride = stride;
        reader->layout.offset =
            start.row * stride + bytesOfColumns(std::span(columns).first(start.column));
    }
    scene.buffers.push_back(packColumns(name, columns));
    moveElement(scene.buffers, scene.buffers.size() - 1, *indexOfName(scene.buffers, parts[0]));
    for (const std::string& part : parts) removeUnlessIndices(scene, part);
}

void separate(Scene& scene, std::string_view mesh) {
    for (const std::string& name : vertexBufferNames(scene, mesh)) separateBuffer(scene, name);
}

bool isInterleaved(const Scene& scene, const Mesh& mesh) {
    std::map<std::string_view, std::size_t> firstColumns;
    return std::ranges::any_of(mesh.attributes, [&](const Attribute& attribute) {
        const std::size_t column = startOf(scene, attribute).column;
        return firstColumns.try_emplace(attribute.buffer, column).first->second != column;
    });
}

void setBufferType(Buffer& buffer, Scalar type) {
    buffer = Buffer(buffer.name, buffer.columns, {type}, buffer.values());
}

void setColumnType(Buffer& buffer, std::size_t column, Scalar type) {
    std::vector<Scalar> types = buffer.types();
    types.resize(buffer.rowLength(), buffer.typeOf(0));
    types[column] = type;
    if (std::ranges::count(types, type) == std::ssize(types)) types.resize(1);
    buffer = Buffer(buffer.name, buffer.columns, std::move(types), buffer.values());
}

void setColumns(Buffer& buffer, std::vector<std::string> names) {
    std::vector<Scalar> types = buffer.types();
    if (types.size() != names.size()) types.resize(1);
    buffer = Buffer(buffer.name, std::move(names), std::move(types), buffer.values());
}

void appendColumn(Buffer& buffer, const std::string& name) {
    std::vector<LooseColumn> columns = unpackColumns(buffer, buffer.rowLength());
    columns.push_back({name, columns.back().type});
    buffer = packColumns(buffer.name, columns);
}

void removeColumn(Buffer& buffer, std::size_t column) {
    std::vector<LooseColumn> columns = unpackColumns(buffer, buffer.rowLength());
    columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(column));
    buffer = packColumns(buffer.name, columns);
}

}  // namespace glassbox

// The index buffer against the draw call and against the vertices.

#include <algorithm>

#include "calls/fetch.h"
#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

std::optional<DataType> indexTypeFor(Scalar stored) {
    if (!isInteger(stored) || stored == Scalar::U64) return std::nullopt;
    if (sizeOf(stored) == 1) return DataType::UnsignedByte;
    return sizeOf(stored) == 2 ? DataType::UnsignedShort : DataType::UnsignedInt;
}

std::string firstIndices(const DrawEvidence& draw) {
    std::string list;
    const std::vector<Element>& elements = draw.analysis.assembly.elements;
    for (std::size_t i = 0; i < std::min<std::size_t>(elements.size(), 6); ++i) {
        if (elements[i].kind == Element::Kind::MissingIndex) break;
        list += fmt::format("{}{}", i == 0 ? " The draw gets " : ", ", elements[i].vertex);
    }
    return list.empty() ? list : list + (elements.size() > 6 ? "..." : ".");
}

bool checkIndexType(const DrawEvidence& draw, const Buffer& indices, Report& report) {
    const DataType said = *draw.range.indexType;
    const Scalar stored = indices.typeOf(0);
    const std::optional<DataType> fitting = indexTypeFor(stored);
    if (fitting == said) return true;
    Suspicion& suspicion = report.add(
        "index-type-mismatch",
        fitting ? draw.field("index_type") : bufferField(indices.name, "type"),
        !isIndexType(said)
            ? fmt::format(
                  "GL refuses {} as an index type and draws nothing. It takes UNSIGNED_BYTE, "
                  "UNSIGNED_SHORT or UNSIGNED_INT.",
                  nameOf(said))
            : fmt::format(
                  "The indices are stored as {}, {} each, but the draw reads them as {}, {} "
                  "each.{}",
                  nameOf(stored), counted(static_cast<std::int64_t>(sizeOf(stored)), "byte"),
                  nameOf(said), counted(static_cast<std::int64_t>(sizeOf(said)), "byte"),
                  firstIndices(draw)));
    if (fitting) suspicion.offer(setName(draw.field("index_type"), nameOf(*fitting)));
    const DataType kept = isIndexType(said) ? said : DataType::UnsignedInt;
    const std::string type(nameOf(scalarOf(kept)));
    Fix store = setField("Store the indices as " + type, bufferField(indices.name, "type"), type);
    suspicion.offer(kept == said ? store
                                 : both(store, setName(draw.field("index_type"), nameOf(kept))));
    return false;
}

/// Whether the offset, read as bytes, makes this draw repeat indices that another one draws.
bool repeatsAnotherDraw(const DrawEvidence& draw, std::int64_t offset, std::int64_t size) {
    return std::ranges::any_of(draw.scene.draws, [&](const Draw& other) {
        const DrawRange& range = other.range;
        return &other != &draw.scene.draws[draw.index] && other.mesh == draw.mesh.name &&
               range.indexType && range.mode == draw.range.mode && range.indexOffset >= 0 &&
               range.indexOffset < offset && (offset - range.indexOffset) / size < range.count;
    });
}

void checkIndexOffset(const DrawEvidence& draw, const Buffer& indices, Report& report) {
    const std::int64_t offset = draw.range.indexOffset;
    const auto size = static_cast<std::int64_t>(sizeOf(*draw.range.indexType));
    const auto total = static_cast<std::int64_t>(indices.size());
    const Field field = draw.field("index_offset");
    const Mode mode = draw.range.mode;
    const std::int64_t step = mode == Mode::Triangles || mode == Mode::Lines ? cornersOf(mode) : 1;
    const bool fitsAsIndex = offset > 0 && size > 1 && offset < total && offset % step == 0 &&
                             draw.range.count <= total - offset;
    const bool offBoundary = offset % (size * step) != 0;
    if (fitsAsIndex && (offBoundary || (repeatsAnotherDraw(draw, offset, size) &&
                                        !repeatsAnotherDraw(draw, offset * size, size)))) {
        report
            .add("index-offset-in-elements", field,
                 fmt::format("The index offset is {0}, which counts indices, but the call takes "
                             "bytes. Index {0} starts at byte {0} * {1} = {2}.",
                             offset, size, offset * size))
            .offer(setNumber(field, offset * size));
    } else if (offset < 0 || (offBoundary && (offset % size != 0 || total % step == 0)) ||
               (offset > 0 && offset >= total * size)) {
        const bool inside = offset > 0 && offset < total * size;
        report
            .add("range-start", field,
                 fmt::format(
                     "The index offset is {}, which is {}.", counted(offset, "byte"),
                     !inside
                         ? fmt::format("outside the {} bytes of '{}'", total * size, indices.name)
                     : offset % size != 0
                         ? fmt::format("inside an index of {} bytes, so nothing is drawn", size)
                         : fmt::format("in the middle of a {}", primitiveNoun(cornersOf(mode)))))
            .offer(setNumber(field, inside ? offset - offset % (size * step) : 0));
    }
}

bool checkInstanceData(const DrawEvidence& draw, Report& report) {
    for (const Feed& feed : draw.feeds) {
        if (!feed.attribute) continue;
        const Attribute& attribute = draw.mesh.attributes[*feed.attribute];
        if (!attribute.enabled || attribute.divisor <= 0) continue;
        const std::int64_t rows = verticesInside(draw.pointer(*feed.attribute));
        if (rows >= draw.instanceRows(attribute)) continue;
        const std::int64_t served = rows * std::min(attribute.divisor, kMaxObjects);
        Suspicion& suspicion = report.add(
            "buffer-too-short", draw.field("instances"),
            fmt::format("The buffer '{}' has data of '{}' for {}, but the call draws {}.",
                        attribute.buffer, feed.input->name, counted(served, "instance"),
                        draw.range.instances.value_or(1)));
        if (served > 0) suspicion.offer(setNumber(draw.field("instances"), served));
        return true;
    }
    return false;
}

/// One attribute ends while another, the position if there is one, goes on.
bool checkShortBuffer(const DrawEvidence& draw, Report& report) {
    const Feed* shortest = nullptr;
    const Feed* longest = nullptr;
    const auto lengthOf = [&](const Feed* feed) {
        return verticesInside(draw.pointer(*feed->attribute));
    };
    for (const Feed& feed : draw.feeds) {
        if (!feed.attribute) continue;
        const Attribute& attribute = draw.mesh.attributes[*feed.attribute];
        if (!attribute.enabled || attribute.divisor != 0) continue;
        if (!shortest || lengthOf(&feed) < lengthOf(shortest)) shortest = &feed;
        if (!longest || lengthOf(&feed) > lengthOf(longest)) longest = &feed;
    }
    if (!shortest || lengthOf(shortest) >= draw.verticesNeeded ||
        lengthOf(longest) < draw.verticesNeeded) {
        return false;
    }
    const Buffer& buffer = draw.bufferOf(*shortest->attribute);
    const Layout& layout = draw.mesh.attributes[*shortest->attribute].layout;
    const std::int64_t has = lengthOf(shortest);
    Suspicion& suspicion = report.add(
        "buffer-too-short", bufferField(buffer.name, "data"),
        fmt::format("The buffer '{}' has data for {} of '{}', but the draw uses {}, and '{}' has "
                    "that many. Every attribute needs a value for every vertex.",
                    buffer.name, counted(has, "vertex"), shortest->input->name, draw.verticesNeeded,
                    longest->input->name));
    if (has == 0 || shortest->role == Role::Position || draw.verticesNeeded > kMaxVerticesPerDraw ||
        effectiveStride(layout) > 256) {
        return true;
    }
    const auto end = bytesRead(layout, static_cast<std::uint32_t>(draw.verticesNeeded - 1)).end;
    const std::size_t size = buffer.indexAt(static_cast<std::size_t>(end - 1)) + 1;
    const std::size_t row =
        std::max<std::size_t>(buffer.indexAt(static_cast<std::size_t>(effectiveStride(layout))), 1);
    suspicion.offer(
        editValues(fmt::format("Repeat the last row up to vertex {}", draw.verticesNeeded - 1),
                   buffer.name, [=](std::vector<double>& values) {
                       while (values.size() >= row && values.size() < size) {
                           values.push_back(values[values.size() - row]);
                       }
                   }));
    return true;
}

/// Indices that all name a vertex until the base vertex is added to them.
bool checkBaseVertex(const DrawEvidence& draw, std::int64_t available, Report& report) {
    if (draw.range.baseVertex == 0) return false;
    DrawInput unshifted = draw.analysis.input;
    unshifted.range.baseVertex = 0;
    if (assemble(unshifted).fault == Fault::VerticesPastEnd) return false;
    const Field field = draw.field("base_vertex");
    report
        .add("index-out-of-range", field,
             fmt::format("The base vertex, {}, is added to every index. Some then lie outside "
                         "the mesh's {}, counted from 0.",
                         draw.range.baseVertex, counted(available, "vertex")))
        .offer(setNumber(field, 0));
    return true;
}

void checkIndexValues(const DrawEvidence& draw, const Buffer& indices, Report& report) {
    const std::vector<Element>& elements = draw.analysis.assembly.elements;
    const std::optional<std::int64_t> available = verticesAvailable(draw.analysis.input);
    const Field field = bufferField(indices.name, "data");
    const auto cell = [&](std::vector<Element>::const_iterator element) {
        const auto skipped =
            draw.range.indexOffset / static_cast<std::int64_t>(sizeOf(*draw.range.indexType));
        return skipped + (element - elements.begin());
    };
    const auto restart = std::ranges::find(elements, Element::Kind::Restart, &Element::kind);
    if (restart != elements.end() && available && *available > restart->vertex) {
        report.add(
            "index-restart", fmt::format("{}.{}", field, cell(restart)),
            fmt::format("Index {0} is the largest that {1} holds, so it restarts the primitive "
                        "instead of naming vertex {0}. Use a wider type.",
                        restart->vertex, nameOf(*draw.range.indexType)));
    }
    const auto missing = std::ranges::find(elements, Element::Kind::MissingVertex, &Element::kind);
    if (missing == elements.end() || !available || report.hasProblem(Phase::Calls, Phase::Calls))
        return;
    if (checkBaseVertex(draw, *available, report)) return;
    if (draw.verticesNeeded == *available + 1 && draw.analysis.shaded.numbers.size() > 1 &&
        draw.analysis.shaded.numbers.front() == 1) {
        report
            .add("indices-from-one", field,
                 fmt::format(
                     "The indices run from 1 to {0}, as in an OBJ file, but GL numbers the {0} "
                     "vertices from 0 to {1}.",
                     *available, *available - 1))
            .offer(editValues("Subtract 1 from every index", indices.name,
                              [](std::vector<double>& values) {
                                  for (double& value : values) value = std::max(value - 1, 0.0);
                              }));
        return;
    }
    Suspicion& suspicion = report.add(
        "index-out-of-range", fmt::format("{}.{}", field, cell(missing)),
        fmt::format("Index number {} is {}, but the mesh has only {}, counted from 0. Each {} that "
                    "uses it is left out.",
                    cell(missing), missing->vertex, counted(*available, "vertex"),
                    primitiveNoun(draw.analysis.corners())));
    // If just one vertex is never named, the stray index was meant for it.
    const std::vector<std::uint32_t>& used = draw.analysis.shaded.numbers;
    if (std::ssize(used) + 1 != *available) return;
    std::uint32_t unused = 0;
    while (unused < used.size() && used[unused] == unused) ++unused;
    suspicion.offer(editValues(fmt::format("Change {} to {}", missing->vertex, unused),
                               indices.name,
                               [stray = missing->vertex, unused](std::vector<double>& values) {
                                   std::ranges::replace(values, static_cast<double>(stray), unused);
                               }));
}

void reportNoIndexBuffer(const DrawEvidence& draw, Report& report) {
    const Field field = meshField(draw.mesh.name, "index_buffer");
    Suspicion& suspicion = report.add(
        "index-buffer-missing", field,
        fmt::format(
            "The draw is glDrawElements, but the mesh '{}' has no index buffer, so nothing is "
            "drawn. A real driver may crash here.",
            draw.mesh.name));
    for (const Buffer& buffer : draw.scene.buffers) {
        if (isInteger(buffer.typeOf(0)) &&
            std::ranges::count(draw.mesh.attributes, buffer.name, &Attribute::buffer) == 0) {
            suspicion.offer(setField(fmt::format("Use '{}' as the index buffer", buffer.name),
                                     field, buffer.name));
        }
    }
    suspicion.offer(setField("Use glDrawArrays", draw.field("index_type"), std::string()));
}

void checkIgnoredIndices(const DrawEvidence& draw, const Buffer& indices, Report& report) {
    if (draw.meshUse().indexed || draw.range.mode == Mode::Points) return;
    const Fix indexed = setField(
        "Use glDrawElements", draw.field("index_type"),
        std::string(nameOf(indexTypeFor(indices.typeOf(0)).value_or(DataType::UnsignedInt))));
    report
        .add("indices-ignored", draw.field("index_type"),
             fmt::format(
                 "The mesh has {}, but glDrawArrays takes the vertices in the buffer's order "
                 "and never looks at them.",
                 counted(static_cast<std::int64_t>(indices.size()), "index")))
        .offer(indexed)
        .offer(both(indexed,
                    setNumber(draw.field("count"), static_cast<std::int64_t>(indices.size()))));
}

}  // namespace

void checkIndices(const DrawEvidence& draw, Report& report) {
    const Buffer* indices = draw.indexBuffer();
    const bool tooShort = report.has("data-incomplete") || checkInstanceData(draw, report) ||
                          checkShortBuffer(draw, report);
    if (!draw.range.indexType) {
        if (indices) checkIgnoredIndices(draw, *indices, report);
    } else if (!indices) {
        reportNoIndexBuffer(draw, report);
    } else if (checkIndexType(draw, *indices, report)) {
        checkIndexOffset(draw, *indices, report);
        if (!tooShort) checkIndexValues(draw, *indices, report);
    }
}

}  // namespace glassbox::rules

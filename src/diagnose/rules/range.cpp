// The mode, start and count of a draw call.

#include <algorithm>

#include "calls/fetch.h"
#include "diagnose/rules.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

/// What the draw call counts, and how much of it there is.
struct Supply {
    std::string_view noun;  ///< "vertex" or "index".
    std::int64_t total = 0;
    std::int64_t start = 0;
    std::int64_t bytesEach = 0;
    std::int64_t componentsEach = 0;  ///< Of the position; 0 for indices.

    std::int64_t left() const { return total - start; }
};

std::optional<Supply> supplyOf(const DrawEvidence& draw) {
    const DrawRange& range = draw.range;
    if (range.indexType) {
        if (!draw.indexBuffer()) return std::nullopt;
        const auto size = static_cast<std::int64_t>(sizeOf(*range.indexType));
        return Supply{"index", std::ssize(*draw.indexBuffer()->bytes()) / size,
                      range.indexOffset / size, size};
    }
    // The longest, since a single short buffer is that buffer's fault.
    std::optional<Supply> supply;
    const Feed* position = draw.position();
    for (const Feed& feed : draw.feeds) {
        if (!feed.attribute) continue;
        const Pointer pointer = draw.pointer(*feed.attribute);
        if (!pointer.enabled || pointer.divisor != 0 || isRefused(pointer.layout)) continue;
        const std::int64_t total = verticesInside(pointer);
        const bool covers =
            supply && total >= draw.verticesNeeded && supply->total < draw.verticesNeeded;
        const bool shorter = supply && total < supply->total &&
                             (total >= draw.verticesNeeded || supply->total < draw.verticesNeeded);
        if (!supply || covers || shorter) supply = Supply{"vertex", total, range.first};
    }
    if (supply && position) {
        const Layout& layout = draw.mesh.attributes[*position->attribute].layout;
        supply->bytesEach = isRefused(layout) ? 0 : effectiveStride(layout);
        supply->componentsEach = layout.size;
    }
    return supply;
}

/// Replaces a list of quads with the indices of their triangles.
Fix splitQuads(const DrawEvidence& draw, std::int64_t count) {
    std::vector<double> indices;
    const Buffer* old = draw.range.indexType ? draw.indexBuffer() : nullptr;
    const std::int64_t start =
        old ? draw.range.indexOffset / static_cast<std::int64_t>(sizeOf(old->typeOf(0)))
            : draw.range.first;
    for (std::int64_t quad = 0; quad + 4 <= count; quad += 4) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            const auto at = static_cast<std::size_t>(start + quad + corner);
            indices.push_back(old && at < old->size() ? old->value(at) : static_cast<double>(at));
        }
    }
    return {"Split each quad into two triangles", [index = draw.index, indices](Scene& scene) {
                Draw& edited = scene.draws.at(index);
                Mesh mesh = *findByName(scene.meshes, edited.mesh);
                mesh.indexBuffer = unusedName(scene.buffers, "triangles");
                scene.buffers.emplace_back(mesh.indexBuffer, std::vector<std::string>{},
                                           std::vector{Scalar::U32}, indices);
                *findByName(scene.meshes, edited.mesh) = mesh;
                edited.range = {Mode::Triangles, 0, std::ssize(indices), DataType::UnsignedInt, 0};
            }};
}

void reportOldMode(const DrawEvidence& draw, const std::optional<Supply>& supply, Report& report) {
    const Mode mode = draw.range.mode;
    const Field field = draw.field("mode");
    Suspicion& suspicion = report.add(
        "mode-not-core", field,
        fmt::format(
            "{} was removed from core GL and never was in WebGL, so the call is refused and "
            "draws nothing. Surfaces are made of triangles.",
            nameOf(mode)));
    if (mode == Mode::Quads && draw.range.count > 4 && supply && supply->start >= 0 &&
        draw.range.count <= std::min(supply->left(), kMaxVerticesPerDraw) && draw.ownsMesh()) {
        suspicion.offer(splitQuads(draw, draw.range.count));
    }
    const bool isStrip = mode == Mode::QuadStrip;
    for (const Mode next : {isStrip ? Mode::TriangleStrip : Mode::TriangleFan,
                            isStrip ? Mode::TriangleFan : Mode::TriangleStrip, Mode::Triangles}) {
        suspicion.offer(setName(field, nameOf(next)));
    }
}

void reportTooLarge(const DrawEvidence& draw, const Supply& supply, Report& report) {
    const std::int64_t count = draw.range.count;
    const Field field = draw.field("count");
    const std::string has = counted(supply.total, supply.noun);
    const std::int64_t each =
        supply.total > 0 && count % supply.total == 0 ? count / supply.total : 0;
    const std::int64_t floats = supply.bytesEach / 4;
    const Fix all = setNumber(field, supply.left());
    if (each > 1 && each == supply.bytesEach) {
        report
            .add("count-in-bytes", field,
                 fmt::format("The count is {}, the size in bytes of {} of {} bytes each. The call "
                             "wants the number of them, {}.",
                             count, has, each, supply.total))
            .offer(all);
    } else if (each > 1 && supply.componentsEach > 0 &&
               (each == supply.componentsEach || each == floats)) {
        report
            .add("count-in-components", field,
                 fmt::format("The count is {}, the length of the array: {} of {} numbers each. The "
                             "call counts vertices.",
                             count, has, each))
            .offer(all);
    } else if (supply.start > 0 && count <= supply.total) {
        const Field start = draw.field(draw.range.indexType ? "index_offset" : "first");
        // A start that skips whole primitives is meant, and the count has not followed it.
        const std::int64_t corners = draw.analysis.corners();
        const bool startIsMeant =
            supply.start % corners == 0 && supply.left() >= corners && corners > 1;
        const bool blamesStart = count == supply.total && !startIsMeant;
        Suspicion& suspicion = report.add(
            "count-too-large", blamesStart ? start : field,
            fmt::format(
                "The draw starts at {} {} and takes {} from there, but the data ends after {}.",
                supply.noun, supply.start, count, has));
        if (blamesStart && draw.ownsMesh()) suspicion.offer(setNumber(start, 0));
        suspicion.offer(all);
    } else {
        Suspicion& suspicion = report.add(
            "count-too-large", field,
            fmt::format(
                "The count is {}, but the data holds only {}{}. GL would read past the end; "
                "Glassbox leaves out what has no data.",
                count, has,
                supply.componentsEach > 0 && supply.bytesEach > 0
                    ? fmt::format(" that start {} bytes apart", supply.bytesEach)
                    : ""));
        if (supply.left() < draw.analysis.corners()) return;
        suspicion.offer(all).offer(
            setNumber(field, supply.left() - supply.left() % draw.analysis.corners()));
        if (supply.left() == 4 && draw.range.mode == Mode::Triangles) {
            suspicion.candidates.pop_back();
            suspicion.offer(both(all, setName(draw.field("mode"), "TRIANGLE_FAN")));
            suspicion.offer(both(all, setName(draw.field("mode"), "TRIANGLE_STRIP")));
        }
    }
}

void reportLeftovers(const DrawEvidence& draw, const std::optional<Supply>& supply,
                     Report& report) {
    const Assembly& assembly = draw.analysis.assembly;
    const std::int64_t count = draw.range.count;
    const int corners = draw.analysis.corners();
    const auto leftover = [&](std::size_t i) {
        return assembly.elements[assembly.leftovers[i]].vertex;
    };
    Suspicion& suspicion = report.add(
        "leftover-vertices", draw.field("count"),
        fmt::format("{} takes {} vertices at a time, so a count of {} makes {} and {} left unused.",
                    nameOf(draw.range.mode), corners, count,
                    counted(std::ssize(assembly.primitives), primitiveNoun(corners)),
                    assembly.leftovers.size() == 1
                        ? fmt::format("vertex {} is", leftover(0))
                        : fmt::format("vertices {} and {} are", leftover(0), leftover(1))));
    const std::int64_t roundedUp = count + corners - count % corners;
    if (supply && supply->left() >= roundedUp) {
        suspicion.offer(
            setNumber(draw.field("count"), draw.ownsMesh() ? supply->left() : roundedUp));
    } else {
        for (const Mode mode : {Mode::TriangleFan, Mode::TriangleStrip, Mode::LineLoop}) {
            if (cornersOf(mode) == corners)
                suspicion.offer(setName(draw.field("mode"), nameOf(mode)));
        }
    }
    suspicion.offer(setNumber(draw.field("count"), count - count % corners));
}

/// A count that stops short of the data. Mostly that is on purpose.
void checkTooSmall(const DrawEvidence& draw, const Supply& supply, Report& report) {
    const std::int64_t count = draw.range.count;
    const int corners = draw.analysis.corners();
    const bool separate = draw.range.mode == Mode::Triangles || draw.range.mode == Mode::Lines;
    if (!draw.ownsMesh() || count >= supply.total) return;
    const Field field = draw.field("count");
    const Fix all = setNumber(field, supply.left());
    const std::string has = counted(supply.total, supply.noun);
    if (separate && supply.start == 0 && count * corners == supply.total) {
        report
            .add("count-in-primitives", field,
                 fmt::format(
                     "The count is {}, the number of {}s, but the call counts every {}: {} * "
                     "{} = {}.",
                     count, primitiveNoun(corners), supply.noun, count, corners, supply.total))
            .offer(all);
    } else if (separate && supply.start == 0 && draw.range.indexType && count > corners &&
               count == verticesAvailable(draw.analysis.input)) {
        report
            .add("count-of-vertices", field,
                 fmt::format("The count is {}, the number of vertices, but glDrawElements counts "
                             "indices, and there are {}.",
                             count, supply.total))
            .offer(all);
    } else if (count >= corners && !report.hasProblem(Phase::Layout, Phase::Draw)) {
        Suspicion& suspicion =
            report.add("vertices-unused", field,
                       fmt::format("The draw uses {} of the {}, starting at number {}.", count, has,
                                   supply.start));
        if (count < supply.left()) suspicion.offer(all);
    }
}

void checkFirst(const DrawEvidence& draw, const Supply& supply, Report& report) {
    const Field field = draw.field("first");
    const std::int64_t first = draw.range.first;
    Suspicion& suspicion = report.add(
        "range-start", field,
        fmt::format("The draw starts at vertex {}, but the data holds {}, counted from 0.", first,
                    counted(supply.total, "vertex")));
    if (draw.range.count == 0 && first > 0) {
        suspicion.message += " glDrawArrays takes the first vertex, and then the count.";
        suspicion.offer(both(setNumber(field, 0), setNumber(draw.field("count"), first)));
        return;
    }
    for (const std::int64_t unit : {supply.bytesEach, supply.componentsEach}) {
        if (first > 0 && unit > 1 && first % unit == 0 &&
            first / unit + draw.range.count <= supply.total) {
            if (suspicion.candidates.empty())
                suspicion.message += " 'first' counts vertices, not bytes or numbers.";
            suspicion.offer(setNumber(field, first / unit));
        }
    }
    suspicion.offer(setNumber(field, 0));
}

}  // namespace

void checkRange(const DrawEvidence& draw, Report& report) {
    const DrawRange& range = draw.range;
    const std::optional<Supply> supply = supplyOf(draw);
    const Field field = draw.field("count");
    if (!isCoreMode(range.mode)) return reportOldMode(draw, supply, report);

    const bool startsInside =
        !supply || (supply->start >= 0 && (supply->start == 0 || supply->left() > 0));
    if (!range.indexType && (!startsInside || range.first < 0)) {
        checkFirst(draw, supply.value_or(Supply{}), report);
    }
    if (!startsInside) return;
    const bool beyondData = supply && range.count > supply->left();
    const std::size_t known = report.list.size();
    if (draw.analysis.assembly.fault == Fault::TooManyVertices) {
        report.add(
            "count-over-limit", field,
            range.count > kMaxVerticesPerDraw
                ? fmt::format("The count is {}. Glassbox draws at most {} vertices in one call.",
                              range.count, kMaxVerticesPerDraw)
                : fmt::format("The call asks for {} instances. Glassbox draws at most {}, with {} "
                              "vertices in all.",
                              range.instances.value_or(1), kMaxObjects, kMaxInstancedVertices));
    } else if (beyondData) {
        if (!report.has("data-incomplete")) reportTooLarge(draw, *supply, report);
    } else if (supply && range.count > 0) {
        checkTooSmall(draw, *supply, report);
    }
    if (report.list.size() > known && report.list.back().isProblem()) return;

    const int corners = cornersOf(range.mode);
    if (range.count < corners) {
        Suspicion& suspicion = report.add(
            "count-empty", field,
            fmt::format("The count is {}, so nothing is drawn: one {} needs {}.", range.count,
                        primitiveNoun(corners), counted(corners, "vertex")));
        if (supply) suspicion.offer(setNumber(field, supply->left()));
    } else if (!draw.analysis.assembly.leftovers.empty()) {
        reportLeftovers(draw, supply, report);
    }
}

}  // namespace glassbox::rules

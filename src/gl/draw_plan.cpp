#include "gl/draw_plan.h"

#include <algorithm>

#include "calls/assembly.h"
#include "gl/program.h"
#include "gl/vertex_inputs.h"

namespace glassbox::gl {
namespace {

constexpr std::int64_t kManyVertices = 1024;
constexpr std::size_t kMostRuns = 256;
/// Each band shades all the vertices again.
constexpr std::size_t kBands = 64, kBandsOfLargeDraw = 16;

bool isLarge(const DrawRange& range) {
    return range.count > kManyVertices / std::max<std::int64_t>(range.instances.value_or(1), 1);
}

void divide(const DrawInput& input, const Assembly& assembly, DrawPlan& plan) {
    if (!isHeavy(input.range, *input.program)) return;
    const Mode mode = input.range.mode;
    const bool direct = plan.route == DrawPlan::Route::Direct;
    const bool large = isLarge(input.range);
    // A fan or loop goes back to its first vertex, and each call numbers its primitives from 0.
    if (!large || input.range.instances || driverProgram(*input.program).readsPrimitiveId ||
        (direct && (mode == Mode::TriangleFan || mode == Mode::LineLoop))) {
        plan.bands = large ? kBandsOfLargeDraw : kBands;
        return;
    }
    const auto corners = static_cast<std::size_t>(cornersOf(mode));
    const std::vector<Corners>& primitives = assembly.primitives;
    const std::size_t count = direct ? primitives.size() : plan.standInIndices.size() / corners;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        end = std::min(count, first + count / kMostRuns + 1);
        if (!direct) {
            plan.runs.push_back({static_cast<std::uint32_t>(first * corners),
                                 static_cast<std::uint32_t>(end * corners)});
            continue;
        }
        // A strip that began at one of its swapped triangles would face the other way.
        if (end < count && primitives[end][0] > primitives[end][1]) ++end;
        plan.runs.push_back({primitives[first][0], primitives[end - 1][2] + 1});
    }
}

std::vector<InputSlot> slotsWithoutArray(const DrawInput& input) {
    std::vector<InputSlot> slots = inputSlots(*input.program);
    std::erase_if(slots,
                  [&](const InputSlot& slot) { return input.pointers[slot.location].enabled; });
    return slots;
}

/// Whether the driver would read this element as the model does.
bool reachesDriver(const Element& element, const DrawRange& range) {
    if (element.kind != Element::Kind::Vertex && element.kind != Element::Kind::Restart)
        return false;
    // A browser restarts at the largest index and nowhere else.
    return !kWebGl || !range.indexType ||
           (element.kind == Element::Kind::Restart) ==
               (element.vertex == largestIndex(*range.indexType));
}

void addToStandIn(std::uint32_t vertex, DrawPlan& plan) {
    plan.route = DrawPlan::Route::StandIn;
    plan.standInIndices.push_back(vertex);
    plan.standInVertices = std::max(plan.standInVertices, vertex + 1);
}

}  // namespace

bool isHeavy(const DrawRange& range, const LinkedProgram& program) {
    return isLarge(range) || driverProgram(program).loops.inFragment;
}

DrawPlan planDraw(const DrawInput& input, std::optional<std::size_t> primitiveLimit) {
    DrawPlan plan;
    const Assembly assembly = assemble(input);
    if (assembly.primitives.empty()) return plan;
    plan.constants = slotsWithoutArray(input);

    const auto slotIsPortable = [&](const InputSlot& slot) {
        return isPortable(input.pointers[slot.location], slot.base);
    };
    const auto elementReaches = [&](const Element& element) {
        return reachesDriver(element, input.range);
    };
    if (!primitiveLimit && (input.range.baseVertex == 0 || !input.range.indexType) &&
        std::ranges::all_of(inputSlots(*input.program), slotIsPortable) &&
        std::ranges::all_of(assembly.elements, elementReaches)) {
        plan.route = DrawPlan::Route::Direct;
        if (std::ranges::count(assembly.elements, Element::Kind::Restart, &Element::kind) > 0)
            plan.restartIndex = input.restartIndex;
        divide(input, assembly, plan);
        return plan;
    }

    const Mode mode = input.range.mode;
    constexpr Mode kSeparate[] = {Mode::Points, Mode::Lines, Mode::Triangles};
    plan.standInMode = kSeparate[cornersOf(mode) - 1];
    const std::size_t count =
        std::min(assembly.primitives.size(), primitiveLimit.value_or(SIZE_MAX));
    for (const Corners& corners : std::span(assembly.primitives).first(count)) {
        if (!isDefined(assembly, corners, mode)) continue;
        for (const std::uint32_t element : std::span(corners).first(cornersOf(mode)))
            addToStandIn(assembly.elements[element].vertex, plan);
    }
    if (!plan.standInIndices.empty()) divide(input, assembly, plan);
    return plan;
}

DrawPlan planOutlines(const DrawAnalysis& draw, std::optional<std::size_t> primitiveLimit) {
    const bool edges = draw.input.state.polygonMode == PolygonMode::Line;
    DrawPlan plan{.constants = slotsWithoutArray(draw.input),
                  .standInMode = edges ? Mode::Lines : Mode::Points};
    const std::size_t count = std::min(draw.primitives.size(), primitiveLimit.value_or(SIZE_MAX));
    for (const Primitive& triangle : std::span(draw.primitives).first(count)) {
        const Verdict verdict = triangle.judgement.verdict;
        for (std::size_t i = 0;
             i < 3 && verdict != Verdict::Culled && verdict != Verdict::Undefined; ++i) {
            addToStandIn(triangle.vertices[i], plan);
            if (edges) addToStandIn(triangle.vertices[(i + 1) % 3], plan);
        }
    }
    return plan;
}

}  // namespace glassbox::gl

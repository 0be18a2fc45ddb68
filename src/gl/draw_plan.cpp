#include "gl/draw_plan.h"

#include <algorithm>

#include "gl/program.h"
#include "gl/vertex_inputs.h"
#include "pipeline/assembly.h"

namespace glassbox::gl {
namespace {

constexpr std::int64_t kManyVertices = 1024;
constexpr std::size_t kMostRuns = 256;
/// Each band shades all the vertices again.
constexpr std::size_t kBands = 64, kBandsOfLargeDraw = 16;

void divide(const DrawInput& input, const Assembly& assembly, std::uint32_t instances,
            DrawPlan& plan) {
    if (!isHeavy(input.range, *input.program)) return;
    const Mode mode = input.range.mode;
    const bool direct = plan.route == DrawPlan::Route::Direct;
    const bool large = input.range.count > kManyVertices;
    // A fan or loop goes back to its first vertex, and each call numbers its primitives from 0.
    if (!large || instances > 0 || driverProgram(*input.program).readsPrimitiveId ||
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

}  // namespace

bool isHeavy(const DrawRange& range, const LinkedProgram& program) {
    return range.count > kManyVertices || driverProgram(program).loops.inFragment;
}

DrawPlan planDraw(const DrawInput& input, std::uint32_t instances,
                  std::optional<std::size_t> primitiveLimit) {
    DrawPlan plan;
    const Assembly assembly = assemble(input);
    if (assembly.primitives.empty()) return plan;

    // An enabled array without a buffer crashes some drivers even if nothing reads it.
    bool direct =
        !primitiveLimit && std::ranges::none_of(input.pointers, [](const Pointer& pointer) {
            return pointer.enabled && (!pointer.bytes || (kWebGl && webGlRefusal(pointer.layout)));
        });
    for (const InputSlot& slot : inputSlots(*input.program)) {
        const Pointer& pointer = input.pointers[slot.location];
        if (!pointer.enabled) plan.constants.push_back(slot);
        if (pointer.enabled && pointer.perInstance &&
            verticesInside(pointer) < std::max(instances, 1U)) {
            return plan;
        }
        direct = direct && isPortable(pointer, slot.base);
    }
    for (const Element& element : assembly.elements) {
        plan.restarts |= element.kind == Element::Kind::Restart;
        direct &= element.kind == Element::Kind::Vertex || element.kind == Element::Kind::Restart;
    }
    if (direct) {
        plan.route = DrawPlan::Route::Direct;
        divide(input, assembly, instances, plan);
        return plan;
    }

    const Mode mode = input.range.mode;
    const std::size_t count =
        std::min(assembly.primitives.size(), primitiveLimit.value_or(SIZE_MAX));
    for (const Corners& corners : std::span(assembly.primitives).first(count)) {
        if (!isDefined(assembly, corners, mode)) continue;
        for (const std::uint32_t element : std::span(corners).first(cornersOf(mode))) {
            plan.standInIndices.push_back(assembly.elements[element].vertex);
            plan.standInVertices = std::max(plan.standInVertices, plan.standInIndices.back() + 1);
        }
    }
    if (plan.standInIndices.empty()) return plan;
    plan.route = DrawPlan::Route::StandIn;
    divide(input, assembly, instances, plan);
    return plan;
}

}  // namespace glassbox::gl

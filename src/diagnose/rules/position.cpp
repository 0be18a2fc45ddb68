// What the vertex shader's own text does to a position.

#include <algorithm>

#include "diagnose/code_edits.h"
#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "glsl/trace.h"

namespace glassbox::rules {
namespace {

using glsl::Value;

/// The constructors of a vec4 whose w reaches a matrix or gl_Position as it was written. One that
/// is added to another is a step and no point, and `.xyww` makes a sky box.
std::vector<const Value*> pointsIn(const Value& position) {
    std::vector<const Value*> points = glsl::partsOf(position, [](const Value& part) {
        const bool combines =
            part.isBinary("+") || part.isBinary("-") || part.kind == Value::Kind::Swizzle;
        return !combines || part.type.rows != 4;
    });
    std::erase_if(points, [](const Value* part) { return !part->isCall("vec4"); });
    return points;
}

/// Finds `vec4(position, 0.0)` on its way to gl_Position. Behind a matrix, w need not come out 0.
void checkWrittenW(const DrawEvidence& draw, const Value& position, Report& report) {
    constexpr int kMaxTried = 4;
    const Feed* input = draw.position();
    if (!input) return;
    const std::string& name = input->input->name;
    int tried = 0;
    for (const Value* point : pointsIn(position)) {
        if (point->operands.size() < 2 || point->operands.back()->numbers != Numbers{0}) continue;
        if (++tried > kMaxTried) return;
        if (std::ranges::none_of(glsl::partsOf(*point),
                                 [&](const Value* part) { return part->isInput(name); })) {
            continue;
        }
        const std::optional<Fix> fix = CodeEdit(draw.program, glsl::Stage::Vertex)
                                           .replace(*point->source->operands.back(), "1.0")
                                           .fix("Set w to 1.0");
        // A matrix that only turns does the same to a direction as to a point.
        const bool matters =
            draw.isLost() || (draw.all.thorough() && fix &&
                              looksDifferent(draw.all, draw.scene, withFix(draw.scene, *fix)));
        if (!matters) continue;
        report
            .add("w-zero", draw.program.field(glsl::Stage::Vertex),
                 fmt::format(
                     "Line {} gives '{}' w = 0. That makes it a direction, which no translation "
                     "moves and which cannot be divided by w; a point needs w = 1.",
                     point->source->line, name))
            .atLine(point->source->line)
            .offer(fix);
        return;
    }
}

void checkConstantPosition(const DrawEvidence& draw, int line, Report& report) {
    const ProgramEvidence& program = draw.program;
    const Bounds bounds = clipBounds(draw.analysis);
    const bool readsNothing =
        std::ranges::none_of(program.positionIngredients, [&](const auto& word) {
            return program.vertex.find(glsl::Storage::In, word) || word == "gl_VertexID";
        });
    if (!readsNothing || bounds.lowest != bounds.highest || draw.analysis.shaded.clip.size() <= 1)
        return;
    report
        .add("position-ignored", program.field(glsl::Stage::Vertex),
             fmt::format("Line {} makes gl_Position from none of the shader's inputs, so the "
                         "positions in the buffer play no part.",
                         line))
        .atLine(line);
}

/// Finds `vec4(p.x, p.x, ...)`.
void checkRepeatedCoordinate(const DrawEvidence& draw, const Value& position, Report& report) {
    const glsl::Flow& flow = *draw.program.vertex.flow;
    std::vector<const Value*> points = pointsIn(position);
    if (position.source) points.push_back(&position);
    for (const Value* point : points) {
        const glsl::Component x = glsl::componentOf(flow, *point, 0);
        const glsl::Component y = glsl::componentOf(flow, *point, 1);
        if (!x.isSameAs(y) || x.value->kind != Value::Kind::Input || !x.value->type.isVector() ||
            x.index > 1 || !draw.program.vertex.find(glsl::Storage::In, x.value->text)) {
            continue;
        }
        const bool lacksY = x.index == 0;
        const int line = y.value->source->line;
        report
            .add("position-ignored", draw.program.field(glsl::Stage::Vertex),
                 fmt::format(
                     "Line {} takes {}.{} for both x and y, so every vertex lands on the diagonal.",
                     line, x.value->text, lacksY ? "x" : "y"))
            .atLine(line)
            .offer(pickInstead(draw.program, glsl::Stage::Vertex, lacksY ? y : x, lacksY ? 1 : 0));
        return;
    }
}

/// Finds `size * vec4(position, 1.0)` and `position + vec4(shift, 1.0)`.
void checkChangedW(const DrawEvidence& draw, const glsl::Flow::Result& position, Report& report) {
    const Bounds bounds = clipBounds(draw.analysis);
    const double w = bounds.lowest.w;
    if (w != bounds.highest.w || w <= 0 || w == 1) return;
    const Value& maker = *glsl::componentOf(*draw.program.vertex.flow, *position.value, 3).value;
    const bool isArithmetic = maker.kind == Value::Kind::Binary && maker.type.isVector();
    if (!isArithmetic || std::ranges::any_of(glsl::partsOf(maker), &Value::isMatrixProduct)) return;
    report
        .add("w-changed", draw.program.field(glsl::Stage::Vertex),
             fmt::format("The arithmetic at line {} changes w too, to {}. GL then divides x, y and "
                         "z by that, which undoes a scale or shrinks a move.",
                         maker.source->line, number(w)))
        .atLine(maker.source->line)
        .offer(CodeEdit(draw.program, glsl::Stage::Vertex)
                   .surround(*position.assignment, "", ";\n    gl_Position.w = 1.0")
                   .fix("Set w back to 1.0"));
}

}  // namespace

void checkPosition(const DrawEvidence& draw, Report& report) {
    const auto& results = draw.program.vertex.flow->results;
    const auto found = results.find("gl_Position");
    if (draw.analysis.shaded.clip.empty() || found == results.end()) return;
    const glsl::Flow::Result& position = found->second;
    checkWrittenW(draw, *position.value, report);
    if (draw.isLost()) {
        checkConstantPosition(draw, position.assignment->line, report);
        checkRepeatedCoordinate(draw, *position.value, report);
    }
    checkChangedW(draw, position, report);
}

}  // namespace glassbox::rules

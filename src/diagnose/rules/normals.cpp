// Normals and lights that leave a surface dark.

#include <algorithm>
#include <set>

#include <glm/geometric.hpp>

#include "calls/fetch.h"
#include "diagnose/code_edits.h"
#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "glsl/trace.h"

namespace glassbox::rules {
namespace {

std::optional<Fix> negated(const DrawEvidence& draw, const Feed& normal) {
    return editAttributeValues("Negate the normals", draw, *normal.attribute,
                               [](double value, int) { return 0 - value; });
}

void checkDirections(const DrawEvidence& draw, const Feed& normal, Report& report) {
    const std::vector<Triangle> triangles = trianglesOf(draw);
    if (triangles.empty()) return;
    const Pointer pointer = draw.pointer(*normal.attribute);
    glm::dvec3 centre(0);
    for (const Triangle& triangle : triangles)
        centre += (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3.0;
    centre /= static_cast<double>(triangles.size());

    bool zero = true, inward = true;
    for (const Triangle& triangle : triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::dvec3 value =
                fetch(pointer, triangle.primitive->vertices[i]).value_or(glm::dvec4(0));
            zero &= value == glm::dvec3(0);
            inward &= glm::dot(value, triangle.corners[i] - centre) < 0;
        }
    }
    const Field field = bufferField(draw.bufferOf(*normal.attribute).name, "data");
    if (zero) {
        report.add(
            "normals-zero", field,
            fmt::format(
                "'{}' is (0, 0, 0) at every vertex. A normal without a direction catches no light.",
                normal.input->name));
    } else if (inward && clipBounds(draw.analysis).lowest.w > 0 && surfaceOf(triangles).closed) {
        report
            .add("normals-inward", field,
                 fmt::format("Every '{}' points into the solid, so the sides that face the light "
                             "are dark and the others lit.",
                             normal.input->name))
            .offer(negated(draw, normal));
    }
}

/// The vertex shader's input that a vector is a copy of, perhaps normalized; or nothing.
std::string_view inputBehind(const ProgramEvidence& program, glsl::Stage stage,
                             const glsl::Value& vector) {
    const glsl::Flow& flow = *program.outline(stage).flow;
    const glsl::Value* origin = glsl::componentOf(flow, vector, 0).value;
    if (origin->isCall("normalize") && !origin->operands.empty())
        origin = glsl::componentOf(flow, *origin->operands[0], 0).value;
    if (origin->kind != glsl::Value::Kind::Input) return {};
    if (stage == glsl::Stage::Vertex) return origin->text;
    const glsl::Value* output = program.vertex.flow->resultOf(origin->text);
    return output ? inputBehind(program, glsl::Stage::Vertex, *output) : "";
}

/// Finds `matrix * vec4(normal, 1.0)`. It does no harm with a matrix that translates nothing.
void checkNormalsW(const DrawEvidence& draw, const Feed& normal, Report& report) {
    constexpr int kMaxTried = 4;
    int tried = 0;
    for (const glsl::Stage stage : kStages) {
        const glsl::Flow& flow = *draw.program.outline(stage).flow;
        for (const glsl::Value& value : flow.values) {
            if (!value.isMatrixProduct()) continue;
            const glsl::Value& vector = *value.operands[value.operands[0]->type.isVector() ? 0 : 1];
            if (!vector.isCall("vec4") || vector.operands.size() < 2 ||
                vector.operands.back()->numbers != Numbers{1} ||
                inputBehind(draw.program, stage, vector) != normal.input->name) {
                continue;
            }
            const glsl::Expression& w = *vector.source->operands.back();
            const std::optional<Fix> fix =
                CodeEdit(draw.program, stage).replace(w, "0.0").fix("Give it w = 0.0");
            if (++tried > kMaxTried) return;
            if (!fix || !looksDifferent(draw.all, draw.scene, withFix(draw.scene, *fix))) continue;
            report
                .add(
                    "normal-as-point", draw.program.field(stage),
                    fmt::format("Line {} gives '{}' w = 1, so the matrix moves it like a point and "
                                "the light falls wrongly. A direction needs w = 0.",
                                w.line, normal.input->name))
                .atLine(w.line)
                .offer(fix);
        }
    }
}

/// A solid in one flat colour, which would be shaded if its sides faced the other way.
void checkHiddenLight(const DrawEvidence& draw, const Feed& normal, Report& report) {
    constexpr std::size_t kMaxDraws = 4;
    const auto light = std::ranges::find_if(draw.draw.uniforms, [](const auto& uniform) {
        const std::string name = lowerCase(uniform.first);
        return name.find("light") != std::string::npos && roleOfName(name) != Role::Colour;
    });
    if (light == draw.draw.uniforms.end() || draw.scene.draws.size() > kMaxDraws ||
        isAnimated(draw.scene) || isCutOff(draw))
        return;
    const auto colours = [&](const Scene& scene) {
        std::vector<Rgba> pixels = sketch(draw.all, scene, 48).pixels;
        std::erase_if(pixels, [&](Rgba pixel) {
            return colourDistance(pixel, toRgba(scene.state.clearColor)) <= 1;
        });
        return std::set(pixels.begin(), pixels.end()).size();
    };
    const Scene single = alone(draw);
    const std::optional<Fix> turned = negated(draw, normal);
    if (!turned || colours(single) > 1 || colours(withFix(single, *turned)) <= 1) return;
    report.add("light-hidden", uniformField(draw.index, light->first),
               "Every side that can be seen faces away from the light, so the shape is one flat "
               "colour. The light is inside it or behind it, or its direction is reversed.");
}

/// The normals that the program lights the shape with, or null.
const Feed* normalsOf(const DrawEvidence& draw) {
    const auto normal = std::ranges::find(draw.feeds, Role::Normal, &Feed::role);
    const bool lights =
        draw.program.vertex.mentions("dot") || draw.program.fragment.mentions("dot");
    const bool found =
        lights && normal != draw.feeds.end() && normal->attribute && normal->input->type.rows >= 3;
    return found ? &*normal : nullptr;
}

}  // namespace

void checkNormals(const DrawEvidence& draw, Report& report) {
    const Feed* normal = normalsOf(draw);
    if (!normal || report.hasProblem(Phase::Calls, Phase::Values)) return;
    checkDirections(draw, *normal, report);
    if (draw.all.thorough()) checkNormalsW(draw, *normal, report);
}

void checkLight(const DrawEvidence& draw, Report& report) {
    const Feed* normal = normalsOf(draw);
    if (normal && draw.all.thorough() && !report.hasProblem(Phase::Calls, Phase::Fragments))
        checkHiddenLight(draw, *normal, report);
}

}  // namespace glassbox::rules

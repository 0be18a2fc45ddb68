// The coordinates at which a texture is read, as they leave the vertex shader.

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "diagnose/code_edits.h"
#include "diagnose/geometry.h"
#include "diagnose/rules.h"
#include "glsl/trace.h"
#include "glsl/words.h"

namespace glassbox::rules {
namespace {

/// The two components of a varying at which the fragment shader reads a texture.
struct Coordinates {
    std::size_t varying = 0;
    glsl::Component u, v;
};

/// A call `texture(sampler, varying)` in the fragment shader.
class Lookup {
public:
    Lookup(const DrawEvidence& draw, const Texture& texture, const Coordinates& coordinates,
           Report& report)
        : draw_(draw), texture_(texture), coordinates_(coordinates), report_(report) {
        const Words ingredients = draw.program.vertex.ingredientsOf(name());
        for (const Feed& feed : draw.feeds) {
            if (feed.attribute && ingredients.contains(feed.input->name))
                attribute_ = feed.attribute;
        }
    }

    void check() {
        glm::dvec2 lowest = inPlace(0), highest = lowest;
        bool diagonal = true;
        for (std::size_t i = 0; i < draw_.analysis.shaded.numbers.size(); ++i) {
            const glm::dvec2 value = inPlace(i);
            lowest = glm::min(lowest, value);
            highest = glm::max(highest, value);
            diagonal &= value.x == value.y;
        }
        if (lowest == highest) {
            add(fmt::format(
                "'{}' is {} at every vertex, so one spot of the texture colours the whole shape.",
                name(), tuple(glm::dvec4(lowest, 0, 0), 2)));
        } else if (diagonal) {
            reportDiagonal();
        } else if (texture_.wrap == Wrap::ClampToEdge && std::min(highest.x, highest.y) >= 4) {
            reportPixels(highest);
        } else {
            checkTriangles();
        }
    }

private:
    const std::string& name() const {
        return draw_.analysis.shaded.varyings[coordinates_.varying].name;
    }

    glm::dvec2 inPlace(std::size_t place) const {
        const std::span<const float> value =
            draw_.analysis.shaded.varying(place, coordinates_.varying);
        return {value[coordinates_.u.index], value[coordinates_.v.index]};
    }
    glm::dvec2 at(std::uint32_t vertex) const {
        return inPlace(*draw_.analysis.shaded.find(vertex));
    }

    Suspicion& add(std::string message, KindId id = "texture-coordinates") {
        return report_.add(id,
                           attribute_ ? bufferField(draw_.bufferOf(*attribute_).name, "data")
                                      : draw_.program.field(glsl::Stage::Vertex),
                           std::move(message));
    }

    void reportDiagonal() {
        constexpr std::string_view kEffect =
            "so only the texture's diagonal is read, and it is drawn out into stripes.";
        const ProgramEvidence& program = draw_.program;
        glsl::Stage stage = glsl::Stage::Fragment;
        glsl::Component u = coordinates_.u, v = coordinates_.v;
        if (const glsl::Value* output = program.vertex.flow->resultOf(name());
            output && !u.isSameAs(v)) {
            stage = glsl::Stage::Vertex;
            u = glsl::componentOf(*program.vertex.flow, *output, u.index);
            v = glsl::componentOf(*program.vertex.flow, *output, v.index);
        }
        if (!u.isSameAs(v) || u.value->kind != glsl::Value::Kind::Input || u.index > 1) {
            add(fmt::format("The two numbers of '{}' are equal at every vertex, {}", name(),
                            kEffect));
            return;
        }
        const bool lacksV = u.index == 0;
        const int line = v.value->source->line;
        report_
            .add("texture-coordinates", program.field(stage),
                 fmt::format("Line {} takes the {} number of '{}' for both coordinates, {}", line,
                             lacksV ? "first" : "second", u.value->text, kEffect))
            .atLine(line)
            .offer(pickInstead(program, stage, lacksV ? v : u, lacksV ? 1 : 0));
    }

    void reportPixels(glm::dvec2 highest) {
        Suspicion& suspicion =
            add(fmt::format("'{}' reaches {}, but a texture runs from 0 to 1 whatever its size. "
                            "The rest repeats its edge.",
                            name(), tuple(glm::dvec4(highest, 0, 0), 2)));
        if (!attribute_ || draw_.feedOf(*attribute_)->input->type.rows != 2) return;
        suspicion.offer(
            editAttributeValues("Scale them down to 1", draw_, *attribute_,
                                [=](double value, int i) { return value / highest[i % 2]; }));
    }

    void checkTriangles() {
        constexpr std::size_t kTypedByHand = 12;
        const std::vector<Triangle> triangles = trianglesOf(draw_);
        const Triangle* pinched = nullptr;
        std::size_t mapped = 0, flipped = 0;
        for (const Triangle& triangle : triangles) {
            const auto [a, b, c] = triangle.primitive->vertices;
            const int equalPairs = (at(a) == at(b)) + (at(b) == at(c)) + (at(a) == at(c));
            if (equalPairs == 1 && triangle.hasArea()) pinched = &triangle;
            mapped += equalPairs == 0;
            flipped += isUpsideDown(a, b) || isUpsideDown(b, c) || isUpsideDown(a, c);
        }
        if (pinched && mapped > 0 && triangles.size() <= kTypedByHand) {
            add(fmt::format(
                "Two corners of triangle {} have the same '{}', so the texture is drawn "
                "out into stripes there.",
                cornerNumbers(*pinched->primitive), name()));
        } else if (flipped > 0 && flipped == triangles.size() && !draw_.hasPerspective()) {
            add(fmt::format("The texture is upside down: the second number of '{}' falls towards "
                            "the top of the picture, and GL has 0 at a texture's bottom.",
                            name()),
                "texture-flipped");
        }
    }

    /// Whether one vertex is straight above the other, and reads the texture lower down.
    bool isUpsideDown(std::uint32_t a, std::uint32_t b) const {
        const glm::vec4 step = *draw_.analysis.clipOf(b) - *draw_.analysis.clipOf(a);
        return step.x == 0 && step.y * (at(b).y - at(a).y) < 0;
    }

    const DrawEvidence& draw_;
    const Texture& texture_;
    Coordinates coordinates_;
    Report& report_;
    std::optional<std::size_t> attribute_;
};

/// Nothing if they are worked out, and not just copied from one varying.
std::optional<Coordinates> coordinatesOf(const DrawEvidence& draw, const glsl::Value& argument) {
    const glsl::Flow& flow = *draw.program.fragment.flow;
    const glsl::Component u = glsl::componentOf(flow, argument, 0);
    const glsl::Component v = glsl::componentOf(flow, argument, 1);
    const std::vector<Variable>& varyings = draw.analysis.shaded.varyings;
    const auto varying = std::ranges::find(varyings, u.value->text, &Variable::name);
    if (varying == varyings.end() || argument.type.rows != 2 || !u.value->isInput(varying->name) ||
        !v.value->isInput(varying->name) || std::max(u.index, v.index) >= varying->components()) {
        return std::nullopt;
    }
    // One number out of something that is no pair looks up a ramp.
    if (u.index == v.index && varying->components() != 2) return std::nullopt;
    return Coordinates{static_cast<std::size_t>(varying - varyings.begin()), u, v};
}

}  // namespace

void checkTextures(const DrawEvidence& draw, Report& report) {
    if (draw.draw.textures.empty() || draw.analysis.corners() != 3 ||
        draw.analysis.counts[Verdict::Drawn] == 0 ||
        report.hasProblem(Phase::Calls, Phase::Values)) {
        return;
    }
    for (const glsl::Value& call : draw.program.fragment.flow->values) {
        if (call.kind != glsl::Value::Kind::Call || call.operands.size() < 2 ||
            !glsl::isListed("texture texture2D textureLod", call.text)) {
            continue;
        }
        const auto bound = draw.draw.textures.find(call.operands[0]->text);
        const std::optional<Coordinates> coordinates = coordinatesOf(draw, *call.operands[1]);
        if (bound == draw.draw.textures.end() || !coordinates) continue;
        // A single row or column is a palette, which is read in other ways.
        const Texture& texture = *findByName(draw.scene.textures, bound->second);
        if (texture.width > 1 && texture.height > 1)
            return Lookup(draw, texture, *coordinates, report).check();
    }
}

}  // namespace glassbox::rules

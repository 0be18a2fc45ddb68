// Numbers that arrive as they were stored, but in the wrong range.

#include <algorithm>
#include <cmath>

#include "calls/fetch.h"
#include "diagnose/code_edits.h"
#include "diagnose/rules.h"
#include "glsl/trace.h"

namespace glassbox::rules {
namespace {

/// Brighter than this is no longer a deliberate glow.
constexpr double kBrightestColour = 8;

/// Whether a shader scales bytes itself.
bool dividesBy255(const ProgramEvidence& program) {
    for (const glsl::Stage stage : kStages) {
        for (const glsl::Value& value : program.outline(stage).flow->values) {
            for (const double factor : {255.0, 256.0, 1 / 255.0, 65535.0}) {
                if (value.type.isScalar() && !value.numbers.empty() &&
                    std::abs(value.numbers[0] / factor - 1) < 0.01)
                    return true;
            }
        }
    }
    return false;
}

/// Whether a value that is made from this input leaves the vertex shader far above 1.
bool leavesTooLarge(const DrawEvidence& draw, const Feed& feed) {
    const ShadedVertices& shaded = draw.analysis.shaded;
    if (feed.role == Role::Position) {
        return std::ranges::any_of(shaded.clip,
                                   [](const glm::vec4& clip) {
                                       return std::max(std::abs(clip.x), std::abs(clip.y)) >
                                              2 * kBrightestColour * std::abs(clip.w);
                                   }) &&
               !draw.hasPerspective();
    }
    for (std::size_t i = 0; i < shaded.varyings.size(); ++i) {
        if (!draw.program.vertex.ingredientsOf(shaded.varyings[i].name).contains(feed.input->name))
            continue;
        for (std::size_t vertex = 0; vertex < std::min<std::size_t>(shaded.numbers.size(), 256);
             ++vertex) {
            if (std::ranges::max(shaded.varying(vertex, i)) > 2) return !dividesBy255(draw.program);
        }
    }
    return false;
}

void checkAttributeValues(const DrawEvidence& draw, const Feed& feed, Report& report) {
    constexpr std::size_t kSampled = 256;
    const Pointer pointer = draw.pointer(*feed.attribute);
    const Layout& layout = pointer.layout;
    const Buffer& buffer = draw.bufferOf(*feed.attribute);
    const std::vector<std::uint32_t>& used = draw.analysis.shaded.numbers;
    const std::string& name = feed.input->name;
    double largest = 0;
    for (std::size_t at = 0; at < used.size(); at += 1 + used.size() / kSampled) {
        const glm::dvec4 value = fetch(pointer, used[at]).value_or(glm::dvec4(0));
        for (int i = 0; i < std::min<std::int64_t>(layout.size, feed.input->type.rows); ++i) {
            largest = std::max(largest, std::abs(value[i]));
            if (std::isfinite(value[i])) continue;
            report.add(
                "data-not-finite", bufferField(buffer.name, "data"),
                fmt::format("Vertex {} gets {} for '{}', and nothing can be worked out from that.",
                            used[at], tuple(value, feed.input->type.rows), name));
            return;
        }
    }
    const Field normalized = draw.attributeKey(*feed.attribute, "normalized");
    const double full = rangeOf(scalarOf(layout.type)).highest;
    const bool isUnit =
        feed.role == Role::Colour || feed.role == Role::TextureCoordinate ||
        (feed.role == Role::Position && largest > full / 8 && sizeOf(layout.type) > 1) ||
        (feed.role == Role::Unknown && layout.type == DataType::UnsignedByte && layout.size >= 3);
    if (isInteger(layout.type) && !layout.normalized) {
        if (!isUnit || largest <= kBrightestColour || !leavesTooLarge(draw, feed)) return;
        report
            .add("not-normalized", normalized,
                 fmt::format(
                     "'{}' is not normalized, so the shader gets numbers up to {} where 1 is "
                     "the most that shows. Normalizing divides them by {}.",
                     name, number(largest), number(full)))
            .offer(setField("Turn normalized on", normalized, true));
    } else if (isInteger(layout.type)) {
        const bool tinyColour = feed.role == Role::Colour && largest * full < 1.5;
        if (largest == 0 || largest > 0.05 || (feed.role != Role::Position && !tinyColour)) return;
        report
            .add("wrongly-normalized", normalized,
                 fmt::format("'{}' is normalized, so its largest number, {}, is divided by {} and "
                             "arrives as {}.",
                             name, number(largest * full), number(full), number(largest)))
            .offer(setField("Turn normalized off", normalized, false));
    } else if (feed.role == Role::Colour && largest > kBrightestColour && largest <= 255 &&
               leavesTooLarge(draw, feed)) {
        report
            .add("colour-range", bufferField(buffer.name, "data"),
                 fmt::format("'{}' has components up to {}, but GL's colours run from 0 to 1, so "
                             "everything above 1 shows as full.{}",
                             name, number(largest),
                             layout.normalized ? " Normalizing does nothing to floats." : ""))
            .offer(editAttributeValues(
                "Divide the colours by 255", draw, *feed.attribute,
                [](double value, int i) { return i == 3 && value <= 1 ? value : value / 255; }));
    }
}

bool isByteColour(std::span<const double> colour) {
    if (colour.size() < 3 || colour.size() > 4) return false;
    const auto [lowest, highest] = std::ranges::minmax(colour.first(3));
    return lowest >= 0 && highest > kBrightestColour && highest <= 255;
}

Numbers scaledDown(Numbers colour) {
    for (std::size_t i = 0; i < colour.size(); ++i) {
        if (i < 3 || colour[i] > 1) colour[i] = std::round(colour[i] / 255 * 1000) / 1000;
    }
    return colour;
}

Suspicion& reportByteColour(std::string_view what, const Field& field, const Numbers& colour,
                            Report& report) {
    return report.add(
        "colour-range", field,
        fmt::format("{} is {}, but GL's colours run from 0 to 1, so everything above 1 "
                    "shows as full.",
                    what, tuple(colour)));
}

/// Finds `pixel = vec4(255, 128, 0, 1);`.
void checkColourLiteral(const DrawEvidence& draw, Report& report) {
    const glsl::Flow& flow = *draw.program.fragment.flow;
    const glsl::Value* output = flow.resultOf(draw.program.colourOutput);
    if (!output) return;
    for (const glsl::Value* colour : glsl::alternativesOf(*output)) {
        if (!isByteColour(colour->numbers)) continue;
        reportByteColour("The shader's colour", draw.program.field(glsl::Stage::Fragment),
                         colour->numbers, report)
            .atLine(colour->source->line)
            .offer(CodeEdit(draw.program, glsl::Stage::Fragment)
                       .replace(*colour->source, fmt::format("vec{}{}", colour->numbers.size(),
                                                             tuple(scaledDown(colour->numbers))))
                       .fix("Divide the colour by 255"));
    }
}

/// Finds a colour that is made of gl_FragCoord with nothing that could scale it down.
void checkPixelsAsColour(const DrawEvidence& draw, Report& report) {
    if (!draw.program.colourIngredients.contains("gl_FragCoord")) return;
    const glsl::Flow& flow = *draw.program.fragment.flow;
    const glsl::Value* output = flow.resultOf(draw.program.colourOutput);
    int line = 0;
    for (int channel = 0; output && channel < 3; ++channel) {
        const glsl::Component origin = glsl::componentOf(flow, *output, channel);
        if (origin.value->isInput("gl_FragCoord") && origin.index < 2)
            line = origin.value->source->line;
    }
    if (line == 0) return;
    report
        .add("colour-range", draw.program.field(glsl::Stage::Fragment),
             fmt::format(
                 "gl_FragCoord counts pixels, here up to {}, but colours run from 0 to 1, so "
                 "nearly all show as full. Divide it by the picture's size.",
                 draw.all.view.size.width))
        .atLine(line);
}

}  // namespace

void checkValues(const DrawEvidence& draw, Report& report) {
    for (const Feed& feed : draw.feeds) {
        if (feed.attribute && draw.mesh.attributes[*feed.attribute].enabled &&
            !feed.input->type.isInteger() && !report.hasProblem(Phase::Inputs, Phase::Layout)) {
            checkAttributeValues(draw, feed, report);
        }
    }
    for (const auto& [name, value] : draw.draw.uniforms) {
        const auto* colour = std::get_if<Numbers>(&value);
        const bool isColour = (roleOfName(name) == Role::Colour &&
                               lowerCase(name).find("light") == std::string::npos) ||
                              (draw.program.colourIngredients.contains(name) &&
                               draw.program.colourIngredients.size() <= 2);
        if (colour && isColour && isByteColour(*colour) && !dividesBy255(draw.program)) {
            reportByteColour("'" + name + "'", uniformField(draw.index, name), *colour, report)
                .offer(
                    setUniform("Divide the colour by 255", draw.index, name, scaledDown(*colour)));
        }
    }
    checkColourLiteral(draw, report);
    checkPixelsAsColour(draw, report);
    const glm::dvec4 clear = draw.scene.state.clearColor;
    if (const Numbers colour{clear.r, clear.g, clear.b, clear.a}; isByteColour(colour)) {
        reportByteColour("The clear colour", "state.clear_color", colour, report)
            .offer(setField("Divide the colour by 255", "state.clear_color", scaledDown(colour)));
    }
}

}  // namespace glassbox::rules

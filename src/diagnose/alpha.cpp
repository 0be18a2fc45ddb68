#include "diagnose/alpha.h"

#include <algorithm>
#include <set>

#include "diagnose/code_edits.h"
#include "diagnose/fixes.h"
#include "diagnose/pictures.h"
#include "diagnose/wording.h"

namespace glassbox::rules {
namespace {

using AlphaSources = std::vector<AlphaSource>;

/// Nearer to 1 than this, an alpha is rounding and not transparency.
constexpr double kOpaque = 0.98;

bool statesTransparency(double alpha) { return alpha >= 0 && alpha < kOpaque; }

std::string alphaLabel(std::string_view name, double alpha) {
    return fmt::format("Set the alpha of {} to {}", name, number(alpha));
}

void addUniformAlphas(const DrawEvidence& draw, AlphaSources& sources) {
    for (const auto& [name, value] : draw.draw.uniforms) {
        const auto* numbers = std::get_if<Numbers>(&value);
        if (!numbers || numbers->empty() || !statesTransparency(numbers->back()) ||
            std::ranges::count(draw.program.linked.uniforms, name, &Variable::name) == 0) {
            continue;
        }
        const std::string lower = lowerCase(name);
        const bool isColour = numbers->size() == 4;
        if (!isColour && lower.find("alpha") == lower.npos && lower.find("opacity") == lower.npos)
            continue;
        const std::string quoted = fmt::format("'{}'", name);
        sources.push_back({.field = uniformField(draw.index, name),
                           .name = quoted,
                           .alpha = numbers->back(),
                           .brightest = isColour ? std::ranges::max(*numbers) : 0,
                           .setTo = [=, index = draw.index, uniform = name](double alpha) {
                               Numbers changed = *numbers;
                               changed.back() = alpha;
                               return setUniform(
                                   isColour ? alphaLabel(quoted, alpha)
                                            : fmt::format("Set {} to {}", quoted, number(alpha)),
                                   index, uniform, changed);
                           }});
    }
}

void addVertexAlphas(const DrawEvidence& draw, AlphaSources& sources) {
    for (const Feed& feed : draw.feeds) {
        if (feed.role != Role::Colour || !feed.attribute || feed.input->type.rows < 4) continue;
        const Pointer pointer = draw.pointer(*feed.attribute);
        glm::dvec4 sheerest(1);
        for (const std::uint32_t vertex : draw.analysis.shaded.numbers) {
            const glm::dvec4 colour = fetch(pointer, vertex).value_or(glm::dvec4(1));
            // An alpha between the ends says more than a 0, which is often mere padding.
            const bool saysMore = sheerest.a == 0
                                      ? colour.a > 0
                                      : colour.a < sheerest.a && (colour.a > 0 || sheerest.a == 1);
            if (statesTransparency(colour.a) && saysMore) sheerest = colour;
        }
        if (!statesTransparency(sheerest.a)) continue;
        const std::string quoted = fmt::format("'{}'", feed.input->name);
        sources.push_back({.field = bufferField(draw.bufferOf(*feed.attribute).name, "data"),
                           .name = quoted,
                           .alpha = sheerest.a,
                           .brightest = std::max({sheerest.r, sheerest.g, sheerest.b}),
                           .setTo = [&draw, quoted, attribute = *feed.attribute](double alpha) {
                               return editAttributeValues(
                                   alphaLabel(quoted, alpha), draw, attribute,
                                   [alpha](double value, int i) { return i == 3 ? alpha : value; });
                           }});
    }
}

/// All that the stage's colours are made from. What a matrix multiplies is a place or a direction.
std::vector<const glsl::Value*> colourPartsOf(const ProgramEvidence& program, glsl::Stage stage) {
    std::vector<const glsl::Value*> parts;
    for (const auto& [name, result] : program.outline(stage).flow->results) {
        const bool isColour = stage == glsl::Stage::Fragment
                                  ? name == program.colourOutput
                                  : program.colourIngredients.contains(name);
        if (!isColour || !result.value) continue;
        const auto found = glsl::partsOf(
            *result.value, [](const glsl::Value& part) { return !part.isMatrixProduct(); });
        parts.insert(parts.end(), found.begin(), found.end());
    }
    return parts;
}

/// Whether its last operand is an alpha alone, as in `vec4(rgb, 0.5)` and `colour.a = 0.5`.
bool endsInAlpha(const glsl::Value& value) {
    const bool setsAlpha =
        value.kind == glsl::Value::Kind::Update && (value.text == "a" || value.text == "w");
    return (setsAlpha || value.isCall("vec4")) && value.operands.size() > 1 &&
           value.operands.back()->type.isScalar();
}

void addLiteralAlphas(const DrawEvidence& draw, glsl::Stage stage, AlphaSources& sources) {
    const ProgramEvidence& program = draw.program;
    std::set<const glsl::Expression*> seen;
    for (const glsl::Value* colour : colourPartsOf(program, stage)) {
        if (!endsInAlpha(*colour)) continue;
        const glsl::Value& stated = *colour->operands.back();
        if (stated.numbers.empty() || !statesTransparency(stated.numbers[0])) continue;
        // A variable that holds the number may also feed other channels, so its use is edited.
        const glsl::Expression* place =
            colour->isCall("vec4") ? colour->source->operands.back() : stated.source;
        if (!seen.insert(place).second) continue;
        AlphaSource& source = sources.emplace_back(
            AlphaSource{.field = program.field(stage),
                        .line = place->line,
                        .name = fmt::format("the colour at line {}", place->line),
                        .alpha = stated.numbers[0]});
        for (const glsl::Value* part : colour->operands) {
            for (const double channel : part->numbers)
                source.brightest = std::max(source.brightest, channel);
        }
        source.setTo = [&program, stage, place, name = source.name](double alpha) {
            return CodeEdit(program, stage)
                .replace(*place, fmt::format("{:.1f}", alpha))
                .fix(alphaLabel(name, alpha));
        };
    }
}

void addTextureAlphas(const DrawEvidence& draw, AlphaSources& sources) {
    for (const auto& [sampler, name] : draw.draw.textures) {
        std::uint8_t least = 255;
        for (const Rgba texel : findByName(draw.scene.textures, name)->pixels)
            least = std::min(least, texel[3]);
        if (!statesTransparency(least / 255.0)) continue;
        const std::string described = fmt::format("the texture '{}'", name);
        sources.push_back({.field = draw.field("textures." + sampler),
                           .name = described,
                           .alpha = least / 255.0,
                           .isTexture = true,
                           .setTo = [described, texture = name](double alpha) {
                               return Fix{
                                   alphaLabel(described, alpha), [=](Scene& scene) {
                                       Texels& texels = findByName(scene.textures, texture)->pixels;
                                       std::vector<Rgba> changed(texels.begin(), texels.end());
                                       for (Rgba& texel : changed)
                                           texel[3] = static_cast<std::uint8_t>(alpha * 255);
                                       texels = Texels(changed);
                                   }};
                           }});
    }
}

/// The draw alone on white, darkened by the alpha that its fragment shader puts out.
Image alphaSketch(const DrawEvidence& draw, Scene single) {
    single.state.clearColor = glm::dvec4(1);
    RasterState& state = single.draws[draw.index].state.emplace(draw.state);
    state.blend = true;
    state.blendFunc = {BlendFactor::Zero, BlendFactor::OneMinusSrcAlpha};
    return sketch(draw.all, single);
}

}  // namespace

std::vector<AlphaSource> alphaSourcesOf(const DrawEvidence& draw) {
    // Each may cost a compilation and some pictures.
    constexpr std::size_t kMaxSources = 8;
    AlphaSources sources;
    addUniformAlphas(draw, sources);
    addVertexAlphas(draw, sources);
    addLiteralAlphas(draw, glsl::Stage::Fragment, sources);
    addTextureAlphas(draw, sources);
    addLiteralAlphas(draw, glsl::Stage::Vertex, sources);
    sources.resize(std::min(sources.size(), kMaxSources));
    return sources;
}

bool decidesAlpha(const DrawEvidence& draw, const AlphaSource& source) {
    const std::optional<Fix> clear = source.setTo(0);
    const std::optional<Fix> solid = source.setTo(1);
    if (!clear || !solid) return true;
    const Scene single = alone(draw);
    const Image asGiven = alphaSketch(draw, single);
    if (countDifferences(asGiven, alphaSketch(draw, withFix(single, *solid)), 2) == 0) return false;
    // A literal may colour one branch only, so other pixels may keep their alpha.
    if (source.line > 0) return true;
    return countUnlike(alphaSketch(draw, withFix(single, *clear)), {255, 255, 255, 255}, 2) == 0;
}

}  // namespace glassbox::rules

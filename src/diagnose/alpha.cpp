#include "diagnose/alpha.h"

#include <algorithm>

#include "diagnose/fixes.h"
#include "diagnose/pictures.h"
#include "diagnose/wording.h"
#include "glsl/constant.h"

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

/// The parts of the colour that the `=` or `return` at this token hands on, with the alpha last:
/// those of `= vec4(...)`, or the one of `.a = ...`.
std::vector<glsl::Tokens> colourPartsAt(glsl::Tokens tokens, std::size_t at) {
    if (glsl::textAt(tokens, at + 1) == "vec4" && glsl::textAt(tokens, at + 2) == "(") {
        const std::size_t close = glsl::closingBracket(tokens, at + 2);
        std::vector<glsl::Tokens> parts =
            glsl::splitAt(tokens.subspan(at + 3, close - at - 3), ",");
        if (parts.size() > 1) return parts;
    } else if (glsl::textAt(tokens, at - 1) == "a" && glsl::textAt(tokens, at - 2) == ".") {
        return {glsl::splitAt(tokens.subspan(at + 1), ";").front()};
    }
    return {};
}

void addLiteralAlphas(const DrawEvidence& draw, glsl::Stage stage, AlphaSources& sources) {
    const ProgramEvidence& program = draw.program;
    const std::vector<glsl::Token> tokens = glsl::tokenize(program.text(stage));
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        if (tokens[i].text != "=" && tokens[i].text != "return") continue;
        const std::string_view target = tokens[i - 1].text;
        if (stage == glsl::Stage::Vertex &&
            (target == "gl_Position" || program.positionIngredients.contains(target))) {
            continue;
        }
        const std::vector<glsl::Tokens> parts = colourPartsAt(tokens, i);
        if (parts.empty() || parts.back().empty()) continue;
        const glsl::Tokens literal = parts.back();
        const std::optional<double> stated = glsl::evaluateConstant(literal);
        if (!stated || !statesTransparency(*stated)) continue;
        AlphaSource& source = sources.emplace_back(
            AlphaSource{.field = program.field(stage),
                        .line = literal.front().line,
                        .name = fmt::format("the colour at line {}", literal.front().line),
                        .alpha = *stated});
        for (const glsl::Tokens part : parts)
            source.brightest = std::max(source.brightest, glsl::evaluateConstant(part).value_or(0));
        source.setTo = [&program, stage, name = source.name, start = literal.front().offset,
                        end = literal.back().end()](double alpha) {
            return editShader(alphaLabel(name, alpha), program, stage,
                              {{start, end - start, fmt::format("{:.1f}", alpha)}});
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
                               return Fix{alphaLabel(described, alpha), [=](Scene& scene) {
                                              for (Rgba& texel :
                                                   findByName(scene.textures, texture)->pixels)
                                                  texel[3] = static_cast<std::uint8_t>(alpha * 255);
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

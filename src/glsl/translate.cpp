#include "glsl/translate.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "glsl/conversions.h"
#include "glsl/guards.h"
#include "glsl/loop_guard.h"
#include "glsl/outline.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

// Names that start with kOwnPrefix are Glassbox's; an author's get kRenamePrefix in front.
constexpr std::string_view kOwnPrefix = "glassbox";
constexpr std::string_view kRenamePrefix = "glassbox_";

std::string_view requestFor(Probe probe) {
    return probe == Probe::Fate ? "\n#pragma probe_fate\n" : "\n#pragma probe_loops\n";
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kOldOutputs{
    {{"gl_FragColor", "glassboxFragColor"}, {"gl_FragData", "glassboxFragData"}}};

/// Free for authors in GLSL ES 1.00, and taken since.
constexpr std::string_view kLaterWords =
    "texture textureProj textureLod textureSize textureOffset textureGrad texelFetch smooth flat "
    "noperspective centroid layout case uint uvec2 uvec3 uvec4 sample patch filter active common "
    "partition resource round roundEven trunc modf sinh cosh tanh asinh acosh atanh isnan isinf "
    "inverse transpose determinant outerProduct";

/// Extensions of GLSL ES 1.00 that both targets have built in.
constexpr std::string_view kAbsorbedExtensions =
    "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers "
    "GL_ARB_explicit_attrib_location";

/// The desktop version that has all that the author's has. An unknown one gets the oldest.
int coreVersionFor(const Version& version) {
    constexpr int kHasAllOfEs31 = 450;
    if (version.number <= kOldestCoreVersion && !version.isEs()) return kOldestCoreVersion;
    if (version.isEs()) return version.number > 300 ? kHasAllOfEs31 : kOldestCoreVersion;
    const bool exists =
        version.number % 10 == 0 && version.number >= 400 && version.number <= kNewestCoreVersion;
    return exists ? version.number : kOldestCoreVersion;
}

class Rewriter {
public:
    Rewriter(Tokens tokens, const Outline& outline, Stage stage, std::optional<Probe> probe,
             bool guardsLoops)
        : tokens_(tokens),
          outline_(outline),
          stage_(stage),
          probe_(probe),
          wrapsMain_(guardsLoops || probe) {
        const bool hasOldWords = std::ranges::any_of(
            tokens, [&](const Token& token) { return modernWord(token.text, stage).has_value(); });
        if (!outline.oldDialect && !hasOldWords) return;
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            const bool declared = classify(tokens[i - 1].text) == WordKind::Type ||
                                  (tokens[i - 1].text == "," && textAt(tokens, i + 1) != "(" &&
                                   isListed("; , = [", textAt(tokens, i + 1)));
            if (declared && isListed(kLaterWords, tokens[i].text)) clashes_.insert(tokens[i].text);
        }
    }

    std::string run(std::string_view text, Target target, int version,
                    std::vector<Splice> splices) {
        std::string head =
            fmt::format("#version {} {}\n", version, target == Target::Es300 ? "es" : "core");
        if (wrapsMain_ && stage_ == Stage::Fragment) {
            for (Splice& splice : scalingFragCoord(tokens_, "glassboxLoops[3] + 1"))
                splices.push_back(std::move(splice));
        }
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (token.kind == TokenKind::Directive) {
                head += liftDirective(text, i, splices);
            } else if (std::string name = translated(token.text); name != token.text) {
                splices.push_back({token.offset, token.text.size(), std::move(name)});
            }
        }
        if (target == Target::Es300) head += "precision highp float;\nprecision highp int;\n";
        if (stage_ == Stage::Fragment) {
            if (outline_.mentions("gl_FragColor")) head += "out vec4 glassboxFragColor;\n";
            if (outline_.mentions("gl_FragData")) head += "out vec4 glassboxFragData[1];\n";
        }
        if (wrapsMain_) head += loopGuardDeclarations(stage_);
        if (probe_ == Probe::Fate) head += "float glassboxDepth;\n";
        return head + "#line 1\n" + applySplices(text, std::move(splices)) + wrappingMain();
    }

private:
    /// Blanks #version and #extension, which must precede the head's declarations. Returns what
    /// the head needs in their place.
    std::string liftDirective(std::string_view text, std::size_t index,
                              std::vector<Splice>& splices) const {
        const Token& token = tokens_[index];
        const std::string_view name = directiveName(token);
        if (name != "version" && name != "extension") return {};
        const Tokens body = directiveBody(tokens_, index);
        const std::size_t length = (body.empty() ? token : body.back()).end() - token.offset;
        splices.push_back({token.offset, length, ""});
        if (name == "version" || isListed(kAbsorbedExtensions, textAt(body, 0))) return {};
        return fmt::format("#line {}\n{}\n", token.line, text.substr(token.offset, length));
    }

    std::string translated(std::string_view word) const {
        if (word.starts_with(kOwnPrefix) || clashes_.contains(word)) {
            return std::string(kRenamePrefix) += word;
        }
        if (wrapsMain_ && word == "main") return "glassboxMain";
        if (wrapsMain_ && stage_ == Stage::Fragment && word == "discard")
            return std::string(probe_ ? "glassboxDone = true" : kGuardedDiscard);
        if (probe_ == Probe::Fate && word.starts_with("gl_FragDepth")) return "glassboxDepth";
        for (const auto& [old, own] : kOldOutputs) {
            if (stage_ == Stage::Fragment && word == old) return std::string(own);
        }
        return std::string(modernWord(word, stage_).value_or(word));
    }

    /// The statement that makes the fragment's colour of these three bytes.
    std::string writeBytes(std::string_view bytes) const {
        std::string output = outline_.mentions("gl_FragData") ? "glassboxFragData[0] = vec4"
                                                              : "glassboxFragColor = vec4";
        const auto declared =
            std::ranges::find(outline_.declarations, Storage::Out, &Declaration::storage);
        if (declared != outline_.declarations.end()) {
            output = translated(declared->name) + (declared->isArray ? "[0] = " : " = ") +
                     declared->type;
        }
        return fmt::format("{}(vec4({}, 255) / 255.0);", output, bytes);
    }

    std::string probeStatements() const {
        if (!probe_) return {};
        if (stage_ == Stage::Vertex)
            return "gl_Position = vec4(float(glassboxStopped), 0.0, 0.0, 1.0);";
        if (probe_ == Probe::StoppedLoop) {
            return "if (glassboxStopped == 0) discard; " +
                   writeBytes("glassboxStopped % 256, glassboxStopped / 256, 255");
        }
        return fmt::format(
            "int glassboxCode = int(roundEven(clamp(glassboxDepth, 0.0, 1.0) * 16777215.0)); "
            "glassboxCode = glassboxDone ? {0} : glassboxCode + int(glassboxCode == {0}); {1}",
            kDiscardedCode,
            writeBytes("glassboxCode % 256, glassboxCode / 256 % 256, glassboxCode / 65536"));
    }

    std::string wrappingMain() const {
        if (!wrapsMain_) return {};
        // A shader that declares gl_PerVertex itself has only the members that it lists.
        const bool hasPointSize =
            !outline_.mentions("gl_PerVertex") || outline_.mentions("gl_PointSize");
        return fmt::format("\nvoid main() {{ {}{}{} }}\n",
                           probe_ == Probe::Fate ? "glassboxDepth = gl_FragCoord.z;" : "",
                           loopGuardStatements(stage_, hasPointSize, probe_ == Probe::StoppedLoop),
                           probeStatements());
    }

    Tokens tokens_;
    const Outline& outline_;
    Stage stage_;
    std::optional<Probe> probe_;
    bool wrapsMain_;
    std::set<std::string_view> clashes_;
};

}  // namespace

Translation translate(std::string_view source, Stage stage, Target target, Guards guards,
                      const Surroundings& surroundings) {
    std::optional<Probe> probe;
    for (const Probe each : {Probe::StoppedLoop, Probe::Fate}) {
        if (guards == Guards::On && source.ends_with(requestFor(each))) probe = each;
    }
    if (guards == Guards::On && source.size() > kMaxSourceBytes) {
        return {{},
                Refusal{"shader-too-long", 0,
                        fmt::format("The shader has {} bytes; Glassbox takes {} at most.",
                                    source.size(), kMaxSourceBytes)}};
    }
    std::string text = plainText(source);
    if (target == Target::Es300) text = applySplices(text, implicitConversions(text).splices);
    const std::vector<Token> tokens = tokenize(text);
    Guarded guarded = guards == Guards::On ? guard(tokens) : Guarded{};
    if (guarded.refusal) return {{}, std::move(guarded.refusal)};
    const Outline outline = outlineOf(text, stage);
    const int wanted = coreVersionFor(outline.version);
    const int newest = target == Target::Es300 ? kOldestCoreVersion : surroundings.newestVersion;
    const int version = target == Target::Es300 ? 300 : std::min(wanted, newest);
    const bool guardsLoops =
        guards == Guards::On && (!guarded.splices.empty() || surroundings.vertexHasLoop);
    Rewriter rewriter(tokens, outline, stage, probe, guardsLoops);
    return {.source = rewriter.run(text, target, version, std::move(guarded.splices)),
            .version = version,
            .lackedVersion = wanted > newest ? outline.version.number : 0};
}

bool hasLoop(std::string_view source) {
    return outlineOf(plainText(source), Stage::Vertex).hasLoop();
}

std::string probing(std::string_view source, Probe probe) {
    return std::string(source) += requestFor(probe);
}

std::string authorsName(std::string_view translatedName) {
    std::string name;
    for (std::string_view rest = translatedName; !rest.empty();) {
        const auto output = std::ranges::find_if(
            kOldOutputs, [&](const auto& entry) { return rest.starts_with(entry.second); });
        if (output != kOldOutputs.end()) {
            name += output->first;
            rest.remove_prefix(output->second.size());
            continue;
        }
        if (rest.starts_with(kRenamePrefix)) rest.remove_prefix(kRenamePrefix.size());
        // The rest of a name that itself starts with the prefix is the author's.
        const std::size_t keep = rest.starts_with(kOwnPrefix) ? kOwnPrefix.size() : 1;
        name += rest.substr(0, keep);
        rest.remove_prefix(std::min(keep, rest.size()));
    }
    return name;
}

std::vector<std::string> writtenOutputs(std::string_view translatedSource) {
    const Outline outline = outlineOf(translatedSource, Stage::Vertex);
    std::vector<std::string> names;
    for (const Declaration& output : outline.declarations) {
        if (output.storage == Storage::Out && outline.writes(output.name) &&
            classify(output.type) == WordKind::Type &&
            std::ranges::find(names, output.name) == names.end()) {
            names.push_back(output.name);
        }
    }
    if (outline.writes("gl_PointSize")) names.emplace_back("gl_PointSize");
    return names;
}

}  // namespace glassbox::glsl

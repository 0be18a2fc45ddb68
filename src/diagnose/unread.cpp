#include "diagnose/unread.h"

#include <algorithm>
#include <span>

#include "diagnose/columns.h"
#include "diagnose/pictures.h"
#include "glsl/tokens.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

using Uniforms = std::vector<const Variable*>;
using UniformRun = std::span<const Variable* const>;

bool hasBranch(const ProgramEvidence& program) {
    return std::ranges::any_of(kStages, [&](glsl::Stage stage) {
        const glsl::Outline& outline = program.outline(stage);
        return outline.hasLoop() || outline.mentions("if") || outline.mentions("switch") ||
               outline.mentions("mix") || program.text(stage).find('?') != std::string::npos;
    });
}

/// The compiler drops any other uniform that makes no difference.
bool mayGoUnread(const ProgramEvidence& program, const Variable& uniform) {
    return uniform.name.find_first_of(".[") != std::string::npos || hasBranch(program);
}

bool placesVertices(const ProgramEvidence& program, const Variable& variable) {
    return program.positionIngredients.contains(variable.name);
}

/// The draw alone and last. In a large scene the others' calls go too, as they are most of the
/// work.
Scene trialScene(const DrawEvidence& draw) {
    Scene scene = alone(draw);
    scene.draws.resize(draw.index + 1);
    if (draw.scene.draws.size() > kMaxDrawsTried)
        scene.draws.erase(scene.draws.begin(), scene.draws.end() - 1);
    return scene;
}

bool showsSomething(const Image& image, const Scene& scene) {
    return countUnlike(image, toRgba(scene.state.clearColor)) > 0;
}

/// Draws one draw with trial values in uniforms that it leaves unset.
class UniformProbe {
public:
    UniformProbe(const DrawEvidence& draw, Uniforms unset)
        : draw_(draw),
          unset_(std::move(unset)),
          single_(trialScene(draw)),
          asGiven_(sketch(draw.all, single_)) {}

    bool drawShows() const { return showsSomething(asGiven_, single_); }

    /// Halves the run until each part either makes no difference or is one uniform that does.
    void collectUnread(UniformRun run, Uniforms& unread) {
        if (run.empty() || runsLeft_ == 0) return;
        --runsLeft_;
        if (!makesADifference(run)) {
            unread.insert(unread.end(), run.begin(), run.end());
        } else if (run.size() > 1) {
            collectUnread(run.first(run.size() / 2), unread);
            collectUnread(run.subspan(run.size() / 2), unread);
        }
    }

private:
    bool makesADifference(UniformRun run) const {
        Uniforms rest = unset_;
        std::erase_if(rest, [&](const Variable* one) { return std::ranges::count(run, one) > 0; });
        // A colour, a direction and a distance each show at another size.
        return std::ranges::any_of(std::array{0.6, -2.5, 20.0}, [&](double size) {
            // Two unset factors hide each other, so the run is also tried with the rest set.
            return sketchWith(run, size) != asGiven_ ||
                   (!rest.empty() && sketchWith(rest, size) != sketchWith(unset_, size));
        });
    }

    Image sketchWith(UniformRun uniforms, double size) const {
        Scene scene = single_;
        Draw& draw = scene.draws.back();
        for (const Variable* uniform : uniforms) {
            if (uniform->type.isSampler()) {
                const std::string white = unusedName(scene.textures, "white");
                scene.textures.emplace_back().name = white;
                draw.textures[uniform->name] = white;
            } else {
                draw.uniforms[uniform->name] = trialValue(*uniform, size);
            }
        }
        return sketch(draw_.all, scene);
    }

    /// The identity for a matrix, and else components that differ from each other.
    static Numbers trialValue(const Variable& uniform, double size) {
        const GlslType type = uniform.type;
        Numbers numbers;
        for (int i = 0; i < uniform.components(); ++i) {
            const int row = i % type.rows;
            const int column = i / type.rows % type.columns;
            numbers.push_back(type.columns > 1 ? (row == column ? 1 : 0) : size * (1 + row / 4.0));
        }
        return numbers;
    }

    const DrawEvidence& draw_;
    Uniforms unset_;
    Scene single_;
    Image asGiven_;
    int runsLeft_ = 16;  ///< What is not reached counts as read.
};

/// Whether most of what the draw covers comes out in some colour other than black.
bool keepsItsColour(const DrawEvidence& draw) {
    constexpr int kNearlyBlack = 40;
    constexpr Rgba kBlack{0, 0, 0, 255}, kWhite{255, 255, 255, 255};
    Scene single = trialScene(draw);
    single.state.clearColor = {1, 1, 1, 1};
    const std::size_t covered = countUnlike(sketch(draw.all, single), kWhite);
    single.state.clearColor = {0, 0, 0, 1};
    return 2 * countUnlike(sketch(draw.all, single), kBlack, kNearlyBlack) > covered;
}

/// The scene with data for the input: its own, or else the positions, which differ at each vertex.
Scene withInputFed(Scene scene, const DrawEvidence& draw, const Feed& feed) {
    std::vector<Attribute>& attributes = findByName(scene.meshes, draw.mesh.name)->attributes;
    if (feed.attribute) {
        attributes[*feed.attribute].enabled = true;
    } else {
        Attribute borrowed = attributes[*draw.position()->attribute];
        borrowed.location = feed.input->location;
        attributes.push_back(std::move(borrowed));
    }
    return scene;
}

/// "lights[2]" of "lights[2].colour"; empty if the name is no member of an element.
std::string_view elementOf(std::string_view name) {
    const std::size_t end = name.find("].");
    return end == name.npos ? std::string_view() : name.substr(0, end + 1);
}

bool setsAnyOf(const DrawEvidence& draw, std::string_view prefix) {
    const auto next = draw.draw.uniforms.lower_bound(prefix);
    return next != draw.draw.uniforms.end() && next->first.starts_with(prefix);
}

/// An element of an array of structs, of which nothing is set while something of another is.
bool isSpareElement(const DrawEvidence& draw, const Variable& uniform) {
    const std::string_view element = elementOf(uniform.name);
    return !element.empty() && !setsAnyOf(draw, element) &&
           setsAnyOf(draw, element.substr(0, element.find('[') + 1));
}

/// Whether the shader normalizes the uniform as it is, and it is no part of a struct that is left
/// out whole. No trial value is likely to aim a narrow beam at the shape, and 0 has no direction.
bool isNeededDirection(const DrawEvidence& draw, const Variable& uniform) {
    const std::string_view name = uniform.name;
    const std::size_t member = name.rfind('.') + 1;
    if (member > 0 && !setsAnyOf(draw, name.substr(0, member))) return false;
    const std::vector<glsl::Token> tokens = glsl::tokenize(draw.program.source.fragment);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i].text != "normalize" || tokens[i + 1].text != "(") continue;
        const std::size_t close = glsl::closingBracket(tokens, i + 1);
        if (close <= i + 2 || tokens[close - 1].text != name.substr(member)) continue;
        const bool isAlone = std::ranges::none_of(
            glsl::Tokens(tokens).subspan(i + 3, close - i - 3),
            [](const glsl::Token& t) { return t.text == "-" || t.text == "+"; });
        if (isAlone) return true;
    }
    return false;
}

}  // namespace

Uniforms needlessAmong(const DrawEvidence& draw, const Uniforms& unset) {
    Uniforms doubtful = unset;
    std::erase_if(doubtful, [&](const Variable* one) {
        return !mayGoUnread(draw.program, *one) || isNeededDirection(draw, *one);
    });
    if (doubtful.empty() || draw.scene.crowd) return {};
    const auto positional = [&](const Variable* one) { return placesVertices(draw.program, *one); };
    if (!draw.all.thorough()) {
        if (draw.isLost()) std::erase_if(doubtful, positional);
        return doubtful;
    }

    // A light that is left at zero gives no light, unless the shader divides by one of its members.
    Uniforms needless;
    const auto isSpare = [&](const Variable* one) { return isSpareElement(draw, *one); };
    if (std::ranges::any_of(doubtful, isSpare) && keepsItsColour(draw)) {
        std::ranges::copy_if(doubtful, std::back_inserter(needless), isSpare);
        std::erase_if(doubtful, isSpare);
    }
    UniformProbe probe(draw, unset);
    probe.collectUnread(doubtful, needless);
    if (probe.drawShows()) return needless;
    // No value changes a draw that is not seen. It has the benefit of the doubt if others are.
    if (!showsSomething(sketch(draw.all, draw.scene), draw.scene)) return {};
    std::erase_if(needless, positional);
    return needless;
}

bool doesWithout(const DrawEvidence& draw, const Feed& feed) {
    if (feed.role == Role::Position || !draw.position() || draw.scene.crowd) return false;
    Role role = feed.role;
    if (role == Role::Unknown && feed.attribute) role = roleOfData(draw, *feed.attribute);
    // A normal or a texture coordinate is of no use unless it differs between vertices.
    const bool mayBeConstant = role == Role::Unknown || role == Role::Colour;
    const bool mayBeSpare = role == Role::Unknown || hasBranch(draw.program);
    if (!draw.all.thorough()) {
        const bool mayHaveLostIt = draw.isLost() && placesVertices(draw.program, *feed.input);
        return (mayBeConstant || mayBeSpare) && !mayHaveLostIt;
    }
    if (mayBeConstant && keepsItsColour(draw)) return true;
    const Scene single = trialScene(draw);
    const Image asGiven = sketch(draw.all, single);
    if (asGiven != sketch(draw.all, withInputFed(single, draw, feed))) return false;
    // No data changes a draw that is not seen, so there only its shader's text can tell.
    return showsSomething(asGiven, single) || mayBeSpare;
}

}  // namespace glassbox::rules

#include "diagnose/evidence.h"

#include <algorithm>
#include <cmath>

#include "diagnose/wording.h"

namespace glassbox::rules {
namespace {

bool hasAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return text.find(part) != text.npos; });
}

/// For an input whose name says nothing, such as `p` or `c`.
Role roleByUse(const Variable& input, const ProgramEvidence& program, bool positionIsTaken) {
    if (input.type.columns > 1 || input.type.rows < 2) return Role::Unknown;
    if (program.positionIngredients.contains(input.name)) {
        return positionIsTaken ? Role::Unknown : Role::Position;
    }
    for (const glsl::Declaration& output : program.vertex.declarations) {
        if (output.storage != glsl::Storage::Out ||
            !program.vertex.ingredientsOf(output.name).contains(input.name)) {
            continue;
        }
        const Role named = roleOfName(output.name);
        if (named != Role::Unknown && named != Role::Position) return named;
        if (input.type.rows >= 3 && program.colourIngredients.contains(output.name) &&
            program.colourIngredients.size() <= 2) {
            return Role::Colour;
        }
    }
    return Role::Unknown;
}

}  // namespace

ProgramEvidence::ProgramEvidence(const Program& program, const LinkedProgram& result)
    : source(program),
      linked(result),
      vertex(glsl::outlineOf(program.vertex, glsl::Stage::Vertex)),
      fragment(glsl::outlineOf(program.fragment, glsl::Stage::Fragment)),
      positionIngredients(vertex.ingredientsOf("gl_Position")) {
    for (const char* old : {"gl_FragData", "gl_FragColor"}) {
        if (fragment.mentions(old)) colourOutput = old;
    }
    const auto output =
        std::ranges::find(fragment.declarations, glsl::Storage::Out, &glsl::Declaration::storage);
    if (colourOutput.empty() && output != fragment.declarations.end()) colourOutput = output->name;
    colourIngredients = fragment.ingredientsOf(colourOutput);
}

Field ProgramEvidence::field(glsl::Stage stage) const {
    return programField(source.name, stageName(stage));
}

std::string_view stageName(glsl::Stage stage) {
    return stage == glsl::Stage::Vertex ? "vertex" : "fragment";
}

Role roleOfName(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (hasAny(lower, {"colo", "rgb", "tint"}) || lower.ends_with("col")) return Role::Colour;
    if (hasAny(lower, {"norm"})) return Role::Normal;
    if (hasAny(lower, {"tex"}) && !hasAny(lower, {"vertex"})) return Role::TextureCoordinate;
    if (lower.ends_with("uv") || lower.ends_with("uvs")) return Role::TextureCoordinate;
    return hasAny(lower, {"pos"}) ? Role::Position : Role::Unknown;
}

DrawEvidence::DrawEvidence(const Evidence& evidence, const DrawAnalysis& analysed,
                           const ProgramEvidence& used)
    : all(evidence),
      scene(evidence.scene),
      analysis(analysed),
      program(used),
      draw(analysed.draw),
      range(analysed.draw.range),
      state(analysed.input.state),
      mesh(scene.meshes[evidence.uses.meshes.at(draw.mesh)]),
      index(analysed.drawIndex) {
    for (const Variable& input : program.linked.inputs) {
        Feed feed{&input, roleOfName(input.name), {}};
        // A position that only colours the shape is not the position.
        if (feed.role == Role::Position && !program.positionIngredients.contains(input.name)) {
            feed.role = Role::Unknown;
        }
        for (std::size_t i = 0; i < mesh.attributes.size(); ++i) {
            if (aimsAt(mesh.attributes[i], input)) feed.attribute = i;
        }
        feeds.push_back(feed);
    }
    const auto isPerInstance = [&](const Feed& feed) {
        return feed.attribute && mesh.attributes[*feed.attribute].divisor > 0;
    };
    for (Feed& feed : feeds) {
        const bool taken = std::ranges::any_of(feeds, [&](const Feed& other) {
            return other.role == Role::Position && !isPerInstance(other);
        });
        if (feed.role == Role::Unknown) feed.role = roleByUse(*feed.input, program, taken);
    }
    // The rules read data with a role vertex by vertex.
    for (Feed& feed : feeds) {
        if (isPerInstance(feed)) feed.role = Role::Unknown;
    }
    for (const Element& element : analysis.assembly.elements) {
        if (element.kind <= Element::Kind::MissingVertex && element.vertex >= verticesNeeded) {
            verticesNeeded = element.vertex + std::int64_t{1};
        }
    }
    if (!range.indexType) verticesNeeded += std::min(analysis.assembly.unlisted, kMaxObjects);
}

const Feed* DrawEvidence::feedOf(std::size_t attribute) const {
    const auto found = std::ranges::find(feeds, std::optional(attribute), &Feed::attribute);
    return found == feeds.end() ? nullptr : &*found;
}

const Feed* DrawEvidence::position() const {
    const auto found = std::ranges::find(feeds, Role::Position, &Feed::role);
    const bool fed =
        found != feeds.end() && found->attribute && mesh.attributes[*found->attribute].enabled;
    return fed ? &*found : nullptr;
}

bool DrawEvidence::hasPerspective() const { return rules::hasPerspective(analysis); }

bool hasPerspective(const DrawAnalysis& draw) {
    return std::ranges::any_of(draw.shaded.clip,
                               [](const glm::vec4& clip) { return std::abs(clip.w - 1) > 1e-4F; });
}

bool DrawEvidence::ownsMesh() const { return meshUse().draws == 1; }

}  // namespace glassbox::rules

#include "frame/soundness.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "calls/settings.h"
#include "frame/shader_traits.h"

namespace glassbox {
namespace {

using Objection = std::optional<std::string>;

/// One kind of draw, with all that the objections ask about.
struct Candidate {
    const Scene& scene;
    const DrawKind& kind;
    const LinkedProgram& program;
    const ShaderTraits& traits;
    const Draw& draw = scene.draws[kind.draw];
};

bool hasOwnInstances(const Candidate& it) {
    return it.draw.range.instances ||
           std::ranges::any_of(it.scene.meshes[it.kind.mesh].attributes,
                               [](const Attribute& attribute) { return attribute.divisor != 0; });
}

/// Unless the nearest surface wins, whichever is drawn first, the order shows.
Objection objectionToReordering(const Candidate& it) {
    const RasterState& state = it.kind.state;
    const std::string& name = it.program.source.name;
    if (!state.depthTest)
        return "The depth test is off, so the order of the draws decides the picture.";
    if (state.depthFunc != DepthFunc::Less && state.depthFunc != DepthFunc::LessOrEqual) {
        return fmt::format("With the depth function {}, the nearest surface does not simply win.",
                           nameOf(state.depthFunc));
    }
    if (!state.blend && !state.depthWrite)
        return "Depth writes are off, so the order of the draws decides the picture.";
    if (state.blend && state.depthWrite && !it.scene.strategy.sortTransparent) {
        return "Blended objects write depth here, so their order decides the picture. Sort them "
               "far to near first.";
    }
    if (usesFurtherSettings(state))
        return "With one of the further settings on, the order of the draws may show.";
    if (it.traits.writesDepth) return fmt::format("The program {} sets its own depth.", name);
    if (!it.traits.placedByMatrix) {
        return fmt::format(
            "The program {} does not simply multiply by a matrix, so objects may share a depth and "
            "their order would show.",
            name);
    }
    for (const Variable& uniform : it.program.uniforms) {
        if (uniform.type.isSampler() && !it.draw.textures.contains(uniform.name) &&
            it.scene.textures.size() > 1) {
            return fmt::format(
                "The sampler {} has no texture of its own and reads whichever was bound last.",
                uniform.name);
        }
    }
    return std::nullopt;
}

Objection objectionToSkipping(const Candidate& it) {
    const std::string& name = it.program.source.name;
    if (!it.scene.crowd) return "Only the objects of a crowd are tested.";
    if (Objection objection = objectionToReordering(it)) return objection;
    if (!it.scene.forgotten.empty())
        return "A call is switched off, so where the objects land is not known.";
    if (hasOwnInstances(it)) return "The draw has instances of its own.";
    if (cornersOf(it.draw.range.mode) < 3)
        return "Points and lines reach beyond the outline of their mesh.";
    if (it.traits.discards)
        return fmt::format(
            "The program {} discards fragments, so what is behind an object may show.", name);
    const auto hasType = [](const std::vector<Variable>& variables, std::string_view variable,
                            GlslType type) {
        const Variable* found = findByName(variables, variable);
        return found && found->type == type && !found->member;
    };
    if (!it.traits.standardPlacement || !hasType(it.program.uniforms, kModelUniform, kMat4) ||
        !hasType(it.program.uniforms, kViewUniform, kMat4) ||
        !hasType(it.program.uniforms, kProjectionUniform, kMat4) ||
        !hasType(it.program.inputs, kPositionInput, {.rows = 3})) {
        return fmt::format("Where the objects land is known only if the program {} has {}", name,
                           kStandardPlacement);
    }
    return std::nullopt;
}

Objection objectionToInstancing(const Candidate& it) {
    if (!it.scene.crowd) return "Only a crowd repeats one draw with other uniforms.";
    if (hasOwnInstances(it)) return "The draw has instances of its own.";
    return objectionToReordering(it);  // Instancing gathers the objects of a kind.
}

Objection objectionToDepthSorting(const Candidate& it) {
    if (!it.kind.state.blend || it.scene.crowd || it.draw.uniforms.contains(kModelUniform))
        return std::nullopt;
    return fmt::format("Draw {} has no uniform called model to tell how far away it is.",
                       it.kind.draw);
}

/// A pointer set by number has to feed the same input as before.
Objection objectionToNewInputs(const Mesh& mesh, const LinkedProgram& plain,
                               const LinkedProgram& instanced) {
    if (!instanced.linked) return "its instanced form does not link";
    if (std::ranges::none_of(mesh.attributes,
                             [](const Attribute& a) { return a.location.has_value(); }))
        return std::nullopt;
    for (const Variable& input : plain.inputs) {
        const Variable* moved = findByName(instanced.inputs, input.name);
        if (!moved || moved->location != input.location)
            return fmt::format("the input {} would move to another location", input.name);
    }
    return std::nullopt;
}

}  // namespace

Strategy soundStrategy(const Scene& scene, std::span<const DrawKind> kinds, Frame& frame) {
    Strategy strategy = scene.strategy;
    std::map<std::uint32_t, ShaderTraits> traits;
    const auto examine = [&](bool& on, const char* key,
                             Objection (*objectionTo)(const Candidate&)) {
        for (const DrawKind& kind : kinds) {
            if (!on || kind.hidden) continue;
            const LinkedProgram& program = *frame.programs[kind.program];
            if (!traits.contains(kind.program)) traits[kind.program] = traitsOf(program.source);
            if (Objection objection = objectionTo({scene, kind, program, traits[kind.program]})) {
                frame.withheld.push_back({fmt::format("strategy.{}", key), std::move(*objection)});
                on = false;
            }
        }
    };
    examine(strategy.sortByState, "sort_by_state", objectionToReordering);
    examine(strategy.sortTransparent, "sort_transparent", objectionToDepthSorting);
    examine(strategy.instance, "instance", objectionToInstancing);
    examine(strategy.skipHidden, "skip_hidden", objectionToSkipping);
    return strategy;
}

bool useInstancedPrograms(const Scene& scene, std::span<DrawKind> kinds, Gpu& gpu, Frame& frame) {
    std::map<std::uint32_t, std::shared_ptr<const LinkedProgram>> instanced;
    for (const DrawKind& kind : kinds) {
        if (kind.hidden) continue;
        const LinkedProgram& plain = *frame.programs[kind.program];
        Objection objection;
        if (!instanced.contains(kind.program)) {
            auto rewritten = instancedProgram(plain.source);
            if (const auto* program = std::get_if<Program>(&rewritten)) {
                instanced[kind.program] = gpu.link(*program);
            } else {
                objection = std::get<std::string>(std::move(rewritten));
            }
        }
        if (!objection)
            objection =
                objectionToNewInputs(scene.meshes[kind.mesh], plain, *instanced[kind.program]);
        if (objection) {
            frame.withheld.push_back(
                {"strategy.instance", fmt::format("The program {} cannot be instanced: {}.",
                                                  plain.source.name, *objection)});
            return false;
        }
    }
    for (const auto& [plain, program] : instanced) {
        const auto added = static_cast<std::uint32_t>(frame.programs.size());
        frame.programs.push_back(program);
        frame.programNames.push_back(program->source.name);
        for (DrawKind& kind : kinds) {
            if (kind.program == plain) kind.program = added;
        }
    }
    return true;
}

}  // namespace glassbox

#include "frame/expand.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "scene/name_index.h"

namespace glassbox {
namespace {

// A crowd's kinds are numbered by draw, then program, then opaque before transparent.

std::uint32_t programsPerDraw(const Scene& scene) {
    return scene.crowd ? std::max(static_cast<std::uint32_t>(scene.crowd->programs.size()), 1U) : 1;
}

std::uint32_t statesPerProgram(const Scene& scene) {
    return scene.crowd && scene.crowd->transparent > 0 ? 2 : 1;
}

template <class Wanted>
std::vector<DrawItem> collectItems(const Scene& scene, const Wanted& wanted) {
    std::vector<DrawItem> items;
    const std::uint32_t programs = programsPerDraw(scene), states = statesPerProgram(scene);
    const ItemId count = itemCount(scene);
    items.reserve(count);
    for (ItemId id = 0; id < count; ++id) {
        const CrowdObject object = scene.crowd ? crowdObject(scene, id) : CrowdObject{.draw = id};
        const std::uint32_t kind =
            (object.draw * programs + object.program) * states + (object.transparent ? 1 : 0);
        if (!scene.draws[object.draw].hidden && wanted(id, kind))
            items.push_back({id, kind, object});
    }
    return items;
}

}  // namespace

std::vector<DrawKind> drawKinds(const Scene& scene) {
    std::vector<DrawKind> kinds;
    const NameIndex meshes = indexByName(scene.meshes), programs = indexByName(scene.programs);
    const bool mixed = scene.crowd && !scene.crowd->programs.empty();
    for (std::uint32_t index = 0; index < scene.draws.size(); ++index) {
        const Draw& draw = scene.draws[index];
        for (const std::string& program :
             mixed ? std::span(scene.crowd->programs) : std::span(&draw.program, 1)) {
            DrawKind kind{.draw = index,
                          .mesh = meshes.at(draw.mesh),
                          .program = programs.at(program),
                          .state = rasterStateOf(scene, draw),
                          .hidden = draw.hidden};
            kinds.push_back(kind);
            kind.state = blended(kind.state);
            if (statesPerProgram(scene) == 2) kinds.push_back(kind);
        }
    }
    return kinds;
}

std::vector<DrawItem> expand(const Scene& scene, std::optional<ItemId> only) {
    return collectItems(scene, [&](ItemId id, std::uint32_t) { return !only || id == only; });
}

std::vector<DrawItem> expandSamples(const Scene& scene, std::size_t kindCount,
                                    std::optional<ItemId> focus) {
    std::vector<bool> seen(kindCount);
    return collectItems(scene, [&](ItemId id, std::uint32_t kind) {
        const bool first = !seen[kind];
        seen[kind] = true;
        return first || id == focus;
    });
}

std::optional<glm::dmat4> matrixUniform(const Draw& draw, std::string_view name, Moment moment) {
    const auto found = draw.uniforms.find(name);
    if (found == draw.uniforms.end()) return std::nullopt;
    const Numbers numbers = evaluate(found->second, moment);
    if (numbers.size() != 16) return std::nullopt;
    return glm::make_mat4(numbers.data());
}

}  // namespace glassbox

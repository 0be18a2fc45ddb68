#include "scene/objects.h"

#include <cmath>

#include <glm/trigonometric.hpp>

#include "calls/limits.h"

namespace glassbox {
namespace {

/// A stream of numbers that is the same everywhere, which <random>'s distributions are not.
/// Exported programs repeat this arithmetic.
class ObjectDice {
public:
    ObjectDice(std::int64_t seed, ItemId item)
        : state_(scramble(static_cast<std::uint32_t>(seed)) + item * 16U) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(scramble(state_++) >> 8U) * 0x1p-24F;
    }
    std::uint32_t below(std::size_t count) {
        return scramble(state_++) % static_cast<std::uint32_t>(count);
    }

private:
    static std::uint32_t scramble(std::uint32_t x) {
        x = (x ^ (x >> 16U)) * 0x7FEB352DU;
        x = (x ^ (x >> 15U)) * 0x846CA68BU;
        return x ^ (x >> 16U);
    }

    std::uint32_t state_;
};

}  // namespace

CrowdObject crowdObject(const Scene& scene, ItemId item) {
    const Crowd& crowd = *scene.crowd;
    ObjectDice dice(crowd.seed, item);
    CrowdObject object;
    object.draw = dice.below(scene.draws.size());
    object.program = dice.below(crowd.programs.empty() ? 1 : crowd.programs.size());
    object.position = {dice.between(-100, 100), dice.between(-100, 100), dice.between(-150, -50)};
    object.speed = {dice.between(0.8F, 1.2F), dice.between(0.8F, 1.2F)};
    object.tint = {dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), 1};
    object.transparent = dice.between(0, 1) < crowd.transparent;
    if (object.transparent) object.tint.a = 0.5F;
    return object;
}

glm::mat4 modelMatrix(const CrowdObject& object, double time) {
    const glm::vec2 angle = object.speed * static_cast<float>(time);
    const float sx = std::sin(angle.x), cx = std::cos(angle.x);
    const float sy = std::sin(angle.y), cy = std::cos(angle.y);
    // Multiplied out, because it runs for every object in every frame.
    return {glm::vec4(cy, sx * sy, -cx * sy, 0), glm::vec4(0, cx, sx, 0),
            glm::vec4(sy, -sx * cy, cx * cy, 0), glm::vec4(object.position, 1)};
}

RasterState blended(RasterState state) {
    state.blend = true;
    state.depthWrite = false;
    return state;
}

ItemId itemCount(const Scene& scene) {
    if (!scene.crowd || scene.draws.empty()) return static_cast<ItemId>(scene.draws.size());
    const std::int64_t count = scene.crowd->count;
    return count < 0 || count > kMaxObjects ? 0 : static_cast<ItemId>(count);
}

std::size_t drawIndexOf(const Scene& scene, ItemId item) {
    return scene.crowd ? crowdObject(scene, item).draw : item;
}

Draw drawOf(const Scene& scene, ItemId item) {
    if (!scene.crowd) return scene.draws[item];
    const CrowdObject object = crowdObject(scene, item);
    Draw draw = scene.draws[object.draw];
    if (!scene.crowd->programs.empty()) draw.program = scene.crowd->programs[object.program];
    if (object.transparent) draw.state = blended(rasterStateOf(scene, draw));
    const glm::dvec2 speed = glm::degrees(glm::dvec2(object.speed));
    draw.uniforms[std::string(kModelUniform)] =
        Transform{Translate{object.position}, Rotate{.axis = {1, 0, 0}, .speed = speed.x},
                  Rotate{.axis = {0, 1, 0}, .speed = speed.y}};
    draw.uniforms[std::string(kTintUniform)] =
        Numbers{object.tint.r, object.tint.g, object.tint.b, object.tint.a};
    return draw;
}

}  // namespace glassbox

#include "scene/scene.h"

namespace glassbox {

std::string labelOf(const Attribute& attribute) {
    return attribute.location ? "location " + std::to_string(*attribute.location) : attribute.name;
}

std::string forgottenField(std::string_view entry) {
    entry = entry.substr(0, entry.rfind(" #"));
    return std::string(entry.substr(entry.find(' ') + 1));
}

bool isAnimated(const Scene& scene) {
    if (scene.crowd) return true;
    for (const Draw& draw : scene.draws) {
        for (const auto& [name, value] : draw.uniforms) {
            if (!draw.hidden && isAnimated(value)) return true;
        }
    }
    return false;
}

}  // namespace glassbox

#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "scene/fields.h"

// Edits that break a scene, short enough to stand in a table.
namespace glassbox::breaks {

using Break = std::function<void(Scene&)>;

inline Break set(const char* field, const FieldValue& value) {
    return [=](Scene& scene) { writeField(scene, field, value); };
}
inline Break set(const char* field, int value) {
    return set(field, FieldValue(std::int64_t{value}));
}
inline Break set(const char* field, double value) { return set(field, FieldValue(value)); }
inline Break set(const char* field, const char* name) {
    return set(field, FieldValue(std::string(name)));
}
inline Break list(const char* field, const Numbers& numbers) {
    return set(field, FieldValue(numbers));
}

inline Break pointer(std::size_t attribute, std::int64_t Layout::* argument, int value) {
    return [=](Scene& scene) { scene.meshes[0].attributes[attribute].layout.*argument = value; };
}
inline Break stride(std::size_t attribute, int value) {
    return pointer(attribute, &Layout::stride, value);
}
inline Break offset(std::size_t attribute, int value) {
    return pointer(attribute, &Layout::offset, value);
}
inline Break size(std::size_t attribute, int value) {
    return pointer(attribute, &Layout::size, value);
}

inline Break retype(const std::string& from, const std::string& to) {
    return [=](Scene& scene) {
        for (std::string* text : {&scene.programs[0].vertex, &scene.programs[0].fragment}) {
            const std::size_t at = text->find(from);
            if (at == std::string::npos) continue;
            text->replace(at, from.size(), to);
            return;
        }
        ADD_FAILURE() << "no " << from;
    };
}

inline Break scaleData(std::size_t buffer, double factor, double shift = 0) {
    return [=](Scene& scene) {
        std::vector<double> values = scene.buffers[buffer].values();
        for (double& value : values) value = value * factor + shift;
        scene.buffers[buffer].assign(values);
    };
}

inline Break unset(const char* uniform) {
    return [=](Scene& scene) { scene.draws[0].uniforms.erase(uniform); };
}

inline Break hide(std::size_t draw) {
    return [=](Scene& scene) { scene.draws[draw].hidden = true; };
}

}  // namespace glassbox::breaks

#include "gl/uniforms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "gl/api.h"

namespace glassbox::gl {
namespace {

template <class Component>
Component toComponent(double value) {
    if constexpr (std::is_integral_v<Component>) {
        using Limits = std::numeric_limits<Component>;
        value = std::isnan(value) ? 0 : std::clamp<double>(value, Limits::min(), Limits::max());
    }
    return static_cast<Component>(value);
}

/// Calls `send` with the values as GL's type. Only arrays need the heap.
template <class Component, class Send>
void sendAs(std::span<const double> values, const Send& send) {
    std::array<Component, 16> few{};
    std::vector<Component> many(values.size() > few.size() ? values.size() : 0);
    Component* components = many.empty() ? few.data() : many.data();
    std::ranges::transform(values, components, toComponent<Component>);
    send(components);
}

}  // namespace

void setUniform(const Variable& uniform, std::span<const double> values) {
    const GlslType type = uniform.type;
    const GLint location = uniform.location;
    const auto count = static_cast<GLsizei>(values.size()) / type.components();
    if (type.columns > 1) {
        const std::array senders{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                 glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                 glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
        const auto send = senders[(type.columns - 2) * 3 + type.rows - 2];
        sendAs<GLfloat>(values, [&](const GLfloat* v) { send(location, count, GL_FALSE, v); });
    } else if (type.base == BaseType::Float) {
        const std::array senders{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        sendAs<GLfloat>(values,
                        [&](const GLfloat* v) { senders[type.rows - 1](location, count, v); });
    } else if (type.base == BaseType::Uint) {
        const std::array senders{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
        sendAs<GLuint>(values,
                       [&](const GLuint* v) { senders[type.rows - 1](location, count, v); });
    } else {
        const std::array senders{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        sendAs<GLint>(values, [&](const GLint* v) { senders[type.rows - 1](location, count, v); });
    }
}

}  // namespace glassbox::gl

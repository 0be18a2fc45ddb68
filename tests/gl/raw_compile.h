#pragma once

#include <string>

#include "gl/handle.h"

namespace glassbox::gl {

/// Of a fragment shader, with no translation.
inline bool compilesAsItIs(const std::string& source) {
    const ShaderHandle shader(glCreateShader(GL_FRAGMENT_SHADER));
    const GLchar* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint status = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &status);
    return status == GL_TRUE;
}

}  // namespace glassbox::gl

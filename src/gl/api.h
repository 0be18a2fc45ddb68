#pragma once

// The calls that GL 3.3 core and WebGL2 share, and the few where they differ.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#include <webgl/webgl2.h>
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
#else
#include <glad/gl.h>
#endif

#include <cstdint>
#include <optional>

#include "glsl/translate.h"

namespace glassbox::gl {

#ifdef __EMSCRIPTEN__
inline constexpr bool kWebGl = true;
inline void setClearDepth(float depth) { glClearDepthf(depth); }
inline void setProgramPointSize(bool) {}
/// WebGL can only fill, so there the draw plan turns triangles into lines or points.
inline void glPolygonMode(GLenum, GLenum) {}
/// Browsers return from glFinish at once, but a pixel cannot be read before it is drawn.
inline void waitForPicture() {
    GLubyte pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
}
/// WebGL2 always restarts at the index type's largest value.
inline void setPrimitiveRestart(std::optional<GLuint>) {}
#else
inline constexpr bool kWebGl = false;
inline void setClearDepth(float depth) { glClearDepth(depth); }
inline void waitForPicture() { glFinish(); }
inline void setProgramPointSize(bool on) { (on ? glEnable : glDisable)(GL_PROGRAM_POINT_SIZE); }
inline void setPrimitiveRestart(std::optional<GLuint> index) {
    if (!index) return glDisable(GL_PRIMITIVE_RESTART);
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(*index);
}
#endif

inline constexpr glsl::Target kGlslTarget = kWebGl ? glsl::Target::Es300 : glsl::Target::Core330;

/// The scene's enumerations hold GL's own values.
template <class Enum>
constexpr GLenum constant(Enum value) {
    return static_cast<GLenum>(value);
}

inline void setCapability(GLenum capability, bool on) {
    if (on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

/// GL takes offsets into a buffer as pointers.
inline const void* bufferOffset(std::int64_t bytes) {
    return reinterpret_cast<const void*>(static_cast<std::intptr_t>(bytes));
}

}  // namespace glassbox::gl

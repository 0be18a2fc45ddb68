#include "platform/headless_context.h"

#include <stdexcept>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "calls/limits.h"

namespace glassbox {

struct HeadlessContext::Handles {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLSurface surface = EGL_NO_SURFACE;
    EGLContext context = EGL_NO_CONTEXT;

    bool open(EGLDisplay candidate, Size size) {
        constexpr EGLint kConfig[] = {EGL_SURFACE_TYPE,
                                      EGL_PBUFFER_BIT,
                                      EGL_RENDERABLE_TYPE,
                                      EGL_OPENGL_BIT,
                                      EGL_RED_SIZE,
                                      8,
                                      EGL_GREEN_SIZE,
                                      8,
                                      EGL_BLUE_SIZE,
                                      8,
                                      EGL_NONE};
        constexpr EGLint kContext[] = {EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_NONE};
        const EGLint pbuffer[] = {EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
        display = candidate;
        EGLConfig config = nullptr;
        EGLint found = 0;
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
            !eglChooseConfig(display, kConfig, &config, 1, &found) || found == 0) {
            return false;
        }
        context = eglCreateContext(display, config, EGL_NO_CONTEXT, kContext);
        if (context == EGL_NO_CONTEXT) return false;
        surface = eglCreatePbufferSurface(display, config, pbuffer);
        return eglMakeCurrent(display, surface, surface, context) == EGL_TRUE;
    }
};

HeadlessContext::HeadlessContext(Size surface) : handles_(std::make_unique<Handles>()) {
    // Mesa has a platform for this; other vendors' default display works without a screen.
    EGLDisplay mesa = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!handles_->open(mesa, surface) &&
        !handles_->open(eglGetDisplay(EGL_DEFAULT_DISPLAY), surface)) {
        throw std::runtime_error(std::string(kNoDriverMessage));
    }
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(handles_->display, handles_->surface);
    eglDestroyContext(handles_->display, handles_->context);
}

HeadlessContext::Function HeadlessContext::load(const char* name) {
    return eglGetProcAddress(name);
}

}  // namespace glassbox

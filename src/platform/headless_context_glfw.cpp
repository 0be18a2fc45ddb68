// Windows and macOS have no EGL: there the context belongs to a window that is never shown.
#include <stdexcept>

#include "calls/limits.h"
#include "platform/core_window.h"
#include "platform/headless_context.h"

namespace glassbox {

struct HeadlessContext::Handles {
    GLFWwindow* window = nullptr;
};

HeadlessContext::HeadlessContext(Size surface) : handles_(std::make_unique<Handles>()) {
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
    if (glfwInit()) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        handles_->window = createCoreWindow(surface);
        glfwDefaultWindowHints();
    }
    if (!handles_->window) throw std::runtime_error(std::string(kNoDriverMessage));
    glfwMakeContextCurrent(handles_->window);
}

HeadlessContext::~HeadlessContext() { glfwDestroyWindow(handles_->window); }

HeadlessContext::Function HeadlessContext::load(const char* name) {
    return glfwGetProcAddress(name);
}

}  // namespace glassbox

#include <fmt/core.h>

#include "codegen/export/parts.h"

namespace glassbox::exporter {
namespace {

constexpr std::string_view kBuildNotes = R"(//
// It needs {}. On Debian 12:
//
//     sudo apt install {}
//
// Save it as scene.cpp, make a loader for OpenGL 3.3 core, and compile:
//
//     glad --api gl:core=3.3 --extensions= --reproducible --out-path glad c
//     cc -c glad/src/gl.c -Iglad/include
//     c++ -std=c++17 scene.cpp gl.o -Iglad/include -lglfw -o scene
)";

constexpr std::string_view kGlmIncludes = R"(#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
)";

constexpr std::string_view kCppReports =
    R"(// GL says nothing about a faulty shader unless it is asked.
void reportCompileErrors(GLuint shader) {
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return;
    char log[2048] = "";
    glGetShaderInfoLog(shader, sizeof(log), nullptr, log);
    std::fprintf(stderr, "A shader did not compile:\n%s\n", log);
}

void reportLinkErrors(GLuint program) {
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return;
    char log[2048] = "";
    glGetProgramInfoLog(program, sizeof(log), nullptr, log);
    std::fprintf(stderr, "A program did not link:\n%s\n", log);
}
)";

constexpr std::string_view kOpenWindow =
    R"(// Open a window with an OpenGL {0}.{1} core context, and find GL's functions.
glfwSetErrorCallback([](int, const char* message) {{ std::fprintf(stderr, "%s\n", message); }});
if (!glfwInit()) return 1;
glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, {0});
glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, {1});
glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS needs it.
GLFWwindow* window = glfwCreateWindow({2}, {3}, "Scene", nullptr, nullptr);
if (!window) return 1;
glfwMakeContextCurrent(window);
glfwSwapInterval(1);
if (!gladLoadGL(glfwGetProcAddress)) return 1;
)";

constexpr std::string_view kStartFrame = R"(int width = 0, height = 0;
glfwGetFramebufferSize(window, &width, &height);
if (width == 0 || height == 0) {  // Minimised.
    glfwWaitEvents();
    continue;
}
)";

void writeIncludes(const Parts& parts, SourceText& out) {
    const bool crowd = parts.needs.contains(Need::Crowd);
    if (crowd) out.line("#include <algorithm>");
    if (parts.needs.contains(Need::Array)) out.line("#include <array>");
    out.line("#include <cmath>");
    if (crowd) out.line("#include <cstdint>");
    out.line("#include <cstdio>");
    if (crowd) out.line("#include <vector>");
    out.blank();
    out.line("#include <glad/gl.h>  // Before GLFW.");
    out.line("#include <GLFW/glfw3.h>");
    if (parts.needs.contains(Need::Matrices)) out.lines(kGlmIncludes);
}

}  // namespace

std::string cppProgram(const Parts& parts) {
    SourceText out;
    out.comment("A scene exported from Glassbox.");
    const bool glm = parts.needs.contains(Need::Matrices);
    out.lines(
        fmt::format(kBuildNotes, glm ? "GLFW, glad 2 and GLM" : "GLFW and glad 2",
                    glm ? "libglfw3-dev python3-glad libglm-dev" : "libglfw3-dev python3-glad"));
    for (const std::string& note : parts.notes) {
        out.line("//");
        out.comment(note);
    }
    for (const std::string& warning : parts.warnings) {
        out.line("//");
        out.comment("Warning: " + warning);
    }
    out.blank();
    writeIncludes(parts, out);
    out.blank();
    out.append(parts.data);
    out.blank();
    out.lines(kCppReports);
    out.blank();

    out.open("int main()");
    out.lines(fmt::format(kOpenWindow, parts.glslVersion / 100, parts.glslVersion / 10 % 10,
                          parts.size.width, parts.size.height));
    out.blank();
    out.append(parts.setup);
    out.blank();
    out.comment("All of the above runs once. What follows runs for every picture.");
    out.open("while (!glfwWindowShouldClose(window))");
    out.lines(kStartFrame);
    if (parts.needs.contains(Need::Aspect)) {
        out.line("const float aspect = float(width) / float(height)" + parts.aspectFactor() + ";");
    }
    if (parts.needs.contains(Need::Time))
        out.line("const float time = float(glfwGetTime());  // In seconds.");
    out.blank();
    out.append(parts.frame);
    out.blank();
    out.lines("glfwSwapBuffers(window);\nglfwPollEvents();");
    out.close();
    out.blank();
    out.line("glfwTerminate();  // The context goes, and every GL object with it.");
    out.line("return 0;");
    out.close();
    return out.str();
}

}  // namespace glassbox::exporter

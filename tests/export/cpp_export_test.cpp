#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "export/export_cases.h"
#include "format/files.h"
#include "support/scratch_folder.h"

namespace glassbox {
namespace {

// Goes before the exported files, which stay as they are. It stops the clock, and saves the second
// picture, which also shows what state the first left behind.
constexpr std::string_view kCppHooks = R"(
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>
#include <glad/gl.h>
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
const char* pictureFile;
int pictures;
void savePicture(GLFWwindow* window) {
    if (++pictures < 2) return;
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    std::vector<char> pixels(4 * width * height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    std::FILE* file = std::fopen(pictureFile, "wb");
    std::fwrite(pixels.data(), 1, pixels.size(), file);
    std::fclose(file);
    glfwDestroyWindow(window);
}
#define glfwSwapBuffers savePicture
#define glfwWindowShouldClose(window) (pictures == 2)
#define glfwTerminate()  // The next program reuses the connection and the driver.
)";

std::string compilerCommand() {
    return fmt::format("'{}' -std=c++17 -I'{}/include'", GLASSBOX_COMPILER, GLASSBOX_GLAD_DIR);
}

// One program holds them all, each in a namespace, because compiling GLM's headers is slow.
TEST(CppExport, EveryLessonCompilesAndDrawsWhatRenderDoes) {
    const ScratchFolder folder;
    const std::vector<ExportCase> cases = exportCases(Language::Cpp);
    std::string all = fmt::format("{}#define glfwGetTime() {}\n", kCppHooks, kExportTime), calls;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        writeFile(folder / fmt::format("{}.cpp", i), cases[i].program.text);
        all += fmt::format("namespace case{0} {{\n#include \"{0}.cpp\"\n}}\n", i);
        calls += fmt::format(
            "pictures = 0; pictureFile = \"{0}.rgba\"; if (case{0}::main()) return 1;\n", i);
    }
    writeFile(folder / "all.cpp", all + "int main() {\n" + calls + "}\n");
    ASSERT_TRUE(runs(fmt::format("{} all.cpp -x c '{}/src/gl.c' -lglfw -o all", compilerCommand(),
                                 GLASSBOX_GLAD_DIR),
                     folder.path()));
    ASSERT_TRUE(runs("./all", folder.path()));
    for (std::size_t i = 0; i < cases.size(); ++i) {
        expectSamePicture(cases[i], readFile(folder / fmt::format("{}.rgba", i)), 4);
    }
}

TEST(CppExport, AFileIncludesAllThatItNeeds) {
    const ScratchFolder folder;
    const std::vector<ExportCase> cases = exportCases(Language::Cpp);
    const auto crowd = std::ranges::find_if(cases, [](const ExportCase& each) {
        return each.scene.crowd && each.scene.strategy.sortByState;
    });
    ASSERT_NE(crowd, cases.end());
    writeFile(folder / "first.cpp", cases[0].program.text);
    writeFile(folder / "crowd.cpp", crowd->program.text);
    writeFile(folder / "instanced.cpp",
              std::ranges::find(cases, "instanced", &ExportCase::name)->program.text);
    EXPECT_TRUE(
        runs(compilerCommand() + " -Wall -Wextra -Werror -fsyntax-only *.cpp", folder.path()));
}

}  // namespace
}  // namespace glassbox

#include <cstdlib>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/command_test.h"
#include "course/catalog.h"
#include "course/homework.h"
#include "course/lesson_file.h"
#include "glsl/translate.h"
#include "support/loop_scenes.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

using testing::HasSubstr;

class CutShort : public CommandTest {};

TEST_F(CutShort, RenderSaysSoOnlyOfALoopThatDoesNotEnd) {
    writeScene(folder / "endless.toml", squareRunning(kEndlessLoop));
    EXPECT_EQ(run({"render", file("endless.toml"), "-o", file("a.png"), "--size", "64x64"}), 0);
    EXPECT_THAT(err, HasSubstr("cut short: the loop at line 5 of the fragment shader of \"main\""));
    writeScene(folder / "blur.toml", sampleScene("shaders/blur31"));
    EXPECT_EQ(run({"render", file("blur.toml"), "-o", file("a.png"), "--size", "64x64"}), 0);
    EXPECT_EQ(err, "");
}

TEST_F(CutShort, HandoutAndCheckNameTheStepEvenIfItIsMeantSo) {
    std::string step = formatAsStep(squareRunning(kEndlessLoop));
    step.insert(step.find("editors"), "hold_findings = true\n");
    folder.write("loops.toml", "title = 'Loops'\n" + step);
    EXPECT_EQ(run({"handout", file("loops.toml"), "-o", file("a.html")}), 0);
    EXPECT_THAT(err, HasSubstr("loops.toml:3"));
    EXPECT_THAT(err, HasSubstr("cut short"));
    EXPECT_THAT(readFile(folder / "a.html"), HasSubstr("This picture was cut short."));
    EXPECT_EQ(run({"check", file("loops.toml")}), 0) << out;
    EXPECT_THAT(err, HasSubstr("cut short"));
}

TEST_F(CutShort, MarkSaysSoInTheRowAndTheSummary) {
    std::filesystem::create_directory(folder / "class");
    folder.write(
        "class/a.toml",
        formatHomework({"Learner A", "square", {{"stride", squareRunning(kEndlessLoop)}}}));
    ASSERT_EQ(std::system((std::string("'" GLASSBOX_PROGRAM "' mark square '") + file("class") +
                           "' -o '" + file("marks.csv") + "' > '" + file("said") + "'")
                              .c_str()),
              0);
    EXPECT_THAT(readFile(folder / "said"), HasSubstr("\"stride\": The picture was cut short"));
    EXPECT_THAT(readFile(folder / "marks.csv"), HasSubstr("The picture was cut short"));
}

TEST_F(CutShort, BenchHasNoLoopToCut) {
    const Scene crowd = Catalog().scene(kBenchmarkCrowd);
    ASSERT_FALSE(crowd.programs.empty());
    for (const Program& program : crowd.programs)
        EXPECT_FALSE(glsl::hasLoop(program.vertex) || glsl::hasLoop(program.fragment));
}

TEST(ExportedVersion, IsTheOneThatTheShadersAskFor) {
    const ScratchFolder folder;
    const std::string scene = GLASSBOX_SOURCE_DIR "/tests/data/shaders/v410-varying-location.toml";
    const auto exported = [&](const std::string& language, const std::string& name) {
        std::ostringstream said;
        const std::vector<std::string> arguments{"export", scene, "--to",
                                                 language, "-o",  toUtf8(folder / name)};
        EXPECT_EQ(runCommandLine(arguments, said, said, &testGpu()), 0);
        return readFile(folder / name);
    };
    const std::string cpp = exported("cpp", "a.cpp");
    EXPECT_THAT(cpp, HasSubstr("#version 410 core"));
    EXPECT_THAT(cpp, HasSubstr("GLFW_CONTEXT_VERSION_MAJOR, 4"));
    EXPECT_THAT(cpp, HasSubstr("GLFW_CONTEXT_VERSION_MINOR, 1"));
    EXPECT_THAT(exported("webgl", "a.html"), HasSubstr("asks for GLSL 410"));
}

}  // namespace
}  // namespace glassbox

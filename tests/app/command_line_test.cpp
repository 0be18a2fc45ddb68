#include <array>
#include <cstdlib>
#include <sstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "app/command_test.h"
#include "course/catalog.h"
#include "course/homework.h"
#include "format/png.h"
#include "format/share.h"
#include "support/guide_lesson.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

class CommandLine : public CommandTest {};

TEST_F(CommandLine, HelpShowsExamplesAndVersionANumber) {
    EXPECT_EQ(run({"--help"}), 0);
    EXPECT_NE(out.find("glassbox render star"), std::string::npos);
    EXPECT_EQ(run({"--version"}), 0);
    EXPECT_TRUE(out.starts_with("glassbox 0.")) << out;
}

TEST_F(CommandLine, NoFileIsWrittenUnderTheNameOfAnotherKind) {
    EXPECT_EQ(run({"render", "star", "-o", file("star.JPG")}), 2);
    EXPECT_NE(err.find("End the name in .png"), std::string::npos) << err;
    EXPECT_EQ(run({"handout", "star", "-o", file("star.pdf")}), 2);
    EXPECT_EQ(run({"export", "star", "--to", "webgl", "-o", file("star.cpp")}), 2);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    EXPECT_EQ(run({"export", "star", "--to", "cpp", "-o", file("star.cc")}), 0);
}

TEST_F(CommandLine, ExportWritesTheProgramAndPrintsItsWarnings) {
    ASSERT_EQ(run({"export", "star", "--to", "cpp", "-o", file("a.cpp"), "--size", "64x32"}), 0);
    EXPECT_NE(readFile(folder / "a.cpp").find("glfwCreateWindow(64, 32,"), std::string::npos);
    EXPECT_EQ(err, "");
    const std::string misaligned = GLASSBOX_SOURCE_DIR "/tests/data/mistakes/stride-in-floats.toml";
    ASSERT_EQ(run({"export", misaligned, "--to", "webgl", "-o", file("a.html")}), 0);
    EXPECT_NE(err.find("raises gl.INVALID_OPERATION"), std::string::npos) << err;
    EXPECT_EQ(run({"export", "star", "--to", "rust", "-o", file("a.rs")}), 2);
}

TEST_F(CommandLine, ListsBuiltInLessonsAndThoseOfAFolder) {
    folder.write("lines.toml", guideLesson());
    ASSERT_EQ(run({"list", "--json", "--lessons", toUtf8(folder.path())}), 0) << err;
    const nlohmann::json lessons = nlohmann::json::parse(out);
    EXPECT_EQ(lessons.front()["id"], "triangle");
    EXPECT_EQ(lessons.back()["steps"][2]["title"], "Close it");
}

TEST_F(CommandLine, RendersAtTheScenesShapeUnlessGivenASize) {
    const Scene scene = Catalog().scene("objects:2");
    ASSERT_EQ(run({"render", "objects:2", "-o", file("a.png")}), 0) << err;
    EXPECT_TRUE(readFile(folder / "a.png") == encodePng(testGpu().render(scene, {{625, 500}})));
    ASSERT_EQ(run({"render", "objects:2", "-o", file("a.png"), "--size", "64x48", "--time", "2"}),
              0);
    EXPECT_TRUE(readFile(folder / "a.png") == encodePng(testGpu().render(scene, {{64, 48}, 2})));
}

TEST_F(CommandLine, UnusableInputGivesStatusTwoAndKeepsTheOldOutput) {
    const std::string kept = toUtf8(folder.write("kept.toml", guideLesson()));
    const std::vector<std::string> commands[] = {
        {"render", "star"},
        {"render", "star:99", "-o", kept},
        {"render", file("absent.toml"), "-o", kept},
        {"render", "star", "-o", kept, "--size", "8193x1"},
        {"render", "star", "-o", kept, "--size", "500"},
        {"render", "star", "-o", kept, "--time", "nan"},
        {"render", "star", "-o", file("absent/a.png")},
        {"render", kept, "-o", kept},
        {"handout", kept, "-o", kept},
        {"render", kept + ":2", "-o", kept},
        {"explain", kept + ":2", "--fix", kept},
        {"export", "lines", "--lessons", toUtf8(folder.path()), "--to", "cpp", "-o", kept},
        {kept, "--screenshot", kept},
        {"mark", "star", file("absent"), "-o", kept},
        {"mark", "star", toUtf8(folder.path()), "-o", kept},
        {"check", file("absent.toml")}};
    for (const std::vector<std::string>& command : commands) {
        EXPECT_EQ(run(command), 2) << testing::PrintToString(command);
        EXPECT_NE(err, "");
    }
    EXPECT_EQ(readFile(toPath(kept)), guideLesson());
}

TEST_F(CommandLine, CheckGoesOnPastABrokenLesson) {
    folder.write("good.toml", guideLesson());
    folder.write("bad.toml", guideLesson("hints", "hint"));
    EXPECT_EQ(run({"check", file("good.toml")}), 0) << out;
    EXPECT_EQ(run({"check", file("bad.toml"), file("good.toml")}), 1);
    EXPECT_TRUE(out.starts_with(file("bad.toml") + ":45:1: error: ")) << out;
    EXPECT_NE(out.find("no problems"), std::string::npos);
}

// Marking copies its process, which one with an open GL context cannot do, so this runs the
// program.
TEST_F(CommandLine, MarksAFolderWithADamagedFileInIt) {
    const Step step = Catalog().openLesson("star")->steps.back();
    std::filesystem::create_directories(folder / "in/b/unpacked");
    folder.write("in/a.toml", "name = ");
    folder.write("in/b/unpacked/work.toml",
                 formatHomework({"Zoë", "star", {{step.id, step.exercise->solution}}}));
    const std::string command = "\"" GLASSBOX_PROGRAM "\" mark star \"" + file("in") + "\" -o \"" +
                                file("marks.csv") + "\" > \"" + file("summary") + "\" 2>&1";
    ASSERT_EQ(std::system(command.c_str()), 0);
    const std::string csv = readFile(folder / "marks.csv");
    EXPECT_NE(csv.find("\"a.toml\",\"\",,,,\"Cannot be read (line 1)"), std::string::npos) << csv;
    EXPECT_NE(csv.find("work.toml\",\"Zoë\",,1,1,"), std::string::npos) << csv;
    EXPECT_TRUE(readFile(folder / "summary").starts_with("Marked 1 of 2")) << "and no progress bar";
}

// Info-ZIP made the archive, laid out as course platforms do.
TEST_F(CommandLine, MarksTheZipOfACoursePlatform) {
    const std::string command = "\"" GLASSBOX_PROGRAM "\" mark square \"" GLASSBOX_SOURCE_DIR
                                "/tests/data/submissions.zip\" -o \"" +
                                file("marks.csv") + "\" > \"" + file("summary") + "\"";
    ASSERT_EQ(std::system(command.c_str()), 0);
    const std::string csv = readFile(folder / "marks.csv");
    EXPECT_EQ(
        csv.substr(csv.find('\n') + 1),
        "\"Learner A_1_assignsubmission_file_/square.toml\",\"Learner A\",,,1,1,\"\",,,\r\n"
        "\"Learner B_2_assignsubmission_file_/\uFFFDbung.toml\",\"Learner B\",,,0,0,\"\",,,\r\n");
}

TEST_F(CommandLine, AFileOfAnotherKindIsNamedForWhatItIs) {
    const std::string png = encodePng(testGpu().render(sandboxScene(), {{4, 4}}));
    const std::array<std::string, 3> cases[] = {
        {"a.png", png, "a PNG image"},
        {"picture.toml", png, "a PNG image"},
        {"cube.obj", "# Blender\nv 0.0 1.0 0.0\nf 1 1 1\n", "a 3D model"},
        {"main.cpp", "// format = 1\nint main() {}\n", "C or C++ source code"},
        {"empty.h", "#pragma once\n", "C or C++ source code"},
        {"download.toml", "\n<!DOCTYPE html><title>Sign in</title>", "a web page"},
        {"report.docx", "PK\3\4", "an office document"},
        {"notes.txt", "See you on Monday.", "other text"}};
    for (const auto& [name, bytes, kind] : cases) {
        folder.write(name, bytes);
        for (const char* command : {"explain", "check"}) {
            EXPECT_EQ(run({command, file(name)}), 2) << name;
            EXPECT_NE(err.find("This is " + kind + ", not"), std::string::npos) << err;
        }
    }
    folder.write("link.txt",
                 "Try https://example.org/#" + toShareLine(sandboxScene()) + " today\r\n");
    EXPECT_EQ(run({"explain", file("link.txt")}), 0) << err;
}

TEST_F(CommandLine, TextFromAFileCannotCommandTheTerminal) {
    folder.write("lines.toml", guideLesson("\"Lines\"", R"("A\u001b[2JB")"));
    ASSERT_EQ(run({"list", "--lessons", toUtf8(folder.path())}), 0) << err;
    EXPECT_NE(out.find("lines: A [2JB\n"), std::string::npos) << out;
}

}  // namespace
}  // namespace glassbox

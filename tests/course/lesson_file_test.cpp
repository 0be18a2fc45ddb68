#include "course/lesson_file.h"

#include <gtest/gtest.h>

#include "course/catalog.h"
#include "course/exercise.h"
#include "course/handout.h"
#include "course/homework.h"
#include "course/review.h"
#include "format/scene_file.h"
#include "format/share.h"
#include "support/guide_lesson.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

std::string problemsOf(const std::string& text) {
    try {
        std::string problems;
        for (const Remark& remark : reviewLesson(parseLesson(text, "l.toml"), testGpu())) {
            problems += describe(remark.place) + ": " + remark.message + "\n";
        }
        return problems;
    } catch (const FileError& error) {
        return error.what();
    }
}

void saveLater(const std::filesystem::path& file, const std::string& text) {
    const auto saved = std::filesystem::last_write_time(file);
    writeFile(file, text);
    std::filesystem::last_write_time(file, saved + std::chrono::seconds(2));
}

TEST(Guide, ItsLessonHasNoProblemAndResolvesEachStep) {
    EXPECT_EQ(problemsOf(guideLesson()), "");
    const Lesson lesson = parseLesson(guideLesson(), "lines.toml");
    ASSERT_EQ(lesson.steps.size(), 3U);
    EXPECT_EQ(lesson.steps[0].id, "two-at-a-time");
    EXPECT_TRUE(lesson.steps[1].scene == lesson.steps[0].scene);
    EXPECT_EQ(lesson.steps[1].prediction->after.draws[0].range.mode, Mode::LineStrip);
    EXPECT_EQ(lesson.steps[2].exercise->cheat->draws[0].range.count, 5);
}

TEST(Guide, TheSceneFormatsExampleDrawsATriangle) {
    const Scene scene = parseScene(firstTomlBlock("scene-format.md"));
    EXPECT_NEAR(static_cast<double>(countUnlike(testGpu().render(scene, {}), {0, 0, 0, 255})),
                70'312, 400);
}

TEST(LessonFile, MistakesAreReportedWithTheirLine) {
    const struct {
        std::string from, to, place, cause;
    } cases[] = {
        {"\"position.vert\"", "\"absent.vert\"", "l.toml:8:", "no file \"absent.vert\""},
        {"\"position.vert\"", "\"../secret.vert\"", "l.toml:8:", "inside the lesson's folder"},
        {"scene = \"corners\"", "scene = \"corner\"", "l.toml:14:", "Did you mean \"corners\"?"},
        {"scene = \"corners\"", "", "l.toml:11:", "needs \"scene\""},
        {"editors = [\"geometry\"]", "editor = []", "l.toml:15:", "Did you mean \"editors\"?"},
        {"[\"primitives\"]", "[\"primitive\"]", "l.toml:19:", "Did you mean \"primitives\"?"},
        {"set.draw.0.mode", "set.draw.0.mod", "l.toml:23:", "Did you mean \"draw.0.mode\"?"},
        {"answer = \"B\"", "answer = \"C\"", "l.toml:24:", "from A to B"},
        {"answer = \"B\"", "answer = \"A\"", "l.toml:21:", "not what is revealed"},
        {"\"LINE_LOOP\"\nwhy", "\"LINE_STRIP\"\nwhy", "l.toml:21:", "same picture"},
        {"id = \"close\"", "id = \"a-strip\"", "l.toml:35:", "Another step"},
        {"spotlight = \"draw.0", "spotlight = \"draw.1", "l.toml:39:", "no field"},
        {"{ picture = true }", "{ pictrue = true }", "l.toml:43:", "Did you mean \"picture\"?"},
        {"{ picture = true }", "{ drawn = 3 }", "l.toml:41:", "starting scene already passes"},
        {"{ picture = true }", "{ max_bytes = 8 }", "l.toml:41:", "solution fails"},
        {"unchanged = \"buffer\"", "unchanged = \"mesh\"", "l.toml:41:", "cheat passes"},
        {"size = 2", "size = 7", "l.toml:11:", "mesh.shape.attribute.0.size"},
    };
    for (const auto& [from, to, place, cause] : cases) {
        const std::string problems = problemsOf(guideLesson(from, to));
        EXPECT_TRUE(problems.starts_with(place)) << problems;
        EXPECT_NE(problems.find(cause), std::string::npos) << problems;
    }
}

TEST(LessonFile, TheUsualSlipsAreToldWhatToWriteInstead) {
    const struct {
        std::string from, to, advice;
    } cases[] = {
        {"[[step]]", "[step]", "double brackets"},
        {"[[step]]", "[[steps]]", "starts with [[step]]"},
        {"[[step]]\ntitle = \"A", "title = \"A", "missing above it"},
        {"[step.exercise]", "[exercise]", "[step.exercise]"},
        {"[step.exercise]", "[[step.exercise]]", "single brackets"},
        {"[step.exercise]", "", "under [step.exercise]"},
        {"[[step.predict.choice]]", "[[step.choice]]", "[[step.predict.choice]]"},
        {"answer =", "editors = []\nanswer =", "under [[step]]"},
        {"set.draw.0.mode", "draw.0.mode", "set.draw"},
        {"set.draw.0.mode", "set.draw[0].mode", "draw.0.count"},
        {"set.draw.0.mode", "set.cull", "Did you mean \"state.cull\"?"},
        {"unchanged = \"buffer\"", "unchanged = \"vertices\"", "Did you mean \"buffer.vertices\"?"},
        {"answer = \"B\"", "answer = 2", "letter, from A to B"},
        {"[{ picture = true }]", "[\"picture\"]", "such as [{ picture = true }"},
        {"picture = true\n", "picture = True\n", "small letters"},
        {"Drag vertex", "\nDrag vertex", "three quotes"},
        {"Drag vertex", "\\alpha", "backslash twice"},
        {", mode =", ",\nmode =", "end on the line"},
        {"editors =", "// editors =", "starts with #"},
        {"gold.frag", "golde.frag", "Did you mean \"gold.frag\"?"},
        {"Drag vertex", "[Count](draw.0.cuont)", "leads nowhere"},
        {"Drag vertex", "![A plot](plot.png)", "not shown"},
        {"size = 2", "size = 7", "add hold_findings = true"},
    };
    for (const auto& [from, to, advice] : cases) {
        const std::string problems = problemsOf(guideLesson(from, to));
        EXPECT_NE(problems.find(advice), std::string::npos) << to << ": " << problems;
    }
    EXPECT_EQ(problemsOf(guideLesson("Drag", "[Count](draw.0.count) [web](https://example.org)")),
              "");
}

TEST(LessonFile, APredictionMayStartBrokenIfItsRevealRepairsIt) {
    const std::string broken = "set.mesh.shape.attribute.0.size = 7\n[step.predict]\n";
    Lesson lesson = parseLesson(
        guideLesson("[step.predict]", broken + "set.mesh.shape.attribute.0.size = 2"), "l");
    lesson.steps.pop_back();
    EXPECT_TRUE(reviewLesson(lesson, testGpu()).empty());
    lesson.steps[1].prediction->after = lesson.steps[1].scene;
    EXPECT_NE(reviewLesson(lesson, testGpu()).at(0).message.find("attribute.0.size"),
              std::string::npos);
}

TEST(LessonFile, ReplacingPartsOfABaseCannotLeaveANameDangling) {
    const std::string derived =
        "[scene.other]\nfrom = 'corners'\nbuffer = [{ name = 'b', data = [] }]\n[[step]]";
    EXPECT_NE(problemsOf(guideLesson("[[step]]", derived)).find("no buffer named \"vertices\""),
              std::string::npos);
}

TEST(Checkers, EachPassesAndFailsOnItsOwnMeasure) {
    const std::pair<std::string, bool> cases[] = {{"covers = [0.3, -0.3]", true},
                                                  {"covers = [0.3, 0.9]", false},
                                                  {"avoids = [0.3, 0.9]", true},
                                                  {"avoids = [0.3, -0.3]", false},
                                                  {"drawn = 2", true},
                                                  {"culled = 1", false},
                                                  {"all_front = true", true},
                                                  {"unclipped = true", true},
                                                  {"no_warnings = true", true},
                                                  {"max_bytes = 32", true},
                                                  {"max_bytes = 31", false},
                                                  {"max_vertices = 3", false},
                                                  {"max_draws = 1", true},
                                                  {"max_calls = 2", false},
                                                  {"max_binds = 2", true},
                                                  {"only = 'draw'", true},
                                                  {"only = 'state'", false},
                                                  {"outline = true", false}};
    for (const auto& [check, passes] : cases) {
        const Step step = parseLesson(guideLesson("picture = true }", check + " }"), "l").steps[2];
        Scene square = step.scene;
        square.draws[0].range.mode = Mode::TriangleFan;
        EXPECT_EQ(Grader(step, testGpu()).grade(square).passed, passes) << check;
    }
}

TEST(Catalog, OpensFilesLessonsStepsAndSharedLines) {
    const ScratchFolder folder;
    const std::string lesson = toUtf8(folder.write("Übung.toml", guideLesson()));
    const std::string scene = toUtf8(folder.write("scene.toml", formatScene(sandboxScene())));
    Catalog catalog;
    EXPECT_EQ(std::get<StepRef>(catalog.open("square:4")), (StepRef{3, 3}));
    EXPECT_EQ(std::get<StepRef>(catalog.open("square:stride")), (StepRef{3, 3}));
    EXPECT_TRUE(catalog.scene(scene) == sandboxScene());
    EXPECT_TRUE(catalog.scene(toShareLine(sandboxScene())) == sandboxScene());
    for (const char* wrong : {"square:0", "square:99", "square:", "squre", "absent.toml", ""}) {
        EXPECT_THROW(catalog.open(wrong), FileError) << wrong;
    }
    EXPECT_FALSE(catalog.watchesFiles());
    EXPECT_EQ(std::get<StepRef>(catalog.open(lesson + ":2")), (StepRef{6, 1}));
    catalog.addFolder(folder.path());
    EXPECT_EQ(catalog.size(), 7U) << "the same lesson again, and a scene that is none";
}

TEST(Catalog, OpensAnAnswerInHomeworkWithoutOfferingToSaveOverIt) {
    const ScratchFolder folder;
    Homework homework{.name = "A", .lesson = "culling", .answers = {{"wall", sandboxScene()}}};
    const std::string one = toUtf8(folder.write("one.toml", formatHomework(homework)));
    homework.answers["mirror"] = Scene();
    const std::string two = toUtf8(folder.write("two.toml", formatHomework(homework)));
    Catalog catalog;
    EXPECT_TRUE(catalog.scene(one) == sandboxScene());
    EXPECT_TRUE(catalog.scene(two + ":wall") == sandboxScene());
    EXPECT_TRUE(std::get<SceneFile>(catalog.open(one + ":wall")).path.empty());
    EXPECT_TRUE(std::get<Answers>(catalog.open(two)).homework == homework);
    EXPECT_THROW(catalog.scene(two), FileError);
    EXPECT_THROW(catalog.open(one + ":mirror"), FileError);
}

TEST(Catalog, ReloadsOnSaveAndKeepsTheLastGoodVersion) {
    const ScratchFolder folder;
    const auto shader = folder.write("gold.frag", "\xEF\xBB\xBFone\r\n");
    const auto file = folder.write("lines.toml", guideLesson());
    Catalog catalog;
    const std::size_t index = catalog.add(file);
    const auto fragment = [&] {
        return catalog.lesson(index)->steps[0].scene.programs[0].fragment;
    };
    EXPECT_EQ(fragment(), "one\n");
    EXPECT_TRUE(catalog.reload().empty());

    saveLater(shader, "two\n");
    EXPECT_EQ(catalog.reload(), std::vector{index});
    EXPECT_EQ(fragment(), "two\n");

    saveLater(file, "title = ");
    EXPECT_TRUE(catalog.reload().empty());
    EXPECT_NE(catalog.mistake().find("lines.toml:1"), std::string::npos);
    EXPECT_EQ(catalog.title(index), "Lines");

    saveLater(file, guideLesson("\"Lines\"", "\"Segments\""));
    catalog.add(file);
    EXPECT_EQ(catalog.title(index), "Segments");
    EXPECT_EQ(catalog.mistake(), "") << "once the mended file has been dropped";
}

TEST(Catalog, HostsEachGoodLessonWhateverIsWrongWithOthers) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "week 2");
    Catalog catalog;
    const std::vector<FileError> errors = catalog.addHosted(
        {folder.write("typo.toml", guideLesson("[[step]]", "[[step]")),
         folder.write("week 2/lines.toml", guideLesson("gold.frag", "shaders/mine.frag")),
         folder.write("week 2/mine.frag", "// Dropped without its folder.")});
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_TRUE(errors[0].place.file.ends_with("typo.toml"));
    ASSERT_EQ(catalog.size(), 7U);
    EXPECT_TRUE(catalog.isPublic(6));
    EXPECT_TRUE(catalog.lesson(6)->steps[0].scene.programs[0].fragment.starts_with("// Dropped"));
}

TEST(Handout, HoldsAnswersOnlyOnRequest) {
    const Lesson lesson = parseLesson(guideLesson(), "lines.toml");
    const std::string questions = makeHandout(lesson, testGpu(), false);
    const std::string withKey = makeHandout(lesson, testGpu(), true);
    EXPECT_NE(questions.find("<strong>pairs</strong>"), std::string::npos);
    EXPECT_NE(questions.find("src=\"data:image/png;base64,iVBORw0KGgo"), std::string::npos);
    for (const char* secret : {"The answer is B", "Four vertices make three lines", "LINE_LOOP"}) {
        EXPECT_EQ(questions.find(secret), std::string::npos) << secret;
        EXPECT_NE(withKey.find(secret), std::string::npos) << secret;
    }
}

TEST(Handout, NumbersTheVerticesAndListsTheCallsThatDecideThePicture) {
    Lesson lesson = parseLesson(guideLesson(), "lines.toml");
    lesson.steps[1].scene.state.raster.cull = true;
    lesson.steps[2].scene.forgotten = {"glLinkProgram program.main"};
    const std::string html = makeHandout(lesson, testGpu(), false);
    for (const char* part : {R"(left: 80%; top: 80%">1<)", "glEnable(GL_CULL_FACE);",
                             "glDrawArrays(GL_LINES, 0, 4);", "// glLinkProgram("}) {
        EXPECT_NE(html.find(part), std::string::npos) << part;
    }
    EXPECT_EQ(html.find("glClear"), std::string::npos);
}

TEST(Handout, LessonTextStaysText) {
    const std::string typed =
        "<script>\"x\"</script> [link](javascript:go) ![photo](http://example.org/a)";
    Lesson lesson = parseLesson(guideLesson(), "lines.toml");
    lesson.title = lesson.steps[0].title = lesson.steps[0].text = typed;
    lesson.steps[1].prediction->choices[0].why = lesson.steps[1].scene.buffers[0].columns[0] =
        typed;
    lesson.steps[2].exercise->hints[0] = lesson.steps[2].exercise->checks[0].label = typed;
    const std::string html = makeHandout(lesson, testGpu(), true);
    for (const char* active : {"<script", "href=", "src=\"http"}) {
        EXPECT_EQ(html.find(active), std::string::npos) << active;
    }
    EXPECT_NE(html.find("&lt;script&gt;&quot;x&quot;&lt;/script&gt; link photo"),
              std::string::npos);
}

TEST(LessonFile, ALinkCannotBringInAFileFromOutsideItsFolder) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder / "lesson");
    const auto file = folder.write("lesson/lines.toml", guideLesson());
    std::error_code unsupported;
    std::filesystem::create_symlink(folder.write("private", "secret"), folder / "lesson/gold.frag",
                                    unsupported);
    if (unsupported) GTEST_SKIP() << unsupported.message();
    EXPECT_THROW(readLesson(file), FileError);
}

TEST(Handout, PrintsTheTypeAndEveryDigitOfAnIndex) {
    Lesson lesson = parseLesson(guideLesson(), "lines.toml");
    const double restart[] = {4294967295};
    lesson.steps[1].scene.buffers.push_back({"indices", {}, {Scalar::U32}, restart});
    const std::string html = makeHandout(lesson, testGpu(), false);
    EXPECT_NE(html.find("<td>4294967295"), std::string::npos);
    EXPECT_NE(html.find("indices: u32"), std::string::npos);
}

}  // namespace
}  // namespace glassbox

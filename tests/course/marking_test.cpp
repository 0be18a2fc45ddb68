#include "course/marking.h"

#include <thread>

#include <gtest/gtest.h>

#include "course/catalog.h"
#include "course/homework.h"
#include "format/files.h"
#include "platform/worker.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

class Marking : public testing::Test {
protected:
    MarkedFile mark(const std::string& text) {
        return {"a.toml", marker.mark("a.toml", [&] { return text; })};
    }

    const std::shared_ptr<const Lesson> lesson = Catalog().openLesson("culling");
    const Step& mirror = *exercisesOf(*lesson)[0];
    const Step& wall = *exercisesOf(*lesson)[1];
    Marker marker{*lesson, testGpu()};
};

TEST_F(Marking, HomeworkReadsBackAsItWasSaved) {
    const Homework homework{"Zoë \"Z\" O'Neil\n",
                            "culling",
                            {{"a.b c", mirror.scene}, {"wall", wall.scene}, {"x", {}}},
                            std::set<std::string>{"wall", "a\"b"}};
    EXPECT_TRUE(parseHomework(formatHomework(homework), "h") == homework);
}

TEST_F(Marking, TrustsOnlyTheScenes) {
    const std::string claims = "passed = true\ntotal = 2\n";
    const std::vector files{
        mark(claims +
             formatHomework(
                 {"A", "culling", {{"mirror", mirror.scene}, {"wall", *wall.exercise->cheat}}})),
        mark(formatHomework({"B",
                             "culling",
                             {{"mirror", *mirror.exercise->alternative}},
                             std::set<std::string>{"wall"}})),
        mark(formatHomework({"C", "star"})), mark("")};
    EXPECT_EQ(formatMarks(*lesson, files),
              "\xEF\xBB\xBF"
              "file,name,\"mirror\",\"wall\",total,problem,\"shown mirror\",\"shown wall\"\r\n"
              "\"a.toml\",\"A\",0,0,0,\"\",,\r\n"
              "\"a.toml\",\"B\",1,,1,\"\",0,1\r\n"
              "\"a.toml\",\"C\",,,,\"This is homework for the lesson \"\"star\"\".\",,\r\n"
              "\"a.toml\",\"\",,,,\"Cannot be read (line 1): The file is empty.\",,\r\n");
    ASSERT_FALSE(files[0].submission.findings.empty());
    const std::string summary = summariseMarks(*lesson, files);
    EXPECT_TRUE(summary.starts_with("Marked 2 of 4 files.")) << summary;
    EXPECT_NE(summary.find("    1  " + files[0].submission.findings.begin()->first),
              std::string::npos);
}

TEST_F(Marking, NamesCausesThatOnlyDrawingShows) {
    Scene unseen = mirror.exercise->solution;
    unseen.state.raster.blend = true;
    unseen.state.raster.blendFunc = {BlendFactor::Zero, BlendFactor::One};
    const MarkedFile marked = mark(formatHomework({"A", "culling", {{"mirror", unseen}}}));
    EXPECT_TRUE(marked.submission.findings.contains("blended-away"));
}

TEST_F(Marking, SaysWhatAStrayFileIsAndWhoHandedInTwice) {
    const std::vector files{mark(formatHomework({"Zo\u00EB \u00D6z", "culling"})),
                            mark(formatHomework({" ZOE\u0308  \u00F6z", "culling"})),
                            mark("PK\3\4\xFF"), mark("%PDF-1.7\n\xFF")};
    const std::string summary = summariseMarks(*lesson, files);
    for (const char* words : {"same name in it as a.toml:  ZOE", "zip archive", "is a PDF"})
        EXPECT_NE(summary.find(words), std::string::npos) << summary;
}

TEST_F(Marking, ReadsWhatNotepadCallsUnicode) {
    const std::string text =
        formatHomework({"Zoë 😀", "culling", {{"mirror", mirror.exercise->solution}}});
    std::string little = "\xFF\xFE", big = "\xFE\xFF";
    for (const char16_t unit : toPath(text).u16string()) {
        little += {static_cast<char>(unit % 256), static_cast<char>(unit / 256)};
        big += {static_cast<char>(unit / 256), static_cast<char>(unit % 256)};
    }
    for (const std::string& bytes : {little, big}) {
        EXPECT_EQ(mark(bytes).submission.name, "Zoë 😀");
        EXPECT_EQ(mark(bytes).submission.marks, (std::vector{Mark::Passed, Mark::Missing}));
    }
}

TEST(WrongAnswers, ThatGiveTheRightPictureAreNotPassed) {
    for (const std::string id : {"square", "triangle"}) {
        const std::shared_ptr<const Lesson> lesson = Catalog().openLesson(id);
        const std::string file = GLASSBOX_SOURCE_DIR "/tests/data/wrong-answers/" + id + ".toml";
        const Submission marked =
            Marker(*lesson, testGpu()).mark(file, [&] { return readFile(file); });
        EXPECT_EQ(marked.marks.back(), Mark::Failed) << id;
    }
}

TEST_F(Marking, NamesStayTextInASpreadsheet) {
    const std::pair<std::string, std::string> cells[] = {
        {"=SUM(1,2)", "\"'=SUM(1,2)\""}, {"\t@a", "\"' @a\""},      {"-1+2", "\"'-1+2\""},
        {"00123", "\"'00123\""},         {"a\"\nb", "\"a\"\" b\""}, {"Zoë 2", "\"Zoë 2\""}};
    for (const auto& [name, cell] : cells) {
        const std::string csv = formatMarks(*lesson, {{"f", {.name = name}}});
        EXPECT_NE(csv.find("\"f\"," + cell + ","), std::string::npos) << csv;
    }
}

#ifdef __linux__
TEST(Worker, AJobThatStallsOrDiesStopsNoOther) {
    const std::string large(200'000, 'x');  // More than a pipe holds.
    const Job job = [&](std::size_t index) {
        if (index == 1) std::this_thread::sleep_for(std::chrono::hours(1));
        if (index == 2) std::_Exit(1);
        return index == 0 ? "first" : large + std::to_string(index);
    };
    std::vector<std::pair<JobEnd, std::string>> reports;
    const auto report = [&](std::size_t, JobEnd end, const std::string& result) {
        reports.emplace_back(end, result);
    };
    runInWorker(60, job, report, std::chrono::seconds(2));
    std::vector<std::pair<JobEnd, std::string>> expected{
        {JobEnd::Done, "first"}, {JobEnd::Stalled, ""}, {JobEnd::Crashed, ""}};
    while (expected.size() < 60)
        expected.emplace_back(JobEnd::Done, large + std::to_string(expected.size()));
    EXPECT_TRUE(reports == expected);
}
#endif

}  // namespace
}  // namespace glassbox

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "course/lesson_file.h"
#include "format/scene_file.h"
#include "format/share.h"
#include "support/scratch_folder.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

constexpr std::string_view kQuizLesson = R"(format = 1
id = "quiz"
title = "Quiz"

[scene.triangle]
buffer = [{ name = "vertices", columns = ["x", "y"], data = [-0.5, -0.5, 0.5, -0.5, 0, 0.5] }]
mesh = [{ name = "shape", attribute = [{ name = "position", buffer = "vertices", size = 2 }] }]
program = [{ name = "main", vertex = { file = "position.vert" }, fragment = { file = "red.frag" } }]
draw = [{ program = "main", mesh = "shape", mode = "TRIANGLES", count = 3 }]

[[step]]
id = "ask"
title = "Ask"
text = "A **stride** is 100%s <b>safe</b>. See [the count](draw.0.count)."
scene = "triangle"

[step.predict]
question = "What does a count of 2 draw?"
set.draw.0.count = 2
answer = "B"
choice = [{ text = "A line", why = "No." }, { picture = true, why = "Yes." }]

[[step.stop]]
text = "Six"
set.draw.0.count = 6

[[step]]
id = "repair"
title = "Repair"
text = "It is gone."
scene = "triangle"
set.draw.0.count = 1
editors = ["draw"]
hold_findings = true

[step.exercise]
goal = "Bring it back."
checks = [{ picture = true }]
hints = ["Count.", "Count to three."]
solution.set.draw.0.count = 3
)";

class Classroom : public testing::Test {
protected:
    std::string step(int number) const { return fmt::format("{}:{}", toUtf8(file), number); }
    /// As a text editor saves it, some time later.
    void rewrite(std::string_view from, std::string_view to) {
        std::string text(kQuizLesson);
        const auto saved = std::filesystem::last_write_time(file);
        writeFile(file, text.replace(text.find(from), from.size(), to));
        std::filesystem::last_write_time(file, saved + std::chrono::seconds(2));
    }
    static std::int64_t count(UiDriver& ui) { return ui.scene().draws[0].range.count; }

    ScratchFolder folder;
    std::filesystem::path file = folder.write("quiz.toml", kQuizLesson);
};

TEST_F(Classroom, AResultStaysHiddenUntilItIsRevealed) {
    UiDriver ui(step(1));
    ui.click("question.A");
    EXPECT_EQ(ui.workspace().work().choice, 0U);
    EXPECT_EQ(count(ui), 3);
    EXPECT_FALSE(ui.has("question.answer"));

    ui.click("action.next");
    EXPECT_EQ(count(ui), 2);
    EXPECT_TRUE(ui.has("question.answer"));
    ui.click("question.before");
    EXPECT_EQ(count(ui), 3);
    ui.click("question.after");
    EXPECT_EQ(count(ui), 2);
}

TEST_F(Classroom, HandsAreCountedByMouseOrKey) {
    UiDriver ui(step(1));
    ui.press(ImGuiKey_F5);
    ui.click("more.tally.B");
    ui.click("more.tally.B");
    ui.press(withShift(ImGuiKey_1));
    ui.press(withShift(ImGuiKey_2));
    ui.click("less.tally.A");
    EXPECT_EQ(ui.workspace().work().tally, (std::array{0, 3, 0, 0}));
    EXPECT_EQ(ui.workspace().work().choice, std::nullopt);
}

TEST_F(Classroom, TheRemoteGoesThroughTheRevealAndTheStopsAndBack) {
    UiDriver ui(step(1));
    for (const std::int64_t expected : {2, 6, 1}) {
        ui.press(ImGuiKey_PageDown);
        EXPECT_EQ(count(ui), expected);
    }
    for (const std::int64_t expected : {6, 2, 3}) {
        ui.press(ImGuiKey_PageUp);
        EXPECT_EQ(count(ui), expected);
    }
    EXPECT_TRUE(ui.workspace().work().awaitsReveal());
}

TEST_F(Classroom, TheNextClassIsAskedAgain) {
    MemoryStorage storage;
    UiDriver(step(1), UiDriver::kProjector, &storage).press(ImGuiKey_PageDown);
    UiDriver ui(step(1), UiDriver::kProjector, &storage);
    EXPECT_TRUE(ui.workspace().work().awaitsReveal());
    EXPECT_EQ(count(ui), 3);
}

TEST_F(Classroom, ALinkInTheTextGoesToItsControl) {
    UiDriver ui(step(1));
    EXPECT_FALSE(ui.has("draw.0.count"));
    ui.click("link.draw.0.count");
    EXPECT_TRUE(ui.has("draw.0.count"));
}

TEST_F(Classroom, ATermExplainsItselfWhenThePointerRests) {
    UiDriver ui(step(1));
    ui.hover("lesson.term");
    const Image before = ui.screenshot();
    ui.wait(1);
    EXPECT_GT(countDifferences(ui.screenshot(), before), 1000U);
}

TEST_F(Classroom, AnExerciseIsCheckedLiveAndItsPassIsKept) {
    MemoryStorage storage;
    {
        UiDriver ui(step(2), UiDriver::kProjector, &storage);
        EXPECT_TRUE(ui.workspace().findingsHeld());
        ui.click("action.hint");
        EXPECT_TRUE(ui.has("exercise.hint.1"));
        EXPECT_FALSE(ui.has("exercise.hint.2"));
        ui.type("draw.0.count", "3");
        EXPECT_TRUE(ui.has("exercise.passed"));
        ui.click("action.reset");
        EXPECT_TRUE(ui.has("exercise.open"));
    }
    UiDriver ui(step(2), UiDriver::kProjector, &storage);
    EXPECT_TRUE(ui.workspace().work().progress.passed);
}

TEST_F(Classroom, ShowMeSolvesItButEarnsNothing) {
    UiDriver ui(step(2));
    ui.click("action.show_me");
    EXPECT_EQ(count(ui), 3);
    EXPECT_TRUE(ui.has("exercise.passed"));
    EXPECT_FALSE(ui.workspace().work().progress.passed);
    EXPECT_TRUE(ui.workspace().homework().answers.empty());
}

TEST_F(Classroom, HomeworkHoldsTheNameAndTheSceneThatPassed) {
    UiDriver ui(step(2));
    ui.type("draw.0.count", "3");
    const Scene passed = ui.scene();
    ui.type("draw.0.count", "0");
    ui.click("menu.file");
    ui.click("action.homework");
    ui.typeText("Zoë / B");
    ui.click("homework.accept");
    ASSERT_EQ(ui.host().downloads.size(), 1U);
    const auto& [name, text] = *ui.host().downloads.begin();
    EXPECT_EQ(name.find('/'), std::string::npos);
    EXPECT_EQ(parseHomework(text, name),
              (Homework{"Zoë / B", "quiz", {{"repair", passed}}, std::set<std::string>()}));
}

TEST_F(Classroom, ASavedLessonIsReloadedAndABrokenOneKeepsItsLastVersion) {
    UiDriver ui(step(2));
    ui.type("draw.0.count", "2");
    rewrite("title = \"Repair\"", "title = \"Mend\"");
    ui.wait(1);
    EXPECT_EQ(ui.workspace().step().title, "Mend");
    EXPECT_EQ(count(ui), 2);

    rewrite("title = \"Repair\"", "title = ");
    ui.wait(1);
    EXPECT_TRUE(ui.has("alert.lesson"));
    EXPECT_EQ(ui.workspace().step().title, "Mend");

    rewrite("count = 1", "count = 0");
    ui.wait(1);
    EXPECT_FALSE(ui.has("alert.lesson"));
    EXPECT_EQ(count(ui), 0);
    ui.press(withCtrl(ImGuiKey_E));
    ui.click("work.open.0");
    EXPECT_EQ(count(ui), 2);
}

TEST_F(Classroom, ACopiedSceneIsAStepOfAnyLesson) {
    UiDriver ui("star:4");
    ui.click("menu.file");
    ui.click("action.copy_step");
    const Lesson lesson = parseLesson(std::string(kQuizLesson) + ImGui::GetClipboardText(), "quiz");
    EXPECT_EQ(lesson.steps.back().scene, ui.scene());
}

TEST_F(Classroom, ASharedLineOpensInTheSandboxAndADamagedOneChangesNothing) {
    UiDriver ui(step(2));
    const Scene shared = ui.scene();
    ui.press(withCtrl(ImGuiKey_L));
    const std::string line = ImGui::GetClipboardText();

    ImGui::SetClipboardText(line.substr(0, line.size() / 2).c_str());
    ui.press(withCtrl(ImGuiKey_V));
    ui.click("message.close");
    EXPECT_TRUE(ui.workspace().position());

    ImGui::SetClipboardText(("Try this: " + line + "\n").c_str());
    ui.press(withCtrl(ImGuiKey_V));
    EXPECT_FALSE(ui.workspace().position());
    EXPECT_EQ(ui.scene(), shared);
}

TEST_F(Classroom, APastedLinkOpensItsStepWithItsExercise) {
    UiDriver ui(step(2));
    ui.click("menu.file");
    ui.click("action.copy_link");
    const std::string link = ImGui::GetClipboardText();
    for (const std::string& pasted : {link, "https://example.org/glassbox/#" + link + "\r\n"}) {
        ui.click("tab.sandbox");
        ImGui::SetClipboardText(pasted.c_str());
        ui.press(withCtrl(ImGuiKey_V));
        EXPECT_TRUE(ui.has("exercise.open")) << pasted;
    }
}

TEST_F(Classroom, ATeachersOwnLessonIsResumedWhileItsFileIsThere) {
    MemoryStorage storage;
    UiDriver(step(2), UiDriver::kProjector, &storage).settle();
    EXPECT_EQ(UiDriver("", UiDriver::kProjector, &storage).workspace().step().id, "repair");
    std::filesystem::remove(file);
    EXPECT_EQ(UiDriver("", UiDriver::kProjector, &storage).workspace().position(), StepRef{});
}

TEST_F(Classroom, TheRemotesKeysPresentBlankAndLeave) {
    UiDriver ui(step(1));
    ui.press(ImGuiKey_F5);
    EXPECT_TRUE(ui.host().fullScreen);
    EXPECT_GE(ui.shell().theme().fontSize(kSmallText), 24);
    EXPECT_FALSE(ui.has("tab.sandbox"));

    ui.press(ImGuiKey_B);
    EXPECT_EQ(countUnlike(ui.screenshot(), {0, 0, 0, 255}), 0U);
    ui.press(ImGuiKey_PageDown);
    EXPECT_TRUE(ui.has("question.text")) << "waking the screen must not give the answer away";

    ui.press(ImGuiKey_F1);
    EXPECT_TRUE(ui.has("keys.close"));
    ui.keepScreenshot("keys");
    ui.press(ImGuiKey_Escape);
    EXPECT_TRUE(ui.host().fullScreen);
    ui.press(ImGuiKey_Escape);
    EXPECT_FALSE(ui.host().fullScreen);
}

TEST(Remote, CarriesEveryLessonFromTheFirstStepToTheLast) {
    UiDriver ui("triangle:1");
    Workspace& workspace = ui.workspace();
    std::size_t steps = 0;
    for (std::size_t i = 0; i < workspace.catalog().size(); ++i) {
        steps += workspace.catalog().lesson(i)->steps.size();
    }
    std::set<std::string> visited{workspace.work().slot.prefix()};
    for (int clicks = 0; nextMove(workspace, Pace::Presenting) != Move::None; ++clicks) {
        ASSERT_LT(clicks, 2000);
        if (nextMove(workspace, Pace::Presenting) == Move::Step) {
            const WalkPlace place = walkPlace(workspace);
            EXPECT_EQ(place.at, place.length) << workspace.work().slot.prefix();
            EXPECT_FALSE(workspace.work().awaitsReveal());
        }
        goNext(workspace, Pace::Presenting);
        visited.insert(workspace.work().slot.prefix());
    }
    EXPECT_EQ(visited.size(), steps);
}

}  // namespace
}  // namespace glassbox::ui

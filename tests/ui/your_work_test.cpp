#include <gtest/gtest.h>

#include "course/marking.h"
#include "format/scene_file.h"
#include "format/share.h"
#include "support/guide_lesson.h"
#include "support/scratch_folder.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

const Field kFirstStride = "mesh.shape.attribute.0.stride";

void openYourWork(UiDriver& ui) {
    ui.click("menu.file");
    ui.click("action.work");
    ui.wait(0.5);
}

TEST(YourWork, KeepsAnEditedSandboxThroughLinksAndRestarts) {
    MemoryStorage storage;
    Scene mine;
    {
        UiDriver ui("triangle:1", UiDriver::kProjector, &storage);
        ui.click("tab.sandbox");
        ui.choose("draw.0.mode", "LINE_LOOP");
        mine = ui.scene();
    }
    const Scene star = Catalog().scene("star:4");
    UiDriver(toShareLine(Catalog().scene("culling:building")), UiDriver::kProjector, &storage)
        .settle();
    UiDriver(toShareLine(star), UiDriver::kProjector, &storage).choose("draw.0.mode", "LINES");

    UiDriver ui("", UiDriver::kProjector, &storage);
    EXPECT_EQ(ui.scene().draws[0].range.mode, Mode::Lines);
    ui.click("action.reset");
    EXPECT_EQ(ui.scene(), star) << "as it was opened";
    ui.wait(9);
    ui.click("action.work");
    ui.wait(0.5);
    ui.keepScreenshot("your-work");
    ui.click("work.open.2");
    EXPECT_EQ(ui.scene(), mine);
}

TEST(YourWork, HasWhatAnExampleTookThePlaceOf) {
    UiDriver ui("triangle:3");
    ui.click("action.next");
    ui.type("buffer.vertices.data.0", "-3");
    const Scene mine = ui.scene();
    ui.click("action.next");
    ASSERT_NE(ui.scene(), mine);
    EXPECT_NE(ui.shell().screen().notice.find("Your work"), std::string::npos);
    ui.click("tab.sandbox");
    openYourWork(ui);
    ui.click("work.open.0");
    EXPECT_EQ(ui.workspace().step().id, "clipping");
    EXPECT_EQ(ui.scene(), mine);
}

TEST(YourWork, IsRenamedDeletedDownloadedAndRestored) {
    const ScratchFolder folder;
    Scene mine;
    {
        UiDriver ui("square:3");
        ui.host().own.evictable = true;
        ui.type(kFirstStride, "48");
        mine = ui.scene();
        EXPECT_TRUE(ui.has("eviction.later"));
        ui.keepScreenshot("eviction");
        openYourWork(ui);
        ui.click("work.menu.0");
        ui.click("work.rename");
        ui.typeText("Wide ## 100%");
        ui.keepScreenshot("your-work-renaming");
        ui.press(ImGuiKey_Enter);
        ui.click("work.menu.0");
        ui.click("work.delete");
        EXPECT_FALSE(ui.has("work.open.0"));
        EXPECT_NE(ui.scene(), mine);
        ui.click("work.undo");
        EXPECT_EQ(ui.scene(), mine);
        ui.click("work.close");
        ui.click("action.download_work");
        EXPECT_FALSE(ui.has("eviction.later"));
        folder.write("work.zip", ui.host().downloads.at("glassbox-work.zip"));
    }
    UiDriver ui("triangle:1");
    ui.shell().openFiles({folder / "work.zip"});
    ui.wait(0.5);
    EXPECT_EQ(ui.workspace().workList().items().at(0).name, "Wide ## 100%");
    ui.click("work.open.0");
    EXPECT_EQ(ui.scene(), mine);
    EXPECT_FALSE(ui.workspace().visiting());
}

TEST(YourWork, LaysOutOnlyWhatIsInViewAndCanBeSearched) {
    UiDriver ui("square:3");
    for (int i = 0; i < 500; ++i) {
        ui.workspace().change([&](Scene& scene) { scene.buffers[0].setValue(0, -i / 500.0); });
        ui.workspace().reset();
    }
    WorkList& list = ui.workspace().workList();
    list.rename(list.items().at(400).version, "Needle");
    ui.wait(9);
    openYourWork(ui);
    ui.keepScreenshot("your-work-long");
    EXPECT_FALSE(ui.has("work.open.20"));
    ui.type("work.filter", "needle");
    EXPECT_TRUE(ui.has("work.open.0") && !ui.has("work.open.1"));
    ui.resize({390, 700});
    ui.keepScreenshot("your-work-phone");
}

TEST(Homework, IsADocumentOfItsOwn) {
    const ScratchFolder folder;
    UiDriver ui("square:stride");
    ui.type(kFirstStride, "24");
    const Homework mine = ui.workspace().homework();
    Scene attempt = ui.scene();
    writeField(attempt, kFirstStride, std::int64_t{48});
    const Homework theirs{"Learner B", "square", {{"stride", attempt}}, std::set<std::string>()};
    ui.wait(1);
    const auto stored = ui.host().own.texts;

    ui.shell().openFiles({folder.write("b.toml", formatHomework(theirs))});
    ui.settle();
    ui.keepScreenshot("homework");
    EXPECT_TRUE(ui.has("visit.title") && ui.has("exercise.open"));
    ui.click("action.hint");
    ui.click("menu.file");
    ui.click("action.homework");
    ui.click("homework.accept");
    EXPECT_EQ(parseHomework(ui.host().downloads.at("square - Learner B.toml"), "b"), theirs);
    ui.wait(1);
    EXPECT_EQ(ui.host().own.texts, stored);
    ui.click("visit.close");
    EXPECT_EQ(ui.workspace().homework(), mine);

    ui.shell().openFiles({folder / "b.toml"});
    ui.settle();
    ui.click("visit.carry_on");
    EXPECT_TRUE(ui.has("lesson.learner"));
    EXPECT_EQ(ui.workspace().homework(), theirs);
    openYourWork(ui);
    ui.click("work.open.1");
    ui.click("visit.carry_on");
    EXPECT_EQ(ui.workspace().homework(), mine);
}

TEST(Homework, WaitsForItsLessonAndOpensWhenBothAreDropped) {
    const ScratchFolder folder;
    const auto lesson = folder.write("lines.toml", guideLesson());
    const Step step = *exercisesOf(*Catalog().openLesson(toUtf8(lesson)))[0];
    const auto homework = folder.write(
        "a.toml", formatHomework({"A", "lines", {{step.id, step.exercise->solution}}}));
    UiDriver ui("triangle:1");
    ui.shell().openFiles({homework});
    ui.settle();
    EXPECT_NE(ui.shell().screen().messages.at(0).find("lesson's file"), std::string::npos);
    ui.click("message.close");
    ui.shell().openFiles(
        {homework, lesson,
         folder.write("gold.frag", readFile(GLASSBOX_SOURCE_DIR "/shaders/gold.frag"))});
    ui.settle();
    EXPECT_TRUE(ui.has("visit.title") && ui.has("exercise.passed"));
    EXPECT_TRUE(ui.shell().screen().messages.empty());
    ui.click("menu.file");
    ui.click("action.copy_link");
    EXPECT_NE(ui.shell().screen().notice.find("only for those who have"), std::string::npos);
}

TEST(Exercises, GiveNoTickForANumberThatIsOnlyPassedThrough) {
    UiDriver ui("square:stride");
    ui.click(kFirstStride);
    ui.typeText("24");
    ui.wait(2);
    ui.typeText("0");
    ui.press(ImGuiKey_Enter);
    EXPECT_FALSE(ui.workspace().work().progress.passed);
    ui.type(kFirstStride, "6*4");
    EXPECT_TRUE(ui.workspace().work().progress.passed);
}

/// Ticking a box or stepping a number sets one value, and that is the learner's to choose.
TEST(Exercises, ShowNoButtonThatSolvesThem) {
    UiDriver ui("triangle:1", {1920, 1080});
    Workspace& workspace = ui.workspace();
    for (std::size_t lesson = 0; lesson < workspace.catalog().size(); ++lesson) {
        for (std::size_t step = 0; step < workspace.catalog().lesson(lesson)->steps.size();
             ++step) {
            workspace.openStep({lesson, step});
            if (!workspace.step().exercise) continue;
            ui.settle();
            for (const char* panel : {"geometry", "uniforms"}) {
                ui.shell().screen().open(panel);
                ui.settle();
                EXPECT_FALSE(ui.has("findings.fix")) << workspace.step().id;
                for (const char* name :
                     {"geometry.reverse_winding", "geometry.interleave", "geometry.separate",
                      "geometry.add_vertex", "geometry.add_index", "identity.draw.0.uniforms.model",
                      "identity.draw.0.uniforms.view", "identity.draw.0.uniforms.projection",
                      "form.draw.0.uniforms.model.1"}) {
                    if (!ui.has(name)) continue;
                    ui.click(name);
                    EXPECT_FALSE(workspace.grade()->passed) << workspace.step().id << ": " << name;
                    ui.press(ImGuiKey_Escape);
                    workspace.reset();
                    ui.settle();
                    ui.shell().screen().open(panel);
                    ui.settle();
                }
            }
        }
    }
}

}  // namespace
}  // namespace glassbox::ui

#include <gtest/gtest.h>

#include "format/scene_file.h"
#include "support/scratch_folder.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

Scene lessonScene(std::string_view step) { return Catalog().scene(step); }

TEST(Files, TheBrowserOpensASceneFromASubfolder) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "week 1");
    writeScene(folder / "week 1/étoile##1.toml", lessonScene("star:4"));
    UiDriver ui("triangle:1");
    ui.host().home = folder.path();
    ui.press(withCtrl(ImGuiKey_O));
    ui.click("browser.entry.week 1");
    ui.click("browser.entry.étoile##1.toml");
    ui.keepScreenshot("browser");
    ui.click("browser.accept");
    EXPECT_FALSE(ui.has("browser.accept"));
    EXPECT_EQ(ui.scene(), lessonScene("star:4"));
}

TEST(Files, AFileThatChangesIsReloadedWhileUneditedAndOtherwiseSavingAsks) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "mine.toml";
    writeScene(file, lessonScene("star:4"));
    UiDriver ui("triangle:1");
    ui.host().home = folder.path();
    ui.shell().openFiles({file});
    ui.settle();
    writeScene(file, lessonScene("square:3"));
    ui.wait(1);
    EXPECT_EQ(ui.scene(), lessonScene("square:3"));

    ui.choose("draw.0.mode", "POINTS");
    const Scene mine = ui.scene();
    writeScene(file, lessonScene("triangle:1"));
    ui.wait(1);
    EXPECT_EQ(ui.scene(), mine);
    ui.press(withCtrl(ImGuiKey_S));
    ui.keepScreenshot("overwrite");
    ui.click("overwrite.cancel");
    EXPECT_EQ(readScene(file), lessonScene("triangle:1"));
    ui.press(withCtrl(ImGuiKey_S));
    ui.click("overwrite.replace");
    EXPECT_EQ(readScene(file), mine);

    writeScene(file, lessonScene("star:4"));
    ui.wait(1);
    EXPECT_EQ(ui.scene(), lessonScene("star:4")) << "saved is as good as unedited";
}

TEST(Files, ABadFileIsNamedWithItsLineAndLeavesTheWorkAlone) {
    const ScratchFolder folder;
    UiDriver ui("star:4");
    ui.shell().openFiles({folder.write("bad.toml", "format = 1\nnonsense = 2\n")});
    ui.settle();
    ASSERT_TRUE(ui.has("message.text"));
    EXPECT_NE(ui.shell().screen().messages.at(0).find("bad.toml:2"), std::string::npos);
    ui.press(ImGuiKey_Escape);
    EXPECT_FALSE(ui.has("message.text"));
    EXPECT_EQ(ui.scene(), lessonScene("star:4"));
}

TEST(Files, SavingAsksBeforeReplacingAndThenRemembersTheFile) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("mine.toml", "precious");
    UiDriver ui("star:4");
    ui.host().home = folder.path();
    ui.press(withCtrl(ImGuiKey_S));
    ui.type("browser.name", "mine");
    EXPECT_TRUE(ui.has("browser.problem"));
    EXPECT_EQ(readFile(file), "precious");
    ui.click("browser.accept");
    EXPECT_EQ(readScene(file), ui.scene());

    ui.workspace().change([](Scene& scene) { scene.draws[0].range.count = 5; });
    ui.press(withCtrl(ImGuiKey_S));
    EXPECT_EQ(readScene(file), ui.scene());
}

TEST(Files, ASaveThatFailsSaysWhyAndCanBeTriedElsewhere) {
    const ScratchFolder folder;
    UiDriver ui("star:4");
    ui.host().home = folder.path();
    ui.press(withCtrl(ImGuiKey_S));
    ui.type("browser.name", "nowhere/star");
    EXPECT_TRUE(ui.has("browser.problem"));
    ui.type("browser.name", "star");
    EXPECT_EQ(readScene(folder / "star.toml"), ui.scene());
}

TEST(Files, WorkAndPlaceComeBackAfterASuddenEnd) {
    MemoryStorage storage, atTheEnd;
    Scene edited;
    {
        UiDriver ui("square:4", UiDriver::kProjector, &storage);
        ui.type("mesh.shape.attribute.0.stride", "48");
        ui.wait(1);
        edited = ui.scene();
        atTheEnd.texts = storage.texts;
    }
    UiDriver ui("", UiDriver::kProjector, &atTheEnd);
    EXPECT_EQ(ui.workspace().step().id, "stride");
    EXPECT_EQ(ui.scene(), edited);
    EXPECT_TRUE(ui.has("pane.picture"));
}

TEST(Files, AFullDiskIsShownForAsLongAsItLasts) {
    UiDriver ui("square:4");
    ui.host().own.full = true;
    ui.type("mesh.shape.attribute.0.stride", "48");
    ui.wait(1);
    EXPECT_TRUE(ui.has("alert.unsaved"));
    ui.host().own.full = false;
    ui.wait(6);
    EXPECT_FALSE(ui.has("alert.unsaved"));
}

TEST(Files, AShaderThatEndedTheProgramIsKeptButNotRunUntilAsked) {
    MemoryStorage storage, atTheCrash;
    Scene edited;
    {
        UiDriver ui("triangle:1", UiDriver::kProjector, &storage);
        ui.workspace().change([](Scene& scene) { scene.programs[0].fragment += "// fatal\n"; });
        edited = ui.scene();
        atTheCrash.texts = storage.texts;
    }
    UiDriver ui("", UiDriver::kProjector, &atTheCrash);
    EXPECT_EQ(ui.scene(), edited);
    EXPECT_EQ(ui.workspace().derived().analysis().programs[0]->source.fragment, "");
    ui.keepScreenshot("paused");
    ui.click("paused.resume");
    EXPECT_TRUE(ui.has("pane.picture"));
    EXPECT_EQ(ui.workspace().derived().analysis().programs[0]->source, edited.programs[0]);
    EXPECT_FALSE(atTheCrash.texts.contains(crashMarkOf(edited.programs)));
}

}  // namespace
}  // namespace glassbox::ui

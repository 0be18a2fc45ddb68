#include <cmath>
#include <cstdlib>
#include <functional>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/desktop.h"
#include "format/scene_file.h"
#include "support/loop_scenes.h"
#include "support/samples.h"
#include "support/scratch_folder.h"
#include "window/screen.h"

// These move the real pointer, so ctest gives them an X server of their own.

namespace glassbox {
namespace {

/// The exit status is 0 only if the command's was.
int runInShell(const std::string& command) { return std::system(command.c_str()); }

class RealWindow : public testing::Test {
protected:
    void SetUp() override {
        runUntil([] { return true; });
    }

    /// The main loop, until `done` holds and nothing more is due.
    void runUntil(const std::function<bool()>& done) {
        const double giveUp = desktop.window().now() + 60;
        for (bool resting = false; !resting || !done();) {
            ASSERT_LT(desktop.window().now(), giveUp);
            desktop.window().takeEvents(resting ? 0.02 : 0);
            resting = desktop.turn() > 0.01 || ImGui::IsAnyMouseDown();
        }
    }

    void moveTo(ImVec2 point) {
        const ImVec2 pixel(std::round(point.x), std::round(point.y));
        ASSERT_EQ(
            runInShell(fmt::format("xdotool search --name '^Glassbox$' mousemove --window %1 {} {}",
                                   pixel.x, pixel.y)),
            0);
        runUntil(
            [&] { return ImGui::GetMousePos().x == pixel.x && ImGui::GetMousePos().y == pixel.y; });
    }

    void setButton(bool down) {
        ASSERT_EQ(runInShell(down ? "xdotool mousedown 1" : "xdotool mouseup 1"), 0);
        runUntil([&] { return ImGui::IsMouseDown(0) == down; });
    }

    ImVec2 centreOf(std::string_view name) {
        return desktop.shell().fields().find(name).value().rect.centre();
    }

    void click(std::string_view name) {
        moveTo(centreOf(name));
        setButton(true);
        setButton(false);
    }

    Rgba pixelAt(ImVec2 point) {
        Image window;
        desktop.drawFrame(&window);
        return window.at(static_cast<int>(point.x), static_cast<int>(point.y));
    }

    ScratchFolder data;
    Catalog catalog;
    Desktop desktop{catalog, catalog.open("triangle:vertices"), Size{1280, 720}, data.path()};
    Workspace& workspace = desktop.shell().workspace();
};

TEST_F(RealWindow, TheMouseDragsAVertexUndoesItAndSwitchesLesson) {
    const ImVec2 apex = centreOf("picture.vertex.2"), right = centreOf("picture.vertex.1");
    const ImVec2 underApex(apex.x - 5, apex.y + 40);
    const Rgba covered = pixelAt(underApex);

    moveTo(apex);
    setButton(true);
    moveTo({apex.x + 20, apex.y});
    moveTo({right.x, apex.y});
    setButton(false);
    EXPECT_NEAR(workspace.scene().buffers[0].value(6), workspace.scene().buffers[0].value(3), 0.02);
    EXPECT_NE(pixelAt(underApex), covered);

    click("action.undo");
    EXPECT_EQ(workspace.scene(), workspace.step().scene);
    EXPECT_EQ(pixelAt(underApex), covered);

    click("tab.lesson.star");
    EXPECT_EQ(workspace.lesson().id, "star");
    ASSERT_EQ(runInShell("xdotool key Next"), 0);
    runUntil([&] { return workspace.work().index == 1; });
}

TEST_F(RealWindow, TheScreenShowsTheWholeFrameThoughOnlyChangesAreSent) {
    const ImVec2 apex = centreOf("picture.vertex.2");
    moveTo(apex);
    setButton(true);
    for (const float by : {30.0F, -70.0F, 110.0F}) {
        moveTo({apex.x + by, apex.y + by / 2});
        Image frame;
        desktop.drawFrame(&frame);
        EXPECT_EQ(countDifferences(imageOnScreen(frame.size), frame), 0U);
    }
    setButton(false);
}

TEST_F(RealWindow, LeftAloneItDrawsNothing) {
    const auto restFor = [&](double seconds) {
        for (const double end = desktop.window().now() + seconds; desktop.window().now() < end;) {
            desktop.window().takeEvents(std::min(desktop.turn(), 0.1));
        }
    };
    restFor(1.5);
    const int frames = ImGui::GetFrameCount();
    restFor(1.2);  // It looks for news from other windows twice in that time.
    EXPECT_EQ(ImGui::GetFrameCount(), frames);
}

std::string inFolder(const ScratchFolder& folder, std::string_view script) {
    return fmt::format("cd '{0}' && export XDG_DATA_HOME='{0}' && glassbox='{1}' && {2}",
                       toUtf8(folder.path()), GLASSBOX_PROGRAM, script);
}

TEST(Program, ComesBackAsItWasAfterBeingKilled) {
    const ScratchFolder folder;
    writeScene(folder / "star.toml", Catalog().scene("star:star"));
    ASSERT_EQ(runInShell(inFolder(folder, R"({
        "$glassbox" star.toml & running=$!
        for i in $(seq 600); do [ -f glassbox/settings.toml ] && break; sleep 0.1; done
        sleep 0.5; kill -9 $running; wait $running 2>/dev/null
        "$glassbox" --size 1280x720 --frames 6 --screenshot resumed.png &&
        XDG_DATA_HOME=$PWD/new "$glassbox" star.toml --size 1280x720 --frames 6 --screenshot opened.png
    })")),
              0);
    EXPECT_TRUE(readFile(folder / "resumed.png") == readFile(folder / "opened.png"));
}

TEST(Program, AScreenshotWaitsForASlowPicture) {
    const ScratchFolder folder;
    // The pointer rests in the middle of the screen, where a wider window would show a tooltip.
    writeScene(folder / "slow.toml", sampleScene("right/ray-march"));
    ASSERT_EQ(runInShell(inFolder(folder, R"({
        XDG_DATA_HOME=$PWD/a "$glassbox" slow.toml --size 780x880 --screenshot soon.png &&
        XDG_DATA_HOME=$PWD/b "$glassbox" slow.toml --size 780x880 --frames 90 --screenshot late.png
    })")),
              0);
    EXPECT_TRUE(readFile(folder / "soon.png") == readFile(folder / "late.png"));
}

TEST(Program, AScreenshotOfAPictureThatWasCutShortSaysSo) {
    const ScratchFolder folder;
    writeScene(folder / "endless.toml", squareRunning(kEndlessLoop));
    ASSERT_EQ(
        runInShell(inFolder(folder, R"("$glassbox" endless.toml --screenshot a.png 2> said)")), 0);
    EXPECT_NE(readFile(folder / "said").find("The picture was cut short"), std::string::npos);
}

TEST(Program, WithoutADisplaySaysSoAndShowsTheRenderCommand) {
    const ScratchFolder folder;
    EXPECT_NE(
        runInShell(inFolder(folder, "env -u DISPLAY -u WAYLAND_DISPLAY \"$glassbox\" 2> said")), 0);
    const std::string said = readFile(folder / "said");
    EXPECT_NE(said.find("no display"), std::string::npos);
    EXPECT_NE(said.find("glassbox render"), std::string::npos);
}

}  // namespace
}  // namespace glassbox

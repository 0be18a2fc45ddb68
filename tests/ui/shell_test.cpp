#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "ui/shell/markdown.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

constexpr const char* kPositionStride = "mesh.shape.attribute.0.stride";

std::int64_t positionStride(UiDriver& ui) {
    return ui.scene().meshes[0].attributes[0].layout.stride;
}

/// The colour on screen at a point of clip space, found from two handles of the square.
class SquareProbe {
public:
    explicit SquareProbe(UiDriver& ui)
        : ui_(ui),
          low_(ui.rect("picture.vertex.0").centre()),
          high_(ui.rect("picture.vertex.2").centre()) {}

    bool covers(float x, float y) const {
        const Image window = ui_.screenshot();
        const auto at = [&](float u, float v) {
            return window.at(static_cast<int>(ImLerp(low_.x, high_.x, u + 0.5F)),
                             static_cast<int>(ImLerp(low_.y, high_.y, v + 0.5F)));
        };
        return colourDistance(at(x, y), at(-0.9F, -0.8F)) > 60;
    }

private:
    UiDriver& ui_;
    ImVec2 low_, high_;
};

TEST(Shell, TabsAndKeysMoveAmongLessonsAndEachStepKeepsItsEdits) {
    UiDriver ui("square:stride");
    ui.type(kPositionStride, "48");
    ui.click("action.back");
    EXPECT_EQ(ui.workspace().step().id, "interleaved");
    EXPECT_EQ(positionStride(ui), 24);
    ui.press(ImGuiKey_PageDown);
    ui.click("tab.lesson.star");
    EXPECT_EQ(ui.workspace().lesson().id, "star");
    ui.click("lesson.step.3");
    EXPECT_EQ(ui.workspace().work().index, 2U);
    ui.click("tab.sandbox");
    EXPECT_EQ(ui.scene(), sandboxScene());
    ui.click("tab.lesson.square");
    EXPECT_EQ(positionStride(ui), 48);
}

TEST(Shell, ATypedStrideChangesThePictureAndIsOneUndoStep) {
    UiDriver ui("square:interleaved");
    const SquareProbe probe(ui);
    ASSERT_TRUE(probe.covers(-0.4F, 0.3F));
    ui.type(kPositionStride, "12");
    EXPECT_EQ(positionStride(ui), 12);
    EXPECT_FALSE(probe.covers(-0.4F, 0.3F));
    ui.press(withCtrl(ImGuiKey_Z));
    EXPECT_EQ(positionStride(ui), 24);
    EXPECT_TRUE(probe.covers(-0.4F, 0.3F));
    ui.click("action.redo");
    EXPECT_EQ(positionStride(ui), 12);
}

TEST(Shell, ADragIsInThePictureOfTheSameFrameAndIsOneUndoStep) {
    UiDriver ui("square:interleaved");
    const SquareProbe probe(ui);
    const ImVec2 from = ui.rect("picture.vertex.1").centre();
    const float side = from.x - ui.rect("picture.vertex.0").centre().x;
    ui.hold(from, {from.x + 10, from.y});
    ASSERT_FALSE(probe.covers(0.7F, -0.4F));
    ImGui::GetIO().AddMousePosEvent(from.x + 0.45F * side, from.y);
    ui.frames(1);
    EXPECT_TRUE(probe.covers(0.7F, -0.4F));
    ui.release();
    EXPECT_NEAR(ui.scene().buffers[0].value(6), 0.95, 0.02);
    ui.click("action.undo");
    EXPECT_EQ(ui.scene(), ui.workspace().step().scene);
}

TEST(Shell, ModeAndCullingAboveThePictureChangeItAndResetPutsThemBack) {
    UiDriver ui("square:interleaved");
    const SquareProbe probe(ui);
    ui.choose("draw.0.mode", "LINE_LOOP");
    EXPECT_EQ(ui.scene().draws[0].range.mode, Mode::LineLoop);
    EXPECT_FALSE(probe.covers(0.3F, -0.2F));

    ui.press(ImGuiKey_R);
    ui.workspace().change([](Scene& scene) { scene.state.raster.frontFace = Winding::Clockwise; });
    ui.settle();
    EXPECT_TRUE(probe.covers(0.3F, -0.2F));
    ui.click("state.cull");
    EXPECT_TRUE(ui.scene().state.raster.cull);
    EXPECT_FALSE(probe.covers(0.3F, -0.2F));

    ui.click("action.reset");
    EXPECT_EQ(ui.scene(), ui.workspace().step().scene);
    ui.press(ImGuiKey_Z);
    EXPECT_TRUE(ui.scene().state.raster.cull) << "a reset can be undone";
}

TEST(Shell, EscapeCancelsADragOrTyping) {
    UiDriver ui("square:interleaved");
    const Scene start = ui.scene();
    const ImVec2 from = ui.rect("picture.vertex.1").centre();
    ui.hold(from, {from.x + 30, from.y});
    ASSERT_NE(ui.scene(), start);
    ui.press(ImGuiKey_Escape);
    ui.hover({from.x + 40, from.y});
    ui.release();
    EXPECT_EQ(ui.scene(), start);

    ui.click(kPositionStride);
    ui.typeText("7");
    ui.press(ImGuiKey_Escape);
    EXPECT_EQ(ui.scene(), start);
    EXPECT_FALSE(ui.workspace().work().history.canUndo());
}

TEST(Shell, PageDownLeavesAFocusedFieldAndTheNextStepAlone) {
    UiDriver ui("square:interleaved");
    ui.click(kPositionStride);
    ui.typeText("48");
    ui.press(ImGuiKey_PageDown);
    EXPECT_EQ(ui.workspace().step().id, "stride");
    EXPECT_EQ(ui.scene(), ui.workspace().step().scene);
    ui.press(ImGuiKey_PageUp);
    EXPECT_EQ(positionStride(ui), 48);
}

TEST(Shell, ADigitReplacesTheNumberThatTheKeyboardHasMovedTo) {
    UiDriver ui("square:interleaved");
    ui.type(kPositionStride, "48");
    ui.press(ImGuiKey_DownArrow);
    ui.typeText("1");
    ui.typeText("2");
    ui.press(ImGuiKey_Enter);
    EXPECT_EQ(positionStride(ui), 48);
    EXPECT_EQ(ui.scene().meshes[0].attributes[1].layout.stride, 12);
}

TEST(Shell, ReadsNumbersAsPeopleTypeThem) {
    UiDriver ui("square:interleaved");
    for (const auto& [typed, meant] : {std::pair("2,000", 2000),
                                       {"3 000", 3000},
                                       {"2.5e4", 25'000},
                                       {"0.250", 25'000},
                                       {"1.000.000", 1'000'000},
                                       {"24 bytes", 1'000'000}}) {
        ui.type(kPositionStride, typed);
        EXPECT_EQ(positionStride(ui), meant) << typed;
    }
    for (const auto& [typed, meant] :
         {std::pair("-0,250", -0.25), {"1/2", 0.5}, {"−0.75f", -0.75}, {"1/0", -0.75}}) {
        ui.type("buffer.vertices.data.0", typed);
        EXPECT_EQ(ui.scene().buffers[0].value(0), meant) << typed;
    }
}

TEST(Shell, OpeningAFieldWithoutTypingKeepsAllItsDigits) {
    UiDriver ui("square:interleaved");
    ui.type("buffer.vertices.data.2", "-1.0000001");
    const Scene typed = ui.scene();
    ASSERT_LT(typed.buffers[0].value(2), -1);
    ui.click("buffer.vertices.data.2");
    ui.press(ImGuiKey_Enter);
    EXPECT_EQ(ui.scene(), typed);
}

TEST(Shell, AWordTypedOutsideAnyFieldIsNotASeriesOfCommands) {
    UiDriver ui("square:interleaved");
    ui.type(kPositionStride, "48");
    for (const ImGuiKey letter : {ImGuiKey_W, ImGuiKey_O, ImGuiKey_R, ImGuiKey_Z}) ui.press(letter);
    EXPECT_EQ(positionStride(ui), 48);
    ui.wait(2);
    ui.press(ImGuiKey_R);
    EXPECT_EQ(positionStride(ui), 24);
    EXPECT_NE(ui.shell().screen().notice.find("Undo"), std::string::npos);
}

TEST(Shell, LettersTypedInAFieldAreNotCommands) {
    UiDriver ui("square:interleaved");
    ui.type(kPositionStride, "48");
    ui.click("mesh.shape.attribute.0.offset");
    ui.press(ImGuiKey_R);
    ui.press(ImGuiKey_Z);
    EXPECT_EQ(positionStride(ui), 48);
}

TEST(Shell, TheLastProgramThatLinkedKeepsDrawingWhileTheFindingIsOfTheBrokenOne) {
    UiDriver ui("square:interleaved");
    const SquareProbe probe(ui);
    ui.workspace().change([](Scene& scene) { scene.programs[0].fragment += "oops"; });
    ui.settle();
    EXPECT_TRUE(probe.covers(0.3F, -0.2F));
    const std::span<const Finding> findings = ui.workspace().derived().findings();
    ASSERT_FALSE(findings.empty());
    EXPECT_EQ(findings.front().field, "program.main.fragment");
}

TEST(Shell, DrawsNoFramesWhileNothingMovesWhicheverPanelIsOpen) {
    UiDriver ui("square:stride");
    for (const PanelInfo& panel : panelList()) {
        if (panel.place != Place::Centre) ui.openPanel(panel.id);
        ui.wait(2);
        EXPECT_EQ(ui.wait(60), 0) << panel.id;
    }
    ui.click("tab.lesson.objects");
    ui.workspace().view([](Viewing& viewing) { viewing.playing = true; });
    ui.frames();
    EXPECT_GT(ui.wait(0.1), 4);
    ui.press(ImGuiKey_P);
    ui.wait(2);
    EXPECT_EQ(ui.wait(60), 0);
}

TEST(Shell, SplittersMoveAndWithZoomAndThemeAreRemembered) {
    MemoryStorage storage;
    float width = 0;
    {
        UiDriver ui("square:stride", UiDriver::kProjector, &storage);
        const float before = ui.rect("pane.geometry").width();
        ui.drag("splitter.editors", {-60, 0});
        EXPECT_NEAR(ui.rect("pane.geometry").width(), before + 60, 2);
        ui.press(withCtrl(ImGuiKey_Minus));
        ui.click("menu.view");
        ui.click("action.dark");
        width = ui.rect("pane.geometry").width();
    }
    UiDriver ui("", UiDriver::kProjector, &storage);
    EXPECT_EQ(ui.rect("pane.geometry").width(), width);
    EXPECT_EQ(ui.workspace().settings().zoomPercent, 90);
    EXPECT_LT(ui.screenshot().at(2, 2)[0], 60);
    ui.keepScreenshot("dark");
}

TEST(Shell, TabReachesEveryPane) {
    UiDriver ui("square:stride");
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    std::set<std::string> reached;
    for (int i = 0; i < 140; ++i) {
        for (const bool down : {true, false}) {
            ImGui::GetIO().AddKeyEvent(ImGuiKey_Tab, down);
            ui.frames();
        }
        const ImRect focus =
            ImGui::WindowRectRelToAbs(imgui.NavWindow, imgui.NavWindow->NavRectRel[0]);
        for (const Control& control : ui.shell().fields().controls()) {
            if (ImRect(control.rect.min, control.rect.max).Contains(focus.GetCenter())) {
                reached.insert(control.name);
            }
        }
    }
    for (const char* name : {"tab.sandbox", "menu.file", "menu.steps", "action.hint", "action.next",
                             "draw.0.mode", "tab.uniforms", kPositionStride, "tab.pixel"}) {
        EXPECT_TRUE(reached.contains(name)) << name;
    }
}

TEST(Shell, F6MovesTheFocusFromPaneToPane) {
    UiDriver ui("square:stride");
    std::set<const ImGuiWindow*> focused;
    for (int i = 0; i < 4; ++i) {
        ui.press(ImGuiKey_F6);
        focused.insert(ImGui::GetCurrentContext()->NavWindow);
    }
    EXPECT_EQ(focused.size(), 4U);
    ui.press(ImGuiKey_Space);
    EXPECT_TRUE(ui.has("menu.step.1")) << "the lesson pane starts with its list of steps";
}

TEST(Markdown, KeepsStylesListsAndCodeAndLeavesHtmlAsText) {
    const std::vector<TextBlock> blocks =
        parseMarkdown("The **vertex shader**, <b>first</b>.\n\n3. `stride`\n\n```\na  b\n```\n");
    ASSERT_EQ(blocks.size(), 3U);
    const std::vector<Word>& words = blocks[0].words;
    ASSERT_EQ(words.size(), 5U);
    EXPECT_TRUE(words[1].style.bold);
    EXPECT_FALSE(words[1].meaning.empty());
    EXPECT_EQ(words[1].meaning, words[2].meaning) << "two words make one term";
    EXPECT_FALSE(words[3].afterSpace) << "the comma clings to its word";
    EXPECT_EQ(words[4].text, "<b>first</b>.");
    EXPECT_EQ(blocks[1].bullet, "3.");
    EXPECT_TRUE(blocks[1].words[0].style.code);
    EXPECT_EQ(blocks[2].code, "a  b");
}

TEST(Keys, AChordCountsThoughItsModifierIsLetGoWithinTheFrame) {
    UiDriver ui("triangle");
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, true);
    ui.frames();
    io.AddKeyEvent(ImGuiKey_D, true);
    io.AddKeyEvent(ImGuiMod_Ctrl, false);
    io.AddKeyEvent(ImGuiKey_D, false);
    ui.frames(3);
    EXPECT_TRUE(ui.workspace().settings().dark);
}

}  // namespace
}  // namespace glassbox::ui

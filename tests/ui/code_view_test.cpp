#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "course/catalog.h"
#include "frame/record.h"
#include "support/awkward_scenes.h"
#include "support/test_gpu.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

/// The index of a call of the scene, by its entry in Scene::forgotten.
std::size_t callNamed(const Scene& scene, std::string_view key) {
    const Frame frame = record(scene, {}, testGpu());
    std::size_t index = 0;
    const auto keyOf = [&](const Command& command) {
        return functionName(command.call) + " " + fieldOf(scene, frame, command);
    };
    while (index < frame.size() && keyOf(frame[index]) != key) ++index;
    EXPECT_LT(index, frame.size()) << key;
    return index;
}

void stopAfter(UiDriver& ui, std::size_t calls) {
    ui.workspace().view([&](Viewing& viewing) { viewing.view.calls = calls; });
    ui.frames(3);
}

/// Brings a call into sight by stepping to it.
std::size_t showCall(UiDriver& ui, std::string_view key) {
    const std::size_t index = callNamed(ui.scene(), key);
    stopAfter(ui, index + 1);
    return index;
}

std::size_t pixelsDrawn(UiDriver& ui) {
    return countUnlike(testGpu().render(ui.scene(), ui.viewing().view), {0, 0, 0, 255});
}

constexpr std::string_view kColourPointer = "glVertexAttribPointer mesh.shape.attribute.1";

TEST(CodeView, ArgumentsAreDraggedTypedAndPicked) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("code");
    showCall(ui, kColourPointer);
    const auto layout = [&] { return ui.scene().meshes[0].attributes[1].layout; };
    ui.drag("code.mesh.shape.attribute.1.stride", {60, 0});
    EXPECT_GT(layout().stride, 24);
    ui.press(withCtrl(ImGuiKey_Z));
    EXPECT_EQ(layout().stride, 24);
    ui.type("code.mesh.shape.attribute.1.offset", "4");
    EXPECT_EQ(layout().offset, 4);
    ui.choose("code.mesh.shape.attribute.1.type", "UNSIGNED_BYTE");
    EXPECT_EQ(layout().type, DataType::UnsignedByte);
    ui.click("code.mesh.shape.attribute.1.normalized");
    EXPECT_TRUE(layout().normalized);
    showCall(ui, "glClearColor state.clear_color");
    ui.type("code.state.clear_color.2", "0.5");
    EXPECT_EQ(ui.scene().state.clearColor, glm::dvec4(0, 0, 0.5, 1));
}

TEST(CodeView, ThePictureFollowsSteppingBothWays) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("code");
    const std::size_t whole = pixelsDrawn(ui);
    ui.click("code.back");
    EXPECT_EQ(ui.viewing().view.calls, callNamed(ui.scene(), "glDrawElements draw.0"));
    EXPECT_EQ(pixelsDrawn(ui), 0U);
    ui.click("code.forward");
    EXPECT_EQ(ui.viewing().view.calls, std::nullopt);
    EXPECT_EQ(pixelsDrawn(ui), whole);
    ui.click("code.first");
    ui.click("code.call.2");
    EXPECT_EQ(ui.viewing().view.calls, 3U);
}

TEST(CodeView, SwitchingACallOffMarksTheCallThatThenFails) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("code");
    const std::size_t use = showCall(ui, "glUseProgram draw.0.program");
    const std::string error =
        fmt::format("code.error.{}", callNamed(ui.scene(), "glDrawElements draw.0"));
    ui.click("code.all");
    EXPECT_FALSE(ui.has(error));
    ui.click(fmt::format("code.switch.{}", use));
    EXPECT_TRUE(ui.has(error));
    EXPECT_EQ(pixelsDrawn(ui), 0U);
    ui.keepScreenshot("code-forgotten");
    ui.click("forgotten");
    EXPECT_GT(pixelsDrawn(ui), 0U);
}

TEST(CodeView, CopiesInTheChosenLanguage) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("code");
    ui.click("code.language.1");
    ui.click("code.copy");
    EXPECT_TRUE(std::string_view(ImGui::GetClipboardText())
                    .ends_with("gl.drawElements(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0);\n"));
}

TEST(CodeView, APointedCallIsSelectedForAllViews) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("code");
    const std::size_t pointer = showCall(ui, kColourPointer);
    ui.hover(fmt::format("code.call.{}", pointer));
    EXPECT_EQ(ui.viewing().hovered, Selection(CallRef{pointer}));
    EXPECT_TRUE(ui.has(fmt::format("code.lit.{}", pointer)));
}

TEST(CodeView, OnlyTheCallsInSightAreFormatted) {
    const std::vector<Step> steps = Catalog().openLesson("objects")->steps;
    Scene scene = std::ranges::find_if(steps, [](const Step& step) {
                      return step.scene.crowd.has_value();
                  })->scene;
    scene.crowd->count = 500;
    UiDriver ui(scene);
    ui.openPanel("code");
    stopAfter(ui, 1500);
    EXPECT_TRUE(ui.has("code.call.1499"));
    EXPECT_FALSE(ui.has("code.call.1450"));
    EXPECT_FALSE(ui.has("code.call.1550"));
}

TEST(StateView, APointerKeepsTheBufferThatWasBoundWhenItWasSet) {
    Scene scene = sampleScene("scenes/square");
    scene.buffers.push_back(scene.buffers[0]);
    scene.meshes[0].attributes[1].buffer = scene.buffers[2].name = "colours";
    scene.meshes[0].attributes[0].location = 0;
    scene.meshes[0].attributes[1].location = 1;
    UiDriver ui(scene);
    ui.openPanel("state");
    stopAfter(ui, callNamed(scene, "glBindBuffer mesh.shape.attribute.1.buffer") + 1);
    EXPECT_TRUE(ui.has("changed.context.array_buffer"));
    EXPECT_TRUE(ui.has("arrow.context.array_buffer.buffer2"));
    EXPECT_TRUE(ui.has("arrow.vao0.0.buffer0"));
    ui.click("gl.forward");
    EXPECT_TRUE(ui.has("changed.buffer2"));
    EXPECT_FALSE(ui.has("arrow.vao0.1.buffer2"));
    ui.click("gl.forward");
    EXPECT_TRUE(ui.has("arrow.vao0.1.buffer2"));
    EXPECT_TRUE(ui.has("changed.vao0.1"));
    EXPECT_FALSE(ui.has("changed.vao0.0"));
    EXPECT_FALSE(ui.has("changed.context.array_buffer"));
    ui.keepScreenshot("state-pointer");
}

TEST(StateView, ACallThatFailsChangesNothing) {
    const Scene scene = squareWith("mesh.shape.attribute.1.size", std::int64_t{7});
    UiDriver ui(scene);
    ui.openPanel("state");
    stopAfter(ui, callNamed(scene, kColourPointer) + 1);
    EXPECT_TRUE(ui.has("gl.error"));
    for (const Control& control : ui.shell().fields().controls()) {
        EXPECT_FALSE(control.name.starts_with("changed.")) << control.name;
    }
}

TEST(StateView, TheSquareFitsAProjectorWithoutScrolling) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.openPanel("state");
    for (const char* name :
         {"gl.program0", "gl.context.clear_colour", "gl.vao0.indices", "gl.buffer1"}) {
        const Control control = ui.shell().fields().find(name).value();
        EXPECT_EQ(control.visible.width(), control.rect.width()) << name;
        EXPECT_EQ(control.visible.height(), control.rect.height()) << name;
    }
}

TEST(StateView, TexturesHangOnTheirUnits) {
    const std::vector<Step> steps = Catalog().openLesson("objects")->steps;
    Scene scene = std::ranges::find_if(steps, [](const Step& step) {
                      return !step.scene.textures.empty();
                  })->scene;
    if (scene.crowd) scene.crowd->count = 20;
    UiDriver ui(scene);
    ui.openPanel("state");
    stopAfter(ui, callNamed(scene, "glBindTexture " + textureField(scene.textures[0].name)) + 1);
    EXPECT_TRUE(ui.has("arrow.context.unit0.texture0"));
    EXPECT_TRUE(ui.has("changed.context.unit0"));
    ui.click("gl.all");
    ui.keepScreenshot("state-textures");
}

TEST(CallViews, BothKeepTheLastCallInSightAtAnySize) {
    struct Setting {
        const char* step;
        Size size;
        ImGuiKeyChord key;
        const char* call;
    };
    const char* upload = "glBufferData buffer.vertices.data";
    const Setting settings[] = {
        {"triangle:pointer",
         {1280, 720},
         ImGuiKey_F5,
         "glVertexAttribPointer mesh.shape.attribute.0"},
        {"square:interleaved", {1920, 1080}, withCtrl(ImGuiKey_D), upload},
        {"objects:list", {1280, 720}, withCtrl(ImGuiKey_D), "glUniform4f draw.1.uniforms.tint"},
        {"objects:list", {1920, 1080}, 0, "glUniform4f draw.1.uniforms.tint"}};
    for (const Setting& setting : settings) {
        const std::string name = fmt::format("{:.6}-{}", setting.step, setting.size.height);
        UiDriver ui(setting.step, setting.size);
        if (setting.key != 0) ui.press(setting.key);
        ui.openPanel("code");
        const std::size_t call = showCall(ui, setting.call);
        const FieldRegistry& fields = ui.shell().fields();
        EXPECT_FALSE(fields.find(fmt::format("code.call.{}", call)).value().visible.empty())
            << name;
        ui.keepScreenshot("code-" + name);
        ui.openPanel("state");
        EXPECT_TRUE(std::ranges::any_of(fields.controls(), [](const Control& control) {
            return control.name.starts_with("changed.") && !control.visible.empty();
        })) << name;
        ui.keepScreenshot("state-" + name);
    }
}

TEST(CodeView, GoesToTheCallsOfTheObjectThatIsChosen) {
    UiDriver ui("objects:crowd");
    ui.press(ImGuiKey_P);
    ui.workspace().view([](Viewing& viewing) { viewing.item = 150; });
    ui.openPanel("code");
    ui.frames(3);
    const Frame& frame = *ui.workspace().derived().frame();
    std::size_t call = frame.setup.size();
    while (frame[call].origin.part != Origin::Part::Draw || frame[call].origin.detail != 150)
        ++call;
    EXPECT_TRUE(ui.has(fmt::format("code.call.{}", call)));
}

}  // namespace
}  // namespace glassbox::ui

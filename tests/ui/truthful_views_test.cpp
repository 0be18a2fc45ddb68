// The views say only what the calls that are made, in the language that is chosen, really do.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "course/catalog.h"
#include "frame/record.h"
#include "pipeline/read_map.h"
#include "support/samples.h"
#include "support/test_gpu.h"
#include "ui/ui_driver.h"

namespace glassbox::ui {
namespace {

using Indices = std::vector<std::size_t>;

template <class Holds>
Indices callsWhere(const Scene& scene, const Holds& holds) {
    const Frame frame = record(scene, {}, testGpu());
    Indices found;
    for (std::size_t i = 0; i < frame.size(); ++i) {
        if (holds(frame[i])) found.push_back(i);
    }
    return found;
}

Indices callsOff(const Scene& scene) {
    return callsWhere(scene, [](const Command& command) { return command.forgotten; });
}

Indices drawCalls(const Scene& scene) {
    return callsWhere(scene, [](const Command& command) { return isDraw(command.call.function); });
}

void makeOnly(UiDriver& ui, std::optional<std::size_t> calls) {
    ui.workspace().view([&](Viewing& viewing) { viewing.view.calls = calls; });
    ui.frames(3);
    ui.settle();
}

void toggleCall(UiDriver& ui, std::size_t index) {
    ui.openPanel("code");
    makeOnly(ui, index + 1);
    ui.click(fmt::format("code.switch.{}", index));
    makeOnly(ui, std::nullopt);
}

Scene smallCrowd() {
    Scene scene = Catalog().scene("objects:crowd");
    scene.crowd->count = 30;
    return scene;
}

TEST(Unticking, SwitchesOffOneCallAndNoneOfItsLike) {
    const Scene textured = sampleScene("right/mipmaps"), crowd = smallCrowd();
    const Indices parameters = callsWhere(
        textured, [](const Command& each) { return each.call.is(GlFunction::TexParameteri); });
    for (const auto& [scene, call] :
         {std::pair(textured, parameters.at(1)), std::pair(crowd, drawCalls(crowd).at(7))}) {
        UiDriver ui(scene);
        toggleCall(ui, call);
        EXPECT_EQ(callsOff(ui.scene()), Indices{call});
        toggleCall(ui, call);
        EXPECT_TRUE(ui.scene().forgotten.empty());
    }
}

TEST(Unticking, AKeyThatNamesSeveralCallsHoldsThemAllUntilOneIsTicked) {
    Scene scene = sampleScene("right/mipmaps");
    const Field filter = textureField("chequer") + ".filter";
    scene.textures[0].minFilter.reset();
    scene.forgotten = {"glTexParameteri " + filter};
    const Indices both = callsOff(scene);
    ASSERT_EQ(both.size(), 2U);
    UiDriver ui(scene);
    toggleCall(ui, both[0]);
    EXPECT_EQ(callsOff(ui.scene()), Indices{both[1]});
}

TEST(Unticking, OneDrawOfSeveralIsNotSaidToEmptyThePicture) {
    UiDriver ui("objects:1");
    toggleCall(ui, drawCalls(ui.scene()).at(1));
    ui.wait(1);
    EXPECT_TRUE(ui.shows("its object is missing")) << ui.letters();
    EXPECT_FALSE(ui.shows("othing is drawn"));
    ui.workspace().view([](Viewing& viewing) { viewing.item = 1; });
    ui.openPanel("primitives");
    EXPECT_TRUE(ui.shows("The draw call is switched off")) << ui.letters();
}

TEST(ChosenLanguage, NamesTheCallsInEveryPanelAndFinding) {
    Scene scene = sampleScene("scenes/square");
    scene.forgotten = {"glGenVertexArrays mesh.shape", "glCompileShader program.main.vertex"};
    UiDriver ui(scene);
    ui.openPanel("code");
    ui.wait(1);
    EXPECT_TRUE(ui.shows("glCompileShader is switched off")) << ui.letters();
    ui.click("code.language.1");
    ui.wait(1);
    EXPECT_TRUE(ui.shows("gl.compileShader is switched off")) << ui.letters();
    EXPECT_TRUE(ui.shows("Switch gl.compileShader on"));
    for (const char* panel : {"state", "geometry", "draw", "objects", "bytes", "primitives"}) {
        ui.openPanel(panel);
        EXPECT_THAT(ui.letters(), testing::Not(testing::ContainsRegex("GL_|gl[A-Z][a-z]+[A-Z]")))
            << panel;
    }
    ui.workspace().change([](Scene& edited) { edited.draws.push_back(edited.draws[0]); });
    ui.openPanel("objects");
    ui.hover("objects.counts.programs");
    ui.frames(60);
    EXPECT_TRUE(ui.shows("gl.useProgram calls"));
}

TEST(ChosenLanguage, WebGlDrawsWithoutAVertexArrayOfTheProgramsOwn) {
    Scene scene = sampleScene("scenes/square");
    scene.forgotten = {"glGenVertexArrays mesh.shape"};
    UiDriver ui(scene);
    ui.openPanel("code");
    EXPECT_FALSE(ui.shows("2 triangles: 2 drawn"));
    ui.click("code.language.1");
    ui.wait(1);
    EXPECT_TRUE(ui.shows("2 triangles: 2 drawn"));
    ui.keepScreenshot("webgl-code");
    ui.openPanel("state");
    EXPECT_THAT(ui.letters(), testing::Not(testing::ContainsRegex("GL_|gl[A-Z][a-z]+[A-Z]")));
    ui.keepScreenshot("webgl-state");
}

TEST(ChosenLanguage, LastsFromStepToStep) {
    UiDriver ui("objects:1");
    ui.openPanel("code");
    ui.click("code.language.1");
    const Scene before = ui.scene();
    ui.press(ImGuiKey_PageDown);
    ui.press(ImGuiKey_PageDown);
    EXPECT_FALSE(ui.scene() == before);
    EXPECT_EQ(ui.viewing().view.profile, Profile::WebGl2);
}

TEST(StoppedBeforeTheDraw, NoViewSaysThatSomethingIsDrawn) {
    for (const Scene& scene : {sampleScene("scenes/square"), smallCrowd()}) {
        UiDriver ui(scene);
        ui.workspace().view([](Viewing& viewing) {
            viewing.pixel = glm::ivec2(viewing.view.size.width / 2, viewing.view.size.height / 2);
        });
        ui.openPanel("pixel");
        EXPECT_TRUE(ui.shows("drawn"));
        makeOnly(ui, drawCalls(scene).at(0));
        for (const char* panel : {"pixel", "primitives", "inputs"}) {
            ui.openPanel(panel);
            EXPECT_TRUE(ui.shows("Stopped after")) << panel;
            EXPECT_THAT(ui.letters(), testing::Not(testing::ContainsRegex("drawn|written")))
                << panel;
            EXPECT_FALSE(ui.has("inputs.row.0"));
        }
    }
}

TEST(SpaceView, ThePictureBehindItTakesTheShapeOfTheNextScene) {
    UiDriver ui("clinic:12");
    const auto position = [&] {
        return testGpu()
            .analyse(ui.scene(), ui.viewing().view, std::nullopt)
            .draws.at(0)
            .shaded.clip.at(0);
    };
    const auto aspect = [&] {
        const Size size = ui.viewing().view.size;
        return static_cast<double>(size.width) / size.height;
    };
    const glm::vec4 fresh = position();
    ui.click("tab.lesson.objects");
    const double ofObjects = aspect();
    ui.click("tab.lesson.clinic");
    ASSERT_TRUE(ui.viewing().overlays.view3d);
    ASSERT_GT(std::abs(ofObjects - ui.scene().state.aspect), 0.1);
    EXPECT_NEAR(aspect(), ui.scene().state.aspect, 0.02);
    EXPECT_NEAR(position().x, fresh.x, 0.02);
}

TEST(ObjectsPanel, TheTimeIsOfThisSceneAlone) {
    UiDriver ui(smallCrowd());
    ui.workspace().view([](Viewing& viewing) { viewing.playing = false; });
    ui.openPanel("objects");
    ui.rect("objects.times");
    PictureLog& log = ui.workspace().derived().pictures;
    log.times.assign(20, Seconds(7));
    log.timesOfScene = 20;
    ui.frames(2);
    EXPECT_TRUE(ui.shows("7000 ms"));
    ui.type("crowd.count", "3");
    ui.rect("objects.times");
    ui.wait(1);
    EXPECT_FALSE(ui.shows("7000 ms"));
}

TEST(UniformsPanel, ShowsElementsInTheirArrayAndMembersWithTheirBlock) {
    {
        UiDriver ui(sampleScene("right/array-elements"));
        ui.openPanel("uniforms");
        EXPECT_FALSE(ui.shows("Not used") || ui.shows("Not set"));
        ui.type("draw.0.uniforms.colours.4", "0.5");
        EXPECT_EQ(ui.scene().draws[0].uniforms.size(), 1U);
        EXPECT_EQ(std::get<Numbers>(ui.scene().draws[0].uniforms.at("colours")),
                  (Numbers{1, 0, 0, 0, 0.5, 1}));
    }
    UiDriver ui(sampleScene("right/uniform-block"));
    ui.openPanel("uniforms");
    EXPECT_TRUE(ui.shows("view mat4 in Matrices"));
    ui.keepScreenshot("uniform-block");
}

TEST(InputsPanel, EveryVertexOfTheFirstInstanceReadsTheFirstRow) {
    UiDriver ui(sampleScene("right/instances"));
    ui.openPanel("inputs");
    EXPECT_TRUE(ui.has("inputs.row.3"));
    EXPECT_TRUE(ui.shows("2 drawn (first instance only)"));
    EXPECT_FALSE(ui.shows("past the end"));
    const Analysis analysis = testGpu().analyse(ui.scene(), {}, std::nullopt);
    const std::vector<BufferReader> readers = readersOf(ui.scene(), analysis.draws.at(0));
    EXPECT_EQ(std::ranges::find(readers, 1U, &BufferReader::buffer)->items,
              (std::vector<std::uint32_t>{0, 1, 2}));
}

TEST(FurtherSettings, AreFoldedAwayUntilAskedForOrInUse) {
    {
        UiDriver ui(sampleScene("scenes/square"));
        ui.openPanel("draw");
        ui.rect("drawing.further");
        EXPECT_FALSE(ui.has("state.scissor_test"));
        ui.keepScreenshot("further-folded");
        ui.click("drawing.further");
        ui.click("state.scissor_test");
        EXPECT_TRUE(ui.scene().state.raster.scissorTest);
        ui.rect("drawing.instanced");
        ui.keepScreenshot("further-open");
    }
    UiDriver ui(sampleScene("right/stencil-outline"));
    ui.openPanel("draw");
    ui.choose("draw.0.state.stencil_op.1", "INCR");
    EXPECT_EQ(nameOf(ui.scene().draws[0].state->stencilOp[1]), "INCR");
    ui.rect("draw.0.state.stencil_ref");
    ui.keepScreenshot("further-stencil");
}

}  // namespace
}  // namespace glassbox::ui

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "scene/text.h"
#include "support/samples.h"
#include "ui/widgets/glossary.h"
#include "ui_driver.h"

namespace glassbox::ui {
namespace {

void pasteInto(UiDriver& ui, const char* button, const char* text) {
    ImGui::SetClipboardText(text);
    ui.click(button);
}

TEST(GeometryPanel, NumbersAreTypedDraggedOrSteppedAndWrongOnesAreKept) {
    UiDriver ui(sampleScene("scenes/square"));
    const auto stride = [&] { return ui.scene().meshes[0].attributes[0].layout.stride; };
    ui.click("less.mesh.shape.attribute.0.stride");
    EXPECT_EQ(stride(), 20);
    ui.type("mesh.shape.attribute.0.stride", "-4");
    EXPECT_EQ(stride(), -4);
    ui.type("buffer.vertices.data.0", "0,125");
    EXPECT_EQ(ui.scene().buffers[0].value(0), 0.125);
    ui.drag("buffer.vertices.data.1", {40, 0});
    EXPECT_GT(ui.scene().buffers[0].value(1), -0.4);
    ui.type("buffer.indices.data.0", "70000");
    EXPECT_EQ(ui.scene().buffers[1].value(0), 0) << "two bytes cannot hold it";
}

TEST(NumberFields, TakeSumsAndLeaveTheValueAloneForOtherText) {
    const Scene square = sampleScene("scenes/square");
    const Field stride = "mesh.shape.attribute.0.stride";
    UiDriver ui(square);
    const auto typeSlowly = [&](std::string_view text) {
        ui.click(stride);
        for (const char letter : text) ui.typeText(std::string(1, letter));
        ui.keepScreenshot("typing");
        ui.press(ImGuiKey_Enter);
    };
    for (const char* refused : {"12abc", "25/2", "6*"}) {
        typeSlowly(refused);
        EXPECT_EQ(ui.scene(), square) << refused;
        EXPECT_TRUE(
            ui.shell().screen().notice.starts_with(quoteBriefly(refused) + " was not taken."))
            << refused;
        EXPECT_FALSE(ui.workspace().work().history.canUndo()) << refused;
    }
    typeSlowly("3 * sizeof(float) + 4 * sizeof(unsigned char)");
    EXPECT_EQ(ui.scene().meshes[0].attributes[0].layout.stride, 16);
    ui.type("buffer.vertices.data.0", "-2/(10-0.5)");
    EXPECT_EQ(ui.scene().buffers[0].value(0), -2 / 9.5F);
}

TEST(Uniforms, StepsComeBackFromNumbersWithTheirSpeed) {
    UiDriver ui("culling:building");
    ui.openPanel("uniforms");
    const Scene turning = ui.scene();
    ASSERT_TRUE(isAnimated(turning));
    ui.click("form.draw.0.uniforms.model.0");
    ASSERT_FALSE(isAnimated(ui.scene()));
    ui.click("form.draw.0.uniforms.model.1");
    EXPECT_EQ(ui.scene(), turning);
}

TEST(GeometryPanel, VerticesAreAddedReorderedReversedAndDeleted) {
    const Scene triangle = sampleScene("scenes/triangle");
    UiDriver ui(triangle);
    ui.click("geometry.add_vertex");
    EXPECT_EQ(ui.scene().draws[0].range.count, 4);
    ui.click("geometry.vertex_menu.3");
    ui.click("geometry.delete_vertex");
    EXPECT_EQ(ui.scene(), triangle);
    ui.drag(ui.rect("geometry.vertex.1").centre(), ui.rect("geometry.vertex.2").centre());
    EXPECT_EQ(ui.workspace().derived().draw()->primitives[0].judgement.winding, Winding::Clockwise);
    ui.click("geometry.reverse_winding");
    EXPECT_EQ(ui.scene(), triangle);
}

TEST(GeometryPanel, ASwatchSetsItsRowsColour) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.click("geometry.colour.0");
    const Rect picker = ui.rect("colour.picker");
    ui.click({picker.min.x + 2, picker.min.y + 2});
    EXPECT_GT(ui.scene().buffers[0].value(4), 0.9);
    EXPECT_EQ(ui.scene().buffers[0].value(9), 0);
}

TEST(GeometryPanel, BuffersAreSeparatedRetypedAndRenamed) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.click("geometry.separate");
    ui.click("geometry.unfold.1");
    ui.click("buffer.colours.type");
    ui.choose("geometry.buffer_type", "u8");
    ui.type("geometry.buffer_columns", "red, green blue");
    ui.keepScreenshot("geometry-buffer");
    const Buffer& colours = *findByName(ui.scene().buffers, "colours");
    EXPECT_EQ(colours.rowBytes(), 3U);
    EXPECT_EQ(colours.columns, (std::vector<std::string>{"red", "green", "blue"}));
}

TEST(GeometryPanel, ALongTableLaysOutOnlyWhatIsInView) {
    Scene scene = sampleScene("scenes/square");
    scene.buffers[0].assign(Numbers(std::size_t{6} * 20'000, 0.5));
    scene.buffers[1].assign(Numbers(30'000, 1));
    UiDriver ui(scene);
    EXPECT_LT(ui.shell().fields().controls().size(), 600U);
    ui.click("geometry.add_vertex");
    EXPECT_TRUE(ui.has("geometry.vertex.20000"));
    ui.keepScreenshot("geometry-long");
}

TEST(GeometryPanel, ColumnsThatDoNotFitGoOnAnotherPage) {
    UiDriver ui{Scene()};
    ui.choose("geometry.add_draw", "Cube");
    EXPECT_FALSE(ui.has("buffer.cube_vertices.data.10"));
    ui.click("geometry.page.1");
    ui.type("buffer.cube_vertices.data.10", "0.25");
    EXPECT_EQ(ui.scene().buffers[0].value(10), 0.25);
    ui.keepScreenshot("geometry-pages");
}

TEST(GeometryPanel, AProjectorShowsAnInterleavedRowWhole) {
    UiDriver ui(sampleScene("scenes/square"));
    ui.press(ImGuiKey_F5);
    for (const char* name :
         {"buffer.vertices.data.0", "buffer.vertices.data.5", "geometry.colour.0"}) {
        const Control cell = ui.shell().fields().find(name).value();
        EXPECT_NEAR(cell.visible.width(), cell.rect.width(), 1) << name;
    }
}

TEST(GeometryPanel, ALongTypeDoesNotMoveThePointersRows) {
    UiDriver ui(sampleScene("scenes/square"));
    const Field type = "mesh.shape.attribute.1.type";
    const float top = ui.rect(type).min.y;
    ui.choose(type, "UNSIGNED_SHORT");
    EXPECT_EQ(ui.rect(type).min.y, top);
    ui.keepScreenshot("geometry-long-type");
}

TEST(GeometryPanel, TheAddButtonsStayPutAndANewTriangleIsReadyToBeTypedOver) {
    UiDriver ui(sampleScene("scenes/square"));
    const ImVec2 addVertex = ui.rect("geometry.add_vertex").centre();
    for (int i = 0; i < 3; ++i) ui.click(addVertex);
    EXPECT_EQ(ui.scene().buffers[0].rowCount(), 7U);
    ui.click("geometry.add_index");
    ui.frames(3);
    ui.typeText("3");
    ui.press(ImGuiKey_Enter);
    EXPECT_EQ(ui.scene().buffers[1].values(), (Numbers{0, 1, 2, 0, 2, 3, 3, 5, 6}));
}

TEST(PasteDialog, NothingChangesBeforeThePreviewIsAccepted) {
    const Scene square = sampleScene("scenes/square");
    UiDriver ui(square);
    pasteInto(ui, "geometry.paste", "float v[] = {\n 0.f, 0.f, // one\n 1.f, 0.f,\n 0.f, 1.f,\n};");
    EXPECT_TRUE(ui.has("paste.summary"));
    ui.keepScreenshot("paste");
    EXPECT_EQ(ui.scene(), square);
    ui.click("paste.apply");
    EXPECT_EQ(ui.scene().buffers[0].values(), (Numbers{0, 0, 1, 0, 0, 1}));
    EXPECT_EQ(ui.scene().meshes[0].attributes[0].layout, (Layout{.size = 2, .stride = 8}));
    ui.press(withCtrl(ImGuiKey_Z));
    EXPECT_EQ(ui.scene(), square);
}

TEST(PasteDialog, NumbersThatDoNotFitAreRefusedWithTheCause) {
    const Scene square = sampleScene("scenes/square");
    UiDriver ui(square);
    for (const char* button : {"geometry.paste", "geometry.paste_indices"}) {
        pasteInto(ui, button, "0 1 2 3.5 4");
        EXPECT_TRUE(ui.has("paste.problem"));
        ui.click("paste.apply");
        ui.click("paste.cancel");
        EXPECT_EQ(ui.scene(), square);
    }
}

TEST(Sandbox, ACubeWithACameraIsBuiltFromNothing) {
    UiDriver ui{Scene()};
    ui.choose("geometry.add_draw", "Empty mesh");
    for (const std::string input : {"position", "colour"}) {
        ui.click("geometry.add_attribute");
        ui.click("geometry.add_attribute." + input);
    }
    for (int vertex = 0; vertex < 8; ++vertex) ui.click("geometry.add_vertex");
    for (int i = 0; i < 24; ++i) {
        ui.type(fmt::format("buffer.position.data.{}", i), (i / 3 >> i % 3) % 2 ? "0.5" : "-0.5");
    }
    ui.click("geometry.add_indices");
    pasteInto(ui, "geometry.paste_indices",
              "0 2 3 0 3 1  4 5 7 4 7 6  0 1 5 0 5 4  2 6 7 2 7 3  0 4 6 0 6 2  1 3 7 1 7 5");
    ui.click("paste.apply");
    ui.openPanel("draw");
    ui.choose("drawing.programs", "With a camera");
    ui.click("state.cull");
    ui.click("state.depth_test");
    ui.keepScreenshot("cube-draw");
    ui.openPanel("uniforms");
    ui.type("draw.0.uniforms.view.0.eye.0", "2");
    ui.type("draw.0.uniforms.view.0.eye.1", "1.5");
    ui.keepScreenshot("cube-uniforms");

    const DrawAnalysis& cube = *ui.workspace().derived().draw();
    EXPECT_EQ(cube.counts[Verdict::Drawn], 6U);
    EXPECT_EQ(cube.counts[Verdict::Culled], 6U);
    for (const Finding& finding : ui.workspace().derived().findings()) {
        EXPECT_EQ(finding.severity, Severity::Note) << finding.message;
    }
}

TEST(Glossary, KnowsEveryConstantAndAnySpellingOfATerm) {
    const Scene scene = sampleScene("scenes/square");
    for (const char* field : {"draw.0.mode", "draw.0.index_type", "state.cull_face",
                              "state.front_face", "state.depth_func"}) {
        for (const std::string& constant : choicesOf(scene, field)) {
            EXPECT_NE(meaningOf("GL_" + constant), "") << constant;
        }
    }
    EXPECT_EQ(meaningOf("gl.drawArrays"), meaningOf("glDrawArrays"));
    for (const char* term : {"Strides", "vertices", "matrices", "glUniformMatrix4fv", "gl.LINES"}) {
        EXPECT_NE(meaningOf(term), "") << term;
    }
    EXPECT_EQ(meaningOf("teapot"), "");
}

TEST(PasteDialog, TheSameVerticesGiveTheSamePictureUnderAnyHeader) {
    const std::string rows = "-1,-1,0,1,0,0\n1,-1,0,0,1,0\n1,1,0,0,0,1\n-1,1,0,1,1,0\n";
    UiDriver ui(sampleScene("scenes/square"));
    const auto pictureAfter = [&](const std::string& text) {
        pasteInto(ui, "geometry.paste", text.c_str());
        ui.click("paste.apply");
        return ui.workspace().display().render(ui.scene(), {});
    };
    const Image expected = pictureAfter(rows);
    for (const std::string header :
         {"x,y,z,red,green,blue", "px,py,pz,r,g,b", "X [m],Y [m],Z [m],c1,c2,c3",
          "pos.x,pos.y,pos.z,Color R,Color G,Color B"}) {
        EXPECT_TRUE(pictureAfter(fmt::format("{}\n{}", header, rows)) == expected) << header;
    }
    EXPECT_TRUE(pictureAfter("-1, -1, 0\n1, -1, 0\n1, 1, 0\n-1, 1, 0") == expected)
        << "positions alone";
    EXPECT_TRUE(pictureAfter(rows) == expected);
    EXPECT_EQ(ui.scene().meshes[0].attributes[1].buffer, "vertices") << "six columns after three";
    EXPECT_EQ(ui.scene().buffers.size(), 2U);
}

TEST(PasteDialog, PastingWhatItHasTakenFromTheClipboardDoublesNothing) {
    UiDriver ui("square:interleaved");
    ImGui::SetClipboardText("1\t2\t3\r\n4\t5\t6\r\n");
    ui.click("geometry.paste");
    ui.frames(3);
    ui.press(withCtrl(ImGuiKey_V));
    ui.click("paste.apply");
    EXPECT_EQ(ui.scene().buffers[0].values(), (Numbers{1, 2, 3, 4, 5, 6}));
}

TEST(PasteDialog, TakesTheKeyboardWhenItOpens) {
    UiDriver ui("square:interleaved");
    ui.click("geometry.paste");
    ui.frames(3);
    ui.typeText("1 2 3 4 5 6");
    ui.click("paste.apply");
    EXPECT_EQ(ui.scene().buffers[0].size(), 6U);
}

}  // namespace
}  // namespace glassbox::ui

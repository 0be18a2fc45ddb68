#include <gtest/gtest.h>

#include "scene/edit_indices.h"
#include "scene/edit_layout.h"
#include "scene/edit_parts.h"
#include "scene/edit_vertices.h"
#include "scene/fields.h"

namespace glassbox {
namespace {

/// Four vertices in two buffers, with two triangles of indices if `indexed`.
Scene quadInTwoBuffers(bool indexed) {
    Scene scene;
    scene.buffers = {Buffer("places", {"x", "y"}, {Scalar::F32}, Numbers{0, 0, 1, 0, 1, 1, 0, 1}),
                     Buffer("shades", {"r", "g", "b"}, {Scalar::U8},
                            Numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})};
    const Layout bytes{.size = 3, .type = DataType::UnsignedByte, .normalized = true};
    scene.meshes = {{.name = "quad",
                     .attributes = {{.name = "position", .buffer = "places", .layout = {.size = 2}},
                                    {.name = "colour", .buffer = "shades", .layout = bytes}}}};
    scene.programs = {{.name = "main"}};
    scene.draws = {{.program = "main", .mesh = "quad", .range = {Mode::TriangleFan, 0, 4}}};
    if (indexed) {
        scene.buffers.push_back(Buffer("indices", {}, {Scalar::U16}, Numbers{0, 1, 2, 0, 2, 3}));
        scene.meshes[0].indexBuffer = "indices";
        scene.draws[0].range = {.count = 6, .indexType = DataType::UnsignedShort};
    }
    return scene;
}

TEST(EditVertices, AnAddedVertexIsARowInEveryBufferAndIsDrawn) {
    Scene scene = quadInTwoBuffers(false);
    addVertex(scene, "quad");
    EXPECT_EQ(scene.buffers[0].rowCount(), 5U);
    EXPECT_EQ(scene.buffers[1].value(14), 255);
    EXPECT_NE(scene.buffers[0].value(8), scene.buffers[0].value(6));
    EXPECT_EQ(scene.draws[0].range.count, 5);
    removeVertex(scene, "quad", 4);
    EXPECT_EQ(scene, quadInTwoBuffers(false));
}

TEST(EditVertices, ACountThatStopsShortOnPurposeDoesNotGrow) {
    Scene scene = quadInTwoBuffers(false);
    scene.draws[0].range.count = 3;
    addVertex(scene, "quad");
    EXPECT_EQ(scene.draws[0].range.count, 3);
}

TEST(EditVertices, ARemovedVertexTakesItsTrianglesAndRenumbersTheRest) {
    Scene scene = quadInTwoBuffers(true);
    scene.draws.push_back(scene.draws[0]);
    scene.draws[1].range.count = 3;
    scene.draws[1].range.indexOffset = 6;
    removeVertex(scene, "quad", 1);
    EXPECT_EQ(scene.buffers[0].values(), (Numbers{0, 0, 1, 1, 0, 1}));
    EXPECT_EQ(scene.buffers[2].values(), (Numbers{0, 1, 2}));
    EXPECT_EQ(scene.draws[0].range.count, 3);
    EXPECT_EQ(scene.draws[1].range, scene.draws[0].range);
}

TEST(EditVertices, IndicesFollowAMovedVertexAndRestartsStay) {
    Scene scene = quadInTwoBuffers(true);
    scene.buffers[2].assign(Numbers{0, 1, 65535, 2, 3});
    moveVertex(scene, "quad", 0, 2);
    EXPECT_EQ(scene.buffers[0].values(), (Numbers{1, 0, 1, 1, 0, 0, 0, 1}));
    EXPECT_EQ(scene.buffers[2].values(), (Numbers{2, 0, 65535, 1, 3}));
}

TEST(EditVertices, AStrideDoesNotReshapeRowsThatHaveNoNames) {
    Scene scene = quadInTwoBuffers(false);
    scene.buffers[0].columns.clear();
    scene.meshes[0].attributes[0].layout.stride = 16;
    EXPECT_EQ(valuesPerVertex(scene, scene.buffers[0]), 2U);
}

TEST(EditVertices, WrongRangesAreSurvived) {
    for (const std::int64_t wrong : {INT64_MIN, std::int64_t{-4}, std::int64_t{7}, INT64_MAX}) {
        for (const bool indexed : {false, true}) {
            Scene scene = quadInTwoBuffers(indexed);
            DrawRange& range = scene.draws[0].range;
            range.first = range.count = range.indexOffset = wrong;
            reverseWinding(scene, 0);
            addVertex(scene, "quad");
            removeVertex(scene, "quad", 0);
            EXPECT_EQ(vertexCount(scene, scene.meshes[0]), 4U);
        }
    }
}

TEST(EditVertices, AddedIndicesDrawTheSameVerticesAndGrowWithTheirBuffer) {
    Scene scene = quadInTwoBuffers(false);
    scene.draws[0].range = {.first = 1, .count = 3};
    addIndexBuffer(scene, "quad");
    appendIndices(scene, "quad", Numbers{0, 1, 3});
    EXPECT_EQ(scene.buffers[2].values(), (Numbers{0, 1, 2, 3, 0, 1, 3}));
    EXPECT_EQ(scene.draws[0].range,
              (DrawRange{.count = 6, .indexType = DataType::UnsignedShort, .indexOffset = 2}));
}

TEST(EditLayout, InterleavingPadsToFourBytesAndSeparatingUndoesIt) {
    Scene scene = quadInTwoBuffers(true);
    interleave(scene, "quad");
    const Layout& colour = scene.meshes[0].attributes[1].layout;
    ASSERT_EQ(scene.buffers.size(), 2U);
    EXPECT_EQ(colour.stride, 12);
    EXPECT_EQ(colour.offset, 8);
    EXPECT_EQ(scene.buffers[0].value(scene.buffers[0].indexAt(8 + 2 * 12)), 7);
    EXPECT_TRUE(isInterleaved(scene, scene.meshes[0]));

    separate(scene, "quad");
    EXPECT_FALSE(isInterleaved(scene, scene.meshes[0]));
    EXPECT_EQ(findByName(scene.buffers, "positions")->values(),
              quadInTwoBuffers(true).buffers[0].values());
    EXPECT_EQ(scene.meshes[0].attributes[0].layout.stride, 0);
    EXPECT_EQ(colour.stride, 4);
    EXPECT_EQ(colour.offset, 0);
}

TEST(EditLayout, ChangingABufferLeavesItsPointersAlone) {
    Scene scene = quadInTwoBuffers(false);
    setColumnType(scene.buffers[0], 1, Scalar::I16);
    appendColumn(scene.buffers[0], "z");
    EXPECT_EQ(scene.buffers[0].rowBytes(), 8U);
    removeColumn(scene.buffers[0], 0);
    EXPECT_EQ(scene.buffers[0].values(), (Numbers{0, 0, 0, 0, 1, 0, 1, 0}));
    EXPECT_EQ(scene.meshes, quadInTwoBuffers(false).meshes);
}

TEST(EditLayout, PointersFollowTheirColumnsIntoReplacedData) {
    Scene scene = quadInTwoBuffers(false);
    interleave(scene, "quad");
    replaceBufferAndReaders(
        scene, Buffer("vertices", {"r", "g", "b", "x", "y"}, {Scalar::F32}, Numbers(15)));
    const std::vector<Attribute>& attributes = scene.meshes[0].attributes;
    EXPECT_EQ(attributes[0].layout, (Layout{.size = 2, .stride = 20, .offset = 12}));
    EXPECT_EQ(attributes[1].layout, (Layout{.size = 3, .normalized = true, .stride = 20}));
    EXPECT_EQ(scene.draws[0].range.count, 3);

    replaceBufferAndReaders(scene, Buffer("vertices", {"x", "y"}, {Scalar::F32}, Numbers(6)));
    EXPECT_TRUE(attributes[0].enabled && attributes[1].enabled);
    EXPECT_EQ(findByName(scene.buffers, attributes[1].buffer)->size(), 9U) << "its old colours";
}

TEST(EditParts, RemovingAPartLeavesNoNameDangling) {
    Scene scene = quadInTwoBuffers(true);
    scene.textures = {{.name = "wall"}};
    scene.draws[0].textures["image"] = "wall";
    removeTexture(scene, "wall");
    EXPECT_TRUE(scene.draws[0].textures.empty());
    removeBuffer(scene, "indices");
    EXPECT_EQ(scene.meshes[0].indexBuffer, "");
    EXPECT_EQ(scene.draws[0].range, (DrawRange{.count = 4}));
    removeBuffer(scene, "places");
    EXPECT_EQ(scene.meshes[0].attributes.size(), 1U);
    scene.crowd = Crowd{.programs = {"main"}};
    removeProgram(scene, "main");
    removeMesh(scene, "quad");
    EXPECT_EQ(scene, Scene());
}

TEST(EditParts, EverythingThatNamesAPartFollowsItsNewName) {
    Scene scene = quadInTwoBuffers(true);
    scene.textures = {{.name = "wall"}};
    scene.draws[0].textures["image"] = "wall";
    scene.crowd = Crowd{.programs = {"main"}};
    scene.forgotten = {"glBufferData buffer.places.data", "glLinkProgram program.main"};
    renamePart(scene, PartKind::Buffer, scene.buffers[0].name, "corners");
    renamePart(scene, PartKind::Buffer, "indices", "order");
    renamePart(scene, PartKind::Mesh, "quad", "card");
    renamePart(scene, PartKind::Program, "main", "flat");
    renamePart(scene, PartKind::Texture, "wall", "card");
    EXPECT_EQ(scene.meshes[0].attributes[0].buffer, "corners");
    EXPECT_EQ(scene.meshes[0].attributes[1].buffer, "shades");
    EXPECT_EQ(scene.meshes[0].indexBuffer, "order");
    EXPECT_EQ(scene.draws[0].mesh, "card");
    EXPECT_EQ(scene.draws[0].program, "flat");
    EXPECT_EQ(scene.crowd->programs[0], "flat");
    EXPECT_EQ(scene.draws[0].textures["image"], "card");
    EXPECT_EQ(scene.forgotten, (decltype(scene.forgotten){"glBufferData buffer.corners.data",
                                                          "glLinkProgram program.flat"}));

    const Scene before = scene;
    for (const char* refused : {"", " ", "shades"}) {
        EXPECT_THROW(renamePart(scene, PartKind::Buffer, "corners", refused), FieldError);
    }
    EXPECT_EQ(scene, before);
}

TEST(EditParts, NewTextureCoordinatesAndNormalsFollowThePositions) {
    Scene scene = quadInTwoBuffers(false);
    scene.buffers[0].assign(Numbers{-2, 1, 2, 1, 2, 3, 0, 3});
    addAttribute(scene, "quad", "aTexCoord", 2);
    EXPECT_EQ(scene.buffers.back().values(), (Numbers{0, 0, 1, 0, 1, 1, 0.5, 1}));
    addAttribute(scene, "quad", "normal", 3);
    EXPECT_EQ(scene.buffers.back().values(), (Numbers{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}));

    scene = quadInTwoBuffers(false);
    scene.buffers[0] = Buffer("places", {"x", "y", "z"}, {Scalar::F32},
                              Numbers{0, 0, 1, 0, 0, -1, 1, 0, 0, -1, 0, 0});
    addAttribute(scene, "quad", "normal", 3);
    EXPECT_EQ(scene.buffers.back().values(), scene.buffers[0].values());
    addAttribute(scene, "quad", "uv", 2);
    EXPECT_EQ(scene.buffers.back().values(), (Numbers{0.5, 0.5, 1.5, 1.5, 1.5, 1, 0.5, 1}));
}

TEST(EditIndices, ANewTriangleJoinsTheLastAndNeverRepeatsOne) {
    const auto after = [](const Numbers& indices, std::size_t vertices, std::size_t corners = 3) {
        return nextPrimitive(Buffer("i", {}, {Scalar::U16}, indices), vertices, corners);
    };
    EXPECT_EQ(after({}, 8), (Numbers{0, 1, 2}));
    EXPECT_EQ(after({0, 1, 2}, 8), (Numbers{0, 2, 3}));
    EXPECT_EQ(after({0, 1, 2, 0, 2, 3}, 8), (Numbers{4, 5, 6}));
    EXPECT_EQ(after({0, 1, 2, 0, 2, 3}, 5), (Numbers{0, 3, 4}));
    EXPECT_EQ(after({0, 1, 2, 0, 2, 3}, 4), (Numbers{0, 0, 0}));
    EXPECT_EQ(after({0, 1}, 3, 2), (Numbers{1, 2}));
    EXPECT_EQ(after({0, 1}, 3, 1), (Numbers{2}));
}

TEST(EditParts, CallsThatAreSwitchedOffFollowTheirDraw) {
    Scene scene = quadInTwoBuffers(false);
    scene.forgotten = {"glUseProgram draw.0.program"};
    duplicateDraw(scene, 0);
    moveDraw(scene, 0, 1);
    EXPECT_EQ(*scene.forgotten.begin(), "glUseProgram draw.1.program");
    removeDraw(scene, 1);
    EXPECT_TRUE(scene.forgotten.empty());
}

}  // namespace
}  // namespace glassbox

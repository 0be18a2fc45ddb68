#include "workspace/highlight.h"

#include <gtest/gtest.h>

#include "frame/record.h"
#include "support/samples.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

/// The square: four interleaved vertices in buffer 0, and the indices 0 1 2, 0 2 3 in buffer 1.
class LinkedHighlight : public testing::Test {
protected:
    using Vertices = std::vector<std::uint32_t>;
    using Primitives = std::vector<std::size_t>;
    using Ranges = std::vector<ByteRange>;
    using Names = std::vector<std::string>;

    void point(const Selection& selection) {
        frame = record(scene, {}, testGpu());
        const Analysis analysis = testGpu().analyse(scene, {}, std::nullopt);
        lit = Highlight(selection, scene, frame, &analysis.draws.at(0));
    }
    void pointAtCall(const Field& field, std::string_view function) {
        point({});
        for (std::size_t i = 0; i < frame.size(); ++i) {
            if (functionName(frame[i].call) == function &&
                isWithin(fieldOf(scene, frame, frame[i]), field)) {
                point(CallRef{i});
                return;
            }
        }
        FAIL() << "no call of " << function;
    }

    Vertices vertices() const { return {lit.vertices().begin(), lit.vertices().end()}; }
    Primitives primitives() const { return {lit.primitives().begin(), lit.primitives().end()}; }
    Ranges bytes(std::size_t buffer) const {
        return {lit.bytes(buffer).begin(), lit.bytes(buffer).end()};
    }
    Names calls() const {
        Names names;
        for (const std::size_t call : lit.calls()) names.push_back(functionName(frame[call].call));
        return names;
    }

    Scene scene = sampleScene("scenes/square");
    Frame frame;
    Highlight lit;
};

TEST_F(LinkedHighlight, AVertexLightsItsBytesIndicesPrimitivesAndCalls) {
    point(VertexRef{2});
    EXPECT_EQ(primitives(), (Primitives{0, 1}));
    EXPECT_EQ(bytes(0), (Ranges{{48, 72}}));
    EXPECT_EQ(bytes(1), (Ranges{{4, 6}, {8, 10}}));
    EXPECT_EQ(calls(), (Names{"glVertexAttribPointer", "glVertexAttribPointer", "glDrawElements"}));
}

TEST_F(LinkedHighlight, APrimitiveLightsOnlyItsOwnIndices) {
    point(PrimitiveRef{1});
    EXPECT_EQ(vertices(), (Vertices{0, 2, 3}));
    EXPECT_EQ(primitives(), (Primitives{1}));
    EXPECT_EQ(bytes(0), (Ranges{{0, 24}, {48, 96}}));
    EXPECT_EQ(bytes(1), (Ranges{{6, 12}}));
}

TEST_F(LinkedHighlight, AValueLightsEveryVertexThatReadsIt) {
    scene.meshes[0].attributes[0].layout.stride = 12;
    point(valueRef(scene, 0, 3));
    EXPECT_EQ(vertices(), (Vertices{0, 1}));
    EXPECT_TRUE(lit.hasValue(scene, 0, 3));
    EXPECT_FALSE(lit.hasValue(scene, 0, 4));
}

TEST_F(LinkedHighlight, AnIndexLightsTheVertexThatItNames) {
    point(valueRef(scene, 1, 4));
    EXPECT_EQ(vertices(), (Vertices{2}));
    EXPECT_EQ(primitives(), (Primitives{1}));
}

TEST_F(LinkedHighlight, APointerCallLightsItsReadsAndADrawCallLightsAll) {
    pointAtCall(attributeField("shape", 1), "glVertexAttribPointer");
    EXPECT_EQ(bytes(0), (Ranges{{12, 24}, {36, 48}, {60, 72}, {84, 96}}));
    EXPECT_EQ(vertices(), Vertices{});
    pointAtCall(drawField(0), "glDrawElements");
    EXPECT_EQ(vertices(), (Vertices{0, 1, 2, 3}));
    EXPECT_EQ(primitives(), (Primitives{0, 1}));
}

TEST_F(LinkedHighlight, WhatNoLongerExistsLightsNothing) {
    for (const Selection& gone :
         {Selection(PrimitiveRef{2}), Selection(BytesRef{2, 0, 4}), Selection(CallRef{999})}) {
        point(gone);
        EXPECT_TRUE(vertices().empty() && primitives().empty() && calls().empty());
    }
}

}  // namespace
}  // namespace glassbox

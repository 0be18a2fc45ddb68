#include "calls/assembly.h"

#include <cmath>

#include <gtest/gtest.h>

#include "calls/fetch.h"
#include "pipeline/facing.h"
#include "scene/buffer.h"

namespace glassbox {
namespace {

/// The primitives as "012 213", for a program that reads no input.
std::string assembled(Mode mode, std::int64_t count, const std::vector<double>& indices = {}) {
    DrawInput input{.range = {.mode = mode, .count = count},
                    .program = std::make_shared<LinkedProgram>()};
    if (!indices.empty()) {
        input.indices = Buffer("", {}, {Scalar::U8}, indices).bytes();
        input.range.indexType = DataType::UnsignedByte;
        input.restartIndex = 255;
    }
    const Assembly assembly = assemble(input);
    std::string text;
    for (const Corners& corners : assembly.primitives) {
        if (!text.empty()) text += ' ';
        for (int i = 0; i < cornersOf(mode); ++i)
            text += std::to_string(assembly.elements[corners[i]].vertex);
    }
    for (const std::uint32_t leftover : assembly.leftovers)
        text += " +" + std::to_string(assembly.elements[leftover].vertex);
    return text;
}

TEST(Assembly, FiveVerticesMakeWhatTheSpecificationSays) {
    EXPECT_EQ(assembled(Mode::Points, 5), "0 1 2 3 4");
    EXPECT_EQ(assembled(Mode::Lines, 5), "01 23 +4");
    EXPECT_EQ(assembled(Mode::LineStrip, 5), "01 12 23 34");
    EXPECT_EQ(assembled(Mode::LineLoop, 5), "01 12 23 34 40");
    EXPECT_EQ(assembled(Mode::LineLoop, 2), "01 10");
    EXPECT_EQ(assembled(Mode::Triangles, 5), "012 +3 +4");
    EXPECT_EQ(assembled(Mode::TriangleStrip, 5), "012 213 234");
    EXPECT_EQ(assembled(Mode::TriangleFan, 5), "012 023 034");
}

TEST(Assembly, ARestartResetsParityClosesLoopsAndDropsLeftovers) {
    const std::vector<double> indices{0, 1, 2, 255, 3, 4, 5, 6};
    EXPECT_EQ(assembled(Mode::TriangleStrip, 8, indices), "012 345 546");
    EXPECT_EQ(assembled(Mode::LineLoop, 8, indices), "01 12 20 34 45 56 63");
    EXPECT_EQ(assembled(Mode::Lines, 8, indices), "01 34 56 +2");
}

TEST(Assembly, MoreVerticesThanTheLimitAreRefused) {
    DrawInput input{.range = {.count = kMaxVerticesPerDraw},
                    .program = std::make_shared<LinkedProgram>()};
    EXPECT_FALSE(assemble(input).refused);
    ++input.range.count;
    EXPECT_TRUE(assemble(input).refused);
    EXPECT_EQ(assemble(input).fault, Fault::TooManyVertices);
}

TEST(Fetch, FillsNormalizesAndStopsAtTheBuffersEnd) {
    const Buffer buffer("", {}, {Scalar::I8}, std::vector<double>{-128, 127, 0, -127, 5});
    const Pointer pointer{
        true, {.size = 2, .type = DataType::Byte, .normalized = true}, buffer.bytes()};
    EXPECT_EQ(fetch(pointer, 0), glm::dvec4(-1, 1, 0, 1));
    EXPECT_EQ(fetch(pointer, 1), glm::dvec4(0, -1, 0, 1));
    EXPECT_EQ(fetch(pointer, 2), std::nullopt);
    EXPECT_EQ(fetch(pointer, UINT32_MAX), std::nullopt);
    EXPECT_EQ(fetch(Pointer{}, 9), glm::dvec4(0, 0, 0, 1));
}

TEST(Fetch, AnIntegerInputGetsTheBitsOfAFloatPointer) {
    const Buffer buffer("", {}, {Scalar::U32}, std::vector<double>{8});
    const Pointer pointer{true, {.size = 1, .type = DataType::UnsignedInt}, buffer.bytes()};
    EXPECT_EQ(fetchAs(pointer, 0, BaseType::Uint)->x, 0x41000000);
}

Judgement judgeTriangle(glm::vec4 a, glm::vec4 b, glm::vec4 c) {
    return judge(std::array{a, b, c}, {.cull = true});
}

TEST(Facing, FollowsTheDeterminantWhereOneWIsNegative) {
    // After the divide these corners would run clockwise.
    const Judgement judgement = judgeTriangle({-0.5, 0, 0, 1}, {0.5, 0, 0, 1}, {0, 1, 0, -1});
    EXPECT_EQ(judgement.winding, Winding::CounterClockwise);
    EXPECT_EQ(judgement.verdict, Verdict::Drawn);
    EXPECT_TRUE(judgement.clipped);
}

TEST(Facing, NamesEachWayToBeLost) {
    EXPECT_EQ(judgeTriangle({0, 0, 0, 1}, {0, 1, 0, 1}, {1, 0, 0, 1}).verdict, Verdict::Culled);
    EXPECT_EQ(judgeTriangle({0.1, 0.2, 0, 1}, {0.2, 0.3, 0, 1}, {0.7, 0.8, 0, 1}).verdict,
              Verdict::Degenerate);
    EXPECT_EQ(judgeTriangle({0, 0, 0, -1}, {1, 0, 0, -1}, {0, 1, 0, -1}).verdict, Verdict::Outside);
    EXPECT_EQ(judgeTriangle({3, 0, 0, 1}, {3, 3, 0, 1}, {0, 3, 0, 1}).verdict, Verdict::Outside);
    EXPECT_EQ(judgeTriangle({NAN, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}).verdict,
              Verdict::Undefined);
    EXPECT_EQ(judgeTriangle({-9, -9, 0, 1}, {9, -9, 0, 1}, {0, 9, 0, 1}).verdict, Verdict::Drawn);
}

}  // namespace
}  // namespace glassbox

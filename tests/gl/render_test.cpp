#include <cmath>

#include <gtest/gtest.h>

#include "pipeline/vertex_usage.h"
#include "support/samples.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

std::size_t coveredPixels(const Scene& scene, const View& view = {}) {
    const std::size_t count =
        countUnlike(testGpu().render(scene, view), toRgba(scene.state.clearColor));
    EXPECT_EQ(gl::takeDriverError(), 0U);
    return count;
}

Layout& positionLayout(Scene& scene) { return scene.meshes[0].attributes[0].layout; }

TEST(Render, ClassicScenesCoverTheirKnownPixels) {
    EXPECT_EQ(coveredPixels(sampleScene("scenes/triangle")), 61'125U);
    EXPECT_EQ(coveredPixels(sampleScene("scenes/orthographic")), 119'598U);
    EXPECT_EQ(coveredPixels(sampleScene("scenes/star")), 25'000U);
    EXPECT_EQ(coveredPixels(sampleScene("scenes/square")), 62'500U);
}

TEST(Usage, CountsTheIndicesThatAreStoredAndNotThoseThatAreDrawn) {
    Scene scene = sampleScene("right/interleaved");
    scene.draws[0].range.count = 2;
    const VertexUsage usage = usageOf(testGpu().analyse(scene, {}, std::nullopt).draws[0]);
    EXPECT_EQ(usage.indices, 6U);
    EXPECT_EQ(usage.storedBytes(),
              scene.buffers[0].bytes()->size() + scene.buffers[1].bytes()->size());
}

TEST(Render, OneFloatStepBeyondTheNearPlaneDrawsNothing) {
    Scene scene = sampleScene("scenes/triangle");
    for (const std::size_t z : {2, 5, 8})
        scene.buffers[0].setValue(z, std::nextafter(-1.0F, -2.0F));
    EXPECT_EQ(coveredPixels(scene), 0U);
    EXPECT_EQ(testGpu().analyse(scene, {}, {}).draws[0].counts[Verdict::Outside], 1U);
}

TEST(Render, TheTopRowComesFirstAndIsOpaque) {
    Scene scene = sampleScene("scenes/square");
    scene.state.clearColor.a = 0;
    const Image image = testGpu().render(scene, {});
    EXPECT_LT(colourDistance(image.at(126, 126), {255, 255, 0, 255}), 5);
    EXPECT_EQ(image.at(0, 0)[3], 255);
}

TEST(Render, PrimitivesWithoutDataAreLeftOutAndTheRestDrawn) {
    Scene star = sampleScene("scenes/star");
    for (const std::int64_t count : {11LL, 36LL, 2'000'000'000LL, 1LL << 62}) {
        star.draws[0].range.count = count;
        EXPECT_EQ(coveredPixels(star), 25'000U) << count;
    }
    Scene square = sampleScene("scenes/square");
    square.buffers[1].setValue(5, 4);
    EXPECT_NEAR(static_cast<double>(coveredPixels(square)), 31'250, 125);
}

TEST(Render, CallsThatCrashDriversDrawNothing) {
    const std::vector<void (*)(Scene&)> faults = {
        [](Scene& s) { s.meshes[0].indexBuffer.clear(); },
        [](Scene& s) { positionLayout(s).stride = -4; },
        [](Scene& s) { positionLayout(s).stride = 2052; },
        [](Scene& s) { positionLayout(s).size = 7; },
        [](Scene& s) { positionLayout(s).offset = INT64_MIN; },
        [](Scene& s) { positionLayout(s).offset = INT64_MAX; },
        [](Scene& s) { positionLayout(s).integer = true; },
        [](Scene& s) { s.draws[0].range.indexOffset = 3; },
        [](Scene& s) { s.draws[0].range.indexType = DataType::Float; },
        [](Scene& s) { s.draws[0].range = {.first = 1 << 28, .count = 3}; },
        [](Scene& s) { s.draws[0].range = {.first = INT64_MAX, .count = INT64_MAX}; },
        [](Scene& s) { s.draws[0].range.count = -1; },
        [](Scene& s) { s.draws[0].range.mode = Mode::Quads; },
        [](Scene& s) { s.programs[0].vertex = "not GLSL"; }};
    for (std::size_t i = 0; i < faults.size(); ++i) {
        Scene scene = sampleScene("scenes/square");
        faults[i](scene);
        EXPECT_EQ(coveredPixels(scene), 0U) << "fault " << i;
        EXPECT_EQ(testGpu().analyse(scene, {}, {}).draws[0].counts[Verdict::Drawn], 0U)
            << "fault " << i;
    }
}

TEST(Render, LayoutsThatWebGlRefusesDrawWhatTheirBytesSay) {
    const Scene reference = sampleScene("scenes/triangle");
    for (const std::size_t padding : {1, 300, 2036, 3000}) {
        std::vector<Scalar> types(padding, Scalar::U8);
        types.insert(types.end(), 3, Scalar::F32);
        std::vector<double> values;
        for (std::size_t i = 0; i < 9; ++i) {
            if (i % 3 == 0) values.resize(values.size() + padding);
            values.push_back(reference.buffers[0].value(i));
        }
        Scene scene = reference;
        scene.buffers[0] = Buffer("vertices", {}, types, values);
        positionLayout(scene).offset = static_cast<std::int64_t>(padding);
        positionLayout(scene).stride = positionLayout(scene).offset + 12;
        // Above a stride of 2048, desktop GL refuses the pointer too.
        Scene expected = reference;
        expected.draws[0].hidden = positionLayout(scene).stride > 2048;
        EXPECT_TRUE(testGpu().render(scene, {}) == testGpu().render(expected, {})) << padding;
    }
}

TEST(Render, TheLargestIndexRestartsAFan) {
    Scene scene = sampleScene("scenes/square");
    scene.buffers[1].assign(std::vector<double>{0, 1, 2, 65535, 2, 3, 0});
    scene.draws[0].range.mode = Mode::TriangleFan;
    scene.draws[0].range.count = 7;
    EXPECT_EQ(coveredPixels(scene), 62'500U);
    EXPECT_EQ(testGpu().analyse(scene, {}, {}).draws[0].primitives.size(), 2U);
}

TEST(Render, AnUnsetUniformIsZeroWhateverWasDrawnBefore) {
    Scene scene = sampleScene("scenes/orthographic");
    ASSERT_GT(coveredPixels(scene), 0U);
    scene.draws.push_back(scene.draws[0]);
    scene.draws[1].uniforms.erase("model");
    EXPECT_EQ(testGpu().analyse(scene, {}, {}).draws[1].shaded.clip[0], glm::vec4(0));
    scene.draws.erase(scene.draws.begin());
    EXPECT_EQ(coveredPixels(scene), 0U);
}

TEST(Render, APrimitiveLimitBuildsThePictureUp) {
    const Scene star = sampleScene("scenes/star");
    for (std::size_t count = 0; count <= 8; ++count) {
        const std::size_t pixels = coveredPixels(star, {.primitives = PrimitiveLimit{0, count}});
        // The 25 pixels on an edge go to one of its two triangles.
        EXPECT_NEAR(static_cast<double>(pixels), static_cast<double>(count) * 3125, 25);
    }
}

TEST(Render, APictureBeyondTheLimitIsRefused) {
    EXPECT_THROW(testGpu().render(sampleScene("scenes/star"), {.size = {8193, 10}}),
                 std::runtime_error);
}

}  // namespace
}  // namespace glassbox

#include "frame/lift.h"

#include <gtest/gtest.h>

#include "calls/cases.h"
#include "frame/record.h"
#include "support/samples.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

TEST(Lift, DrawsTheSamePictureForEveryLessonStep) {
    const std::vector<NamedScene> scenes = lessonScenes();
    ASSERT_GT(scenes.size(), 50U);
    for (const auto& [name, scene] : scenes) {
        for (const Profile profile : {Profile::Desktop, Profile::WebGl2}) {
            const View view{.size = {160, 120}, .time = 0.5, .profile = profile};
            const Lifted lifted = lift(record(scene, view, testGpu()));
            EXPECT_TRUE(testGpu().render(lifted.scene, view) == testGpu().render(scene, view))
                << name;
        }
    }
}

TEST(Lift, KnowsTheCallBehindAFieldAndInfersTheBuffers) {
    const Frame frame = record(sampleScene("scenes/square"), {}, testGpu());
    const Lifted lifted = lift(frame);
    const auto functionOf = [&](const Field& field) {
        return functionName(frame[lifted.setBy.at(field)].call);
    };
    EXPECT_EQ(functionOf("mesh.mesh1.attribute.1"), "glVertexAttribPointer");
    EXPECT_EQ(functionOf("buffer.buffer1.data"), "glBufferData");
    EXPECT_EQ(functionOf("draw.0.program"), "glUseProgram");
    EXPECT_TRUE(isDraw(frame[lifted.setBy.at("draw.0")].call.function));
    const Buffer original = sampleScene("scenes/square").buffers[0];
    EXPECT_EQ(lifted.scene.buffers[0].values(), original.values());
    EXPECT_EQ(lifted.scene.buffers[0].rowLength(), original.rowLength());
}

TEST(Lift, IsNotTrustedWhereASceneCannotSayWhatTheCallsDo) {
    Frame frame = record(sampleScene("scenes/square"), {.size = kCaseWindow}, testGpu());
    EXPECT_TRUE(isFaithful(lift(frame), frame, testGpu()));
    const Command draw = frame.perFrame.back();
    frame.perFrame.push_back({makeCall(GlFunction::Viewport, 0, 0, 20, 20), {}});
    frame.perFrame.push_back(draw);
    EXPECT_FALSE(isFaithful(lift(frame), frame, testGpu()));
}

TEST(Lift, TakesAnyCalls) {
    std::size_t faithful = 0;
    for (unsigned seed = 1; seed <= 40; ++seed) {
        const Case tried = randomCase(Profile::Desktop, seed);
        faithful += isFaithful(lift(tried.calls), tried.calls, testGpu()) ? 1 : 0;
    }
    EXPECT_GT(faithful, 10U);
}

}  // namespace
}  // namespace glassbox

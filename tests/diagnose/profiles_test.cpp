// What is drawn and said where desktop GL and WebGL differ, and of the settings beyond the lessons.

#include <gmock/gmock.h>

#include "examined.h"
#include "support/samples.h"

namespace glassbox {
namespace {

constexpr Profile kBothProfiles[] = {Profile::Desktop, Profile::WebGl2};
constexpr Rgba kBlack{0, 0, 0, 255}, kPureBlue{0, 0, 255, 255};
constexpr Rgba kOrangeTint{255, 128, 0, 255}, kBlueTint{0, 128, 255, 255};

std::string problemsIn(Profile profile, const Scene& scene) {
    const View view{.profile = profile};
    std::string text;
    for (const Finding& finding :
         diagnose(scene, testGpu().analyse(scene, view, std::nullopt), testGpu(), view)) {
        if (finding.severity != Severity::Note) text += finding.id + ": " + finding.message + "\n";
    }
    return text;
}

std::ptrdiff_t pixelsOf(Rgba colour, const Scene& scene, Profile profile = Profile::Desktop) {
    const Image image = testGpu().render(scene, {.size = {64, 64}, .profile = profile});
    return std::ssize(image.pixels) - static_cast<std::ptrdiff_t>(countUnlike(image, colour, 2));
}

TEST(Profiles, OnlyTheDesktopHasATextureZero) {
    const Scene scene = sampleScene("profiles/off-gen-textures");
    EXPECT_GT(pixelsOf(kOrangeTint, scene), 200);
    EXPECT_EQ(problemsIn(Profile::Desktop, scene), "");
    EXPECT_EQ(findingsOf(scene).size(), 1U);
    EXPECT_GT(pixelsOf(kBlack, scene, Profile::WebGl2), 200);
    EXPECT_THAT(problemsIn(Profile::WebGl2, scene),
                testing::StartsWith("call-forgotten: gl.createTexture"));
}

TEST(Profiles, OnlyTheDesktopTakesAnotherProgramsLocation) {
    const Scene scene = sampleScene("profiles/off-second-use-program");
    constexpr Rgba kRed{255, 0, 0, 255};
    EXPECT_GT(pixelsOf(kRed, scene, Profile::WebGl2), 200);
    EXPECT_EQ(pixelsOf(kRed, scene), 2 * pixelsOf(kRed, scene, Profile::WebGl2));
    EXPECT_THAT(problemsIn(Profile::Desktop, scene), testing::HasSubstr("goes to that program"));
    EXPECT_THAT(problemsIn(Profile::WebGl2, scene), testing::HasSubstr("WebGL refuses"));
}

TEST(Profiles, AProgramWithOneShaderLinksOnlyOnTheDesktop) {
    const Scene scene = sampleScene("profiles/off-attach-shader");
    EXPECT_THAT(problemsIn(Profile::Desktop, scene), testing::HasSubstr("undefined"));
    EXPECT_THAT(problemsIn(Profile::WebGl2, scene), testing::HasSubstr("cannot link"));
}

TEST(Profiles, DepthWritesLeftOffReachTheNextFramesClear) {
    EXPECT_THAT(problemsIn(Profile::Desktop, sampleScene("profiles/off-depth-mask")),
                testing::ContainsRegex("^call-forgotten: glDepthMask.*next frame"));
}

TEST(Profiles, ThePictureHasAnAlphaForBlendingToRead) {
    const Scene scene = sampleScene("profiles/destination-alpha");
    for (const Profile profile : kBothProfiles) {
        EXPECT_EQ(pixelsOf(kPureBlue, scene, profile), 64 * 64);
        EXPECT_THAT(problemsIn(profile, scene), testing::HasSubstr("DST_ALPHA"));
    }
}

TEST(Profiles, WebGlLacksTwoCallsOfTheDesktop) {
    for (const char* name : {"right/base-vertex", "right/polygon-mode"}) {
        EXPECT_EQ(problemsIn(Profile::Desktop, sampleScene(name)), "");
        EXPECT_THAT(problemsIn(Profile::WebGl2, sampleScene(name)),
                    testing::StartsWith("desktop-only-call:"));
    }
}

TEST(Settings, EachSampleDrawsItsAreasInBothProfilesWithoutAWarning) {
    const std::tuple<const char*, int, int> samples[] = {
        {"instances", 3 * 8 * 8, 0},   {"constant-attribute", 32 * 32, 0},
        {"initial-value", 32 * 32, 0}, {"stencil-outline", 32 * 32, 40 * 40 - 32 * 32},
        {"scissor", 16 * 32, 16 * 32}, {"polygon-offset", 32 * 32 - 16 * 16, 16 * 16}};
    for (const auto& [name, orange, blue] : samples) {
        const Scene scene = sampleScene(std::string("right/") + name);
        for (const Profile profile : kBothProfiles) {
            EXPECT_EQ(pixelsOf(kOrangeTint, scene, profile), orange) << name;
            EXPECT_EQ(pixelsOf(kBlueTint, scene, profile), blue) << name;
            EXPECT_EQ(problemsIn(profile, scene), "") << name;
        }
    }
    EXPECT_EQ(pixelsOf(kBlueTint, sampleScene("right/base-vertex")), 16 * 16);
    EXPECT_EQ(pixelsOf({128, 128, 128, 255}, sampleScene("right/mipmaps")), 32 * 32);
}

TEST(Settings, OneThatHidesEverythingIsNamedAndPutBack) {
    Scene stencilled = sampleScene("scenes/square"), scissored = stencilled;
    stencilled.state.raster.stencilTest = true;
    stencilled.state.raster.stencilFunc = DepthFunc::Never;
    scissored.state.raster.scissorTest = true;
    scissored.state.raster.scissor = {0, 0, 0.1, 0.1};
    for (const Scene& scene : {stencilled, scissored}) {
        EXPECT_THAT(problemsOf(scene), testing::StartsWith("setting-hides-all:"));
        EXPECT_EQ(pictureOf(repair(scene, testGpu(), {}).scene),
                  pictureOf(sampleScene("scenes/square")));
    }
}

TEST(Settings, InstancesAreOutsideOnlyIfAllOfThemAre) {
    Scene scene = sampleScene("right/instances");
    writeField(scene, "buffer.places.data", Numbers{-3, 0, 0, 0, 0.5, 0.5});
    EXPECT_EQ(problemsOf(scene) + problemsOf(scene, Effort::Quick), "");
    writeField(scene, "buffer.places.data", Numbers{-3, 0, -4, 0, -5, 0});
    EXPECT_THAT(problemsOf(scene), testing::StartsWith("outside-clip-volume:"));
}

TEST(Settings, AStrayDivisorOrBaseVertexIsBlamedAndTakenAway) {
    const Scene square = sampleScene("scenes/square");
    for (const auto& [field, id] :
         {std::pair("mesh.shape.attribute.0.divisor", "divisor-without-instances"),
          {"draw.0.base_vertex", "index-out-of-range"}}) {
        for (const std::int64_t value : {1, -1}) {
            Scene scene = square;
            writeField(scene, field, value);
            const Finding first = findingsOf(scene).at(0);
            EXPECT_EQ(first.id, id) << value;
            EXPECT_EQ(first.field, field) << value;
            EXPECT_TRUE(repair(scene, testGpu(), {}).scene == square) << field << value;
        }
    }
}

TEST(Settings, MoreInstancesThanTheirDataAreBlamedOnTheNumber) {
    Scene scene = sampleScene("right/instances");
    scene.draws[0].range.instances = 5;
    EXPECT_THAT(problemsOf(scene), testing::ContainsRegex("^buffer-too-short:.*3 instances"));
    EXPECT_EQ(repair(scene, testGpu(), {}).scene.draws[0].range.instances, 3);
}

TEST(Uniforms, ElementsGivenOneByOneDrawAsTheWholeArrayDoes) {
    const Scene elements = sampleScene("right/array-elements");
    Scene whole = elements;
    whole.draws[0].uniforms = {{"colours", Numbers{1, 0, 0, 0, 0, 1}}};
    EXPECT_EQ(pictureOf(elements), pictureOf(whole));
    EXPECT_EQ(findingsOf(elements).size(), findingsOf(whole).size());
}

TEST(Uniforms, AnUnsetMemberOfABlockIsBlamed) {
    Scene scene = sampleScene("right/uniform-block");
    EXPECT_EQ(pixelsShown(scene), 64U * 64U);
    scene.draws[0].uniforms.erase("view");
    const Finding first = findingsOf(scene).at(0);
    EXPECT_EQ(first.id, "uniform-unset");
    EXPECT_EQ(first.field, uniformField(0, "view"));
}

TEST(Uniforms, RareDeclarationsRaiseNoFalseAlarm) {
    for (const char* fragment :
         {"#version 330 core\nlayout(origin_upper_left) in vec4 gl_FragCoord; out vec4 pixel;\n"
          "void main() { pixel = vec4(gl_FragCoord.xy / 500.0, 1.0, 1.0); }",
          "#version 400 core\nuniform double gain = 1.0; out vec4 pixel;\n"
          "void main() { pixel = vec4(float(gain), 0.5, 0.0, 1.0); }",
          "#version 420 core\nlayout(rgba8) readonly uniform image2D extra; out vec4 pixel;\n"
          "void main() { pixel = vec4(1.0, imageLoad(extra, ivec2(0)).gb, 1.0); }"}) {
        Scene scene = sampleScene("right/initial-value");
        scene.programs[0].fragment = fragment;
        EXPECT_EQ(problemsOf(scene), "") << fragment;
        EXPECT_EQ(pixelsShown(scene), 64U * 64U) << fragment;
    }
}

}  // namespace
}  // namespace glassbox

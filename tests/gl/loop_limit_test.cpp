#include <ctime>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "diagnose/diagnose.h"
#include "diagnose/stopped_loops.h"
#include "frame/record.h"
#include "gl/handle.h"
#include "gl/render_target.h"
#include "support/loop_scenes.h"
#include "support/test_gpu.h"

namespace glassbox::gl {
namespace {

using testing::HasSubstr;

constexpr View kLoopView{.size = {150, 120}};

/// Too long for the plain budget, and each turn shows in the result.
const std::string kLongLoop = "for (int i = 0; i < 6000; i++) x = x * 0.9999 + 0.0001;";

bool attachAsWritten(GLuint program, GLenum stage, const std::string& source) {
    const ShaderHandle shader(glCreateShader(stage));
    const GLchar* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    glAttachShader(program, shader.name());
    GLint status = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &status);
    return status == GL_TRUE;
}

/// The square of squareRunning(), drawn by the driver alone.
Image rawPicture(const Scene& scene) {
    testGpu();
    const ProgramHandle program(glCreateProgram());
    EXPECT_TRUE(attachAsWritten(program.name(), GL_VERTEX_SHADER, scene.programs[0].vertex));
    EXPECT_TRUE(attachAsWritten(program.name(), GL_FRAGMENT_SHADER, scene.programs[0].fragment));
    glLinkProgram(program.name());
    glUseProgram(program.name());
    const auto vertexArray = generate<VertexArrayHandle>(glGenVertexArrays);
    const auto buffer = generate<BufferHandle>(glGenBuffers);
    const Bytes& bytes = scene.buffers[0].bytes();
    glBindVertexArray(vertexArray.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(*bytes), bytes->data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    RenderTarget target(false);
    target.bind(kLoopView.size);
    for (const GLenum off : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST}) glDisable(off);
    glViewport(0, 0, kLoopView.size.width, kLoopView.size.height);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return readPixels(kLoopView.size);
}

std::vector<Finding> findingsIn(const Scene& scene) {
    return diagnose(scene, testGpu().analyse(scene, kLoopView, std::nullopt), testGpu(), kLoopView);
}

void expectRawPicture(const Scene& scene) {
    const Image raw = rawPicture(scene);
    EXPECT_GT(countUnlike(raw, {0, 0, 0, 255}), 1000U);
    EXPECT_EQ(countDifferences(testGpu().render(scene, kLoopView), raw), 0U);
    EXPECT_EQ(cutShortWarning(scene, kLoopView, testGpu()), std::nullopt);
    for (const Finding& finding : findingsIn(scene))
        EXPECT_EQ(finding.severity, Severity::Note) << finding.message;
    EXPECT_EQ(glGetError(), 0U);
}

TEST(LoopLimit, ShadersThatEndGiveTheRawDriversPicture) {
    for (const char* name : {"blur31", "march-terrain100", "array-max"}) {
        SCOPED_TRACE(name);
        expectRawPicture(sampleScene(std::string("shaders/") + name));
    }
    for (const std::string& loop : {
             kLongLoop,
             "if (gl_FragCoord.x > 100.0) " + kLongLoop + " x += gl_FragCoord.y / 64.0;",
             "if (int(gl_FragCoord.x) == 3) " + kLongLoop,
             std::string("x = abs(x) + 1.0; while (x < 30.0) x *= 1.002;"),
             std::string(
                 "for (int i = 0; ; i++) { if (uv.y > 0.0) discard; else if (i > 9) break; }"),
         }) {
        SCOPED_TRACE(loop);
        expectRawPicture(squareRunning(loop));
    }
    expectRawPicture(squareRunning("", kLongLoop));
    expectRawPicture(squareRunning(kLongLoop, kLongLoop));
}

TEST(LoopLimit, AnAnalysisRunsALongVertexLoopToItsEnd) {
    const Scene scene =
        squareRunning("", "x = 0.0; for (int i = 0; i < 9000; i++) x += abs(position.y);");
    const Analysis analysis = testGpu().analyse(scene, kLoopView, std::nullopt);
    ASSERT_EQ(analysis.draws.at(0).shaded.varyings.size(), 1U);
    EXPECT_EQ(analysis.draws[0].shaded.values.at(0), 9000);
    EXPECT_THAT(analysis.programs.at(0)->uniforms, testing::IsEmpty());
}

/// Of all the driver's threads, and without compiling.
double secondsToDraw(const Scene& scene) {
    const View view{.size = {400, 400}};
    testGpu().render(scene, {.size = {4, 4}});
    const std::clock_t start = std::clock();
    testGpu().render(scene, view);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

TEST(LoopLimit, EndlessLoopsCostNoMoreThanALongOneAndAreReported) {
    const double ofLongLoop = secondsToDraw(squareRunning(kLongLoop));
    const std::string endless = kEndlessLoop;
    const std::pair<std::string, std::string> cases[] = {
        {endless, ""},
        {"for (int i = 0; i < 9; i++) { x = sin(x); i -= int(x < 2.0); }", ""},
        {"while (x < 9.0) for (int i = 0; i < 2 + int(x); i++) x = abs(x) * 0.5;", ""},
        {"if (length(uv - 0.3) < 0.2) " + endless, ""},
        {"if (gl_FragCoord.x > 100.0) " + endless, ""},
        {endless + " if (x < 9.0 && uv.x > -2.0) discard;", ""},
        {"", endless},
        {"", "if (gl_VertexID == 2) " + endless},
        {"if (uv.x > 0.0) discard;", endless},
    };
    for (const auto& [inFragment, inVertex] : cases) {
        SCOPED_TRACE(inFragment + inVertex);
        const Scene scene = squareRunning(inFragment, inVertex);
        EXPECT_LT(secondsToDraw(scene), 1.5 * ofLongLoop + 0.05);
        const std::string stage = inVertex.empty() ? "fragment" : "vertex";
        EXPECT_THAT(cutShortWarning(scene, kLoopView, testGpu()).value_or(""),
                    HasSubstr("line 5 of the " + stage));
        const std::vector<Finding> findings = findingsIn(scene);
        ASSERT_FALSE(findings.empty());
        EXPECT_EQ(findings[0].id, "loop-stopped");
        EXPECT_EQ(findings[0].line, 5);
        EXPECT_EQ(glGetError(), 0U);
    }
}

TEST(LoopLimit, RowsThatAreCountedFromTheTopAreTriedWhereTheyAre) {
    Scene scene = squareRunning(std::string("if (gl_FragCoord.y < 150.0) ") + kEndlessLoop);
    std::string& source = scene.programs[0].fragment;
    source.insert(source.find("in vec2"), "layout(origin_upper_left) in vec4 gl_FragCoord; ");
    EXPECT_LT(secondsToDraw(scene), secondsToDraw(squareRunning(kLongLoop)) + 0.05);
}

TEST(LoopLimit, OneEndlessFragmentIsNotMissedWhenThePictureIsHandedOver) {
    const Scene scene =
        squareRunning(std::string("if (gl_FragCoord.xy == vec2(0.5)) ") + kEndlessLoop);
    EXPECT_THAT(cutShortWarning(scene, kLoopView, testGpu()).value_or(""), HasSubstr("line 5"));
}

TEST(LoopLimit, FragmentsThatEndAreRightBesideOthersThatDoNot) {
    const Image raw = rawPicture(squareRunning(kLongLoop));
    const Image mixed = testGpu().render(
        squareRunning(kLongLoop + " if (gl_FragCoord.x > 128.0) " + kEndlessLoop), kLoopView);
    for (int x = 0; x < 128; ++x) ASSERT_EQ(mixed.at(x, 60), raw.at(x, 60)) << x;
}

TEST(LoopLimit, BandsKeepTheirLimitAndStateWhileOthersUseTheProgram) {
    Scene scene = squareRunning("if (uv.x < edge) " + std::string(kEndlessLoop) + kLongLoop);
    std::string& source = scene.programs[0].fragment;
    source.insert(source.find("in vec2"), "uniform float edge; ");
    scene.state.raster.blend = true;
    scene.state.raster.blendFunc = {BlendFactor::SrcColor, BlendFactor::One};
    scene.state.viewport = {0.1, 0.2, 0.8, 0.7};
    Scene endless = scene;
    scene.draws[0].uniforms["edge"] = Numbers{-2};
    endless.draws[0].uniforms["edge"] = Numbers{2};

    const std::unique_ptr<Canvas> canvas = testGpu().createCanvas();
    canvas->begin(std::make_shared<const Frame>(record(scene, kLoopView, testGpu())));
    while (!canvas->advance(Seconds(0))) testGpu().render(endless, {.size = {4, 4}});
    const auto reader = generate<FramebufferHandle>(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, reader.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           static_cast<GLuint>(canvas->texture()), 0);
    const Image sliced = readPixels(kLoopView.size);
    EXPECT_GT(countUnlike(sliced, sliced.pixels[0]), 1000U);
    EXPECT_EQ(countDifferences(sliced, testGpu().render(scene, kLoopView)), 0U);
}

TEST(LoopLimit, TheGuardIsValidGlslEs) {
    const Scene scene =
        squareRunning("for (int i = 0; i < 3; i++) if (gl_FragCoord.x < x) discard;", kEndlessLoop);
    testGpu();
    for (const bool probes : {false, true}) {
        const auto inEs = [&](const std::string& source, glsl::Stage stage) {
            return glsl::translate(
                       probes ? glsl::probing(source, glsl::Probe::StoppedLoop) : source, stage,
                       glsl::Target::Es300)
                .source;
        };
        const ProgramHandle program(glCreateProgram());
        EXPECT_TRUE(attachAsWritten(program.name(), GL_VERTEX_SHADER,
                                    inEs(scene.programs[0].vertex, glsl::Stage::Vertex)));
        EXPECT_TRUE(attachAsWritten(program.name(), GL_FRAGMENT_SHADER,
                                    inEs(scene.programs[0].fragment, glsl::Stage::Fragment)));
        glLinkProgram(program.name());
        GLint linked = GL_FALSE;
        glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
        EXPECT_EQ(linked, GL_TRUE);
    }
}

TEST(LoopLimit, OnlyShadersWithLoopsGetAGuardAndNoLogSpeaksOfIt) {
    const Program plain = squareRunning("if (gl_FragCoord.x > 1.0) discard;").programs[0];
    EXPECT_THAT(
        glsl::translate(plain.fragment, glsl::Stage::Fragment, glsl::Target::Core330).source,
        testing::Not(HasSubstr("glassbox")));
    const auto unclosed = testGpu().link(squareRunning("while (x < 1.0) {").programs[0]);
    EXPECT_FALSE(unclosed->fragmentCompiled);
    EXPECT_THAT(unclosed->fragmentLog, HasSubstr("end of file"));
}

TEST(GlslVersion, TheDriverGetsTheOneThatEachShaderAsksFor) {
    Scene scene = sampleScene("shaders/v410-varying-location");
    expectRawPicture(scene);
    EXPECT_EQ(testGpu().analyse(scene, kLoopView, std::nullopt).draws.at(0).shaded.clip.size(), 4U);

    scene = squareRunning("x = fma(x, 2.0, 0.25);", kLongLoop);
    scene.programs[0].fragment.replace(9, 3, "400");
    expectRawPicture(scene);

    scene = squareRunning("", kLongLoop);
    std::string& vertex = scene.programs[0].vertex;
    vertex.replace(9, 3, "410");
    vertex.insert(vertex.find("void"), "out gl_PerVertex { vec4 gl_Position; };");
    expectRawPicture(scene);
}

TEST(GlslVersion, OneThatTheDriverLacksIsNamedAsTheCause) {
    const std::string source = "#version 410 core\nvoid main() {}";
    const auto inBrowser = glsl::translate(source, glsl::Stage::Vertex, glsl::Target::Es300);
    EXPECT_EQ(inBrowser.lackedVersion, 410);
    const auto onOldDriver = glsl::translate(source, glsl::Stage::Vertex, glsl::Target::Core330,
                                             glsl::Guards::On, {.newestVersion = 400});
    EXPECT_TRUE(onOldDriver.source.starts_with("#version 400 core\n"));

    Scene scene = squareRunning("", "x = float(gl_BaseVertex);");
    scene.programs[0].vertex.replace(9, 3, "460");
    if (testGpu().link(scene.programs[0])->linked) GTEST_SKIP() << "This driver has GLSL 4.60.";
    EXPECT_THAT(findingsIn(scene).at(0).message,
                HasSubstr("asks for GLSL 460, which this driver does not have"));
}

}  // namespace
}  // namespace glassbox::gl

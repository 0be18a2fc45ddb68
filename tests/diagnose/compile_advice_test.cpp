// Advice on errors, with logs in the forms that several makers' compilers write.

#include "diagnose/compile_advice.h"

#include <gmock/gmock.h>

#include "diagnose/fixes.h"
#include "examined.h"

namespace glassbox {
namespace {

using testing::HasSubstr;

Scene triangleWith(const std::string& fragment) {
    Scene scene = readScene(kTestData / "tutorials" / "triangle.toml");
    scene.programs[0].fragment = fragment;
    return scene;
}

/// The first finding if the driver had answered the scene's fragment shader with this log.
Finding findingWithLog(const Scene& scene, const std::string& log) {
    Analysis analysis = testGpu().analyse(scene, viewFor(scene), std::nullopt);
    analysis.programs[0] = std::make_shared<LinkedProgram>(
        LinkedProgram{.source = scene.programs[0], .vertexCompiled = true, .fragmentLog = log});
    return diagnose(scene, analysis, testGpu(), viewFor(scene)).at(0);
}

void expectAdvice(const std::string& body, const std::string& says,
                  const std::vector<std::string>& logs) {
    const Scene scene =
        triangleWith("#version 330 core\nout vec4 pixel;\nvoid main() {\n" + body + "\n}");
    std::vector<Finding> findings{findingsOf(scene).at(0)};
    for (const std::string& log : logs) findings.push_back(findingWithLog(scene, log));
    for (const Finding& finding : findings) {
        EXPECT_EQ(finding.id, "compile-error");
        EXPECT_THAT(finding.message, HasSubstr(says));
        ASSERT_TRUE(finding.fix) << finding.message;
        EXPECT_EQ(problemsOf(rules::withFix(scene, *finding.fix)), "") << finding.message;
    }
}

TEST(CompileAdvice, AMisspeltName) {
    expectAdvice("vec4 shade = vec4(1.0);\npixel = shadee;", "Nothing named 'shadee'",
                 {"0(5) : error C1008: undefined variable \"shadee\"",
                  "0(5) : error C1503: undefined variable \"shadee\"",
                  ("Fragment shader failed to compile with the following errors:\n"
                   "ERROR: 0:5: error(#143) Undeclared identifier: shadee\n"
                   "ERROR: error(#273) 1 compilation errors.  No code generated"),
                  "ERROR: 0:5: 'shadee' : undeclared identifier",
                  "0:5: L0002: Undeclared variable 'shadee'"});
}

TEST(CompileAdvice, AMissingSemicolon) {
    expectAdvice("vec4 shade = vec4(1.0)\npixel = shade;",
                 "semicolon is missing after ')' on line 4",
                 {"0(5) : error C0000: syntax error, unexpected identifier",
                  "ERROR: 0:5: error(#132) Syntax error: \"pixel\" parse error",
                  "ERROR: 0:5: 'pixel' : syntax error", "0:5: L0001: Expected token ';'"});
}

TEST(CompileAdvice, OtherSlipsNeedOnlyTheLine) {
    const std::vector<std::string> logs{"0(4) : error C9999: no"};
    expectAdvice("pixel = vec4(1.0, (0.5), 0.0);", "needs 4 numbers and gets 3", logs);
    expectAdvice("pixel = 0.9 * vec3(1.0);", "has only 3 numbers", logs);
    expectAdvice("vec4 c = (1.0, 1.0, 0.0, 1.0); pixel = c;", "without vec4", logs);
    expectAdvice("pixel = vec4(sqrt(0.5);", "A ( is not closed", logs);
}

TEST(CompileAdvice, AnEmptySourceIsCalledEmpty) {
    for (const char* source : {"", " \n", "#version 330 core\n// to do\n"}) {
        const Finding finding = findingsOf(triangleWith(source)).at(0);
        EXPECT_EQ(finding.id, "shader-empty");
        EXPECT_THAT(finding.message, HasSubstr("fragment shader is empty"));
    }
    EXPECT_THAT(findingsOf(triangleWith("#version 330 core\nout vec4 pixel;")).at(0).message,
                HasSubstr("the fragment shader has no main()"));
}

TEST(CompileAdvice, ABrowserThatRefusesTwoOutputsBlamesGlFragColor) {
    const Scene scene = triangleWith(
        "#version 330 core\n\nout vec4 pixel;\nvoid main() {\ngl_FragColor = vec4(1.0);\n}");
    for (const char* place : {"3: 'pixel'", "2: 'glassboxFragColor'", "4: 'glassboxFragColor'"}) {
        const Finding finding = findingWithLog(
            scene,
            std::string("ERROR: 0:") + place +
                " : must explicitly specify all locations when using multiple fragment outputs");
        EXPECT_EQ(finding.line, 5);
        EXPECT_THAT(finding.message, HasSubstr("still uses gl_FragColor"));
        EXPECT_EQ(finding.fix.value().label, "Change gl_FragColor to pixel");
    }
}

}  // namespace
}  // namespace glassbox

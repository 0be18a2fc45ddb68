// Colours that the fragment shader states itself, however it spells them.

#include <gtest/gtest.h>

#include "examined.h"

namespace glassbox {
namespace {

std::string problemsWith(const std::string& body) {
    Scene scene = readScene(kTestData / "tutorials" / "triangle.toml");
    scene.programs[0].fragment = "#version 330 core\nout vec4 pixel;\nvoid main() {" + body + "}";
    return problemsOf(scene);
}

TEST(WrittenColour, IsJudgedThroughVariablesAndBrackets) {
    const std::pair<const char*, const char*> cases[] = {
        {"vec3 orange = vec3(255, 128, 0); pixel = (vec4(orange, 1));", "colour-range"},
        {"vec2 at = gl_FragCoord.xy; pixel = vec4(at, sin(0.5), 1.0);", "colour-range"},
        {"vec4 c = vec4(1.0, 0.5, 0.0, 0.5); pixel = c;", "blend-off"},
        {"pixel = vec4(1.0); pixel.a = 0.5;", "blend-off"},
        {"float a = 0.5; pixel = (vec4(1.0, a, 0.0, a));", "blend-off"},
        {"vec4 unused = vec4(1.0, 0.5, 0.0, 0.5); pixel = vec4(1.0);", ""},
        {"vec4 c = vec4(255, 128, 0, 255); pixel = c / 255.0;", ""},
        {"pixel = vec4(255, 128, 0, 255); pixel /= 255.0;", ""},
        {"pixel = vec4(gl_FragCoord.zz, 0.0, 1.0);", ""}};
    for (const auto& [body, id] : cases) {
        const std::string problems = problemsWith(body);
        EXPECT_EQ(problems.substr(0, problems.find(':')), id) << body;
    }
}

}  // namespace
}  // namespace glassbox

// What GLSL 3.30 allows and GLSL ES 3.00 does not, beyond plain arithmetic on integers.

#include <gtest/gtest.h>

#include "gl/raw_compile.h"
#include "glsl/initialisers.h"
#include "glsl/translate.h"
#include "support/samples.h"
#include "support/test_gpu.h"

namespace glassbox::gl {
namespace {

/// `globals` must leave a function `float shade()`.
void expectSameInEs(const std::string& globals) {
    SCOPED_TRACE(globals);
    const std::string code =
        "\nout vec4 pixel;\n" + globals + "\nvoid main() { pixel = vec4(shade(), 1.0, 0.0, 1.0); }";
    const std::string desktop = "#version 330 core" + code;
    const auto inEs = [&](glsl::Guards guards) {
        return glsl::translate(desktop, glsl::Stage::Fragment, glsl::Target::Es300, guards).source;
    };
    Scene scene = sampleScene("scenes/triangle");
    scene.programs[0].fragment = desktop;
    const auto linked = testGpu().link(scene.programs[0]);
    ASSERT_TRUE(linked->linked) << linked->fragmentLog;
    const Image expected = testGpu().render(scene, {.size = {16, 16}});
    EXPECT_FALSE(compilesAsItIs("#version 300 es\nprecision highp float;" + code));
    EXPECT_TRUE(compilesAsItIs(inEs(glsl::Guards::On))) << inEs(glsl::Guards::On);

    // The desktop driver's own initial values are the oracle for those read from the text.
    const glsl::UniformValues written = glsl::initialUniforms(desktop);
    for (const Variable& uniform : linked->uniforms) {
        const auto found = written.find(uniform.name);
        Numbers values = found == written.end() ? Numbers{} : found->second;
        values.resize(uniform.initial.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            EXPECT_NEAR(values[i], uniform.initial[i], 1e-5) << uniform.name << " " << i;
        scene.draws[0].uniforms[uniform.name] = values;
    }
    scene.programs[0].fragment = inEs(glsl::Guards::Off);
    EXPECT_EQ(countDifferences(testGpu().render(scene, {.size = {16, 16}}), expected, 1), 0U);
}

TEST(EsTranslation, UniformsKeepTheirInitialValues) {
    for (const char* globals : {
             "uniform float a = 1, none, b = 7 / 2 * 0.1; float shade() { return a * b + none; }",
             "const float kHalf = 0.5; uniform vec3 l = normalize(vec3(kHalf, -1, 2)).zyx;"
             "uniform bool on = true; uniform int n = 0x10 >> 2;"
             "float shade() { return on ? l.x / float(n) : 0.0; }",
             "uniform mat3 m = mat3(mat2(1, 2, 3, 4)) * mat3(0.1); uniform vec2 v = vec2(1, 2) *"
             "mat2(1, 2, 3, 4) + mat2(1, 2, 3, 4) * vec2(cos(radians(60.0)));"
             "float shade() { return m[1].x + v.y / 100.0; }",
             "uniform float w[] = float[](0.1, 0, 0.3); uniform vec2[2] p = vec2[2](vec2(1), "
             "vec2(0.2, 0.4)); float shade() { return w[2] + p[1].y; }",
             "struct Lamp { vec2 at; float power; };"
             "uniform Lamp lamps[2] = Lamp[](Lamp(vec2(0.1), 1), Lamp(vec2(0, 0.5), 0.25));"
             "float shade() { return lamps[0].at.x + lamps[1].power; }",
         }) {
        expectSameInEs(globals);
    }
}

TEST(EsTranslation, GlobalsThatAreNotConstantAreWorkedOutBeforeMain) {
    for (const char* globals : {
             "float x = gl_FragCoord.x / 16; float shade() { return x; }",
             "uniform float u = 0.2; float a = u, k = 0.1, b = a * 2 + k, c;"
             "float shade() { return b; }",
             "float count = 0.0; float next() { return count += 0.2; } float a = next();"
             "float[2] b = float[](next(), a), c = b; float d[] = float[](a, 0);"
             "float shade() { return c[0] - d[0] * 0.5; }",
         }) {
        expectSameInEs(globals);
    }
    const std::string late =
        "#version 330 core\nout vec4 pixel; float f(); void main() { pixel = vec4(f()); }"
        "float x = gl_FragCoord.x; float f() { return x; }";
    EXPECT_TRUE(
        compilesAsItIs(glsl::translate(late, glsl::Stage::Fragment, glsl::Target::Es300).source));
}

TEST(EsTranslation, OverloadsAndMacrosTakeIntegersAsOnTheDesktop) {
    for (const char* globals : {
             "float f(float a) { return a / 4.0; } float f(vec2 a) { return a.y / 8.0; }"
             "float shade() { return f(1) + f(ivec2(1, 2)); }",
             "int f(int a) { return a / 2; } float f(float a) { return a / 2.0; }"
             "float shade() { return f(3) * 0.1 + f(1u) / 2; }",
             "float f(float a, int b) { return a / b; } float f(float a) { return a; }"
             "float shade() { return f(1, 4) + f(0); }",
             "#define HALF(a) a / 2\n#define SUM 1 + 2\n"
             "float shade() { return (HALF(0.5)) * (0.5 * SUM) - (HALF(1 + 0.1)) * 0.1; }",
         }) {
        expectSameInEs(globals);
    }
}

}  // namespace
}  // namespace glassbox::gl

// The desktop driver compiles GLSL ES 3.00 too, and as strictly about integers as a browser.

#include <gtest/gtest.h>

#include "gl/raw_compile.h"
#include "glsl/translate.h"
#include "support/samples.h"
#include "support/test_gpu.h"

namespace glassbox::gl {
namespace {

constexpr std::string_view kPreamble = R"(
#define STEPS 4
#define TAU (2 * 3.14159)
struct Lamp { float power; int rays; };
const int kCount = 3;
uniform sampler2D image;
out vec4 pixel;
float twice(float a) { return a * 2.0; }
)";

TEST(EsTranslation, IntegersBecomeFloatsJustWhereTheDesktopMakesThem) {
    Scene scene = sampleScene("scenes/triangle");
    const auto pictureWith = [&](const std::string& fragment) {
        scene.programs[0].fragment = fragment;
        EXPECT_TRUE(testGpu().link(scene.programs[0])->linked) << fragment;
        return testGpu().render(scene, {.size = {16, 16}});
    };
    for (const char* body : {
             "float a = 1, b = -2; x = x * 2 - a / b / 4;",
             "x = 1 / 2 + x * (3 / 2) + 7 % 4 * 0.1;",
             "x += 1; x /= kCount; x *= STEPS - 3; x = x > 0 ? x : 1;",
             "for (int i = 0; i < x * 9; ++i) x = x * 0.5 + i / 2 * 0.1;",
             "vec2 i = vec2(0.5); for (int i = 0; i < 2; i++) x -= i * 0.1; x = (x * i).y + 0;",
             "x = max(0, x) + min(kCount, 2) / 4 + clamp(x, 0, 1) * pow(x, 2) + abs(-1) / 2;",
             "x = mix(0, 1, x) * smoothstep(0, 1, x) + mod(x, 2) / TAU;",
             "Lamp lamp = Lamp(1, 3); x = lamp.power / 2 + lamp.rays / 2 * 0.1 - twice(0);",
             "float a[2] = float[](0, 1); x = a[kCount - 2] / a.length();",
             "int n[2] = int[](1, 3); x /= n[1];",
             "ivec2 cell = ivec2(gl_FragCoord.xy); x = (cell / 2 * 0.1).x + cell.y / 40.0;",
             "x = (0.1 / textureSize(image, 0)).x * 0 + texture(image, vec2(0)).a / 2;",
             "x = x * 010 / 0x10;",
             "if (x == 0) x = 1; else if (1 < x) x = 0; else do x /= 2; while (x > 1);",
         }) {
        SCOPED_TRACE(body);
        const std::string code = std::string(kPreamble) +
                                 "void main() { float x = gl_FragCoord.x / 20.0; " + body +
                                 " pixel = vec4(x, 1, 0, 1); }";
        const std::string desktop = "#version 330 core" + code;
        const auto inEs = [&](glsl::Guards guards) {
            return glsl::translate(desktop, glsl::Stage::Fragment, glsl::Target::Es300, guards)
                .source;
        };
        EXPECT_EQ(pictureWith(inEs(glsl::Guards::Off)), pictureWith(desktop));
        EXPECT_FALSE(compilesAsItIs("#version 300 es\nprecision highp float;" + code));
        EXPECT_TRUE(compilesAsItIs(inEs(glsl::Guards::On))) << inEs(glsl::Guards::On);
    }
}

}  // namespace
}  // namespace glassbox::gl

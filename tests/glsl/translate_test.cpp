#include "glsl/translate.h"

#include <ctime>

#include <gtest/gtest.h>

#include "glsl/conversions.h"
#include "glsl/outline.h"
#include "glsl/tokens.h"

namespace glassbox::glsl {
namespace {

std::string bodyOf(std::string_view source, Stage stage, Guards guards = Guards::On) {
    const std::string text = translate(source, stage, Target::Core330, guards).source;
    return text.substr(text.rfind("#line 1\n") + 8);
}

std::string refusalOf(std::string_view source) {
    return translate(source, Stage::Fragment, Target::Core330).refusal.value_or(Refusal{}).id;
}

TEST(Translate, OldKeywordsAreReplacedOnTheirLines) {
    EXPECT_EQ(bodyOf("#version 100\nattribute vec2 p;\n\nvarying vec2 v;", Stage::Vertex),
              "\nin vec2 p;\n\nout vec2 v;");
    EXPECT_EQ(bodyOf("varying vec2 v;", Stage::Fragment), "in vec2 v;");
}

TEST(Translate, NamesThatLaterBecameKeywordsAreRenamedAndCanBeTracedBack) {
    EXPECT_EQ(bodyOf("uniform sampler2D texture; texture2D(texture, v)", Stage::Fragment),
              "uniform sampler2D glassbox_texture; texture(glassbox_texture, v)");
    EXPECT_EQ(authorsName("glassbox_texture"), "texture");
    EXPECT_EQ(authorsName(bodyOf("glassbox_x", Stage::Vertex)), "glassbox_x");
    EXPECT_EQ(authorsName("`glassboxFragColor' is odd"), "`gl_FragColor' is odd");
}

TEST(Translate, TextFromAWebPageReadsLikeTypedText) {
    EXPECT_EQ(bodyOf("\xEF\xBB\xBF#version\xC2\xA0"
                     "300 es\r\nfloat\xC2\xA0x = \xE2\x88\x92 1.0;\r\n",
                     Stage::Vertex),
              "\nfloat x = - 1.0;\n");
    EXPECT_EQ(plainText("a // caf\xC3\xA9\nb\\\nc\nd"), "a         \nbc\n\nd");
}

TEST(Translate, ExtensionsComeBeforeAnyDeclaration) {
    const std::string text =
        translate("#extension GL_X : enable\nvoid main() {}", Stage::Fragment, Target::Es300)
            .source;
    EXPECT_LT(text.find("#extension GL_X"), text.find("precision"));
}

TEST(Conversions, AreWrittenOutOnlyWhereTheTypesAreCertain) {
    const auto converted = [](const std::string& source) {
        return applySplices(source, integerConversions(*parse(source)).splices);
    };
    EXPECT_EQ(converted("float f(int i) { return 1 / 2 + i * 0.5 - 3; }"),
              "float f(int i) { return float(1 / 2) + float(i) * 0.5 - 3.0; }");
    for (const char* unsure :
         {"#define SUM 1 + 2\nfloat x = 0.5 * SUM; int n = SUM;", "float x = unknown(1) / 2;",
          "float f(int a, float b); float f(float a, int b); float x = f(1, 2);",
          "#ifdef GL_ES\nint n;\n#else\nfloat n;\n#endif\nfloat x = n / 2;"}) {
        EXPECT_EQ(converted(unsure), unsure);
    }
}

TEST(Guards, TextWithoutSemicolonsTakesLinearTime) {
    for (const char* piece : {"do ", "float a ", "float a = ", "float a[1]"}) {
        const auto seconds = [&](std::size_t bytes) {
            std::string source;
            while (source.size() < bytes) source += piece;
            const std::clock_t start = std::clock();
            translate(source, Stage::Vertex, Target::Es300);
            return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        };
        EXPECT_LT(seconds(64'000), 48 * seconds(4000) + 0.05) << piece;
    }
}

TEST(Guards, EveryKindOfLoopAsksBeforeEachTurn) {
    for (const char* loop :
         {"for (;;) {}", "while (true) {}", "do {} while (true);",
          "\n#define SPIN for (int i = 0; i < 1; )\nSPIN {}", "wh\\\nile (true);"}) {
        const std::string source = std::string("void main() {") + loop + "}";
        EXPECT_NE(bodyOf(source, Stage::Fragment).find("glassboxTurn("), std::string::npos) << loop;
        EXPECT_EQ(bodyOf(source, Stage::Fragment, Guards::Off), plainText(source));
    }
}

TEST(Guards, ALoopThatCountsItsTurnsGetsManyMoreThanOneThatMayBeEndless) {
    const auto turnsOf = [](const std::string& loop) {
        const std::string body = bodyOf("void main() {" + loop + "}", Stage::Fragment);
        return kLoopBudget / std::stod(body.substr(body.find("glassboxTurn(") + 13));
    };
    for (const char* loop :
         {"for (int i = 0; i < n; ++i) {}", "for (int i = 9; 0 <= i; i -= 2) {}",
          "while (n-- > 0) {}", "while (t < far && d > 0.01) t += d;",
          "do { i = i + 1; } while (i != 9);", "while (true) { if (++i > 2000) break; }"}) {
        EXPECT_EQ(turnsOf(loop), kMaxLoopTurns) << loop;
    }
    for (const char* loop :
         {"while (true) { i++; }", "for (int i = 0; i < 9; i--) {}",
          "for (int i = 0; i < 9; j++) {}", "for (int i = 9; i >= 0; i++) {}",
          "for (int i = 0; i < 1000000000; i++) {}", "while (x < 9.0) x += sin(x);",
          "do { x *= 0.5; } while (x >= 0.0);", "for (;;) { if (x > 1.0) break; }"}) {
        EXPECT_LT(turnsOf(loop), 500) << loop;
        EXPECT_GT(turnsOf(loop), 400) << loop;
    }
}

TEST(Guards, ALoopThatCannotBeBoundedIsRefused) {
    EXPECT_EQ(refusalOf("#define W while\nvoid main() { W (true) {} }"), "shader-too-complex");
    EXPECT_EQ(refusalOf("#define H ;;\nvoid main() { for (H) {} }"), "shader-too-complex");
    EXPECT_EQ(refusalOf("#define J(a, b) a##b\nvoid main() { J(wh, ile) (true) {} }"),
              "shader-too-complex");
}

TEST(Guards, AHalfTypedLoopIsLeftToTheCompiler) {
    EXPECT_EQ(refusalOf("void main() { for (int i = 0; i < 3) {} }"), "");
    EXPECT_EQ(refusalOf("void main() { while }"), "");
}

TEST(Guards, DoublingCallsAndMacrosAreRefused) {
    std::string calls = "float f0(float x) { return x * x; }\n";
    std::string macros = "#define M0(x) x * x\n";
    for (int i = 1; i <= 30; ++i) {
        const std::string own = std::to_string(i);
        const std::string last = std::to_string(i - 1);
        calls.append("float f").append(own).append("(float x) { return f").append(last);
        calls.append("(x) + f").append(last).append("(x + 1.0); }\n");
        macros.append("#define M").append(own).append("(x) M").append(last);
        macros.append("(M").append(last).append("(x))\n");
    }
    EXPECT_EQ(refusalOf(calls + "void main() { f30(1.0); }"), "shader-too-complex");
    EXPECT_EQ(refusalOf(macros + "void main() { M30(1.0); }"), "shader-too-complex");
}

TEST(Guards, HugeArraysAreRefusedHoweverTheirSizeIsWritten) {
    for (const char* source :
         {"float a[1000000];", "float[1000000] a;", "float b, a[1 << 20];", "dmat4 a[1000];",
          "double a[9999];", "const int n = 1000, m = n * n; void main() { float a[m]; }",
          "#define N 999\nmat4 a[N];", "struct S { float a[1000]; }; S s[1000];",
          "struct S { float a[1000]; } s[1000];"}) {
        EXPECT_EQ(refusalOf(source), "shader-array-too-large") << source;
    }
    EXPECT_EQ(refusalOf("float a[int(pow(10.0, 6.0))];"), "shader-array-too-large");
    EXPECT_EQ(refusalOf("float a[2 > 1 ? max(2, 1000000) : 1];"), "shader-array-too-large");
    EXPECT_EQ(refusalOf("const int n = clamp(9999, 1, max(2, abs(-3))); float a[n];"), "");
    EXPECT_EQ(refusalOf("float a[int(sinh(15.0))];"), "shader-too-complex");
    EXPECT_EQ(refusalOf("uniform mat4 bones[100]; float k[9]; void main() { k[100000]; }"), "");
}

TEST(Guards, TheLengthLimitIsExact) {
    EXPECT_EQ(refusalOf(std::string(kMaxSourceBytes, ' ')), "");
    EXPECT_EQ(refusalOf(std::string(kMaxSourceBytes + 1, ' ')), "shader-too-long");
}

TEST(Outline, ListsDeclarationsWithTypeLocationAndLine) {
    const Outline outline = outlineOf(
        "#version 330 core\n#define AT 2\nlayout(location = AT) in highp vec3 p;\n"
        "#if 0\nin vec2 gone;\n#endif\nflat out int a, b[2];\nuniform mat4 m;\n"
        "void f(in float x) {}\nvoid main() { a = 1; }",
        Stage::Vertex);
    ASSERT_EQ(outline.declarations.size(), 4U);
    const Declaration& position = outline.declarations[0];
    EXPECT_EQ(position.type, "vec3");
    EXPECT_EQ(position.location, 2);
    EXPECT_EQ(position.line, 3);
    EXPECT_TRUE(outline.find(Storage::Out, "b")->isArray);
    EXPECT_TRUE(outline.find(Storage::Out, "a")->flat);
    EXPECT_FALSE(outline.find(Storage::Uniform, "m")->used);
    EXPECT_EQ(outline.version.number, 330);
}

TEST(Outline, OnlyOutputsThatAreWrittenCanBeCaptured) {
    const std::vector<std::string> expected{"a", "c", "gl_PointSize"};
    EXPECT_EQ(writtenOutputs("out vec3 a, b, c; void main() { a.xy += 1.0; vec3 b = a; set(c);"
                             "gl_PointSize = length(b); }"),
              expected);
}

}  // namespace
}  // namespace glassbox::glsl

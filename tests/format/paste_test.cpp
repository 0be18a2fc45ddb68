#include "format/paste.h"

#include <gtest/gtest.h>

namespace glassbox {
namespace {

using Values = std::vector<double>;

void expectRefusal(std::string_view text, std::string_view cause) {
    try {
        parsePaste(text);
        ADD_FAILURE() << "accepted: " << text;
    } catch (const PasteError& error) {
        EXPECT_NE(std::string_view(error.what()).find(cause), std::string_view::npos)
            << text << "\n gave: " << error.what();
    }
}

TEST(Paste, EveryWayOfCopyingTwoVerticesReadsTheSame) {
    for (const std::string_view text : {
             "float v[6] = {\n -0.5f, 0.25f, 0.0f, // left 1\n 1.f, 2, -3e0f, /* 7, 8 */\n};",
             "std::array<GLfloat, 6> v{\n -.5F, +.25, 0,\n 1, 2, - 3\n};",
             "float v[2][3] = {{-0.5, 0.25, 0}, {1, 2, -3}};",
             "std::vector<glm::vec3> v = {glm::vec3(-0.5, 0.25, 0), glm::vec3(1, 2, -3)};",
             "glm::vec3(-0.5, 0.25, 0),\nglm::vec3(1, 2, -3),",
             // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
             "gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([\n-0.5, 0.25, 0,\n1, 2, -3,\n]), "
             "gl.STATIC_DRAW);",
             "#include <vector>\nconst int n = 2;\nfloat v[n * 3] = {-0.5, 0.25, 0,\n1, 2, -3};\n"
             "glBufferData(GL_ARRAY_BUFFER, 24, v, GL_STATIC_DRAW);",
             "np.array([[-0.5, 0.25, 0], # first\n [1, 2, -3]], dtype=np.float32)",
             "[[-0.5 0.25 0.]\n [1. 2. -3.]]",
             "(-0.5, 0.25, 0), (1, 2, -3)",
             "-0.5f, 0.25f, 0.0f,\t// left\n1.0f,\t2.0f,\t-3.0f",
             "-0.5f, 0.25f, 0.0f,\n1.0f, 2.0f, -3.0f\n};",
             "-0.5\t0.25\t0\r\n1\t2\t-3\r\n",
             "\t-0,5\t0,25\t\t0\n\t1\t2\t\t-3\n",
             "  -0.5   0.25  0\r  1  2  -3",
             "\uFEFF-0.5,0.25,0\n\n1,2,-3\n,,\n",
             "sep=;\n-0,5;0,25;0\n1;2;-3",
             "\"-0,5\",\"0,25\",0\n1,2,-3",
             "\u22120.5,\u00A00.25,\u00A00\n1,\u202F2, \u20133",
             "```csv\n-0.5,0.25,0\n1,2,-3\n```",
             "Triangle (2024)\n\n-0.5,0.25,0\n1,2,-3",
         }) {
        SCOPED_TRACE(text);
        PastedData data;
        EXPECT_NO_THROW(data = parsePaste(text));
        EXPECT_EQ(data.values, (Values{-0.5, 0.25, 0, 1, 2, -3}));
        EXPECT_EQ(data.columns, 3U);
        EXPECT_TRUE(data.names.empty());
    }
}

TEST(Paste, SumsAreWorkedOut) {
    for (const std::string_view text : {
             "float v[] = {-1.0f / 2, (float)1 / 4, 1 - 1,\n3-2, sqrt(4), -(1 + 2)};",
             "{glm::vec3(-2/(5-1.0), float(1) / 4, 0), glm::vec3(cos(0), 1 + 1, -3 * 1)}",
             "new Float32Array([-1/2, 1/4, 0,\n1, Math.sqrt(4), -3])",
             "((-1/2, 1/4, 0), (1, 2, -3))",
             "-1.0f / 2, 1.0f / 4, 0,\n3 - 2, 2, -3",
             "-1/2\t1/4\t0\n1\t2*1\t-3",
             "-1 / 2 1/4 0\n1 2 -3",
         }) {
        SCOPED_TRACE(text);
        PastedData data;
        EXPECT_NO_THROW(data = parsePaste(text));
        EXPECT_EQ(data.values, (Values{-0.5, 0.25, 0, 1, 2, -3}));
        EXPECT_EQ(data.columns, 3U);
    }
}

TEST(Paste, AHeaderUnderATitleNamesTheColumns) {
    for (const std::string_view text :
         {"x,y [m]\n0,5\n1,5", "x,y [m]\n-,-\n0,5\n1,5", "Figure 1;\n;\n\"x\";\"y [m]\"\n0;5\n1;5",
          "x\ty [m]\n0\t5\n1\t5"}) {
        const PastedData data = parsePaste(text);
        EXPECT_EQ(data.names, (std::vector<std::string>{"x", "y [m]"})) << text;
        EXPECT_EQ(data.values, (Values{0, 5, 1, 5})) << text;
        EXPECT_EQ(data.rows(), 2U) << text;
    }
}

TEST(Paste, RowsAreNotInventedWhereTheTextShowsNone) {
    for (const std::string_view text :
         {"0,1,2, 2,3,0", "{0, 1, 2, 2,\n 3, 0}", "0, 1, 2, 2,\n3, 0", "0 1 2 2 3 0x0"}) {
        const PastedData data = parsePaste(text);
        EXPECT_EQ(data.values, (Values{0, 1, 2, 2, 3, 0})) << text;
        EXPECT_EQ(data.columns, 0U) << text;
    }
}

TEST(Paste, TheDeclaredTypeIsKept) {
    EXPECT_EQ(parsePaste("unsigned int indices[] = {0, 1u};").type, Scalar::U32);
    EXPECT_EQ(parsePaste("const GLushort points[] = {0, 1};").type, Scalar::U16);
    EXPECT_EQ(parsePaste("unsigned char c[] = {0xFF, 1};").type, Scalar::U8);
    EXPECT_EQ(parsePaste("const i = new Uint16Array([0, 1]);").type, Scalar::U16);
    EXPECT_EQ(parsePaste("int n; var points = [0, 1];").type, std::nullopt);
}

TEST(Paste, AnAmbiguousCommaIsAskedAboutAndThenObeyed) {
    for (const std::string_view text : {"0,5\n1,25", "0,5 1,25", "0,5, 1,25"}) {
        try {
            parsePaste(text);
            ADD_FAILURE() << "guessed: " << text;
        } catch (const PasteError& error) {
            EXPECT_TRUE(error.needsComma) << error.what();
        }
        EXPECT_EQ(parsePaste(text, Comma::Decimal).values, (Values{0.5, 1.25}));
        EXPECT_EQ(parsePaste(text, Comma::Separator).values, (Values{0, 5, 1, 25}));
    }
}

TEST(Paste, WhatCannotBeReadIsRefusedWithItsLineAndCause) {
    expectRefusal(" \n// 1", "no numbers");
    expectRefusal("{0, 1,\n1 / 3}", "Line 2: in C, \"1 / 3\" drops the remainder");
    expectRefusal("{0, 1, size}", "\"size\" is not a number");
    expectRefusal("{-size, 0, 1}", "\"size\" is not a number");
    expectRefusal("{0, pow(2, 3)}", "\"pow\" is not a number");
    expectRefusal("{0, 1.0 / 0}", "divides by zero");
    expectRefusal("{0, NAN}", "\"NAN\" is not a number");
    expectRefusal("1\t2\n01/02/2024\t3", "Line 2: \"01/02/2024\" is not a number");
    expectRefusal("1, 2\n3 -4, 5", "Line 2: \"3 -4\" is not a number");
    for (const std::string first :
         {"#DIV/0!\t#DIV/0!", "x\ty\n#N/A\t#N/A", "NaN\tNaN", "1cm\t2cm"}) {
        expectRefusal(first + "\n1\t2\n3\t4", "is not a number");
    }
    expectRefusal("{0.5f, 0.0f\n-0.5f, 1}", "Line 2: a comma is missing before \"-0.5f\"");
    expectRefusal("{vec3(1.0), vec3(0, 1, 2)}", "repeats its one number");
    expectRefusal("{1, 010}", "octal");
    expectRefusal("a = [0, 1];\nb = [2, 3];", "Line 2: a second array");
    expectRefusal("{0, 1 /* 2, 3}", "never closed");
    expectRefusal("x,y,z\n1,,3\n4,5,6", "Line 2: cell 2 is empty");
    expectRefusal("1,2,3\n4,,6", "Line 2: cell 2 is empty");
    expectRefusal("1,2,3\n4,5", "Line 2: there are 2 numbers, but line 1 has 3");
    expectRefusal("1,O.5,3\n4,5,6", "Line 1: \"O.5\" is not a number");
    expectRefusal("1\t2\n#DIV/0!\t3", "Line 2: \"#DIV/0!\" is not a number");
    expectRefusal("1\t2\n3\t1e999", "\"1e999\" is not a number");
    expectRefusal("x,y\n0,5,1,5\n1,5,2,5", "header has 2 names, but the rows have 4");
    expectRefusal("1,234\t2\n3\t4", "decimal or mark thousands");
    expectRefusal("0,5;1.5", "decimal point");
    expectRefusal("1.234,5;2", "1.234,5");
    expectRefusal("A,1,2\nB,3,4", "without labels");
    expectRefusal(std::string_view("1\0,\0", 4), "not UTF-8");
}

}  // namespace
}  // namespace glassbox

#include "format/arithmetic.h"

#include <cmath>

#include <gtest/gtest.h>
#include <glm/glm.hpp>

namespace glassbox {
namespace {

// The compiler is the oracle: it works out the same text.
#define AS_COMPILED(sum) EXPECT_NEAR(calculate(#sum).value, static_cast<double>(sum), 1e-6) << #sum

TEST(Arithmetic, GivesWhatTheCompilerGives) {
    AS_COMPILED(6 * 4);
    AS_COMPILED(6 * sizeof(float));
    AS_COMPILED(-2 / (10 - 0.5));
    AS_COMPILED(-(10 + 0.5) / (10 - 0.5));
    AS_COMPILED(1 - 2 - 3 * -4.0f / 8 / 2);
    AS_COMPILED(3 * sizeof(unsigned short) + sizeof(glm::vec3) + sizeof(std::uint8_t));
    AS_COMPILED(sizeof(glm::mat4) + sizeof(double) + 0xFF + 2u + 1e2 + .5);
    AS_COMPILED(-0.5f * float(std::sqrt(3)) / 3);
    AS_COMPILED((int)2.9 + (double)1 / 4 + std::cos(M_PI));
}

#undef AS_COMPILED

TEST(Arithmetic, AFieldTakesWhatPeopleType) {
    const std::pair<const char*, double> reals[] = {
        {"1/4", 0.25},     {"0,5", 0.5},   {" \u22122 ", -2},   {"1.500", 1.5},
        {"0,125", 0.125},  {"1,5 * 2", 3}, {"1,234.5", 1234.5}, {"1,000,000", 1'000'000},
        {"20 000", 20'000}};
    for (const auto& [text, value] : reals) EXPECT_EQ(readTypedNumber(text, false), value) << text;
    const std::pair<const char*, double> wholes[] = {{"20,000", 20'000},
                                                     {"20.000", 20'000},
                                                     {"2.5e4", 25'000},
                                                     {"0.1 * 30", 3},
                                                     {"6 \u00D7 4", 24},
                                                     {"(void*)(3 * sizeof(GLfloat))", 12},
                                                     {"6 * Float32Array.BYTES_PER_ELEMENT", 24}};
    for (const auto& [text, value] : wholes) EXPECT_EQ(readTypedNumber(text, true), value) << text;
}

TEST(Arithmetic, OtherTextIsRefusedWithItsCause) {
    const auto refusal = [](const std::string& text, bool whole = false) -> std::string {
        try {
            return "taken as " + std::to_string(readTypedNumber(text, whole));
        } catch (const ArithmeticError& error) {
            return error.what();
        }
    };
    EXPECT_EQ(refusal("12abc"), "\"12abc\" is not a number.");
    EXPECT_EQ(refusal("1.2.3"), "\"1.2.3\" is not a number.");
    EXPECT_EQ(refusal("1 2"), "\"2\" does not belong here.");
    EXPECT_EQ(refusal("2^3"), "\"^\" does not belong here.");
    EXPECT_EQ(refusal("6*"), "It ends too soon.");
    EXPECT_EQ(refusal(""), "It ends too soon.");
    EXPECT_EQ(refusal("(1"), "A closing bracket is missing.");
    EXPECT_EQ(refusal("1/0"), "It divides by zero.");
    EXPECT_EQ(refusal("sqrt(-1)"), "\"sqrt\" has no value there.");
    EXPECT_EQ(refusal("sizeof(GL_FLOAT)"), "\"GL_FLOAT\" is a constant, not a type.");
    EXPECT_EQ(refusal("25/2", true), "12.5 is not a whole number.");
    EXPECT_EQ(refusal(std::string(100'000, '(')), "It is nested too deeply.");
    EXPECT_TRUE(refusal("1,500").starts_with("That comma could be"));
    EXPECT_TRUE(refusal("sizeof(Vertex)").starts_with("The size of \"Vertex\""));
}

}  // namespace
}  // namespace glassbox
